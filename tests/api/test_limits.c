/* At each limit a call works, and past it the call is refused before it spends memory or time. Each
 * test runs in a process of its own, under a cap on both. */
#include "support/fixtures.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#define ASSERT_PAST_LIMIT(call, words) ASSERT_REFUSED(call, MTGQST_ERROR_LIMIT, words)

/* The arrays that are passed are far too short, since none may be read. */
static const double FEW[6] = {1, 1, 1, 1, 1, 1};

static void cap(rlim_t megabytes, rlim_t seconds)
{
    ck_assert_int_eq(setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds}), 0);
    /* On top of what BLAS and any sanitizer have mapped already. */
    FILE *statm = fopen("/proc/self/statm", "r");
    char line[128] = "";
    ck_assert(statm && fgets(line, sizeof line, statm));
    fclose(statm);
    const rlim_t bytes =
        strtoull(line, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE) + (megabytes << 20);
    ck_assert_int_eq(setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes}), 0);
}

/* One more than the limit, or the most that the type holds. */
static size_t past(uint64_t limit, int far)
{
    return far ? SIZE_MAX : (size_t)limit + 1;
}

START_TEST(models_past_their_limits)
{
    const size_t channels = past(MTGQST_MAX_CHANNELS, _i), bands = past(MTGQST_MAX_BANDS, _i);
    mtgqst_model *model = NULL;
    mtgqst_mt *mt = NULL;
    double power = 0;
    cap(32, 2);
    ASSERT_PAST_LIMIT(mtgqst_model_create_near_field_line(&model, channels, 1, 1),
                      "the limit is 4096");
    ASSERT_PAST_LIMIT(mtgqst_model_create_far_field(&model, channels, 1, FEW, 1), "channels is");
    ASSERT_PAST_LIMIT(mtgqst_model_create_slowness(&model, 2, FEW, bands, FEW), "bands is");
    ASSERT_PAST_LIMIT(mtgqst_model_create_steering(&model, 2, past(MTGQST_MAX_PARAMETERS, _i),
                                                   paper_line, 0, NULL),
                      "parameters is");
    ASSERT_PAST_LIMIT(mtgqst_model_create_spherical(&model, 4096, 2, FEW, 1025, FEW),
                      "bands * channels * parameters^2");
    ASSERT_PAST_LIMIT(mtgqst_model_create_moments(&model, 2049, 2, MTGQST_ELLIPTICAL, NULL,
                                                  pole_covariance, 0, NULL),
                      "channels^2 * parameters^2");
    ASSERT_PAST_LIMIT(mtgqst_mt_create_custom(&mt, past(MTGQST_MAX_OMEGAS, _i), FEW, FEW,
                                              gaussian_log_weight, NULL),
                      "omega_count is");
    ASSERT_PAST_LIMIT(mtgqst_power(past(MTGQST_MAX_PARAMETERS, _i), FEW, FEW, 0.1, &power),
                      "parameters is");
    mt = constant_mt();
    ASSERT_PAST_LIMIT(mtgqst_mt_moments(mt,
                                        &(mtgqst_samples){FEW, 1, channels, .format = MTGQST_I16},
                                        NULL, NULL),
                      "channels is");
    model = model_of(&(struct design){STEERING, 4096, 2, 2, .vector = paper_line}, 2);
    ASSERT_PAST_LIMIT(mtgqst_model_set_noise_scatter(model, (const mtgqst_complex *)FEW),
                      "bands * channels^2");
    ASSERT_PAST_LIMIT(
        mtgqst_model_learn_noise(model, &(mtgqst_samples){FEW, 9999, 8192, .format = MTGQST_I16}),
        "bands * channels^2");
    mtgqst_model_destroy(model);
    mtgqst_mt_destroy(mt);
}
END_TEST

START_TEST(options_and_records_past_their_limits)
{
    mtgqst_test *test = test_of(paper_model(4), NULL, PAPER_THETA0);
    mtgqst_samples samples = {FEW, past(MTGQST_MAX_SNAPSHOTS, _i), 4, .format = MTGQST_CI16};
    mtgqst_result result;
    double theta[2];
    cap(32, 2);
    ASSERT_PAST_LIMIT(mtgqst_test_set_block_length(test, past(MTGQST_MAX_BLOCK_LENGTH, _i)),
                      "block length");
    ASSERT_PAST_LIMIT(mtgqst_test_set_window(test, past(MTGQST_MAX_HOPS, 0) << 30 * _i, 1),
                      "hops in a window");
    ASSERT_PAST_LIMIT(mtgqst_test_set_window(test, samples.count, samples.count), "window is");
    ASSERT_PAST_LIMIT(mtgqst_test_set_threads(test, past(MTGQST_MAX_THREADS, _i), NULL, NULL),
                      "threads is");
    ASSERT_PAST_LIMIT(mtgqst_test_set_start(test, samples.count), "start is");
    ASSERT_PAST_LIMIT(mtgqst_test_run(test, &samples, &result), "count of snapshots");
    samples.count = 2;
    samples.stride = SIZE_MAX >> 2 * _i;
    ASSERT_PAST_LIMIT(mtgqst_test_run(test, &samples, &result), "would not fit in memory");
    samples.stride = 0;
    ASSERT_OK(mtgqst_test_set_start(test, MTGQST_MAX_SNAPSHOTS - 1));
    ASSERT_PAST_LIMIT(mtgqst_test_push(test, &samples), "the end of the stream");
    ASSERT_PAST_LIMIT(mtgqst_test_scan(test, &samples, (const double[]){1, 0},
                                       (const double[]){2, _i ? 1e308 : 1e6}, theta, NULL, NULL),
                      "too large to scan");
    mtgqst_test_destroy(test);
}
END_TEST

static const struct design MANY_PARAMETERS = {STEERING, 40, MTGQST_MAX_PARAMETERS, 1,
                                              .vector = rippled_phases};
static const double ZEROS[MTGQST_MAX_PARAMETERS];

START_TEST(a_window_past_its_bytes)
{
    mtgqst_test *test = test_of(model_of(&MANY_PARAMETERS, 2), NULL, ZEROS);
    cap(64, 2);
    ASSERT_PAST_LIMIT(mtgqst_test_set_window(test, (size_t)MTGQST_MAX_HOPS << 30, 1 << 30),
                      "size in bytes");
    mtgqst_test_destroy(test);
}
END_TEST

START_TEST(models_at_their_limits_work)
{
    const struct design designs[] = {
        {STEERING, MTGQST_MAX_CHANNELS, 2, 1, .vector = rippled_phases},
        {STEERING, 3, 1, MTGQST_MAX_BANDS, .vector = rippled_phases},
        MANY_PARAMETERS,
        {ELLIPTICAL, MTGQST_MAX_CHANNELS, 2, 1, .vector = rippled_phases},
    };
    const struct design *design = &designs[_i];
    const struct record vector = design_vector(design, ZEROS);
    struct random random = {1};
    const struct record record = scene_noise(&random, NOISE_K, _i == 2 ? 900 : 60, vector.channels);
    if (design->kind == STEERING)
        scene_add_source(record, &random, vector.x, design->bands, 25);
    else
        scene_add_mean(record, vector.x);
    cap(512, 60);
    mtgqst_test *test = test_of(model_of(design, 2), NULL, ZEROS);
    ASSERT_OK(mtgqst_test_set_alpha(test, 0.001));
    ASSERT_OK(mtgqst_test_push(test, SAMPLES(record)));
    ck_assert_int_eq(run_on(test, record).verdict, MTGQST_CONSISTENT);
    assert_same_result(result_of(test), run_on(test, record), 1e-6);
    ck_assert_uint_lt(mtgqst_test_memory(test), 64 << 20);
    mtgqst_test_destroy(test);
    record_free(vector);
    record_free(record);
}
END_TEST

START_TEST(so_do_options)
{
    const struct record record = setup_record(&SETUPS[0], 2, 5000);
    mtgqst_test *test = setup_test(&SETUPS[0]);
    ASSERT_OK(mtgqst_test_set_window(test, MTGQST_MAX_HOPS, 1));
    ASSERT_OK(mtgqst_test_push(test, SAMPLES(record)));
    ck_assert(result_of(test).count == MTGQST_MAX_HOPS &&
              result_of(test).verdict == MTGQST_CONSISTENT);
    ASSERT_OK(mtgqst_test_set_window(test, MTGQST_MAX_SNAPSHOTS, MTGQST_MAX_SNAPSHOTS));
    ASSERT_OK(mtgqst_test_push(test, SAMPLES(record)));
    ck_assert_uint_eq(mtgqst_test_until_hop(test), MTGQST_MAX_SNAPSHOTS - record.count);
    ASSERT_OK(mtgqst_test_set_block_length(test, MTGQST_MAX_BLOCK_LENGTH));
    ASSERT_OK(mtgqst_test_set_threads(test, MTGQST_MAX_THREADS, NULL, NULL));
    ck_assert_int_eq(run_on(test, record).verdict, MTGQST_INCONCLUSIVE);
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("limits", &tests);
    tcase_add_loop_test(tests, models_past_their_limits, 0, 2);
    tcase_add_loop_test(tests, options_and_records_past_their_limits, 0, 2);
    tcase_add_test(tests, a_window_past_its_bytes);
    tcase_add_loop_test(tests, models_at_their_limits_work, 0, 4);
    tcase_add_test(tests, so_do_options);
    return suite;
}
