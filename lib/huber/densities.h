/* Huber's test between any two densities. */
#ifndef MTG_HUBER_DENSITIES_H
#define MTG_HUBER_DENSITIES_H

#include "base/arena.h"
#include "huber/law.h"
#include "huber/levels.h"
#include "huber/ratio.h"
#include "kernel/clip.h"

struct mtg_densities {
    struct mtg_ratio ratio;
    double low_level, high_level;
    /* The worst case of a term under H₀, and of minus a term under H₁. */
    struct mtg_law laws[2];
};

/* Integrates `densities->ratio` from low to high, and fills in the rest. */
mtgqst_status mtg_densities_init(struct mtg_densities *densities, double low, double high,
                                 struct mtg_contamination contamination, struct mtg_arena *arena);

mtgqst_status mtg_densities_statistic(const struct mtg_densities *densities,
                                      const struct mtg_clip_kernels *kernels,
                                      const struct mtg_view *view, double *statistic);

#endif
