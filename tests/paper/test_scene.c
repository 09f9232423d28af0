#include "likelihood.h"
#include "support/suite.h"

#include <complex.h>

enum { COUNT = 50000 };
static struct draw draws[COUNT];

/* With texture τ, a sample's power has the mean 1 and the mean square 2·E τ². */
START_TEST(draws_have_their_moments)
{
    const enum noise noise = (enum noise)_i;
    scene_draw(1, noise, 0, COUNT, draws);
    double symbol = 0, power = 0, square = 0;
    mtgqst_complex pseudo = 0, neighbours = 0;
    for (const struct draw *draw = draws; draw < draws + COUNT; draw++) {
        symbol += draw->symbol / COUNT;
        pseudo += draw->noise[0] * draw->noise[0] / COUNT;
        neighbours += draw->noise[0] * conj(draw->noise[1]) / COUNT;
        for (int k = 0; k < CHANNELS; k++) {
            power += pow(cabs(draw->noise[k]), 2) / (COUNT * CHANNELS);
            square += pow(cabs(draw->noise[k]), 4) / (COUNT * CHANNELS);
        }
    }
    ck_assert(fabs(symbol) < 0.02 && cabs(pseudo) < 0.03 && cabs(neighbours) < 0.03);
    ASSERT_CLOSE(power, 1, 0.02);
    ASSERT_CLOSE(square, noise == K_NOISE ? 2 * (1 + 1 / K_SHAPE) : 2, 0.05);
}
END_TEST

START_TEST(the_library_finds_the_source_where_the_scene_put_it)
{
    static mtgqst_complex x[SNAPSHOTS * CHANNELS];
    scene_draw(2, K_NOISE, 0, SNAPSHOTS, draws);
    const mtgqst_samples record = scene_mix(draws, SNAPSHOTS, MOVED, 1000, x);
    mtgqst_model *model = NULL;
    mtgqst_test *test = NULL;
    double theta[PARAMETERS];
    ASSERT_OK(mtgqst_model_create_near_field_line(&model, CHANNELS, SPACING, WAVELENGTH));
    ASSERT_OK(mtgqst_test_create(&test, model, NULL, positions[UNMOVED]));
    ASSERT_OK(mtgqst_test_estimate(test, &record, NULL, theta, NULL, NULL));
    ASSERT_CLOSE(theta[0], 1.51, 1e-4);
    ASSERT_CLOSE(theta[1], M_PI / 360, 1e-2);
    mtgqst_test_destroy(test);
    mtgqst_model_destroy(model);
}
END_TEST

/* In K noise this is a Bessel function, here from its integral over cosh. */
static double noise_density(enum noise noise, double r)
{
    if (noise == GAUSSIAN_NOISE)
        return exp(-r);
    const double order = CHANNELS - K_SHAPE, z = 2 * sqrt(K_SHAPE * r);
    double bessel = exp(-z) / 2;
    for (int i = 1; i < 400; i++)
        bessel += exp(-z * cosh(0.05 * i)) * cosh(order * 0.05 * i);
    return bessel / pow(z, order);
}

static double log_likelihood(enum noise noise, double amplitude, const mtgqst_complex *x,
                             int parameter, double step)
{
    const struct steering a = steering_at(UNMOVED);
    double density = 0;
    for (int symbol = -1; symbol <= 1; symbol += 2) {
        double r = 0;
        for (int k = 0; k < CHANNELS; k++)
            r += pow(cabs(x[k] - symbol * amplitude * (a.value[k] + step * a.first[parameter][k])),
                     2);
        density += noise_density(noise, r);
    }
    return log(density);
}

START_TEST(the_gradient_matches_differences)
{
    const enum noise noise = (enum noise)_i;
    static struct likelihood likelihood;
    likelihood_init(&likelihood);
    for (uint64_t record = 0; record < 200; record++) {
        const double amplitude = 0.2 + 0.027 * (double)record, step = 1e-7;
        mtgqst_complex x[CHANNELS];
        scene_draw(3, noise, record, 1, draws);
        scene_mix(draws, 1, UNMOVED, amplitude, x);
        double gradient[PARAMETERS];
        likelihood_gradient(&likelihood, noise, amplitude, x, gradient);
        for (int i = 0; i < PARAMETERS; i++) {
            const double slope = (log_likelihood(noise, amplitude, x, i, step) -
                                  log_likelihood(noise, amplitude, x, i, -step)) /
                                 (2 * step);
            ck_assert_double_eq_tol(gradient[i], slope, 1e-3 * (fabs(slope) + 1));
        }
    }
}
END_TEST

START_TEST(the_steering_derivatives_predict_the_move)
{
    const struct steering from = steering_at(UNMOVED), to = steering_at(MOVED);
    for (int k = 0; k < CHANNELS; k++) {
        double phase = 0;
        for (int i = 0; i < PARAMETERS; i++)
            phase += cimag(from.first[i][k] / from.value[k]) *
                     (positions[MOVED][i] - positions[UNMOVED][i]);
        ck_assert_double_eq_tol(carg(to.value[k] / from.value[k]), phase,
                                0.005 * fabs(phase) + 1e-15);
    }
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("paper_scene", &tests);
    tcase_add_loop_test(tests, draws_have_their_moments, 0, NOISES);
    tcase_add_test(tests, the_library_finds_the_source_where_the_scene_put_it);
    tcase_add_loop_test(tests, the_gradient_matches_differences, 0, NOISES);
    tcase_add_test(tests, the_steering_derivatives_predict_the_move);
    return suite;
}
