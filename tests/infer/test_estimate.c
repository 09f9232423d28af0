#include "support/fixtures.h"
#include "support/plain.h"

struct estimate {
    double theta[2], covariance[4];
    int converged;
};

static void assert_finds(const struct estimate *estimate, size_t m, const double *truth,
                         double widest)
{
    ck_assert(estimate->converged);
    for (size_t k = 0; k < m; k++) {
        const double error = sqrt(estimate->covariance[k * m + k]);
        ASSERT_NEAR(estimate->theta[k], truth[k], 4 * error);
        ck_assert_double_lt(error, widest);
    }
}

static struct estimate climbed(mtgqst_test *test, const mtgqst_samples *samples,
                               const double *start)
{
    struct estimate found;
    ASSERT_OK(mtgqst_test_estimate(test, samples, start, found.theta, found.covariance,
                                   &found.converged));
    return found;
}

static struct estimate scanned(mtgqst_test *test, const mtgqst_samples *samples, const double *low,
                               const double *high)
{
    struct estimate found;
    ASSERT_OK(mtgqst_test_scan(test, samples, low, high, found.theta, found.covariance,
                               &found.converged));
    return found;
}

START_TEST(every_kind_of_model_is_estimated_from_a_start_or_a_scan)
{
    const struct setup *setup = &SETUPS[_i];
    const struct record record = setup_record(setup, 1, 1500);
    mtgqst_test *test = setup_test(setup);
    struct estimate found = climbed(test, VIEW(setup, record), (const double[]){0.6, 0.35});
    assert_finds(&found, 2, SETUP_THETA0, 0.1);
    found =
        scanned(test, VIEW(setup, record), (const double[]){0.3, -1.3}, (const double[]){3, 1.4});
    assert_finds(&found, 2, SETUP_THETA0, 0.1);
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

START_TEST(the_estimate_zeroes_the_score_and_its_covariance_is_r_over_n)
{
    const struct setup *setup = &SETUPS[_i ? 15 : 2];
    const struct record record = setup_record(setup, 2, 700);
    mtgqst_test *test = setup_test(setup);
    const struct estimate found = climbed(test, SAMPLES(record), NULL);
    const struct plain plain = plain_new(&setup->design, found.theta, 4, 0);
    struct plain_sums sums;
    double r[4];
    plain_run(&plain, record, (struct plain_weight){4, INFINITY}, 1, &sums);
    ck_assert_double_lt(sums.statistic, 1e-5);
    ASSERT_OK(mtgqst_test_set_theta0(test, found.theta));
    ASSERT_OK(mtgqst_test_matrices(test, SAMPLES(record), NULL, NULL, NULL, r, NULL));
    for (size_t i = 0; i < 4; i++)
        ASSERT_CLOSE(found.covariance[i], r[i] / 700, 1e-9);
    mtgqst_test_destroy(test);
    plain_free(plain);
    record_free(record);
}
END_TEST

enum { SENSORS = 24 };

/* A line of sensors half a wavelength apart along y, or a sparse scatter of them. */
static mtgqst_test *array_test(bool sparse, double bearing, double snr_db, struct record *record)
{
    struct random random = {(uint64_t)(1000 * bearing + 9999)};
    double positions[3 * SENSORS] = {0};
    mtgqst_complex steering[SENSORS];
    const size_t p = sparse ? 5 : SENSORS;
    mtgqst_model *model = NULL;
    for (size_t i = 0; i < p; i++) {
        positions[3 * i] = sparse ? 2 * random_normal(&random) : 0;
        positions[3 * i + 1] = sparse ? 2 * random_normal(&random) : 0.5 * (double)i;
        steering[i] = cexp(2 * M_PI * I *
                           (positions[3 * i] * cos(bearing) + positions[3 * i + 1] * sin(bearing)));
    }
    *record = scene_noise(&random, NOISE_CAUCHY, 400, p);
    scene_add_source(*record, &random, steering, 1, snr_db);
    ASSERT_OK(mtgqst_model_create_far_field(&model, p, 1, positions, 1));
    return test_of(model, NULL, (const double[]){0});
}

START_TEST(a_scan_does_not_settle_on_a_side_lobe)
{
    for (int i = 0; i < 60; i++) {
        const double reach = _i ? M_PI : M_PI / 2;
        const double bearing = reach * (i - 29.5) / 37;
        struct record record;
        mtgqst_test *test = array_test(_i, bearing, i % 2 ? 30 : 10, &record);
        const struct estimate found =
            scanned(test, SAMPLES(record), (const double[]){-reach}, &reach);
        assert_finds(&found, 1, &bearing, 0.01);
        mtgqst_test_destroy(test);
        record_free(record);
    }
}
END_TEST

/* The score vanishes in a null of the beam too. */
START_TEST(a_climb_leaves_a_minimum)
{
    const double null = asin(2.0 / SENSORS);
    struct record record;
    mtgqst_test *test = array_test(false, 0, _i ? 300 : 30, &record);
    const struct estimate found = climbed(test, SAMPLES(record), &null);
    ck_assert(found.converged);
    ck_assert_double_gt(fabs(found.theta[0] - null), 0.4 * null);
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

START_TEST(a_box_can_hold_a_parameter_fixed_or_cut_the_peak_off)
{
    const struct setup *setup = &SETUPS[0];
    const struct record record = setup_record(setup, 3, 1000);
    mtgqst_test *test = setup_test(setup);
    struct estimate found =
        scanned(test, SAMPLES(record), (const double[]){0.7, -1}, (const double[]){0.7, 1});
    ck_assert(found.converged && found.theta[0] == 0.7 && found.covariance[0] == 0);
    ASSERT_NEAR(found.theta[1], 0.2, 4 * sqrt(found.covariance[3]));
    found = scanned(test, SAMPLES(record), (const double[]){0.7, -0.5}, (const double[]){0.7, 0.1});
    ck_assert(!found.converged && found.theta[1] == 0.1);
    found = scanned(test, SAMPLES(record), SETUP_THETA0, SETUP_THETA0);
    ck_assert(found.theta[0] == 0.7 && found.theta[1] == 0.2);
    /* Part of this box lies outside the model's domain, and then all of it. */
    found = scanned(test, SAMPLES(record), (const double[]){-1, 0}, (const double[]){2, 0.5});
    assert_finds(&found, 2, SETUP_THETA0, 0.1);
    ASSERT_REFUSED(mtgqst_test_scan(test, SAMPLES(record), (const double[]){-2, 0},
                                    (const double[]){-1, 1}, found.theta, NULL, NULL),
                   MTGQST_ERROR_ARGUMENT, "outside the model's domain");
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

START_TEST(silence_has_no_peak)
{
    const struct record silence = record_new(_i ? 100 : 0, 6);
    mtgqst_test *test = setup_test(&SETUPS[0]);
    const struct estimate found[] = {
        climbed(test, SAMPLES(silence), NULL),
        scanned(test, SAMPLES(silence), (const double[]){0.5, 0}, (const double[]){1, 1}),
    };
    for (int i = 0; i < 2; i++)
        ck_assert(!found[i].converged && isinf(found[i].covariance[0]) &&
                  isinf(found[i].covariance[3]));
    mtgqst_test_destroy(test);
    record_free(silence);
}
END_TEST

START_TEST(a_distant_mean_is_reached)
{
    const struct design design = {ELLIPTICAL, 8, 2, 1, .vector = decaying_mean};
    const double truth[] = {(const double[]){5, 1e3, 1e6}[_i / 3], 2};
    const struct record mean = design_vector(&design, truth);
    const struct record record = scene_noise(&(struct random){4}, NOISE_T3, 500, 8);
    mtgqst_test *test = test_of(model_of(&design, 2),
                                _i % 3 == 0   ? NULL
                                : _i % 3 == 1 ? cauchy_mt(2)
                                              : constant_mt(),
                                SETUP_THETA0);
    scene_add_mean(record, mean.x);
    const struct estimate found = climbed(test, SAMPLES(record), NULL);
    assert_finds(&found, 2, truth, 0.1);
    mtgqst_test_destroy(test);
    record_free(mean);
    record_free(record);
}
END_TEST

START_TEST(a_scan_does_not_depend_on_the_calls_before_it)
{
    const struct setup *setup = &SETUPS[_i];
    const struct record record = setup_record(setup, 5, 300);
    const struct record other = setup_record(setup, 6, 100);
    const double low[] = {0.4, -1}, high[] = {0.95, 1};
    mtgqst_test *test = setup_test(setup);
    const struct estimate first = scanned(test, VIEW(setup, record), low, high);
    record_scale(other, 3);
    climbed(test, VIEW(setup, other), NULL);
    assert_all_close(2, scanned(test, VIEW(setup, record), low, high).theta, first.theta, 0);
    mtgqst_test_destroy(test);
    record_free(record);
    record_free(other);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("estimate", &tests);
    ADD_FOR_SETUPS(tests, every_kind_of_model_is_estimated_from_a_start_or_a_scan);
    ADD_FOR_SETUPS(tests, a_scan_does_not_depend_on_the_calls_before_it);
    tcase_add_loop_test(tests, the_estimate_zeroes_the_score_and_its_covariance_is_r_over_n, 0, 2);
    tcase_add_loop_test(tests, a_scan_does_not_settle_on_a_side_lobe, 0, 2);
    tcase_add_loop_test(tests, a_climb_leaves_a_minimum, 0, 2);
    tcase_add_test(tests, a_box_can_hold_a_parameter_fixed_or_cut_the_peak_off);
    tcase_add_loop_test(tests, silence_has_no_peak, 0, 2);
    tcase_add_loop_test(tests, a_distant_mean_is_reached, 0, 9);
    return suite;
}
