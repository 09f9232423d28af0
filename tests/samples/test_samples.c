#include "support/suite.h"

#include <complex.h>
#include <stdlib.h>

#define MAD_TO_SIGMA 1.482602218505602

static mtgqst_samples packed(const void *data, size_t count, size_t channels, mtgqst_format format)
{
    return (mtgqst_samples){.data = data, .count = count, .channels = channels, .format = format};
}

START_TEST(the_scale_is_a_mean_over_channels)
{
    /* The deviations are 1 and 2 in one channel, 0 and 4 in the other. */
    const int16_t x[] = {1, 0, 7, -4, 2, 2, 7, 0, 32767, -32768, 7, 4};
    mtgqst_samples samples = packed(x, 3, 2, MTGQST_CI16);
    double sigma = 0;
    ASSERT_OK(mtgqst_samples_mad_scale(&samples, &sigma));
    ASSERT_CLOSE(sigma, MAD_TO_SIGMA * sqrt((1 + 4 + 0 + 16) / 2.0), 1e-15);

    const double huge[] = {1e300, 2e300, 4e300, 9e300};
    samples = packed(huge, 4, 1, MTGQST_F64);
    ASSERT_OK(mtgqst_samples_mad_scale(&samples, &sigma));
    ASSERT_CLOSE(sigma, MAD_TO_SIGMA * 1.5e300, 1e-15);
}
END_TEST

START_TEST(the_scale_of_gaussian_noise_is_its_deviation)
{
    enum { COUNT = 20000, CHANNELS = 2 };
    static mtgqst_complex x[COUNT * CHANNELS];
    unsigned short state[3] = {1, 2, 3};
    for (int i = 0; i < COUNT * CHANNELS; i++) {
        const double size = 3 * sqrt(-log1p(-erand48(state)));
        x[i] = i % 501 ? 5 + size * cexp(2 * M_PI * erand48(state) * I) : 1e9;
    }
    const mtgqst_samples samples = packed(x, COUNT, CHANNELS, MTGQST_CF64);
    double sigma = 0;
    ASSERT_OK(mtgqst_samples_mad_scale(&samples, &sigma));
    ASSERT_CLOSE(sigma, 3, 0.02);
}
END_TEST

START_TEST(limiting_keeps_the_phase_at_any_size)
{
    unsigned short state[3] = {4, 5, (unsigned short)_i};
    const double level = pow(10, 600 * erand48(state) - 300);
    const double sizes[] = {0, 0.999 * level, 1.001 * level, 1e-305, 1.7e308};
    const mtgqst_complex phase = cexp(2 * M_PI * erand48(state) * I);
    mtgqst_complex x[COUNT_OF(sizes)];
    for (int i = 0; i < COUNT_OF(sizes); i++)
        x[i] = sizes[i] * phase;
    const mtgqst_samples samples = packed(x, 1, COUNT_OF(sizes), MTGQST_CF64);
    ASSERT_OK(mtgqst_samples_limit(&samples, level, x));
    for (int i = 0; i < COUNT_OF(sizes); i++)
        ck_assert_double_le(cabs(x[i] - fmin(sizes[i], level) * phase),
                            sizes[i] < level ? 0 : 1e-15 * level);
}
END_TEST

START_TEST(limiting_interleaves_planar_samples)
{
    const float x[] = {1, -5, 9, 2};
    mtgqst_samples samples = packed(x, 2, 2, MTGQST_F32);
    samples.layout = MTGQST_PLANAR;
    mtgqst_complex limited[4];
    ASSERT_OK(mtgqst_samples_limit(&samples, 3, limited));
    ck_assert(limited[0] == 1 && limited[1] == 3 && limited[2] == -3 && limited[3] == 2);
}
END_TEST

START_TEST(bad_input_is_refused)
{
    const double x[] = {1, 2, NAN};
    mtgqst_samples samples = packed(x, 3, 1, MTGQST_F64);
    mtgqst_complex limited[3] = {7};
    double sigma = 0;
    ASSERT_REFUSED(mtgqst_samples_mad_scale(&samples, &sigma), MTGQST_ERROR_NOT_FINITE,
                   "snapshot 2");
    ASSERT_REFUSED(mtgqst_samples_limit(&samples, 1, limited), MTGQST_ERROR_NOT_FINITE,
                   "snapshot 2");
    ck_assert(limited[0] == 7);
    samples.count = 2;
    ASSERT_REFUSED(mtgqst_samples_limit(&samples, 0, limited), MTGQST_ERROR_ARGUMENT, "level");
    ASSERT_REFUSED(mtgqst_samples_limit(&samples, 1, NULL), MTGQST_ERROR_ARGUMENT, "limited");
    samples.count = 0;
    ASSERT_REFUSED(mtgqst_samples_mad_scale(&samples, &sigma), MTGQST_ERROR_ARGUMENT, "count");
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("samples", &tests);
    tcase_add_test(tests, the_scale_is_a_mean_over_channels);
    tcase_add_test(tests, the_scale_of_gaussian_noise_is_its_deviation);
    tcase_add_loop_test(tests, limiting_keeps_the_phase_at_any_size, 0, 50);
    tcase_add_test(tests, limiting_interleaves_planar_samples);
    tcase_add_test(tests, bad_input_is_refused);
    return suite;
}
