/* Simulated snapshots: BPSK sources and steady means in compound-Gaussian noise. */
#ifndef TESTS_SUPPORT_SCENE_H
#define TESTS_SUPPORT_SCENE_H

#include "support/random.h"
#include "support/record.h"

/* The law of the power by which a whole snapshot's Gaussian noise is scaled. */
enum noise {
    NOISE_GAUSSIAN, /* 1 */
    NOISE_K,        /* gamma, with shape 0.75 and mean 1 */
    NOISE_CAUCHY,   /* 1/χ²₁ */
    NOISE_T3,       /* 3/χ²₃ */
    NOISE_IMPULSES, /* 100 one time in ten, else 1 */
    NOISE_LAWS
};

const char *noise_name(enum noise noise);

/* Spherical noise whose Gaussian part has unit power in each channel. */
struct record scene_noise(struct random *random, enum noise noise, size_t count, size_t channels);

/* Gives spherical noise the scatter pole^(i − j), for i ≥ j, among each `sensors` channels. */
void scene_colour(struct record record, size_t sensors, mtgqst_complex pole);

/* Adds a source with its own symbols in each of the `bands`. `steering` has an entry for every
 * channel, and each band of it is brought to unit norm. */
void scene_add_source(struct record record, struct random *random, const mtgqst_complex *steering,
                      size_t bands, double snr_db);
void scene_add_mean(struct record record, const mtgqst_complex *mean);

/* Takes a moving sum of `factor` snapshots that keeps their power, and so loses factor − 1. */
struct record scene_oversample(struct record record, size_t factor);

/* Passes each channel through a one-pole filter that keeps its power. */
void scene_remember(struct record record, double pole);

/* The paper's line array, with sensors a quarter of a wavelength apart: θ is range and bearing. */
extern const double PAPER_THETA0[2], PAPER_SHIFT[2];
struct record scene_of_paper(struct random *random, const double *theta, double snr_db,
                             enum noise noise, size_t count, size_t channels);

#endif
