#include "support/fixtures.h"
#include "support/plain.h"

static const struct design LINE = {STEERING, 8, 2, 1, .vector = paper_line};

static struct record paper_record(uint64_t seed, enum noise noise)
{
    return scene_of_paper(&(struct random){seed}, PAPER_THETA0, 3, noise, 700, 8);
}

static mtgqst_result result_with(mtgqst_mt *mt, const struct setup *setup, struct record record)
{
    mtgqst_test *test = test_of(model_of(&setup->design, 2), mt, SETUP_THETA0);
    const mtgqst_result result = setup_run(test, setup, record);
    mtgqst_test_destroy(test);
    return result;
}

START_TEST(a_custom_gaussian_weight_is_the_built_in_one)
{
    const struct setup *setup = &SETUPS[(const int[]){0, 9, 15}[_i / 2]];
    const struct record record = setup_record(setup, 1, 900);
    const double high = _i % 2 ? 20 : 2;
    const mtgqst_result want = result_with(search_mt(2, high), setup, record);
    mtgqst_result got = result_with(custom_mt(2, high), setup, record);
    ck_assert(isinf(got.width));
    got.width = want.width;
    /* The built-in search rates its widths in single precision. */
    assert_same_result(got, want, high > 2 ? 1e-3 : 1e-9);
    record_free(record);
}
END_TEST

/* ‖R̂‖₂, with an MT-function that is destroyed. */
static double spread_with(mtgqst_mt *mt, struct record record, double *omega)
{
    mtgqst_test *test = test_of(paper_model(8), mt, PAPER_THETA0);
    double r[4];
    ASSERT_OK(mtgqst_test_set_block_length(test, 1));
    ASSERT_OK(mtgqst_test_matrices(test, SAMPLES(record), NULL, NULL, NULL, r, NULL));
    ASSERT_OK(mtgqst_test_omega(test, omega));
    mtgqst_test_destroy(test);
    return (r[0] + r[3]) / 2 + hypot((r[0] - r[3]) / 2, r[1]);
}

START_TEST(the_search_finds_the_least_spread)
{
    const struct record record = paper_record(2, (enum noise)_i);
    double width = 0;
    const double least = spread_with(search_mt(1, 30), record, &width);
    ASSERT_CLOSE(spread_with(gaussian_mt(width), record, NULL), least, 1e-9);
    for (int i = 0; i <= 100; i++)
        ck_assert_double_ge(spread_with(gaussian_mt(pow(30, i / 100.0)), record, NULL),
                            least * 0.999);
    record_free(record);
}
END_TEST

/* u = (1 + s/ω₀)^−ω₁, lifted by what `user` points to, which must not matter. */
static int student_log_weight(const mtgqst_weight_request *request, void *user)
{
    gaussian_log_weight(request, NULL);
    for (size_t n = 0; n < request->count; n++)
        request->log_weights[n] =
            *(double *)user -
            request->omega[1] * log1p(-request->log_weights[n] * request->omega[0]);
    return 0;
}

static mtgqst_mt *student_mt(const double *low, const double *high, double *lift)
{
    mtgqst_mt *mt = NULL;
    ASSERT_OK(mtgqst_mt_create_custom(&mt, 2, low, high, student_log_weight, lift));
    return mt;
}

START_TEST(a_box_of_two_omegas_is_searched_whatever_the_scale_of_the_weight)
{
    const struct record record = paper_record(3, NOISE_CAUCHY);
    const double low[] = {0.5, 0}, high[] = {50, 6};
    double lift = (const double[]){0, 1e4, -1e4}[_i];
    double omega[2];
    const double least = spread_with(student_mt(low, high, &lift), record, omega);
    lift = 0;
    ASSERT_CLOSE(spread_with(student_mt(omega, NULL, &lift), record, NULL), least, 1e-8);
    for (int i = 0; i <= 8; i++)
        for (int j = 0; j <= 12; j++) {
            const double fixed[] = {0.5 * pow(100, i / 8.0), j / 2.0};
            ck_assert_double_ge(spread_with(student_mt(fixed, NULL, &lift), record, NULL),
                                least * 0.98);
        }
    record_free(record);
}
END_TEST

/* Gives a snapshot whose first sample is marked the log weight that `user` points to. */
static int marking_log_weight(const mtgqst_weight_request *request, void *user)
{
    ck_assert_uint_eq(request->omega_count, 0);
    for (size_t n = 0; n < request->count; n++) {
        ck_assert(isnan(request->log_weights[n]));
        request->log_weights[n] =
            request->snapshots[n * request->channels] == 77 ? *(double *)user : 0;
    }
    return 0;
}

START_TEST(minus_infinity_is_no_weight_and_nan_is_a_fault)
{
    const struct record record = paper_record(4, NOISE_K);
    const struct plain plain = plain_new(&LINE, PAPER_THETA0, INFINITY, 0);
    double marked = -INFINITY;
    struct plain_sums want;
    mtgqst_result result;
    mtgqst_mt *mt = NULL;
    mtgqst_test *test = NULL;
    mtgqst_model *model = paper_model(8);
    ASSERT_OK(mtgqst_mt_create_custom(&mt, 0, NULL, NULL, marking_log_weight, &marked));
    ASSERT_OK(mtgqst_test_create(&test, model, mt, PAPER_THETA0));
    ASSERT_OK(mtgqst_test_set_block_length(test, 1));
    for (size_t n = 333; n < record.count; n++)
        record.x[8 * n] = 77;
    plain_run(&plain, record_part(record, 0, 333), (struct plain_weight){INFINITY, INFINITY}, 1,
              &want);
    ASSERT_CLOSE(run_on(test, record).statistic, want.statistic, 1e-10);
    ck_assert_double_eq(run_on(test, record_part(record, 333, 700)).effective_count, 0);
    ASSERT_REFUSED(mtgqst_mt_moments(mt, SAMPLES(record_part(record, 333, 700)), NULL, NULL),
                   MTGQST_ERROR_ARGUMENT, "none of the 367 snapshots has any weight");
    for (int i = 0; i < 2; i++) {
        const char *words = i ? "snapshot 333 at plus infinity" : "snapshot 333 unwritten or NaN";
        marked = i ? INFINITY : NAN;
        ASSERT_REFUSED(mtgqst_test_run(test, SAMPLES(record), &result), MTGQST_ERROR_CALLBACK,
                       words);
        ASSERT_REFUSED(mtgqst_mt_moments(mt, SAMPLES(record), NULL, NULL), MTGQST_ERROR_CALLBACK,
                       words);
    }
    mtgqst_test_destroy(test);
    mtgqst_model_destroy(model);
    mtgqst_mt_destroy(mt);
    plain_free(plain);
    record_free(record);
}
END_TEST

START_TEST(mt_moments_are_equations_7_and_8)
{
    enum { MOST = 11 };
    const size_t p = 1 + (size_t)_i;
    const struct record record = scene_noise(&(struct random){5}, NOISE_T3, 777 + p, p);
    const double width = _i % 3 ? 2 : INFINITY;
    mtgqst_mt *mt = _i % 3 == 0   ? constant_mt()
                    : _i % 3 == 1 ? gaussian_mt(width)
                                  : custom_mt(width, width);
    mtgqst_complex mean[MOST], covariance[MOST * MOST], want_mean[MOST] = {0},
                                                        want[MOST * MOST] = {0};
    double total = 0;
    scene_colour(record, p, 0.7 * I);
    scene_add_mean(record, (const mtgqst_complex[MOST]){1, I, -0.5});
    record_scale(record_part(record, 500, 520), 0); /* zeros count, like any other snapshot */
    for (const mtgqst_complex *x = record.x; x < record.x + p * record.count; x += p) {
        double u = 1;
        for (size_t i = 0; i < p; i++)
            u *= exp(-pow(cabs(x[i]) / width, 2));
        total += u;
        for (size_t i = 0; i < p; i++) {
            want_mean[i] += u * x[i];
            for (size_t j = 0; j < p; j++)
                want[i * p + j] += u * x[i] * conj(x[j]);
        }
    }
    for (size_t i = 0; i < p; i++)
        want_mean[i] /= total;
    for (size_t i = 0; i < p * p; i++)
        want[i] = want[i] / total - want_mean[i / p] * conj(want_mean[i % p]);
    ASSERT_OK(mtgqst_mt_moments(mt, SAMPLES(record), mean, NULL));
    ASSERT_OK(mtgqst_mt_moments(mt, SAMPLES(record), NULL, covariance));
    assert_all_close(2 * p, (double *)mean, (double *)want_mean, 1e-12);
    assert_all_close(2 * p * p, (double *)covariance, (double *)want, 1e-12);
    mtgqst_mt_destroy(mt);
    record_free(record);
}
END_TEST

START_TEST(mt_moments_survive_extremes)
{
    const double x[] = {1e9 + 1, 1e9 - 1, 1e300};
    const mtgqst_samples samples = {x, 3, 1, .format = MTGQST_F64};
    mtgqst_mt *mts[] = {constant_mt(), gaussian_mt(1), cauchy_mt(1), search_mt(1, 2)};
    mtgqst_complex mean = 0, variance = 0;
    ASSERT_OK(mtgqst_mt_moments(mts[0], &samples, &mean, &variance));
    ck_assert(mean == 1e9 && cabs(variance - 1) < 1e-12);
    /* Every weight underflows, and the smallest sample has it all. */
    ASSERT_OK(mtgqst_mt_moments(mts[1], &samples, &mean, &variance));
    ck_assert(mean == 1e9 - 1 && variance == 0);
    for (int i = 2; i < 4; i++)
        ASSERT_REFUSED(mtgqst_mt_moments(mts[i], &samples, &mean, NULL), MTGQST_ERROR_ARGUMENT,
                       "needs a model");
    for (int i = 0; i < COUNT_OF(mts); i++)
        mtgqst_mt_destroy(mts[i]);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("weights", &tests);
    tcase_add_loop_test(tests, a_custom_gaussian_weight_is_the_built_in_one, 0, 6);
    tcase_add_loop_test(tests, the_search_finds_the_least_spread, 0, NOISE_LAWS);
    tcase_add_loop_test(tests, a_box_of_two_omegas_is_searched_whatever_the_scale_of_the_weight, 0,
                        3);
    tcase_add_test(tests, minus_infinity_is_no_weight_and_nan_is_a_fault);
    tcase_add_loop_test(tests, mt_moments_are_equations_7_and_8, 0, 11);
    tcase_add_test(tests, mt_moments_survive_extremes);
    return suite;
}
