#include "infer/move.h"

#include <math.h>

static size_t list_movable(const struct mtg_stance *at, size_t *indices, bool *blocked)
{
    size_t count = 0;
    *blocked = false;
    for (size_t k = 0; k < at->m; k++) {
        const double slope = at->here.sum[k];
        const bool is_free = at->box->low[k] < at->box->high[k];
        const bool presses = (at->theta[k] <= at->box->low[k] && slope < 0) ||
                             (at->theta[k] >= at->box->high[k] && slope > 0) ||
                             !(at->metric[k * at->m + k] > 0);
        *blocked |= is_free && presses;
        if (is_free && !presses)
            indices[count++] = k;
    }
    return count;
}

/* Fills rows of unit length in the metric along which the curvature is diagonal, and gives it. */
static void principal_axes(size_t order, double *metric, const double *curvature, double *axes,
                           double *bends)
{
    double scales[MTGQST_MAX_PARAMETERS];
    double basis[MTG_MATRIX];
    double turned[MTG_MATRIX];
    for (size_t k = 0; k < order; k++)
        scales[k] = 1 / sqrt(metric[k * order + k]);
    for (size_t i = 0; i < order * order; i++)
        metric[i] *= scales[i / order] * scales[i % order];
    mtg_eigen(order, metric, bends, basis);
    for (size_t i = 0; i < order * order; i++)
        basis[i] *= scales[i % order] / sqrt(fmax(bends[i / order], 1e-9));
    mtg_sandwich(order, basis, curvature, metric);
    mtg_eigen(order, metric, bends, turned);
    memset(axes, 0, order * order * sizeof *axes);
    for (size_t i = 0; i < order * order; i++)
        for (size_t l = 0; l < order; l++)
            axes[i / order * order + l] += turned[i] * basis[i % order * order + l];
}

/* Along an axis where the fit is not concave, the step goes uphill as far as it is trusted. That
 * also leaves a minimum or a saddle. But a ridge is climbed first, since its flanks mislead. */
void mtg_propose(const struct mtg_stance *at, struct mtg_move *move)
{
    size_t indices[MTGQST_MAX_PARAMETERS] = {0};
    double slopes[MTGQST_MAX_PARAMETERS];
    double bends[MTGQST_MAX_PARAMETERS];
    double part[MTG_MATRIX];
    double curvature[MTG_MATRIX];
    double axes[MTG_MATRIX];
    double distances[MTGQST_MAX_PARAMETERS];
    bool reached[MTGQST_MAX_PARAMETERS];
    bool off_ridge = false;
    *move = (struct mtg_move){.concave = true};
    const size_t order = list_movable(at, indices, &move->blocked);
    mtg_submatrix(at->m, at->metric, indices, order, part);
    mtg_submatrix(at->m, at->here.curvature, indices, order, curvature);
    principal_axes(order, part, curvature, axes, bends);
    mtg_submatrix(at->m, at->here.gram, indices, order, part);
    for (size_t i = 0; i < order; i++)
        slopes[i] = at->here.sum[indices[i]];
    for (size_t i = 0; i < order; i++) {
        const double slope = mtg_dot(order, axes + i * order, slopes);
        const double variance = mtg_quadratic_form(order, part, axes + i * order);
        const double errors = variance > 0 ? fabs(slope) / sqrt(variance) : 0;
        reached[i] = bends[i] > 0 && fabs(slope) < bends[i] * at->radius;
        distances[i] = reached[i] ? slope / bends[i] : copysign(at->radius, slope);
        off_ridge |= reached[i] && errors > MTG_SIZEABLE && fabs(distances[i]) > at->radius / 20;
        move->concave &= bends[i] > 0;
        move->capped |= !reached[i];
        move->errors = fmax(move->errors, errors);
    }
    for (size_t i = 0; i < order; i++) {
        const double distance = off_ridge && !reached[i] ? 0 : distances[i];
        move->length = hypot(move->length, distance);
        for (size_t l = 0; l < order; l++)
            move->step[indices[l]] += distance * axes[i * order + l];
    }
    if (move->length > at->radius)
        mtg_scale_doubles(at->m, at->radius / move->length, move->step);
}
