/* The search for the ω in an MT-function's box that has the least cost. */
#ifndef MTG_WEIGHT_SEARCH_H
#define MTG_WEIGHT_SEARCH_H

#include "weight/weight.h"

enum { MTG_SEARCH_POINTS = 25 }; /* the most weights that are rated at once */

/* Rates several weights in one pass over the data. A weight that cannot be used costs infinity. */
typedef mtgqst_status (*mtg_cost_fn)(void *context, const struct mtg_weight *weights, size_t count,
                                     double *costs);

mtgqst_status mtg_search_weight(const struct mtgqst_mt *mt, mtg_cost_fn rate, void *context,
                                struct mtg_weight *best);

#endif
