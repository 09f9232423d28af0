#include "scene.h"

#include <Random123/threefry.h>
#include <complex.h>
#include <math.h>

const double positions[HYPOTHESES][PARAMETERS] = {{1.5, 0}, {1.51, 0.5 * M_PI / 180}};

struct steering steering_at(enum hypothesis hypothesis)
{
    const double range = positions[hypothesis][0];
    const double sine = sin(positions[hypothesis][1]), cosine = cos(positions[hypothesis][1]);
    struct steering a;
    for (int k = 0; k < CHANNELS; k++) {
        const double linear = -2 * M_PI * SPACING * k / WAVELENGTH;
        const double curved = M_PI * SPACING * SPACING * k * k / (WAVELENGTH * range);
        a.value[k] = cexp((linear * sine + curved * cosine * cosine) * I) / sqrt(CHANNELS);
        a.first[0][k] = -curved * cosine * cosine / range * I * a.value[k];
        a.first[1][k] = (linear - 2 * curved * sine) * cosine * I * a.value[k];
    }
    return a;
}

struct generator {
    threefry2x64_key_t key;
    threefry2x64_ctr_t counter;
};

/* Two numbers strictly between 0 and 1. */
static void draw_uniforms(struct generator *generator, double u[2])
{
    generator->counter.v[1]++;
    const threefry2x64_ctr_t bits = threefry2x64(generator->counter, generator->key);
    for (int i = 0; i < 2; i++)
        u[i] = ((double)(bits.v[i] >> 12) + 0.5) * 0x1p-52;
}

/* Gamma with a mean of 1, by Jöhnk's method for a shape below 1. */
static double draw_texture(struct generator *generator)
{
    double u[2], part = 1, whole = 2;
    while (whole > 1) {
        draw_uniforms(generator, u);
        part = pow(u[0], 1 / K_SHAPE);
        whole = part + pow(u[1], 1 / (1 - K_SHAPE));
    }
    draw_uniforms(generator, u);
    return -log(u[0]) * part / whole / K_SHAPE;
}

void scene_draw(uint64_t seed, enum noise noise, uint64_t record, size_t count, struct draw *draws)
{
    struct generator generator = {{{seed, noise}}, {{record, 0}}};
    for (struct draw *draw = draws; draw < draws + count; draw++) {
        const double power = noise == K_NOISE ? draw_texture(&generator) : 1;
        double u[2];
        draw_uniforms(&generator, u);
        draw->symbol = u[0] < 0.5 ? -1 : 1;
        for (int k = 0; k < CHANNELS; k++) {
            draw_uniforms(&generator, u);
            draw->noise[k] = sqrt(-power * log(u[0])) * cexp(2 * M_PI * u[1] * I);
        }
    }
}

mtgqst_samples scene_mix(const struct draw *draws, size_t count, enum hypothesis hypothesis,
                         double amplitude, mtgqst_complex *x)
{
    const struct steering a = steering_at(hypothesis);
    for (size_t n = 0; n < count; n++)
        for (size_t k = 0; k < CHANNELS; k++)
            x[n * CHANNELS + k] = amplitude * draws[n].symbol * a.value[k] + draws[n].noise[k];
    return (mtgqst_samples){.data = x, .count = count, .channels = CHANNELS, .format = MTGQST_CF64};
}
