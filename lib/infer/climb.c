/* Newton's method on η̂(θ) = 0, in a trust region that is measured with the model's own metric. So
 * no step leaps a lobe, and the units of θ do not matter. */
#include "infer/estimate.h"

#include "base/error.h"
#include "infer/inspect.h"
#include "infer/survey.h"
#include "infer/tuning.h"

#include <math.h>

enum { MOST_STEPS = 100, MOST_RETUNED_STEPS = 40, MOST_BACKTRACKS = 20 };
/* In standard errors: a step that is as good as none, and one after which the weight is stale. */
static const double NEGLIGIBLE = 1e-3, SIZEABLE = 2;
/* In the metric, where the half-power width of a beam is 1. */
static const double FIRST_RADIUS = 0.7, FLOAT_ROUNDING = 3e-4, ROUNDING = 1e-11;

/* Of an elliptical model: about the median q, and its logarithm on a scale that θ does not move. */
struct misfit {
    double typical, logarithm;
};

struct climber {
    struct mtg_detector *detector;
    const struct mtg_view *view;
    const struct mtg_box *box;
    size_t m;
    double theta[MTGQST_MAX_PARAMETERS];
    struct mtg_survey here;
    struct misfit misfit;
    double metric[MTG_MATRIX];
    double radius;
    bool needs_doubles;
};

struct move {
    double step[MTGQST_MAX_PARAMETERS];
    bool concave, capped, blocked; /* blocked: a free parameter presses on a bound */
    double length;                 /* in the metric */
    double errors;                 /* its largest component, in standard errors */
};

static mtgqst_status place(struct mtg_detector *detector, const double *theta)
{
    return mtg_probe_place(detector->lone.probes, &detector->planner, &detector->mt, theta,
                           MTG_CURVATURE);
}

static mtgqst_status survey(const struct climber *climber, struct mtg_survey *survey)
{
    struct mtg_reader *reader = &climber->detector->worker.reader;
    const struct mtg_probe *probe = climber->detector->lone.probes;
    mtg_reader_open_rough(reader, climber->view, climber->needs_doubles ? NULL : probe);
    return mtg_survey_probe(survey, reader, probe);
}

static mtgqst_status find_misfit(const struct climber *climber, struct misfit *misfit)
{
    struct mtg_detector *detector = climber->detector;
    const struct mtg_probe *probe = detector->lone.probes;
    *misfit = (struct misfit){.typical = 1};
    if (detector->planner.model.kind != MTG_ELLIPTICAL)
        return MTGQST_OK;
    MTG_TRY(mtg_typical_residual(detector, probe, climber->view, &misfit->typical));
    misfit->logarithm = log(misfit->typical) +
                        probe->plans->facts.log_determinant / (double)detector->planner.channels;
    return MTGQST_OK;
}

/* The mean of the bands' shapes. Second derivatives keep it from vanishing where first ones do. */
static void find_metric(struct climber *climber)
{
    const struct mtg_probe *probe = climber->detector->lone.probes;
    const struct mtgqst_model *model = &climber->detector->planner.model;
    const size_t m = climber->m;
    const double scales[] = {climber->misfit.typical, 1};
    memset(climber->metric, 0, m * m * sizeof(double));
    for (size_t band = 0; band < model->bands; band++)
        for (size_t shape = 0; shape < MTG_SHAPES; shape++)
            for (size_t k = 0; k < m; k++) {
                const struct mtg_plan *plan = &probe->plans[band];
                for (size_t l = 0; l < m; l++)
                    climber->metric[k * m + l] += plan->shapes[shape][k * m + l] / scales[shape];
                climber->metric[k * m + k] += 0.25 * plan->bends[shape][k] / sqrt(scales[shape]);
            }
    mtg_scale_doubles(m * m, 1 / (double)model->bands, climber->metric);
}

static size_t list_movable(const struct climber *climber, size_t *indices, bool *blocked)
{
    size_t count = 0;
    *blocked = false;
    for (size_t k = 0; k < climber->m; k++) {
        const double slope = climber->here.sum[k];
        const bool is_free = climber->box->low[k] < climber->box->high[k];
        const bool presses = (climber->theta[k] <= climber->box->low[k] && slope < 0) ||
                             (climber->theta[k] >= climber->box->high[k] && slope > 0) ||
                             !(climber->metric[k * climber->m + k] > 0);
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
static void propose(const struct climber *climber, struct move *move)
{
    size_t indices[MTGQST_MAX_PARAMETERS];
    double slopes[MTGQST_MAX_PARAMETERS];
    double bends[MTGQST_MAX_PARAMETERS];
    double part[MTG_MATRIX];
    double curvature[MTG_MATRIX];
    double axes[MTG_MATRIX];
    double distances[MTGQST_MAX_PARAMETERS];
    bool reached[MTGQST_MAX_PARAMETERS];
    bool off_ridge = false;
    *move = (struct move){.concave = true};
    const size_t order = list_movable(climber, indices, &move->blocked);
    mtg_submatrix(climber->m, climber->metric, indices, order, part);
    mtg_submatrix(climber->m, climber->here.curvature, indices, order, curvature);
    principal_axes(order, part, curvature, axes, bends);
    mtg_submatrix(climber->m, climber->here.gram, indices, order, part);
    for (size_t i = 0; i < order; i++)
        slopes[i] = climber->here.sum[indices[i]];
    for (size_t i = 0; i < order; i++) {
        const double slope = mtg_dot(order, axes + i * order, slopes);
        const double variance = mtg_quadratic_form(order, part, axes + i * order);
        const double errors = variance > 0 ? fabs(slope) / sqrt(variance) : 0;
        reached[i] = bends[i] > 0 && fabs(slope) < bends[i] * climber->radius;
        distances[i] = reached[i] ? slope / bends[i] : copysign(climber->radius, slope);
        off_ridge |= reached[i] && errors > SIZEABLE && fabs(distances[i]) > climber->radius / 20;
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
    if (move->length > climber->radius)
        mtg_scale_doubles(climber->m, climber->radius / move->length, move->step);
}

/* Shortens the step until the slope at its end has not turned too far. `taken` gets the share of
 * the step that was, or 0. */
static mtgqst_status advance(struct climber *climber, const struct move *move, double *taken)
{
    const size_t m = climber->m;
    double share = 1;
    for (int tries = 0; tries < MOST_BACKTRACKS; tries++) {
        double theta[MTGQST_MAX_PARAMETERS];
        double step[MTGQST_MAX_PARAMETERS];
        struct mtg_survey there;
        struct misfit misfit;
        for (size_t k = 0; k < m; k++) {
            theta[k] = fmin(fmax(climber->theta[k] + share * move->step[k], climber->box->low[k]),
                            climber->box->high[k]);
            step[k] = theta[k] - climber->theta[k];
        }
        const mtgqst_status status = place(climber->detector, theta);
        if (mtg_is_outside(status)) {
            share /= 2;
            continue;
        }
        MTG_TRY(status);
        MTG_TRY(find_misfit(climber, &misfit));
        /* Far enough off, nothing has weight, so the slope there would give no warning. */
        if (misfit.logarithm > climber->misfit.logarithm + 1) {
            share /= 4;
            continue;
        }
        MTG_TRY(survey(climber, &there));
        const double before = mtg_dot(m, step, climber->here.sum);
        const double after =
            mtg_dot(m, step, there.sum) * mtg_rescaling(there.exponent, climber->here.exponent);
        if (before >= 0 && after >= -0.5 * before && there.exponent > -INFINITY) {
            memcpy(climber->theta, theta, m * sizeof *theta);
            climber->here = there;
            climber->misfit = misfit;
            *taken = share;
            return MTGQST_OK;
        }
        share *= before > 0 ? fmin(fmax(before / (before - after), 0.2), 0.7) : 0.5;
    }
    *taken = 0;
    return MTGQST_OK;
}

static mtgqst_status retune(struct climber *climber)
{
    struct mtg_detector *detector = climber->detector;
    MTG_TRY(place(detector, climber->theta));
    MTG_TRY(mtg_tune_probe(detector, detector->lone.probes, climber->view));
    return survey(climber, &climber->here);
}

/* Whether the record pins θ down more closely than floats can. */
static bool is_too_fine_for_floats(const struct move *move)
{
    return move->length <= FLOAT_ROUNDING * move->errors || move->errors == 0;
}

static mtgqst_status climb(struct climber *climber, bool *converged)
{
    const bool steering = climber->detector->planner.model.kind == MTG_STEERING;
    const bool tunes = mtg_tuning_needs_data(climber->detector);
    MTG_TRY(retune(climber));
    MTG_TRY(find_misfit(climber, &climber->misfit));
    for (int steps = 0; steps < MOST_STEPS && climber->here.exponent > -INFINITY; steps++) {
        struct move move;
        double taken = 0;
        find_metric(climber);
        propose(climber, &move);
        if (!climber->needs_doubles && move.concave && !move.capped &&
            is_too_fine_for_floats(&move)) {
            climber->needs_doubles = true;
            MTG_TRY(survey(climber, &climber->here));
            continue;
        }
        if (move.concave && (move.errors < NEGLIGIBLE || move.length < ROUNDING)) {
            *converged = !move.blocked;
            break;
        }
        MTG_TRY(advance(climber, &move, &taken));
        if (taken == 0)
            break;
        /* A moment model has no lobes of a known width, and its peak may be far away. */
        if (!steering && move.capped)
            climber->radius *= taken == 1 ? 1.5 : taken;
        if (tunes && steps < MOST_RETUNED_STEPS && (move.capped || move.errors > SIZEABLE))
            MTG_TRY(retune(climber));
    }
    return MTGQST_OK;
}

mtgqst_status mtg_climb(struct mtg_detector *detector, const struct mtg_view *view,
                        const struct mtg_box *box, double *theta, bool *converged)
{
    const size_t m = detector->planner.model.parameters;
    struct climber climber = {
        .detector = detector,
        .view = view,
        .box = box,
        .m = m,
        .radius = FIRST_RADIUS,
        .needs_doubles = detector->planner.model.kind != MTG_STEERING,
    };
    memcpy(climber.theta, theta, m * sizeof *theta);
    *converged = false;
    MTG_TRY(mtg_detector_need_lone(detector));
    MTG_TRY(climb(&climber, converged));
    memcpy(theta, climber.theta, m * sizeof *theta);
    return MTGQST_OK;
}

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
    MTG_TRY(place(detector, theta));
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
