/* How long a series remembers, as the sums of its levels show. Each level here ends in the row of
 * live counts. */
#ifndef MTG_INFER_MEMORY_H
#define MTG_INFER_MEMORY_H

#include "engine/level.h"

/* How many full blocks the live snapshots amount to. */
double mtg_live_blocks(const struct mtg_level *level);

/* Of neighbouring blocks, about their mean. Both are NaN where silence leaves too few to tell. */
struct mtg_correlation {
    double mean; /* over the components */
    double z;    /* in standard errors */
};

struct mtg_correlation mtg_correlation_of(const struct mtg_level *level);

/* The blocks' variance about their mean, and half that of their differences, which a trend hardly
 * touches. Both are per snapshot, in units of the second at level `finest`, so that independent
 * snapshots give 1 at every level. */
struct mtg_variances {
    double overall, local;
};

struct mtg_variances mtg_variances_of(const struct mtg_level *level,
                                      const struct mtg_level *finest);

/* The share of the blocks' power that is their mean. */
double mtg_steady_share(const struct mtg_level *level);

#endif
