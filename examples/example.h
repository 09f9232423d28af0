/* What the short examples share: one way to handle errors, and noise that is the same on every
 * run. A real program brings its own samples. */
#ifndef EXAMPLES_EXAMPLE_H
#define EXAMPLES_EXAMPLE_H

#include <mtgqst/mtgqst.h>

#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define DEGREE (M_PI / 180)

static inline void check(mtgqst_status status)
{
    if (status != MTGQST_OK) {
        fprintf(stderr, "%s\n", mtgqst_last_error());
        exit(EXIT_FAILURE);
    }
}

static inline double uniform(void)
{
    static unsigned short state[3] = {1, 2, 3};
    return erand48(state);
}

/* Proper, with a variance of 1. */
static inline mtgqst_complex complex_normal(void)
{
    const double size = sqrt(-log1p(-uniform()));
    return size * cexp(2 * M_PI * uniform() * I);
}

static inline double normal(void)
{
    return M_SQRT2 * creal(complex_normal());
}

/* The level of the noise in one snapshot, of which one in ten is an impulse 30 dB above the rest.
 */
static inline double impulsive_level(void)
{
    return uniform() < 0.1 ? sqrt(1000) : 1;
}

/* Sensors along the y axis, half a wavelength apart if that is 1. Broadside is bearing 0. */
enum { SENSORS = 8 };

static inline mtgqst_model *line_array(void)
{
    double positions[SENSORS * 3] = {0};
    for (int k = 0; k < SENSORS; k++)
        positions[3 * k + 1] = 0.5 * k;
    mtgqst_model *model;
    check(mtgqst_model_create_far_field(&model, SENSORS, 1, positions, 1));
    return model;
}

/* Fills `x` with snapshots of that array: a source of this amplitude, in impulsive noise. */
static inline mtgqst_samples line_array_record(double bearing, double amplitude, size_t count,
                                               mtgqst_complex *x)
{
    for (size_t n = 0; n < count; n++) {
        const mtgqst_complex signal = amplitude * complex_normal();
        const double level = impulsive_level();
        for (size_t k = 0; k < SENSORS; k++)
            x[n * SENSORS + k] =
                signal * cexp(M_PI * (double)k * sin(bearing) * I) + level * complex_normal();
    }
    return (mtgqst_samples){.data = x, .count = count, .channels = SENSORS, .format = MTGQST_CF64};
}

#endif
