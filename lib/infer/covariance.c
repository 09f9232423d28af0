/* The covariance of an estimate. */
#include "infer/estimate.h"

#include "base/error.h"
#include "infer/inspect.h"

#include <math.h>

mtgqst_status mtg_covariance_at(struct mtg_detector *detector, const struct mtg_view *view,
                                const struct mtg_box *box, const double *theta, double *covariance)
{
    const size_t m = detector->planner.model.parameters;
    struct mtg_matrices sums;
    size_t indices[MTGQST_MAX_PARAMETERS];
    size_t order = 0;
    double curvature[MTG_MATRIX];
    double inverse[MTG_MATRIX];
    double gram[MTG_MATRIX];
    MTG_TRY(mtg_probe_place(detector->lone.probes, &detector->planner, &detector->mt, theta,
                            MTG_CURVATURE));
    MTG_TRY(mtg_measure(detector, view, true, &sums));
    for (size_t k = 0; k < m; k++)
        if (box->low[k] < box->high[k])
            indices[order++] = k;
    mtg_submatrix(m, sums.curvature, indices, order, curvature);
    mtg_submatrix(m, sums.blocks.gram, indices, order, gram);
    const bool has_peak = mtg_invert_on_range(order, curvature, NULL, inverse) == order;
    mtg_sandwich(order, inverse, gram, curvature);
    memset(covariance, 0, m * m * sizeof *covariance);
    for (size_t k = 0; k < order; k++)
        for (size_t l = 0; l < order; l++)
            covariance[indices[k] * m + indices[l]] = has_peak ? curvature[k * order + l]
                                                      : k == l ? INFINITY
                                                               : 0;
    return MTGQST_OK;
}
