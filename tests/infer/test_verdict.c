#include "support/fixtures.h"
#include "support/plain.h"

#include <float.h>

static mtgqst_verdict verdict_on(mtgqst_test *test, struct record record)
{
    const mtgqst_verdict verdict = run_on(test, record).verdict;
    record_free(record);
    return verdict;
}

static struct record source_at(double range, double bearing, double snr_db, enum noise noise,
                               size_t count)
{
    return scene_of_paper(&(struct random){7}, (const double[]){range, bearing}, snr_db, noise,
                          count, 8);
}

START_TEST(each_verdict_has_its_scene)
{
    const enum noise noise = (enum noise)_i;
    mtgqst_test *test = test_of(paper_model(8), NULL, PAPER_THETA0);
    ck_assert_int_eq(verdict_on(test, source_at(1.5, 0, 3, noise, 1000)), MTGQST_CONSISTENT);
    ck_assert_int_eq(verdict_on(test, source_at(1.5, 0.03, 3, noise, 1000)), MTGQST_REJECTED);
    ck_assert_int_eq(verdict_on(test, source_at(1.5, 0, -200, noise, 1000)), MTGQST_NO_SOURCE);
    ck_assert_int_eq(verdict_on(test, source_at(1.5, 0.03, 30, noise, 9)), MTGQST_INCONCLUSIVE);
    ck_assert_int_eq(verdict_on(test, record_new(0, 8)), MTGQST_INCONCLUSIVE);
    ck_assert_int_eq(verdict_on(test, record_new(1000, 8)), MTGQST_NO_SOURCE);
    mtgqst_test_destroy(test);
}
END_TEST

/* At broadside a far-field steering vector is real, but its derivative is not. */
START_TEST(a_complex_steering_vector_refuses_real_samples)
{
    const double positions[] = {0, 0, 0, 0, 0.5, 0, 0, 1, 0};
    const struct record record = scene_noise(&(struct random){1}, NOISE_K, 100, 3);
    const void *pointers[3];
    const mtgqst_samples real = record_real_samples(record, pointers);
    mtgqst_model *model = NULL;
    mtgqst_result result;
    ASSERT_OK(mtgqst_model_create_far_field(&model, 3, 1, positions, 1));
    mtgqst_test *test = test_of(model, NULL, (const double[]){_i ? 0.4 : 0});
    ASSERT_REFUSED(mtgqst_test_run(test, &real, &result), MTGQST_ERROR_ARGUMENT, "mix them down");
    ASSERT_REFUSED(mtgqst_test_push(test, &real), MTGQST_ERROR_ARGUMENT, "mix them down");
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

START_TEST(the_figures_are_those_of_their_formulas)
{
    enum { COUNT = 400 };
    const struct design line = {STEERING, 8, 2, 1, .vector = paper_line};
    const struct record record = source_at(1.5, 0.01, 3, NOISE_K, COUNT);
    const struct plain plain = plain_new(&line, PAPER_THETA0, INFINITY, 0);
    mtgqst_test *test = test_of(paper_model(8), cauchy_mt(2), PAPER_THETA0);
    double excess[2] = {0}, sizes[2] = {0}, squares[2] = {0};
    ASSERT_OK(mtgqst_test_set_block_length(test, 1));
    ASSERT_OK(mtgqst_test_set_presence_floor(test, 0.2));
    ASSERT_OK(mtgqst_test_set_alpha(test, 0.05));
    for (size_t n = 0; n < COUNT; n++) {
        struct plain_terms terms;
        plain_terms(&plain, record.x + 8 * n, &terms);
        excess[0] += 0.8 - terms.q / terms.s;
        excess[1] += pow(0.8 - terms.q / terms.s, 2);
        for (size_t k = 0; k < 2; k++) {
            sizes[k] += fabs(terms.psi[k] / (4 + terms.q));
            squares[k] += pow(terms.psi[k] / (4 + terms.q), 2);
        }
    }
    const mtgqst_result result = run_on(test, record);
    ASSERT_CLOSE(result.threshold, -2 * log(0.05), 1e-12);
    ASSERT_CLOSE(result.log_p_value, -result.statistic / 2, 1e-12);
    ASSERT_CLOSE(result.p_value, exp(-result.statistic / 2), 1e-12);
    ASSERT_CLOSE(result.presence, excess[0] / sqrt(excess[1]), 1e-10);
    ASSERT_CLOSE(result.share, 0.2 + excess[0] / COUNT, 1e-10);
    ASSERT_CLOSE(result.effective_count,
                 fmin(sizes[0] * sizes[0] / squares[0], sizes[1] * sizes[1] / squares[1]), 1e-10);
    ck_assert(isinf(result.width) && result.residual_offset == 4 && result.degrees_of_freedom == 2);
    ASSERT_OK(mtgqst_test_set_presence_floor(test, 0.6));
    ck_assert_int_eq(verdict_on(test, source_at(1.5, 0, 3, NOISE_K, COUNT)), MTGQST_NO_SOURCE);
    mtgqst_test_destroy(test);
    plain_free(plain);
    record_free(record);
}
END_TEST

START_TEST(a_source_on_a_side_lobe_is_not_consistent)
{
    enum { P = 32 };
    double positions[3 * P] = {0};
    mtgqst_complex steering[P];
    mtgqst_model *model = NULL;
    struct random random = {1};
    for (size_t i = 0; i < P; i++) {
        positions[3 * i + 1] = 0.5 * (double)i;
        steering[i] = cexp(I * 2.8615 * M_PI * (double)i / P); /* the top of the first side lobe */
    }
    const struct record record = scene_noise(&random, NOISE_GAUSSIAN, 400, P);
    scene_add_source(record, &random, steering, 1, 20);
    ASSERT_OK(mtgqst_model_create_far_field(&model, P, 1, positions, 1));
    mtgqst_test *test = test_of(model, NULL, (const double[]){0});
    const mtgqst_result result = run_on(test, record);
    ck_assert_double_gt(result.presence, 5);
    ck_assert_int_eq(result.verdict, MTGQST_NO_SOURCE);
    ck_assert(result.offset[0] == 0 && isinf(result.offset_error[0]));
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

START_TEST(a_tolerance_forgives_what_lies_inside_it)
{
    const double side = _i % 2 ? -1 : 1, snr_db = _i / 2 ? 40 : 10;
    mtgqst_test *test = test_of(paper_model(8), NULL, PAPER_THETA0);
    ck_assert_int_eq(verdict_on(test, source_at(1.5, side * 0.015, snr_db, NOISE_K, 4000)),
                     MTGQST_REJECTED);
    ASSERT_OK(mtgqst_test_set_tolerance(test, (const double[]){0.05, 0.02}));
    ASSERT_REFUSED(mtgqst_test_set_tolerance(test, (const double[]){0, 1}), MTGQST_ERROR_ARGUMENT,
                   "outside the beam");
    ck_assert_int_eq(verdict_on(test, source_at(1.5, side * 0.015, snr_db, NOISE_K, 4000)),
                     MTGQST_CONSISTENT);
    ck_assert_int_eq(verdict_on(test, source_at(1.5, side * 0.035, snr_db, NOISE_K, 4000)),
                     MTGQST_REJECTED);
    ck_assert_int_eq(verdict_on(test, source_at(1.5 + side * 0.15, 0, snr_db, NOISE_K, 4000)),
                     MTGQST_REJECTED);
    mtgqst_test_destroy(test);
}
END_TEST

START_TEST(a_nuisance_is_fitted_and_the_rest_is_tested)
{
    const struct record record = source_at(2.6, 0, 10, NOISE_CAUCHY, 2000);
    mtgqst_test *test = test_of(paper_model(8), NULL, PAPER_THETA0);
    const mtgqst_result both = run_on(test, record);
    ck_assert_int_eq(both.verdict, MTGQST_REJECTED);
    ASSERT_OK(mtgqst_test_set_nuisance(test, 0, _i ? 0 : 0.8, _i ? INFINITY : 6));
    const mtgqst_result result = run_on(test, record);
    ck_assert(result.verdict == MTGQST_CONSISTENT && result.degrees_of_freedom == 1);
    ASSERT_CLOSE(result.threshold, 6.634896601021213, 1e-10);
    ASSERT_NEAR(result.offset[0], 1.1, 3 * result.offset_error[0]);
    ck_assert_int_eq(verdict_on(test, source_at(2.6, 0.05, 10, NOISE_CAUCHY, 2000)),
                     MTGQST_REJECTED);
    ck_assert_int_eq(verdict_on(test, source_at(2.6, 0, -200, NOISE_CAUCHY, 2000)),
                     MTGQST_NO_SOURCE);
    ASSERT_REFUSED(mtgqst_test_set_nuisance(test, 1, -1, 1), MTGQST_ERROR_ARGUMENT, "none to test");
    ASSERT_OK(mtgqst_test_set_nuisance(test, 0, 3, 3));
    assert_same_result(run_on(test, record), both, 0);
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

/* A band of loud noise alone must not drown the bands that hold the source. */
START_TEST(bands_count_by_what_they_know_and_not_by_their_level)
{
    const struct design line = {STEERING, 6, 2, 3, .vector = paper_line};
    const struct record steering = design_vector(&line, (const double[]){0.7, 0.23});
    struct random random = {2};
    const struct record record = scene_noise(&random, NOISE_K, 1500, 18);
    const struct record source = record_new(1500, 18);
    mtgqst_test *test = test_of(model_of(&line, 2), NULL, SETUP_THETA0);
    scene_add_source(source, &random, steering.x, 3, 5);
    for (size_t i = 0; i < record.count * 18; i++)
        record.x[i] += i % 18 < 12 ? source.x[i] : 0;
    const mtgqst_result even = run_on(test, record);
    ck_assert_int_eq(even.verdict, MTGQST_REJECTED);
    for (size_t i = 0; i < record.count * 18; i++)
        record.x[i] *= (const double[]){1, 1e-8, 1e12}[i % 18 / 6];
    assert_same_result(run_on(test, record), even, 1e-6);
    for (size_t i = 0; i < record.count * 18; i++)
        record.x[i] *= i % 18 < 12;
    ASSERT_CLOSE(run_on(test, record).statistic, even.statistic, 0.1);
    mtgqst_test_destroy(test);
    record_free(steering);
    record_free(source);
    record_free(record);
}
END_TEST

static void assert_sane(mtgqst_result result)
{
    ck_assert(result.statistic >= 0 && isfinite(result.statistic));
    ck_assert(result.p_value >= 0 && result.p_value <= 1 && !isnan(result.presence));
    ck_assert(result.effective_count >= 0 && result.share >= 0 && result.share <= 1);
    for (size_t k = 0; k < 2; k++)
        ck_assert(isfinite(result.offset[k]) && result.offset_error[k] >= 0);
}

START_TEST(short_silent_and_wild_records_are_valid)
{
    static const double levels[] = {0, DBL_TRUE_MIN, 1e-160, 1e-130, 1e130, 1e160, 1e305};
    const struct setup *setup = &SETUPS[_i];
    const struct record record = setup_record(setup, 3, 200);
    mtgqst_test *test = setup_test(setup);
    for (size_t count = 0; count < 5; count++) {
        const mtgqst_result result = setup_run(test, setup, record_part(record, 0, count));
        assert_sane(result);
        ck_assert_int_eq(result.verdict, MTGQST_INCONCLUSIVE);
    }
    for (int i = 0; i < 2 * COUNT_OF(levels); i++) {
        const struct record scaled = record_copy(record);
        double theta[2];
        record_scale(record_part(scaled, 0, i % 2 ? scaled.count : 2), levels[i / 2]);
        const mtgqst_result result = setup_run(test, setup, scaled);
        assert_sane(result);
        if (i % 2 == 0 && setup->weighting != CONSTANT)
            ck_assert_msg(result.verdict == MTGQST_CONSISTENT, "verdict %d at %g", result.verdict,
                          levels[i / 2]);
        ASSERT_OK(mtgqst_test_estimate(test, VIEW(setup, scaled), NULL, theta, NULL, NULL));
        ck_assert(isfinite(theta[0]) && isfinite(theta[1]));
        record_free(scaled);
    }
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

START_TEST(a_record_without_noise_is_consistent)
{
    const struct setup *setup = &SETUPS[_i];
    const struct record vector = design_vector(&setup->design, SETUP_THETA0);
    const struct record record = record_new(300, vector.channels);
    mtgqst_test *test = setup_test(setup);
    scene_add_source(record, &(struct random){4}, vector.x, setup->design.bands, 0);
    for (mtgqst_format format = MTGQST_CF64; format <= MTGQST_CF32; format++)
        ck_assert_int_eq(run_packed(test, record, (struct packing){.format = format}).verdict,
                         MTGQST_CONSISTENT);
    mtgqst_test_destroy(test);
    record_free(vector);
    record_free(record);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("verdict", &tests);
    tcase_add_loop_test(tests, each_verdict_has_its_scene, 0, NOISE_LAWS);
    tcase_add_loop_test(tests, a_complex_steering_vector_refuses_real_samples, 0, 2);
    tcase_add_test(tests, the_figures_are_those_of_their_formulas);
    tcase_add_test(tests, a_source_on_a_side_lobe_is_not_consistent);
    tcase_add_loop_test(tests, a_tolerance_forgives_what_lies_inside_it, 0, 4);
    tcase_add_loop_test(tests, a_nuisance_is_fitted_and_the_rest_is_tested, 0, 2);
    tcase_add_test(tests, bands_count_by_what_they_know_and_not_by_their_level);
    ADD_FOR_SETUPS(tests, short_silent_and_wild_records_are_valid);
    for (int i = 0; i < SETUP_COUNT; i++)
        if (SETUPS[i].design.kind == STEERING && !SETUPS[i].is_calibrated)
            tcase_add_loop_test(tests, a_record_without_noise_is_consistent, i, i + 1);
    return suite;
}
