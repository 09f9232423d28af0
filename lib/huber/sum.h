/* The statistic under the worst contamination: a sum of independent terms of a few kinds. */
#ifndef MTG_HUBER_SUM_H
#define MTG_HUBER_SUM_H

#include "huber/gaussian.h"

#include <stdint.h>

struct mtg_sum {
    size_t kinds;
    const uint64_t *repeats; /* of each kind; none is 0 */
    /* Either the law of the only kind, */
    struct mtg_law fixed;
    /* or what makes the law of each, and room for one. */
    const struct mtg_gaussian *gaussians;
    double epsilon;
    struct mtg_atom *room;
};

/* What no sum passes, the widest span of a term, and how many terms there are. */
struct mtg_span {
    double ceiling, span, count;
};

/* The sum when its density is multiplied by exp(tilt·sum) and normalised. */
struct mtg_tilted {
    double tilt;
    double log_scale; /* log E exp(tilt·sum) */
    double mean, variance;
};

struct mtg_span mtg_sum_extent(const struct mtg_sum *sum);
struct mtg_tilted mtg_sum_tilt(const struct mtg_sum *sum, double tilt);

enum { MTG_FREQUENCIES = 2048 };

/* A characteristic function at 0, step, 2·step, …; it is negligible from `count` on. */
struct mtg_spectrum {
    double step;
    size_t count;
    double re[MTG_FREQUENCIES], im[MTG_FREQUENCIES];
};

/* Fills in `spectrum` for the tilted sum, given its step and count. */
void mtg_sum_spectrum(const struct mtg_sum *sum, double tilt, struct mtg_spectrum *spectrum,
                      struct mtg_spectrum *scratch);

#endif
