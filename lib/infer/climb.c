/* The climb to a peak of the weighted fit, where η̂(θ) = 0. */
#include "infer/estimate.h"

#include "base/error.h"
#include "infer/move.h"
#include "infer/sample.h"
#include "infer/tuning.h"

#include <math.h>

enum { MOST_STEPS = 100, MOST_RETUNED_STEPS = 40, MOST_BACKTRACKS = 20 };
/* In standard errors, a step that is as good as none. */
static const double NEGLIGIBLE = 1e-3;
/* In the metric, where the half-power width of a beam is 1. */
static const double FIRST_RADIUS = 0.7, FLOAT_ROUNDING = 3e-4, ROUNDING = 1e-11;

/* Of an elliptical model: about the median q, and its logarithm on a scale that θ does not move. */
struct misfit {
    double typical, logarithm;
};

struct climber {
    struct mtg_detector *detector;
    const struct mtg_view *view;
    struct mtg_stance at;
    struct misfit misfit;
    bool needs_doubles;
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
    const size_t m = climber->at.m;
    const double scales[] = {climber->misfit.typical, 1};
    memset(climber->at.metric, 0, m * m * sizeof(double));
    for (size_t band = 0; band < model->bands; band++)
        for (size_t shape = 0; shape < MTG_SHAPES; shape++)
            for (size_t k = 0; k < m; k++) {
                const struct mtg_plan *plan = &probe->plans[band];
                for (size_t l = 0; l < m; l++)
                    climber->at.metric[k * m + l] += plan->shapes[shape][k * m + l] / scales[shape];
                climber->at.metric[k * m + k] += 0.25 * plan->bends[shape][k] / sqrt(scales[shape]);
            }
    mtg_scale_doubles(m * m, 1 / (double)model->bands, climber->at.metric);
}

/* Shortens the step until the slope at its end has not turned too far. `taken` gets the share of
 * the step that was, or 0. */
static mtgqst_status advance(struct climber *climber, const struct mtg_move *move, double *taken)
{
    const size_t m = climber->at.m;
    double share = 1;
    for (int tries = 0; tries < MOST_BACKTRACKS; tries++) {
        double theta[MTGQST_MAX_PARAMETERS];
        double step[MTGQST_MAX_PARAMETERS];
        struct mtg_survey there;
        struct misfit misfit;
        for (size_t k = 0; k < m; k++) {
            theta[k] =
                fmin(fmax(climber->at.theta[k] + share * move->step[k], climber->at.box->low[k]),
                     climber->at.box->high[k]);
            step[k] = theta[k] - climber->at.theta[k];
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
        const double before = mtg_dot(m, step, climber->at.here.sum);
        const double after =
            mtg_dot(m, step, there.sum) * mtg_rescaling(there.exponent, climber->at.here.exponent);
        if (before >= 0 && after >= -0.5 * before && there.exponent > -INFINITY) {
            memcpy(climber->at.theta, theta, m * sizeof *theta);
            climber->at.here = there;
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
    MTG_TRY(place(detector, climber->at.theta));
    MTG_TRY(mtg_tune_probe(detector, detector->lone.probes, climber->view));
    return survey(climber, &climber->at.here);
}

/* Whether the record pins θ down more closely than floats can. */
static bool is_too_fine_for_floats(const struct mtg_move *move)
{
    return move->length <= FLOAT_ROUNDING * move->errors || move->errors == 0;
}

static mtgqst_status climb(struct climber *climber, bool *converged)
{
    const bool steering = climber->detector->planner.model.kind == MTG_STEERING;
    const bool tunes = mtg_tuning_needs_data(climber->detector);
    MTG_TRY(retune(climber));
    MTG_TRY(find_misfit(climber, &climber->misfit));
    for (int steps = 0; steps < MOST_STEPS && climber->at.here.exponent > -INFINITY; steps++) {
        struct mtg_move move;
        double taken = 0;
        find_metric(climber);
        mtg_propose(&climber->at, &move);
        if (!climber->needs_doubles && move.concave && !move.capped &&
            is_too_fine_for_floats(&move)) {
            climber->needs_doubles = true;
            MTG_TRY(survey(climber, &climber->at.here));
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
            climber->at.radius *= taken == 1 ? 1.5 : taken;
        if (tunes && steps < MOST_RETUNED_STEPS && (move.capped || move.errors > MTG_SIZEABLE))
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
        .at = {.box = box, .m = m, .radius = FIRST_RADIUS},
        .needs_doubles = detector->planner.model.kind != MTG_STEERING,
    };
    memcpy(climber.at.theta, theta, m * sizeof *theta);
    *converged = false;
    MTG_TRY(mtg_detector_need_lone(detector));
    MTG_TRY(climb(&climber, converged));
    memcpy(theta, climber.at.theta, m * sizeof *theta);
    return MTGQST_OK;
}
