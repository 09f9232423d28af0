/* The adaptive weight. It is chosen from s and q alone, which under H₀ say nothing about the
 * direction of the noise, so tuning on the data under test leaves the false-alarm rate alone. */
#ifndef MTG_WEIGHT_ADAPTIVE_H
#define MTG_WEIGHT_ADAPTIVE_H

#include "kernel/kernels.h"
#include "weight/weight.h"

/* Snapshots that are not silent. Each row has MTG_SLACK entries to spare. */
struct mtg_sample {
    double *radius, *residual;
    double *log_weights; /* of a custom function, where they are needed */
    size_t count;
    float *scratch; /* for the merits kernel */
};

/* What the choice needs to know of the model. */
struct mtg_tuning_terms {
    struct mtg_curvature_law law;
    bool radius_moves, needs_gain;
    double grain; /* the least that ν and ω² may be */
};

/* About the median of the values that are more than rounding, or `otherwise` if there are none. */
double mtg_typical(const double *values, size_t count, double otherwise);

struct mtg_weight mtg_adaptive_weight(const struct mtg_isa *isa, const struct mtg_sample *sample,
                                      const struct mtg_tuning_terms *terms);

/* The base-2 logarithm of the factor that makes a weight's scores add to those of other bands or
 * times as log likelihoods would. */
double mtg_log_gain(const struct mtg_sample *sample, const struct mtg_tuning_terms *terms,
                    const struct mtg_weight *weight);

#endif
