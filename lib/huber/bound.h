/* A close upper bound on the tail of a sum, at a cost that does not grow with its length. */
#ifndef MTG_HUBER_BOUND_H
#define MTG_HUBER_BOUND_H

#include "base/arena.h"
#include "huber/sum.h"

/* P(sum ≥ point) is at most `tail`. */
mtgqst_status mtg_sum_tail(const struct mtg_sum *sum, double point, struct mtg_arena *scratch,
                           double *tail);

/* P(sum > point) is at most `tail`. */
mtgqst_status mtg_sum_upper_point(const struct mtg_sum *sum, double tail, struct mtg_arena *scratch,
                                  double *point);

#endif
