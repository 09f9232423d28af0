/* The caller's two densities, and their log ratio. */
#ifndef MTG_HUBER_RATIO_H
#define MTG_HUBER_RATIO_H

#include <mtgqst/huber.h>

struct mtg_ratio {
    mtgqst_density_fn callback;
    void *user;
};

/* Fills the request, and gives log(p₁/p₀) at its points: ±DBL_MAX where one density alone is 0, and
 * 0 where both are. */
mtgqst_status mtg_ratio_evaluate(const struct mtg_ratio *ratio,
                                 const mtgqst_density_request *request, double *log_ratios);

#endif
