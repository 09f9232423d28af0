/* A probe looks at the data from one θ. A bank has a probe at θ₀, then one at the centre of each
 * face of the tolerance box. */
#ifndef MTG_ENGINE_PROBE_H
#define MTG_ENGINE_PROBE_H

#include "model/plan.h"
#include "weight/weight.h"

struct mtg_probe {
    double theta[MTGQST_MAX_PARAMETERS];
    struct mtg_plan *plans;     /* one per band */
    struct mtg_weight *weights; /* one per band */
    bool planned;               /* the plans are those of theta and the weights */
    bool retunes;               /* its weights change within one record, and so need gains */
};

/* The shape of what a bank sums. */
struct mtg_layout {
    size_t probes, parameters, bands, channels;
    bool has_source;       /* presence is summed too */
    double floor;          /* of the presence test */
    uint64_t block_length; /* 0: every power of two, to choose from later */
    size_t levels;         /* how many block lengths that makes */
};

struct mtg_bank {
    struct mtg_layout layout;
    struct mtg_probe *probes;
    bool defers_leak; /* a record can be read again for it, and seldom needs to be */
};

/* Takes room for plans up to `order`, and starts every weight in the middle of the function's box.
 */
void mtg_bank_init(struct mtg_bank *bank, struct mtg_arena *arena, const struct mtg_layout *layout,
                   const struct mtg_planner *planner, const struct mtgqst_mt *mt,
                   enum mtg_order order);
void mtg_bank_copy(struct mtg_bank *bank, const struct mtg_bank *source);

/* Plans at θ, unless that is done already. Fails as mtg_plan_build does. */
mtgqst_status mtg_probe_place(struct mtg_probe *probe, struct mtg_planner *planner,
                              const struct mtgqst_mt *mt, const double *theta,
                              enum mtg_order order);
/* Plans one band alone, which leaves the probe unplanned. */
mtgqst_status mtg_probe_plan_band(struct mtg_probe *probe, struct mtg_planner *planner,
                                  const struct mtgqst_mt *mt, size_t band, enum mtg_order order);
struct mtg_site mtg_probe_site(const struct mtg_probe *probe, const struct mtg_planner *planner,
                               const struct mtgqst_mt *mt, size_t band);
/* Transformed moments depend on the weight, so they must be placed again after this. */
void mtg_probe_set_weight(struct mtg_probe *probe, const struct mtg_planner *planner, size_t band,
                          const struct mtg_weight *weight);

/* Σ factors[band][shape]·shape over the bands and shapes; NULL factors are all ones. Negative
 * factors count as zero. */
void mtg_probe_shape(const struct mtg_probe *probe, const struct mtg_layout *layout,
                     const double *factors, double *matrix);

#endif
