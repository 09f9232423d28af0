/* The MT-GQMLE. All of these work on the detector's lone probe. */
#ifndef MTG_INFER_ESTIMATE_H
#define MTG_INFER_ESTIMATE_H

#include "infer/detector.h"

/* Equal bounds hold a parameter fixed. */
struct mtg_box {
    double low[MTGQST_MAX_PARAMETERS], high[MTGQST_MAX_PARAMETERS];
};

/* Moves θ, which starts in the box, to the nearest peak of the weighted fit. */
mtgqst_status mtg_climb(struct mtg_detector *detector, const struct mtg_view *view,
                        const struct mtg_box *box, double *theta, bool *converged);

/* Scans the finite box `scanned`, climbs within `box` from its highest points, and sets θ to the
 * best peak. */
mtgqst_status mtg_scan(struct mtg_detector *detector, const struct mtg_view *view,
                       const struct mtg_box *scanned, const struct mtg_box *box, double *theta,
                       bool *converged);

/* R̂/N at θ, for the parameters that are free in the box. */
mtgqst_status mtg_covariance_at(struct mtg_detector *detector, const struct mtg_view *view,
                                const struct mtg_box *box, const double *theta, double *covariance);

/* Gives point `index` of a set. */
typedef void (*mtg_point_fn)(const void *set, size_t index, double *theta);

/* Rates points by a robust fit that needs no tuning, so that far-apart points can be compared. A
 * point outside the model's domain gets minus infinity. */
mtgqst_status mtg_rate_points(struct mtg_detector *detector, const struct mtg_view *view,
                              mtg_point_fn point, const void *set, size_t count, double *fits);

/* Whether a failure to plan only says that θ is outside the model's domain. */
static inline bool mtg_is_outside(mtgqst_status status)
{
    return status != MTGQST_OK && status != MTGQST_ERROR_CALLBACK;
}

#endif
