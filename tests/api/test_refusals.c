/* Each bad argument gets a status, and a message that names it. */
#include "support/fixtures.h"

#include <stdio.h>
#include <stdlib.h>

#define ASSERT_BAD(call, words) ASSERT_REFUSED(call, MTGQST_ERROR_ARGUMENT, words)
#define ASSERT_NOT_FINITE(call, words) ASSERT_REFUSED(call, MTGQST_ERROR_NOT_FINITE, words)
#define ASSERT_NEEDS(call, name) ASSERT_BAD(call, "'" name "' is NULL")

static const double ONES[8] = {1, 1, 1, 1, 1, 1, 1, 1};
static const mtgqst_samples samples = {ONES, 1, 4, .format = MTGQST_CF64};
static mtgqst_model *model;
static mtgqst_test *test;
static mtgqst_result result;
static double out[2];

static void set_up(void)
{
    model = paper_model(4);
    ASSERT_OK(mtgqst_test_create(&test, model, NULL, PAPER_THETA0));
}

static void tear_down(void)
{
    mtgqst_test_destroy(test);
    mtgqst_model_destroy(model);
}

START_TEST(null_arguments_of_models_weights_and_plans)
{
    mtgqst_model *made = NULL;
    mtgqst_mt *mt = NULL;
    ASSERT_NEEDS(
        mtgqst_model_create_moments(NULL, 2, 2, MTGQST_ELLIPTICAL, turning_mean, NULL, 0, NULL),
        "model");
    ASSERT_NEEDS(mtgqst_model_create_steering(NULL, 4, 2, paper_line, 0, NULL), "model");
    ASSERT_NEEDS(mtgqst_model_create_steering(&made, 4, 2, NULL, 0, NULL), "steering");
    ASSERT_NEEDS(mtgqst_model_create_near_field_line(NULL, 4, 1, 1), "model");
    ASSERT_NEEDS(mtgqst_model_create_far_field(NULL, 2, 1, ONES, 1), "model");
    ASSERT_NEEDS(mtgqst_model_create_far_field(&made, 2, 1, NULL, 1), "positions");
    ASSERT_NEEDS(mtgqst_model_create_wideband_far_field(&made, 2, 1, ONES, 1, NULL), "wavelengths");
    ASSERT_NEEDS(mtgqst_model_create_slowness(NULL, 2, ONES, 1, ONES), "model");
    ASSERT_NEEDS(mtgqst_model_create_slowness(&made, 2, NULL, 1, ONES), "positions");
    ASSERT_NEEDS(mtgqst_model_create_slowness(&made, 2, ONES, 1, NULL), "frequencies");
    ASSERT_NEEDS(mtgqst_model_create_spherical(NULL, 2, 2, ONES, 1, ONES), "model");
    ASSERT_NEEDS(mtgqst_model_create_spherical(&made, 2, 2, NULL, 1, ONES), "positions");
    ASSERT_NEEDS(mtgqst_model_create_spherical(&made, 2, 2, ONES, 1, NULL), "wavelengths");
    ASSERT_NEEDS(mtgqst_model_set_gains(NULL, NULL), "model");
    ASSERT_NEEDS(mtgqst_model_set_channel_used(NULL, 0, 0), "model");
    ASSERT_NEEDS(mtgqst_model_set_noise_scatter(NULL, NULL), "model");
    ASSERT_NEEDS(mtgqst_model_learn_noise(NULL, &samples), "model");
    ASSERT_NEEDS(mtgqst_model_learn_noise(model, NULL), "noise");
    ASSERT_NEEDS(mtgqst_mt_create_constant(NULL), "mt");
    ASSERT_NEEDS(mtgqst_mt_create_gaussian(NULL, 1), "mt");
    ASSERT_NEEDS(mtgqst_mt_create_custom(NULL, 1, ONES, NULL, gaussian_log_weight, NULL), "mt");
    ASSERT_NEEDS(mtgqst_mt_create_custom(&mt, 1, NULL, NULL, gaussian_log_weight, NULL), "low");
    ASSERT_NEEDS(mtgqst_mt_create_custom(&mt, 1, ONES, NULL, NULL, NULL), "log_weight");
    ASSERT_NEEDS(mtgqst_mt_moments(NULL, NULL, NULL, NULL), "mt");
    ASSERT_NEEDS(mtgqst_power(1, NULL, ONES, 0.1, out), "r");
    ASSERT_NEEDS(mtgqst_power(1, ONES, NULL, 0.1, out), "h");
    ASSERT_NEEDS(mtgqst_power(1, ONES, ONES, 0.1, NULL), "power");
    ASSERT_NEEDS(mtgqst_worst_case_power(1, ONES, 1, 0.1, NULL), "power");
    ASSERT_NEEDS(mtgqst_snapshots_needed(1, ONES, NULL, 0.1, 0.5, &(uint64_t){0}), "shift");
    ASSERT_NEEDS(mtgqst_snapshots_needed(1, ONES, ONES, 0.1, 0.5, NULL), "count");
}
END_TEST

START_TEST(null_arguments_of_tests)
{
    mtgqst_test *made = NULL;
    ASSERT_NEEDS(mtgqst_test_create(NULL, model, NULL, ONES), "test");
    ASSERT_NEEDS(mtgqst_test_create(&made, NULL, NULL, ONES), "model");
    ASSERT_NEEDS(mtgqst_test_create(&made, model, NULL, NULL), "theta0");
    ASSERT_NEEDS(mtgqst_test_clone(NULL, test), "test");
    ASSERT_NEEDS(mtgqst_test_clone(&made, NULL), "original");
    ASSERT_NEEDS(mtgqst_test_set_alpha(NULL, 0.1), "test");
    ASSERT_NEEDS(mtgqst_test_set_block_length(NULL, 1), "test");
    ASSERT_NEEDS(mtgqst_test_set_tolerance(NULL, NULL), "test");
    ASSERT_NEEDS(mtgqst_test_set_presence_floor(NULL, 0.5), "test");
    ASSERT_NEEDS(mtgqst_test_set_nuisance(NULL, 0, 0, 1), "test");
    ASSERT_NEEDS(mtgqst_test_set_theta0(NULL, ONES), "test");
    ASSERT_NEEDS(mtgqst_test_set_theta0(test, NULL), "theta0");
    ASSERT_NEEDS(mtgqst_test_set_isa(NULL, MTGQST_ISA_AUTO), "test");
    ASSERT_NEEDS(mtgqst_test_set_threads(NULL, 1, NULL, NULL), "test");
    ASSERT_NEEDS(mtgqst_test_run(NULL, &samples, &result), "test");
    ASSERT_NEEDS(mtgqst_test_run(test, NULL, &result), "samples");
    ASSERT_NEEDS(mtgqst_test_run(test, &samples, NULL), "result");
    ASSERT_NEEDS(mtgqst_test_offset(NULL, NULL, NULL), "test");
    ASSERT_NEEDS(mtgqst_test_omega(NULL, NULL), "test");
    ASSERT_NEEDS(mtgqst_test_score(NULL, &samples, NULL, NULL), "test");
    ASSERT_NEEDS(mtgqst_test_matrices(NULL, &samples, NULL, NULL, NULL, NULL, NULL), "test");
    ASSERT_NEEDS(mtgqst_test_influence(test, NULL, &samples, NULL), "samples");
    ASSERT_NEEDS(mtgqst_test_influence(test, &samples, NULL, NULL), "points");
    ASSERT_NEEDS(mtgqst_test_check(NULL, NULL, &(mtgqst_check){0}), "test");
    ASSERT_NEEDS(mtgqst_test_check(test, NULL, NULL), "check");
    ASSERT_NEEDS(mtgqst_test_estimate(NULL, &samples, NULL, out, NULL, NULL), "test");
    ASSERT_NEEDS(mtgqst_test_estimate(test, &samples, NULL, NULL, NULL, NULL), "theta");
    ASSERT_NEEDS(mtgqst_test_scan(test, NULL, ONES, ONES, out, NULL, NULL), "samples");
    ASSERT_NEEDS(mtgqst_test_scan(test, &samples, NULL, ONES, out, NULL, NULL), "low");
    ASSERT_NEEDS(mtgqst_test_scan(test, &samples, ONES, NULL, out, NULL, NULL), "high");
    ASSERT_NEEDS(mtgqst_test_scan(test, &samples, ONES, ONES, NULL, NULL, NULL), "theta");
    ASSERT_NEEDS(mtgqst_test_tune(NULL, NULL), "test");
    ASSERT_NEEDS(mtgqst_test_push(NULL, &samples), "test");
    ASSERT_NEEDS(mtgqst_test_push(test, NULL), "samples");
    ASSERT_NEEDS(mtgqst_test_result(NULL, &result), "test");
    ASSERT_NEEDS(mtgqst_test_result(test, NULL), "result");
    ASSERT_NEEDS(mtgqst_test_reset(NULL), "test");
    ASSERT_NEEDS(mtgqst_test_set_window(NULL, 0, 0), "test");
    ASSERT_NEEDS(mtgqst_test_merge(NULL, test), "test");
    ASSERT_NEEDS(mtgqst_test_merge(test, NULL), "other");
    ASSERT_NEEDS(mtgqst_test_save(NULL, NULL, 0, &(size_t){0}), "test");
    ASSERT_NEEDS(mtgqst_test_save(test, NULL, 0, NULL), "size");
    ASSERT_NEEDS(mtgqst_test_load(NULL, ONES, 0), "test");
    ASSERT_NEEDS(mtgqst_test_load(test, NULL, 0), "buffer");
    ck_assert(mtgqst_test_memory(NULL) == 0 && mtgqst_test_until_hop(NULL) == 0);
    mtgqst_test_destroy(NULL);
    mtgqst_model_destroy(NULL);
    mtgqst_mt_destroy(NULL);
}
END_TEST

START_TEST(bad_models)
{
    mtgqst_model *made = model;
    ASSERT_BAD(mtgqst_model_create_moments(&made, 2, 1, 0, turning_mean, NULL, 0, NULL),
               "kind is 0");
    ck_assert_ptr_null(made);
    ASSERT_BAD(mtgqst_model_create_moments(&made, 2, 1, MTGQST_ELLIPTICAL, NULL, NULL, 0, NULL),
               "both NULL");
    ASSERT_BAD(
        mtgqst_model_create_moments(&made, 0, 1, MTGQST_ELLIPTICAL, turning_mean, NULL, 0, NULL),
        "channels is 0");
    ASSERT_BAD(mtgqst_model_create_steering(&made, 1, 1, paper_line, 0, NULL),
               "channels is 1; it must be at least 2");
    ASSERT_BAD(mtgqst_model_create_steering(&made, 2, 0, paper_line, 0, NULL), "parameters is 0");
    ASSERT_BAD(mtgqst_model_create_steering(&made, 2, 1, paper_line, 3, NULL), "derivatives is 3");
    ASSERT_BAD(mtgqst_model_create_steering(&made, 2, 1, paper_line, -1, NULL),
               "derivatives is -1");
    ASSERT_BAD(mtgqst_model_create_wideband(&made, 2, 1, 0, paper_line, 0, NULL), "bands is 0");
    ASSERT_BAD(mtgqst_model_create_near_field_line(&made, 4, 0, 1), "spacing is 0");
    ASSERT_BAD(mtgqst_model_create_near_field_line(&made, 4, 1, -2), "wavelength of band 0 is -2");
    ASSERT_BAD(mtgqst_model_create_far_field(&made, 2, 0, ONES, 1),
               "parameters is 0; this array has 1 or 2");
    ASSERT_BAD(mtgqst_model_create_spherical(&made, 2, 4, ONES, 1, ONES),
               "parameters is 4; this array has 2 or 3");
    ASSERT_BAD(mtgqst_model_create_slowness(&made, 2, ONES, 2, (const double[]){1, INFINITY}),
               "frequency of band 1 is inf");
    ASSERT_NOT_FINITE(mtgqst_model_create_far_field(&made, 2, 1, (const double[6]){[4] = NAN}, 1),
                      "positions[4]");
}
END_TEST

START_TEST(bad_weights)
{
    mtgqst_mt *mt = (mtgqst_mt *)model;
    ASSERT_BAD(mtgqst_mt_create_gaussian(&mt, 0), "width is 0");
    ck_assert_ptr_null(mt);
    ASSERT_BAD(mtgqst_mt_create_cauchy(&mt, NAN), "sigma is nan");
    ASSERT_BAD(mtgqst_mt_create_gaussian_search(&mt, -1, 1), "low is -1");
    ASSERT_BAD(mtgqst_mt_create_gaussian_search(&mt, 1, INFINITY), "high is inf");
    ASSERT_BAD(mtgqst_mt_create_gaussian_search(&mt, 2, 1), "low is 2, which is above high");
    ASSERT_BAD(
        mtgqst_mt_create_custom(&mt, 2, ONES, (const double[]){1, 0}, gaussian_log_weight, NULL),
        "low[1] is 1, which is above high[1]");
    ASSERT_NOT_FINITE(mtgqst_mt_create_custom(&mt, 1, ONES, (const double[]){INFINITY},
                                              gaussian_log_weight, NULL),
                      "high[0]");

    mtgqst_model *transformed = model_of(&SETUPS[15].design, 2);
    mtgqst_test *made = NULL;
    mt = cauchy_mt(1);
    ASSERT_BAD(mtgqst_test_create(&made, transformed, NULL, ONES), "MTGQST_ELLIPTICAL");
    ASSERT_BAD(mtgqst_test_create(&made, transformed, mt, ONES), "MTGQST_ELLIPTICAL");
    mtgqst_mt_destroy(mt);
    mtgqst_model_destroy(transformed);
}
END_TEST

START_TEST(bad_options)
{
    mtgqst_test *moments = setup_test(&SETUPS[11]);
    mtgqst_test *made = NULL;
    ASSERT_OK(mtgqst_test_push(test, &samples));
    ASSERT_NOT_FINITE(mtgqst_test_create(&made, model, NULL, (const double[]){1, NAN}),
                      "theta0[1]");
    ASSERT_BAD(mtgqst_test_create(&made, model, NULL, (const double[]){0, 0}), "the range, is 0");
    ASSERT_NOT_FINITE(mtgqst_test_set_theta0(test, (const double[]){INFINITY, 0}), "theta0[0]");
    ASSERT_BAD(mtgqst_test_set_alpha(test, 0), "alpha is 0");
    ASSERT_BAD(mtgqst_test_set_alpha(test, 5), "alpha is 5");
    ASSERT_BAD(mtgqst_test_set_tolerance(test, (const double[]){0, -1}), "tolerance[1] is -1");
    ASSERT_BAD(mtgqst_test_set_tolerance(test, (const double[]){NAN, 0}), "tolerance[0] is nan");
    ASSERT_BAD(mtgqst_test_set_tolerance(test, (const double[]){1.6, 0}),
               "at the edge of tolerance[0]: theta[0], the range");
    ASSERT_BAD(mtgqst_test_set_presence_floor(test, 0.2), "at least the 0.25");
    ASSERT_BAD(mtgqst_test_set_presence_floor(test, 1), "share is 1");
    ASSERT_BAD(mtgqst_test_set_presence_floor(moments, 0.5), "no source");
    ASSERT_BAD(mtgqst_test_set_nuisance(test, 2, 0, 1), "parameter is 2");
    ASSERT_BAD(mtgqst_test_set_nuisance(test, 0, 2, 1), "in order");
    ASSERT_BAD(mtgqst_test_set_nuisance(test, 0, NAN, 1), "low is nan");
    ASSERT_BAD(mtgqst_test_set_window(test, 10, 3), "no whole number of hops of 3");
    ASSERT_BAD(mtgqst_test_set_window(test, 10, 0), "hops of 0");
    ASSERT_BAD(mtgqst_test_set_threads(test, 0, NULL, NULL), "threads is 0");
    ASSERT_BAD(mtgqst_test_set_isa(test, 9), "isa is 9");
    ASSERT_BAD(mtgqst_test_tune(
                   test, &(mtgqst_samples){(const double[8]){0}, 1, 4, .format = MTGQST_CF64}),
               "nothing to tune on");
    ASSERT_NOT_FINITE(
        mtgqst_test_estimate(test, &samples, (const double[]){1, NAN}, out, NULL, NULL),
        "start[1]");
    ASSERT_BAD(mtgqst_test_estimate(test, &samples, (const double[]){-1, 0}, out, NULL, NULL),
               "the range");
    ASSERT_NOT_FINITE(
        mtgqst_test_scan(test, &samples, (const double[]){1, -INFINITY}, ONES, out, NULL, NULL),
        "low[1]");
    ASSERT_BAD(mtgqst_test_scan(test, &samples, (const double[]){2, 0}, ONES, out, NULL, NULL),
               "low[0] is 2");
    ck_assert_uint_eq(result_of(test).count, 1);
    mtgqst_test_destroy(moments);
}
END_TEST

START_TEST(a_tolerance_outside_the_beam_is_told_what_fits)
{
    ASSERT_BAD(mtgqst_test_set_tolerance(test, (const double[]){0, 2}), "makes tolerance[1] ");
    const double fits = strtod(strrchr(mtgqst_last_error(), ' '), NULL);
    ASSERT_BAD(mtgqst_test_set_tolerance(test, (const double[]){0, 1.02 * fits}),
               "outside the beam");
    ASSERT_OK(mtgqst_test_set_tolerance(test, (const double[]){0, fits}));
}
END_TEST

START_TEST(bad_samples)
{
    const struct {
        mtgqst_samples samples;
        const char *words;
    } cases[] = {
        {{NULL, 1, 4, MTGQST_CF64, MTGQST_INTERLEAVED, 0}, "samples->data is NULL"},
        {{ONES, 1, 4, 0, MTGQST_INTERLEAVED, 0}, "samples->format is 0"},
        {{ONES, 1, 4, 7, MTGQST_INTERLEAVED, 0}, "samples->format is 7"},
        {{ONES, 1, 4, MTGQST_CF64, 3, 0}, "samples->layout is 3"},
        {{ONES, 1, 3, MTGQST_CF64, MTGQST_INTERLEAVED, 0}, "3 channels and 1 snapshots, but 4"},
        {{ONES, 4, 1, MTGQST_CF64, MTGQST_INTERLEAVED, 0}, "is it transposed"},
        {{ONES, 1, 4, MTGQST_CF64, MTGQST_INTERLEAVED, 3}, "stride is 3, less than the 4 channels"},
        {{ONES, 2, 4, MTGQST_F64, MTGQST_PLANAR, 1}, "stride is 1, less than the 2 snapshots"},
        {{(const void *[]){ONES, ONES, NULL, ONES}, 1, 4, MTGQST_F64, MTGQST_POINTERS, 0},
         "pointer to channel 2"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        ASSERT_BAD(mtgqst_test_run(test, &cases[i].samples, &result), cases[i].words);
        ASSERT_BAD(mtgqst_test_push(test, &cases[i].samples), cases[i].words);
        ASSERT_BAD(mtgqst_test_tune(test, &cases[i].samples), cases[i].words);
    }
    ASSERT_OK(
        mtgqst_test_run(test, &(mtgqst_samples){.channels = 4, .format = MTGQST_CF32}, &result));
}
END_TEST

/* In the middle of a record that is too long for a subsample to see all of it. */
START_TEST(every_call_finds_a_nan)
{
    const struct setup *setup = &SETUPS[_i];
    const struct record record = setup_record(setup, 1, 5000);
    const struct record good = record_part(record, 0, 100);
    mtgqst_test *own = setup_test(setup);
    double *values = calloc(2 * record.count, sizeof *values);
    const char *words = "snapshot 2571, channel 3 is NaN";
    record.x[2571 * record.channels + 3] = NAN;
    ASSERT_NOT_FINITE(mtgqst_test_run(own, VIEW(setup, record), &result), words);
    ASSERT_NOT_FINITE(mtgqst_test_score(own, VIEW(setup, record), values, NULL), words);
    ASSERT_NOT_FINITE(mtgqst_test_matrices(own, VIEW(setup, record), out, NULL, NULL, NULL, NULL),
                      words);
    ASSERT_NOT_FINITE(mtgqst_test_influence(own, VIEW(setup, good), VIEW(setup, record), values),
                      words);
    ASSERT_NOT_FINITE(mtgqst_test_estimate(own, VIEW(setup, record), NULL, out, NULL, NULL), words);
    ASSERT_NOT_FINITE(mtgqst_test_scan(own, VIEW(setup, record), SETUP_THETA0,
                                       (const double[]){0.8, 0.3}, out, NULL, NULL),
                      words);
    mtgqst_test_destroy(own);
    record_free(record);
    free(values);
}
END_TEST

START_TEST(the_environment_names_an_instruction_set)
{
    const char *given = getenv("MTGQST_ISA");
    char kept[32];
    mtgqst_test *made = NULL;
    snprintf(kept, sizeof kept, "%s", given ? given : "");
    setenv("MTGQST_ISA", "mmx", 1);
    ASSERT_BAD(mtgqst_test_create(&made, model, NULL, ONES), "MTGQST_ISA is 'mmx'");
    for (mtgqst_isa isa = MTGQST_ISA_AUTO; isa <= MTGQST_ISA_AVX512; isa++) {
        setenv("MTGQST_ISA", mtgqst_isa_name(isa), 1);
        if (mtgqst_isa_available(isa))
            ASSERT_OK(mtgqst_test_set_isa(test, MTGQST_ISA_AUTO));
        else
            ASSERT_BAD(mtgqst_test_set_isa(test, MTGQST_ISA_AUTO), "cannot run");
    }
    setenv("MTGQST_ISA", kept, 1);
}
END_TEST

START_TEST(every_code_has_its_text)
{
    char version[32];
    for (mtgqst_status status = MTGQST_OK; status <= MTGQST_ERROR_STATE; status++)
        for (mtgqst_status other = -1; other < status; other++)
            ck_assert_str_ne(mtgqst_status_string(status), mtgqst_status_string(other));
    ck_assert_str_eq(mtgqst_status_string(99), "unknown status");
    ck_assert_str_eq(mtgqst_verdict_string(MTGQST_NO_SOURCE), "no_source");
    ck_assert_str_eq(mtgqst_verdict_string(-1), "unknown");
    ck_assert(!mtgqst_isa_name(4) && !mtgqst_isa_available(4));
    snprintf(version, sizeof version, "%u.%u.%u", mtgqst_version() / 10000,
             mtgqst_version() / 100 % 100, mtgqst_version() % 100);
    ck_assert_str_eq(mtgqst_version_string(), version);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("refusals", &tests);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, null_arguments_of_models_weights_and_plans);
    tcase_add_test(tests, null_arguments_of_tests);
    tcase_add_test(tests, bad_models);
    tcase_add_test(tests, bad_weights);
    tcase_add_test(tests, bad_options);
    tcase_add_test(tests, a_tolerance_outside_the_beam_is_told_what_fits);
    tcase_add_test(tests, bad_samples);
    ADD_FOR_SETUPS(tests, every_call_finds_a_nan);
    tcase_add_test(tests, the_environment_names_an_instruction_set);
    tcase_add_test(tests, every_code_has_its_text);
    return suite;
}
