#include "support/fixtures.h"

static mtgqst_check check_of(const struct design *design, mtgqst_mt *mt,
                             const mtgqst_samples *samples)
{
    mtgqst_test *test = test_of(model_of(design, 2), mt, SETUP_THETA0);
    mtgqst_check check;
    ASSERT_OK(mtgqst_test_check(test, samples, &check));
    mtgqst_test_destroy(test);
    return check;
}

static void assert_says(mtgqst_check check, const char *words)
{
    ck_assert_msg(strstr(check.message, words), "'%s' lacks '%s'", check.message, words);
}

START_TEST(a_right_model_passes)
{
    const struct setup *setup = &SETUPS[_i];
    mtgqst_test *test = setup_test(setup);
    for (size_t count = 0; count < 5000; count = 8 * count + 1) {
        const struct record record = setup_record(setup, 1, count);
        mtgqst_check check;
        ASSERT_OK(mtgqst_test_check(test, VIEW(setup, record), &check));
        assert_says(check, "no fault found");
        ck_assert(check.derivatives_agree && check.moments_fit && check.derivative_error < 1e-6);
        record_free(record);
    }
    mtgqst_test_destroy(test);
}
END_TEST

static int careless_line(const mtgqst_request *request, void *user)
{
    const int *mistake = user;
    paper_line(request, NULL);
    if (*mistake == 0 && request->first && request->band == 1)
        request->first[4 + 3] *= 1.01;
    if (*mistake == 1 && request->second)
        request->second[4 + 2] = 0;
    return 0;
}

static int careless_covariance(const mtgqst_request *request, void *user)
{
    pole_covariance(request, user);
    if (request->first)
        request->first[1] = request->first[4] = 0;
    return 0;
}

START_TEST(a_wrong_derivative_is_named)
{
    static const char *const words[] = {
        "steering callback's first derivative in theta[1], entry 3 (band 1)",
        "steering callback's second derivative in theta[0] and theta[1], entry 2",
        "covariance callback's first derivative in theta[0], entry (",
    };
    int mistake = _i;
    const struct design designs[] = {
        {STEERING, 4, 2, 2, careless_line, NULL, &mistake},
        {ELLIPTICAL, 4, 2, 1, turning_mean, careless_covariance, NULL}};
    const mtgqst_check check = check_of(&designs[_i / 2], NULL, NULL);
    ck_assert(!check.derivatives_agree && check.moments_fit && check.derivative_error > 1e-3);
    assert_says(check, words[_i]);
}
END_TEST

START_TEST(a_conjugated_covariance_is_named)
{
    const struct record record =
        scene_noise(&(struct random){2}, _i ? NOISE_CAUCHY : NOISE_GAUSSIAN, 2000, 4);
    const struct design design = {_i ? ELLIPTICAL : TRANSFORMED, 4, 2, 1,
                                  .covariance = pole_covariance};
    scene_colour(record, 4, SETUP_THETA0[0] * cexp(-I * SETUP_THETA0[1]));
    const mtgqst_check check = check_of(&design, constant_mt(), SAMPLES(record));
    ck_assert(check.derivatives_agree && !check.moments_fit && check.moment_z > 8);
    assert_says(check, "is it conjugated");
    record_free(record);
}
END_TEST

START_TEST(ordinary_moments_declared_as_transformed_are_named)
{
    const struct record record = setup_record(&SETUPS[15], 3, 2000);
    const struct design design = {TRANSFORMED, 4, 2, 1, .vector = turning_mean};
    ck_assert(check_of(&design, constant_mt(), SAMPLES(record)).moments_fit);
    const mtgqst_check check = check_of(&design, gaussian_mt(2), SAMPLES(record));
    ck_assert(check.derivatives_agree && !check.moments_fit);
    assert_says(check, "are these the moments under the weight?");
    record_free(record);
}
END_TEST

START_TEST(a_wrong_mean_is_named)
{
    const struct record record = setup_record(&SETUPS[11], 4, 2000);
    scene_add_mean(record, (const mtgqst_complex[]){0, 0, 0.2, 0});
    const mtgqst_check check = check_of(&SETUPS[11].design, NULL, SAMPLES(record));
    ck_assert(!check.moments_fit);
    assert_says(check, "entry 2 of the mean");
    record_free(record);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("check", &tests);
    ADD_FOR_SETUPS(tests, a_right_model_passes);
    tcase_add_loop_test(tests, a_wrong_derivative_is_named, 0, 3);
    tcase_add_loop_test(tests, a_conjugated_covariance_is_named, 0, 2);
    tcase_add_test(tests, ordinary_moments_declared_as_transformed_are_named);
    tcase_add_test(tests, a_wrong_mean_is_named);
    return suite;
}
