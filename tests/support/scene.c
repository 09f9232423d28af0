#include "support/scene.h"

#include "support/models.h"

#include <math.h>

const double PAPER_THETA0[2] = {1.5, 0};
const double PAPER_SHIFT[2] = {0.01, 0.5 * M_PI / 180};

const char *noise_name(enum noise noise)
{
    static const char *const names[NOISE_LAWS] = {"gaussian", "k", "cauchy", "t3", "impulses"};
    return names[noise];
}

static double draw_texture(struct random *random, enum noise noise)
{
    switch (noise) {
    case NOISE_K:
        return random_gamma(random, 0.75) / 0.75;
    case NOISE_CAUCHY:
        return pow(random_normal(random), -2);
    case NOISE_T3:
        return 1.5 / random_gamma(random, 1.5);
    case NOISE_IMPULSES:
        return random_uniform(random) < 0.1 ? 100 : 1;
    default:
        return 1;
    }
}

struct record scene_noise(struct random *random, enum noise noise, size_t count, size_t channels)
{
    const struct record record = record_new(count, channels);
    double *part = (double *)record.x;
    for (size_t n = 0; n < count; n++) {
        const double scale = sqrt(draw_texture(random, noise) / 2);
        for (size_t i = 0; i < 2 * channels; i++)
            *part++ = scale * random_normal(random);
    }
    return record;
}

void scene_colour(struct record record, size_t sensors, mtgqst_complex pole)
{
    const double fresh = sqrt(1 - creal(pole * conj(pole)));
    for (size_t first = 0; first < record.count * record.channels; first += sensors)
        for (size_t i = first + 1; i < first + sensors; i++)
            record.x[i] = pole * record.x[i - 1] + fresh * record.x[i];
}

void scene_add_source(struct record record, struct random *random, const mtgqst_complex *steering,
                      size_t bands, double snr_db)
{
    const size_t sensors = record.channels / bands;
    for (size_t first = 0; first < record.channels; first += sensors) {
        double energy = 0;
        for (size_t i = first; i < first + sensors; i++)
            energy += creal(steering[i] * conj(steering[i]));
        const double amplitude = pow(10, snr_db / 20) / sqrt(energy);
        for (size_t n = 0; n < record.count; n++) {
            const double symbol = random_bits(random) & 1 ? amplitude : -amplitude;
            for (size_t i = first; i < first + sensors; i++)
                record.x[n * record.channels + i] += symbol * steering[i];
        }
    }
}

void scene_add_mean(struct record record, const mtgqst_complex *mean)
{
    for (size_t n = 0; n < record.count; n++)
        for (size_t i = 0; i < record.channels; i++)
            record.x[n * record.channels + i] += mean[i];
}

struct record scene_oversample(struct record record, size_t factor)
{
    const size_t p = record.channels;
    const struct record smooth = record_part(record, 0, record.count - (factor - 1));
    for (size_t i = 0; i < smooth.count * p; i++)
        for (size_t lag = 1; lag < factor; lag++)
            smooth.x[i] += record.x[i + lag * p];
    record_scale(smooth, 1 / sqrt((double)factor));
    return smooth;
}

void scene_remember(struct record record, double pole)
{
    const double fresh = sqrt(1 - pole * pole);
    for (size_t i = record.channels; i < record.count * record.channels; i++)
        record.x[i] = pole * record.x[i - record.channels] + fresh * record.x[i];
}

struct record scene_of_paper(struct random *random, const double *theta, double snr_db,
                             enum noise noise, size_t count, size_t channels)
{
    const struct design line = {STEERING, channels, 2, 1, .vector = paper_line};
    const struct record steering = design_vector(&line, theta);
    const struct record record = scene_noise(random, noise, count, channels);
    scene_add_source(record, random, steering.x, 1, snr_db);
    record_free(steering);
    return record;
}
