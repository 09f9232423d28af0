/* MT-functions, and the weights that they choose. */
#ifndef MTG_WEIGHT_WEIGHT_H
#define MTG_WEIGHT_WEIGHT_H

#include "kernel/tile.h"

#include <mtgqst/mt.h>

/* The values are part of the saved form. */
enum mtg_mt_kind { MTG_CONSTANT, MTG_GAUSSIAN, MTG_CAUCHY, MTG_ADAPTIVE, MTG_CUSTOM };

struct mtgqst_mt {
    enum mtg_mt_kind kind;
    size_t omega_count;
    double low[MTGQST_MAX_OMEGAS], high[MTGQST_MAX_OMEGAS]; /* equal unless ω is searched for */
    mtgqst_weight_fn callback;
    void *user;
};

/* u = 2^log_gain·exp(−rate·s), over offset + q if the offset is finite. For a custom function,
 * what it makes of ω takes the place of −rate·s. */
struct mtg_weight {
    double rate, offset, log_gain;
    double omega[MTGQST_MAX_OMEGAS];
};

bool mtg_mt_searches(const struct mtgqst_mt *mt);
/* Whether the weight depends on the data under test. */
bool mtg_mt_adapts(const struct mtgqst_mt *mt);

/* The weight with these parameters; for the adaptive function, a stand-in until it is tuned. */
struct mtg_weight mtg_weight_at(const struct mtgqst_mt *mt, const double *omega);

/* Calls a custom function back on a tile's snapshots, which it copies into `block` with all
 * `channels` of their band. The costs are minus the log weights, or infinity where the radius is 0.
 */
mtgqst_status mtg_call_costs(const struct mtgqst_mt *mt, const double *omega,
                             const struct mtg_tile *tile, size_t channels, mtgqst_complex *block,
                             double *costs);

/* Equations 7 and 8. */
mtgqst_status mtg_weighted_moments(const struct mtgqst_mt *mt, const struct mtg_view *view,
                                   mtgqst_complex *mean, mtgqst_complex *covariance);

#endif
