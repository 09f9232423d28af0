/* η̂, Ĝ, F̂, R̂ and the influence, against plain C. */
#include "support/fixtures.h"
#include "support/plain.h"

enum { COUNT = 500, BLOCK = 3 };

static const struct inspection {
    int setup;
    struct plain_weight weight; /* a finite width or a finite offset; with neither, adaptive */
} INSPECTIONS[] = {
    {0, {3, INFINITY}},         {0, {INFINITY, 4}},  {0, {INFINITY, INFINITY}},
    {11, {3, INFINITY}},        {11, {INFINITY, 4}}, {11, {INFINITY, INFINITY}},
    {13, {INFINITY, INFINITY}}, {15, {3, INFINITY}},
};

/* η̂ at θ₀ moved along an axis. q, and so the weight, moves with it. */
static void moved_eta(const struct design *design, struct record record, struct plain_weight weight,
                      size_t axis, double step, double *eta)
{
    double theta[] = {SETUP_THETA0[0], SETUP_THETA0[1]};
    theta[axis] += step;
    const struct plain before = plain_new(design, SETUP_THETA0, weight.width, 0);
    const struct plain plain = plain_new(design, theta, weight.width, 0);
    const double size =
        design->kind == ELLIPTICAL
            ? exp((plain.log_determinant - before.log_determinant) / (double)plain.p)
            : 1;
    struct plain_sums sums;
    plain_run(&plain, record,
              (struct plain_weight){weight.width / sqrt(size), weight.offset / size}, 1, &sums);
    for (size_t k = 0; k < 2; k++)
        eta[k] = sums.sum[k] / COUNT * (isfinite(weight.offset) ? 1 : size);
    plain_free(before);
    plain_free(plain);
}

static mtgqst_test *test_for(const struct inspection *inspection, struct record record,
                             struct plain_weight *weight)
{
    const struct plain_weight given = inspection->weight;
    mtgqst_test *test = test_of(model_of(&SETUPS[inspection->setup].design, 2),
                                isfinite(given.width)    ? gaussian_mt(given.width)
                                : isfinite(given.offset) ? cauchy_mt(sqrt(given.offset))
                                                         : NULL,
                                SETUP_THETA0);
    ASSERT_OK(mtgqst_test_set_block_length(test, BLOCK));
    ASSERT_OK(mtgqst_test_set_window(test, 100, 10)); /* which is the stream's business alone */
    const mtgqst_result result = run_on(test, record);
    *weight = (struct plain_weight){result.width, result.residual_offset};
    return test;
}

START_TEST(the_matrices_are_those_of_their_definitions)
{
    const struct setup *setup = &SETUPS[INSPECTIONS[_i].setup];
    const struct record record = setup_record(setup, 1, COUNT);
    struct plain_weight weight;
    mtgqst_test *test = test_for(&INSPECTIONS[_i], record, &weight);
    const struct plain plain = plain_new(&setup->design, SETUP_THETA0, weight.width, 0);
    struct plain_sums sums;
    double eta[2], g[4], f[4], r[4], log_scale = 0, want_f[4], want_g[4];
    ASSERT_OK(mtgqst_test_matrices(test, SAMPLES(record), eta, g, f, r, &log_scale));
    plain_run(&plain, record, weight, BLOCK, &sums);
    for (size_t i = 0; i < 4; i++) {
        const size_t k = i / 2, l = i % 2;
        double up[2], down[2];
        moved_eta(&setup->design, record, weight, l, 1e-6, up);
        moved_eta(&setup->design, record, weight, l, -1e-6, down);
        want_f[i] = (down[k] - up[k]) / 2e-6 * exp(-log_scale);
        want_g[i] = sums.gram[i] / COUNT * exp(-2 * log_scale);
        ASSERT_CLOSE(eta[k] * exp(log_scale), sums.sum[k] / COUNT, 1e-9);
    }
    assert_all_close(4, g, want_g, 1e-10);
    assert_all_close(4, f, want_f, 1e-7);
    for (size_t i = 0; i < 4; i++) {
        double sandwich = 0;
        for (size_t j = 0; j < 4; j++)
            sandwich += f[i / 2 * 2 + j / 2] * r[j] * f[j % 2 * 2 + i % 2];
        ASSERT_CLOSE(sandwich, g[i], 1e-8);
    }
    mtgqst_test_destroy(test);
    plain_free(plain);
    record_free(record);
}
END_TEST

START_TEST(so_is_the_influence)
{
    enum { POINTS = 4200 };
    const struct setup *setup = &SETUPS[INSPECTIONS[_i].setup];
    const struct record record = setup_record(setup, 2, COUNT);
    const struct record points = setup_record(setup, 3, POINTS);
    struct plain_weight weight;
    mtgqst_test *test = test_for(&INSPECTIONS[_i], record, &weight);
    const struct plain plain = plain_new(&setup->design, SETUP_THETA0, weight.width, 0);
    static double got[POINTS], want[POINTS];
    struct plain_sums sums;
    plain_run(&plain, record, weight, BLOCK, &sums);
    record_scale(record_part(points, 0, 10), 1e6);
    for (size_t n = 0; n < POINTS; n++) {
        struct plain_terms terms;
        plain_terms(&plain, points.x + n * points.channels, &terms);
        want[n] = 2 * pow(plain_weigh(weight, &terms), 2) * COUNT *
                  plain_inverse_form(2, sums.gram, terms.psi);
    }
    ASSERT_OK(mtgqst_test_influence(test, SAMPLES(record), SAMPLES(points), got));
    assert_all_close(POINTS, got, want, 1e-9);
    mtgqst_test_destroy(test);
    plain_free(plain);
    record_free(record);
    record_free(points);
}
END_TEST

START_TEST(the_scores_of_a_frame_are_summed_over_its_bands)
{
    const struct design *design = &SETUPS[9].design;
    const struct record record = setup_record(&SETUPS[9], 4, COUNT);
    mtgqst_test *test = setup_test(&SETUPS[9]);
    double got[2 * COUNT], want[2 * COUNT] = {0};
    for (size_t band = 0; band < design->bands; band++) {
        const struct plain plain = plain_new(design, SETUP_THETA0, INFINITY, band);
        for (size_t n = 0; n < COUNT; n++) {
            struct plain_terms terms;
            plain_terms(&plain, record.x + n * record.channels + band * design->channels, &terms);
            want[2 * n] += terms.psi[0];
            want[2 * n + 1] += terms.psi[1];
        }
        plain_free(plain);
    }
    ASSERT_OK(mtgqst_test_score(test, SAMPLES(record), got, NULL));
    assert_all_close(2 * (size_t)COUNT, got, want, 1e-12);
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

START_TEST(the_matrices_give_the_statistic_of_a_run)
{
    const struct setup *setup = &SETUPS[_i];
    const struct record record = setup_record(setup, 5, COUNT);
    mtgqst_test *test = setup_test(setup);
    double eta[2], g[4], omegas[2] = {0, 0};
    ASSERT_OK(mtgqst_test_set_tolerance(test, NULL));
    ASSERT_OK(mtgqst_test_set_nuisance(test, 0, 0, 0));
    ASSERT_OK(mtgqst_test_matrices(test, VIEW(setup, record), eta, g, NULL, NULL, NULL));
    ASSERT_OK(mtgqst_test_omega(test, &omegas[0]));
    ASSERT_CLOSE(COUNT * plain_inverse_form(2, g, eta), setup_run(test, setup, record).statistic,
                 1e-8);
    ASSERT_OK(mtgqst_test_omega(test, &omegas[1]));
    ck_assert_double_eq(omegas[0], omegas[1]);
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

START_TEST(there_is_no_r_without_data)
{
    const struct record silence = record_new(50, 8);
    mtgqst_test *test = test_of(paper_model(8), NULL, PAPER_THETA0);
    double r[4];
    ASSERT_REFUSED(mtgqst_test_matrices(test, SAMPLES(silence), NULL, NULL, NULL, r, NULL),
                   MTGQST_ERROR_SINGULAR, "F is singular on these 50");
    ASSERT_REFUSED(
        mtgqst_test_matrices(test, SAMPLES(record_part(silence, 0, 0)), NULL, r, NULL, NULL, NULL),
        MTGQST_ERROR_ARGUMENT, "no snapshots");
    mtgqst_test_destroy(test);
    record_free(silence);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("inspect", &tests);
    tcase_add_loop_test(tests, the_matrices_are_those_of_their_definitions, 0,
                        COUNT_OF(INSPECTIONS));
    tcase_add_loop_test(tests, so_is_the_influence, 0, COUNT_OF(INSPECTIONS));
    tcase_add_test(tests, the_scores_of_a_frame_are_summed_over_its_bands);
    ADD_FOR_SETUPS(tests, the_matrices_give_the_statistic_of_a_run);
    tcase_add_test(tests, there_is_no_r_without_data);
    return suite;
}
