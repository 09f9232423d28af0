#include "angle.h"
#include "geometry.h"
#include "support/suite.h"

static struct twin twin_of(const double xyz[12], const bool *used, const double *wavelengths,
                           size_t bands, double bearing, double wanted)
{
    double copy[12];
    const struct positions positions = {4, memcpy(copy, xyz, sizeof copy)};
    const struct geometry geometry = geometry_of(&positions, used);
    return geometry_twin(&geometry, wavelengths, bands, bearing * DEGREE, wanted * DEGREE);
}

static const double METRE = 1;

START_TEST(a_surveyed_line_has_a_mirror_image)
{
    double xyz[] = {0, 0, 0, 0.346, 0.2, 0, 0.693, 0.4, 0, 1.039, 0.6, 0}; /* along 30 degrees */
    const struct twin twin = twin_of(xyz, NULL, &METRE, 1, 30 + _i, -40);
    ck_assert(twin.exists && twin.mirrored);
    ck_assert_double_eq_tol(user_bearing(twin.nearest, false), fmod(390 - _i, 360), 0.1);
}
END_TEST

START_TEST(a_square_has_no_twin_however_small)
{
    double xyz[] = {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0};
    for (int bearing = 0; bearing < 360; bearing += 5)
        for (int i = 0; i < 3; i++) {
            const double wavelength = 2.2 * pow(10, i);
            ck_assert(!twin_of(xyz, NULL, &wavelength, 1, bearing, 0).exists);
        }
}
END_TEST

START_TEST(a_dead_channel_can_leave_a_line)
{
    double xyz[] = {0, 0, 0, 0.4, 0, 0, 0.8, 0, 0, 0.4, 0.3, 0};
    const bool used[] = {true, true, true, false};
    ck_assert(!twin_of(xyz, NULL, &METRE, 1, 60, 0).exists);
    ck_assert(twin_of(xyz, used, &METRE, 1, 60, 0).mirrored);
}
END_TEST

START_TEST(a_second_band_resolves_a_grating_lobe)
{
    double xyz[] = {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0};
    const double wavelengths[] = {1, 0.8};
    const struct twin twin = twin_of(xyz, NULL, wavelengths, 1, 60, 130);
    ck_assert(twin.exists && !twin.mirrored);
    ck_assert_double_eq_tol(user_bearing(twin.nearest, false), 120, 0.1);
    ck_assert(!twin_of(xyz, NULL, wavelengths, 2, 60, 130).exists);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("geometry", &tests);
    tcase_add_loop_test(tests, a_surveyed_line_has_a_mirror_image, 1, 40);
    tcase_add_test(tests, a_square_has_no_twin_however_small);
    tcase_add_test(tests, a_dead_channel_can_leave_a_line);
    tcase_add_test(tests, a_second_band_resolves_a_grating_lobe);
    return suite;
}
