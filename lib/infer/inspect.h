/* The paper's quantities for a record. Any output may be NULL. */
#ifndef MTG_INFER_INSPECT_H
#define MTG_INFER_INSPECT_H

#include "infer/blocks.h"
#include "infer/detector.h"

#include <mtgqst/inspect.h>

/* Sums, not means, for the weight u/2^exponent. */
struct mtg_matrices {
    struct mtg_blocks blocks;
    double curvature[MTG_MATRIX];
    double exponent;
};

/* With the lone probe as it stands. */
mtgqst_status mtg_measure(struct mtg_detector *detector, const struct mtg_view *view,
                          bool with_curvature, struct mtg_matrices *matrices);

mtgqst_status mtg_scores(struct mtg_detector *detector, const struct mtg_view *view, double *psi,
                         double *gamma);
mtgqst_status mtg_matrices(struct mtg_detector *detector, const struct mtg_view *view, double *eta,
                           double *g, double *f, double *r, double *log_scale);
mtgqst_status mtg_influence(struct mtg_detector *detector, const struct mtg_view *view,
                            const struct mtg_view *points, double *influence);

/* `view` may be NULL. */
mtgqst_status mtg_check_model(struct mtg_detector *detector, const struct mtg_view *view,
                              mtgqst_check *check);
/* Its second half, which works in the arena. */
mtgqst_status mtg_check_moments(struct mtg_detector *detector, const struct mtg_view *view,
                                struct mtg_arena *arena, mtgqst_check *check);

#endif
