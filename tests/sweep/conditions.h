/* The conditions under which the default test must keep its false-alarm rate. */
#ifndef TESTS_SWEEP_CONDITIONS_H
#define TESTS_SWEEP_CONDITIONS_H

#include "support/models.h"
#include "support/scene.h"

/* A source at θ₀ in noise. What is zero after `noise` is left out. */
struct condition {
    size_t channels, count;
    double snr_db;
    enum noise noise;
    mtgqst_format format;
    double duty;         /* the share of the time that the source is on */
    double counts;       /* the noise's deviation in each part, before rounding to 16 bits */
    size_t spell;        /* snapshots for which the source stays on or off */
    size_t burst;        /* snapshots for which the noise is 20 dB louder, one time in ten */
    size_t oversampling; /* the length of a moving sum */
    double pole;         /* of a one-pole filter */
};

/* The paper's line, with its range and bearing; for two channels, a model of one parameter. */
struct design design_for(const struct condition *condition, double *theta0);

/* The caller frees it. */
struct record simulate(const struct condition *condition, struct random *random);

#endif
