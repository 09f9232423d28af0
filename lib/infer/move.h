/* One step of Newton's method, in a trust region that is measured with the model's own metric. So
 * no step leaps a lobe, and the units of θ do not matter. */
#ifndef MTG_INFER_MOVE_H
#define MTG_INFER_MOVE_H

#include "infer/estimate.h"
#include "infer/survey.h"

enum { MTG_SIZEABLE = 2 }; /* standard errors in a step that is more than noise */

/* What is known at one θ. */
struct mtg_stance {
    const struct mtg_box *box;
    size_t m;
    double theta[MTGQST_MAX_PARAMETERS];
    struct mtg_survey here;
    double metric[MTG_MATRIX];
    double radius; /* of the trust region */
};

struct mtg_move {
    double step[MTGQST_MAX_PARAMETERS];
    bool concave, capped, blocked; /* blocked: a free parameter presses on a bound */
    double length;                 /* in the metric */
    double errors;                 /* its largest component, in standard errors */
};

void mtg_propose(const struct mtg_stance *at, struct mtg_move *move);

#endif
