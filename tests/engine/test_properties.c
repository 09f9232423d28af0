/* What must not change a result. Each seed draws an array, a scene and an MT-function. */
#include "support/fixtures.h"

#include <fenv.h>
#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

enum { SEEDS = 40, MOST_CHANNELS = 20 };

struct trial {
    struct random random;
    size_t channels;
    double positions[3 * MOST_CHANNELS], theta[2];
    struct record record;
    int weighting;
};

static struct trial draw_trial(int seed)
{
    struct trial trial = {.random = {(uint64_t)seed}, .weighting = seed % 4};
    struct random *random = &trial.random;
    const size_t p = trial.channels = 4 + random_below(random, MOST_CHANNELS - 3);
    const struct record steering = record_new(1, p);
    trial.theta[0] = 6 * random_uniform(random);
    trial.theta[1] = random_uniform(random) - 0.5;
    for (size_t i = 0; i < p; i++) {
        double *at = trial.positions + 3 * i;
        for (size_t axis = 0; axis < 3; axis++)
            at[axis] = random_normal(random);
        steering.x[i] = cexp(
            2 * M_PI * I *
            ((at[0] * cos(trial.theta[0]) + at[1] * sin(trial.theta[0])) * cos(trial.theta[1]) +
             at[2] * sin(trial.theta[1])));
    }
    trial.record =
        scene_noise(random, (enum noise)(seed % NOISE_LAWS), 50 + random_below(random, 1900), p);
    scene_add_source(trial.record, random, steering.x, 1, 20 * random_uniform(random));
    trial.theta[0] += 0.002 * random_normal(random);
    record_free(steering);
    return trial;
}

/* `level` is the scale of the samples. The adaptive weight is tuned once, on `tuning`. */
static mtgqst_test *test_for(const struct trial *trial, double level, struct record tuning)
{
    mtgqst_model *model = NULL;
    ASSERT_OK(mtgqst_model_create_far_field(&model, trial->channels, 2, trial->positions, 1));
    mtgqst_test *test = test_of(model,
                                trial->weighting == 0   ? constant_mt()
                                : trial->weighting == 1 ? gaussian_mt(10 * level)
                                : trial->weighting == 2 ? cauchy_mt(level)
                                                        : NULL,
                                trial->theta);
    ASSERT_OK(mtgqst_test_set_block_length(test, 1));
    ASSERT_OK(mtgqst_test_tune(test, SAMPLES(tuning)));
    return test;
}

static mtgqst_result judged(mtgqst_test *test, const mtgqst_samples *samples)
{
    ASSERT_OK(mtgqst_test_reset(test));
    ASSERT_OK(mtgqst_test_push(test, samples));
    return result_of(test);
}

static void swap(mtgqst_complex *a, mtgqst_complex *b)
{
    const mtgqst_complex kept = *a;
    *a = *b;
    *b = kept;
}

START_TEST(the_order_and_phases_of_snapshots_do_not_matter)
{
    struct trial trial = draw_trial(_i);
    const struct record record = trial.record;
    mtgqst_test *test = test_for(&trial, 1, record);
    const mtgqst_result before = judged(test, SAMPLES(record));
    for (size_t n = 1; n < record.count; n++)
        for (size_t other = random_below(&trial.random, n + 1), i = 0; i < record.channels; i++)
            swap(&record.x[n * record.channels + i], &record.x[other * record.channels + i]);
    assert_same_result(judged(test, SAMPLES(record)), before, 1e-8);
    record_scale(record, cexp(I * (double)_i));
    assert_same_result(judged(test, SAMPLES(record)), before, 1e-8);
    for (size_t n = 0; n < record.count; n++)
        record_scale(record_part(record, n, n + 1), cexp(I * (double)n));
    assert_same_result(judged(test, SAMPLES(record)), before, 1e-8);
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

START_TEST(nor_do_the_order_of_channels_and_the_origin)
{
    struct trial trial = draw_trial(_i);
    const struct record record = trial.record;
    mtgqst_test *test = test_for(&trial, 1, record);
    const mtgqst_result before = run_on(test, record);
    mtgqst_test_destroy(test);
    for (size_t i = 0; i < record.channels; i++) {
        const size_t other = random_below(&trial.random, i + 1);
        for (size_t n = 0; n < record.count; n++)
            swap(&record.x[n * record.channels + i], &record.x[n * record.channels + other]);
        for (size_t axis = 0; axis < 3; axis++) {
            const double moved = trial.positions[3 * i + axis] + 100;
            trial.positions[3 * i + axis] = trial.positions[3 * other + axis];
            trial.positions[3 * other + axis] = moved;
        }
    }
    test = test_for(&trial, 1, record);
    assert_same_result(run_on(test, record), before, 1e-7);
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

START_TEST(nor_do_the_units_of_the_samples)
{
    const struct trial trial = draw_trial(_i);
    const double level = pow(10, 5 * (_i - SEEDS / 2.0));
    mtgqst_test *test = test_for(&trial, 1, trial.record);
    mtgqst_result want = run_on(test, trial.record);
    mtgqst_test_destroy(test);
    record_scale(trial.record, level);
    test = test_for(&trial, level, trial.record);
    want.width *= level;
    want.residual_offset *= level * level;
    assert_same_result(run_on(test, trial.record), want, 1e-7);
    mtgqst_test_destroy(test);
    record_free(trial.record);
}
END_TEST

START_TEST(nor_does_the_format_of_the_same_values)
{
    struct trial trial = draw_trial(_i);
    record_scale(trial.record, 50);
    record_round(trial.record);
    mtgqst_test *test = test_for(&trial, 50, trial.record);
    const double want = judged(test, SAMPLES(trial.record)).statistic;
    for (mtgqst_format format = MTGQST_CF64; format <= MTGQST_CI16; format++) {
        const struct packed packed = record_pack(
            trial.record, (struct packing){format, (mtgqst_layout)random_below(&trial.random, 3),
                                           random_below(&trial.random, 3),
                                           random_below(&trial.random, 8), false});
        ASSERT_NEAR(judged(test, &packed.samples).statistic, want, 3e-4 * (1 + want));
        packed_free(packed);
    }
    mtgqst_test_destroy(test);
    record_free(trial.record);
}
END_TEST

struct units {
    const struct design *design;
    double sizes[2];
};

static int call_in_units(mtgqst_model_fn callback, const mtgqst_request *request,
                         const double *sizes)
{
    mtgqst_request converted = *request;
    converted.theta = (const double[]){request->theta[0] * sizes[0], request->theta[1] * sizes[1]};
    return callback(&converted, NULL);
}

static int vector_in_units(const mtgqst_request *request, void *user)
{
    const struct units *units = user;
    return call_in_units(units->design->vector, request, units->sizes);
}

static int covariance_in_units(const mtgqst_request *request, void *user)
{
    const struct units *units = user;
    return call_in_units(units->design->covariance, request, units->sizes);
}

START_TEST(nor_do_the_units_of_theta)
{
    const struct setup *setup = &SETUPS[(const int[]){0, 9, 11, 15}[_i % 4]];
    const struct record record = setup_record(setup, (uint64_t)_i, 500);
    struct random random = {(uint64_t)_i};
    struct units units = {&setup->design, {1, 1}};
    struct design design = setup->design;
    mtgqst_result results[2];
    double estimates[2][2];
    design.vector = vector_in_units;
    design.covariance = design.covariance ? covariance_in_units : NULL;
    design.user = &units;
    for (int i = 0; i < 2; i++) {
        for (int k = 0; i > 0 && k < 2; k++)
            units.sizes[k] = pow(10, 24 * random_uniform(&random) - 12);
        const double theta[] = {SETUP_THETA0[0] / units.sizes[0], SETUP_THETA0[1] / units.sizes[1]};
        mtgqst_test *test = test_of(model_of(&design, 0),
                                    design.kind == TRANSFORMED ? gaussian_mt(4) : NULL, theta);
        results[i] = run_on(test, record);
        ASSERT_OK(mtgqst_test_estimate(test, SAMPLES(record), NULL, estimates[i], NULL, NULL));
        for (int k = 0; k < 2; k++) {
            results[i].offset[k] *= units.sizes[k];
            results[i].offset_error[k] *= units.sizes[k];
            estimates[i][k] *= units.sizes[k];
        }
        mtgqst_test_destroy(test);
    }
    assert_same_result(results[1], results[0], 1e-6);
    assert_all_close(2, estimates[1], estimates[0], 1e-6);
    record_free(record);
}
END_TEST

/* The rounding mode, and where there is one, the control register less its sticky flags. */
static unsigned floating_point_modes(void)
{
#if defined(__x86_64__)
    return (_mm_getcsr() & ~0x3fU) | (unsigned)fegetround() << 16;
#else
    return (unsigned)fegetround();
#endif
}

static void set_odd_modes(int which)
{
    fesetround((const int[]){FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}[which % 4]);
#if defined(__x86_64__)
    if (which % 3 == 0)
        _mm_setcsr(_mm_getcsr() | 0x8040); /* subnormals are zero, as in many audio hosts */
#endif
}

START_TEST(floating_point_modes_are_borne_and_left_as_they_were)
{
    const struct setup *setup = &SETUPS[_i];
    const struct record record = setup_record(setup, 1, 600);
    const struct record faint = record_copy(record);
    mtgqst_test *test = setup_tuned(setup, record);
    const mtgqst_result usual = setup_run(test, setup, record);
    fenv_t environment;
    double theta[2];
    mtgqst_result result;
    record_scale(faint, 1e-41);
    const struct packed subnormal = record_pack(faint, (struct packing){.format = MTGQST_CF32});
    fegetenv(&environment);
    set_odd_modes(_i);
    const unsigned modes = floating_point_modes();
    ASSERT_OK(mtgqst_test_set_theta0(test, SETUP_THETA0));
    assert_same_result(setup_run(test, setup, record), usual, 1e-5);
    setup_push(test, setup, record, 0, record.count);
    assert_same_result(result_of(test), usual, 1e-5);
    ASSERT_OK(mtgqst_test_estimate(test, VIEW(setup, record), NULL, theta, NULL, NULL));
    ASSERT_OK(mtgqst_test_run(test, &subnormal.samples, &result));
    record.x[0] = NAN;
    ck_assert_int_eq(mtgqst_test_run(test, VIEW(setup, record), &result), MTGQST_ERROR_NOT_FINITE);
    ck_assert_uint_eq(floating_point_modes(), modes);
    fesetenv(&environment);
    mtgqst_test_destroy(test);
    packed_free(subnormal);
    record_free(record);
    record_free(faint);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("properties", &tests);
    tcase_add_loop_test(tests, the_order_and_phases_of_snapshots_do_not_matter, 0, SEEDS);
    tcase_add_loop_test(tests, nor_do_the_order_of_channels_and_the_origin, 0, SEEDS);
    tcase_add_loop_test(tests, nor_do_the_units_of_the_samples, 0, SEEDS);
    tcase_add_loop_test(tests, nor_does_the_format_of_the_same_values, 0, SEEDS);
    tcase_add_loop_test(tests, nor_do_the_units_of_theta, 0, SEEDS);
    ADD_FOR_SETUPS(tests, floating_point_modes_are_borne_and_left_as_they_were);
    return suite;
}
