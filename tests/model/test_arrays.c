/* Each built-in array against its formula, written as a callback with no derivatives. */
#include "support/fixtures.h"

enum { CHANNELS = 5, BANDS = 3, COUNT = 300 };
static const double POSITIONS[CHANNELS][3] = {
    {0.1, 0, 0}, {0.7, 0.1, 0.2}, {-0.2, 0.6, -0.3}, {-0.5, -0.4, 0.1}, {0.3, -0.6, 0.5}};
static const double WAVELENGTHS[BANDS] = {1.5, 1.1, 0.8};
static const double FREQUENCIES[BANDS] = {200, 310, 440};

static void point_at(double bearing, double elevation, double length, double *to)
{
    to[0] = length * cos(bearing) * cos(elevation);
    to[1] = length * sin(bearing) * cos(elevation);
    to[2] = length * sin(elevation);
}

static int plane_wave(const mtgqst_request *request, const double *cycles_per_length)
{
    for (size_t i = 0; i < CHANNELS; i++) {
        double cycles = 0;
        for (size_t axis = 0; axis < 3; axis++)
            cycles += POSITIONS[i][axis] * cycles_per_length[axis];
        request->value[i] = cexp(2 * M_PI * I * cycles);
    }
    return 0;
}

static int far_field(const mtgqst_request *request, void *user)
{
    double toward[3];
    (void)user;
    point_at(request->theta[0], request->parameters > 1 ? request->theta[1] : 0,
             1 / WAVELENGTHS[request->band], toward);
    return plane_wave(request, toward);
}

static int slowness(const mtgqst_request *request, void *user)
{
    double toward[3];
    (void)user;
    point_at(request->theta[0], 0, request->theta[1] * FREQUENCIES[request->band], toward);
    return plane_wave(request, toward);
}

static int spherical(const mtgqst_request *request, void *user)
{
    double source[3];
    (void)user;
    point_at(request->theta[1], request->parameters > 2 ? request->theta[2] : 0, request->theta[0],
             source);
    for (size_t i = 0; i < CHANNELS; i++) {
        const double *at = POSITIONS[i];
        const double distance =
            hypot(hypot(source[0] - at[0], source[1] - at[1]), source[2] - at[2]);
        request->value[i] = cexp(-2 * M_PI * I * distance / WAVELENGTHS[request->band]) / distance;
    }
    return 0;
}

static const struct array {
    struct design design;
    double theta[3];
} ARRAYS[] = {
    {{STEERING, CHANNELS, 2, 1, .vector = paper_line}, {1.2, -0.4}},
    {{STEERING, CHANNELS, 1, 1, .vector = far_field}, {4}},
    {{STEERING, CHANNELS, 2, 1, .vector = far_field}, {-1, 0.5}},
    {{STEERING, CHANNELS, 2, BANDS, .vector = far_field}, {2, -0.3}},
    {{STEERING, CHANNELS, 2, BANDS, .vector = slowness}, {1, 1 / 340.0}},
    {{STEERING, CHANNELS, 2, 1, .vector = spherical}, {2, 2.5}},
    {{STEERING, CHANNELS, 3, BANDS, .vector = spherical}, {1.5, -2, 0.4}},
};

static mtgqst_model *built_in(const struct design *design)
{
    const size_t m = design->parameters, bands = design->bands;
    const double *positions = (const double *)POSITIONS;
    mtgqst_model *model = NULL;
    if (design->vector == paper_line)
        return paper_model(CHANNELS);
    if (design->vector == slowness)
        ASSERT_OK(mtgqst_model_create_slowness(&model, CHANNELS, positions, bands, FREQUENCIES));
    else if (design->vector == spherical)
        ASSERT_OK(
            mtgqst_model_create_spherical(&model, CHANNELS, m, positions, bands, WAVELENGTHS));
    else if (bands > 1)
        ASSERT_OK(mtgqst_model_create_wideband_far_field(&model, CHANNELS, m, positions, bands,
                                                         WAVELENGTHS));
    else
        ASSERT_OK(mtgqst_model_create_far_field(&model, CHANNELS, m, positions, WAVELENGTHS[0]));
    return model;
}

static struct record record_at(const struct design *design, const double *theta, double snr_db)
{
    struct random random = {1};
    const struct record steering = design_vector(design, theta);
    const struct record record = scene_noise(&random, NOISE_T3, COUNT, steering.channels);
    scene_add_source(record, &random, steering.x, design->bands, snr_db);
    record_free(steering);
    return record;
}

START_TEST(a_built_in_array_has_the_scores_of_its_formula)
{
    const struct array *array = &ARRAYS[_i];
    const size_t m = array->design.parameters;
    const struct record record = record_at(&array->design, array->theta, 10);
    mtgqst_test *tests[] = {test_of(built_in(&array->design), NULL, array->theta),
                            test_of(model_of(&array->design, 0), NULL, array->theta)};
    static double psi[2][COUNT * 3], gamma[2][COUNT * 9];
    mtgqst_check check;
    for (int i = 0; i < 2; i++)
        ASSERT_OK(mtgqst_test_score(tests[i], SAMPLES(record), psi[i], gamma[i]));
    assert_all_close(COUNT * m, psi[0], psi[1], 1e-9);
    assert_all_close(COUNT * m * m, gamma[0], gamma[1], 1e-6);
    assert_same_result(run_on(tests[0], record), run_on(tests[1], record), 1e-6);
    ck_assert_int_eq(run_on(tests[0], record).verdict, MTGQST_CONSISTENT);
    ASSERT_OK(mtgqst_test_check(tests[0], SAMPLES(record), &check));
    ck_assert_msg(check.derivatives_agree && check.moments_fit, "%s", check.message);
    mtgqst_test_destroy(tests[0]);
    mtgqst_test_destroy(tests[1]);
    record_free(record);
}
END_TEST

START_TEST(the_offset_and_the_estimate_point_at_a_moved_source)
{
    const struct array *array = &ARRAYS[_i];
    const size_t m = array->design.parameters;
    double moved[3], estimate[3], covariance[9], offset[3], error[3];
    int converged = 0;
    for (size_t k = 0; k < m; k++)
        moved[k] = array->theta[k] * (k % 2 ? 1.001 : 0.999);
    const struct record record = record_at(&array->design, moved, 60);
    mtgqst_test *test = test_of(built_in(&array->design), cauchy_mt(100), array->theta);
    const mtgqst_result result = run_on(test, record);
    ck_assert_int_eq(result.verdict, MTGQST_REJECTED);
    ASSERT_OK(mtgqst_test_offset(test, offset, error));
    ASSERT_OK(mtgqst_test_estimate(test, SAMPLES(record), NULL, estimate, covariance, &converged));
    ck_assert(converged);
    for (size_t k = 0; k < m; k++) {
        ck_assert(offset[k] == result.offset[k] && error[k] == result.offset_error[k]);
        ASSERT_NEAR(offset[k], moved[k] - array->theta[k], 4 * error[k]);
        ck_assert_double_lt(error[k], 0.001 * fabs(array->theta[k]));
        ASSERT_NEAR(estimate[k], moved[k], 4 * sqrt(covariance[k * m + k]));
    }
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

START_TEST(a_distant_spherical_wave_is_a_plane_one)
{
    const struct record record = record_at(&ARRAYS[1].design, ARRAYS[1].theta, 10);
    mtgqst_test *plane = test_of(built_in(&ARRAYS[1].design), NULL, ARRAYS[1].theta);
    mtgqst_test *sphere = test_of(built_in(&ARRAYS[5].design), NULL, (const double[]){1e7, 4});
    double psi[COUNT], both[2 * COUNT];
    ASSERT_OK(mtgqst_test_score(plane, SAMPLES(record), psi, NULL));
    ASSERT_OK(mtgqst_test_score(sphere, SAMPLES(record), both, NULL));
    for (size_t n = 0; n < COUNT; n++)
        both[n] = both[2 * n + 1];
    assert_all_close(COUNT, both, psi, 1e-5);
    mtgqst_test_destroy(plane);
    mtgqst_test_destroy(sphere);
    record_free(record);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("arrays", &tests);
    tcase_add_loop_test(tests, a_built_in_array_has_the_scores_of_its_formula, 0, COUNT_OF(ARRAYS));
    tcase_add_loop_test(tests, the_offset_and_the_estimate_point_at_a_moved_source, 0,
                        COUNT_OF(ARRAYS));
    tcase_add_test(tests, a_distant_spherical_wave_is_a_plane_one);
    return suite;
}
