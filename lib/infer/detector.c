#include "infer/detector.h"

#include "base/error.h"
#include "base/symmetric.h"
#include "infer/survey.h"
#include "stats/laws.h"
#include "weight/search.h"

#include <math.h>
#include <stdio.h>

enum mtg_order mtg_bank_order(const struct mtg_detector *detector)
{
    return mtg_mt_searches(&detector->mt) ? MTG_CURVATURE : MTG_SCORES;
}

void mtg_detector_set_alpha(struct mtg_detector *detector, double alpha)
{
    detector->options.alpha = alpha;
    detector->threshold = mtg_chi2_upper_point(alpha, (double)detector->degrees);
    detector->presence_threshold = mtg_normal_upper_point(alpha);
}

void mtg_probe_theta(const struct mtg_detector *detector, size_t index, const double *centre,
                     double *theta)
{
    memmove(theta, centre, detector->planner.model.parameters * sizeof *theta);
    if (index > 0) {
        const size_t k = detector->tested[(index - 1) / 2];
        theta[k] += index % 2 ? -detector->options.tolerance[k] : detector->options.tolerance[k];
    }
}

static mtgqst_status check_identifiable(const struct mtg_bank *bank, const struct mtg_probe *probe)
{
    const size_t m = bank->layout.parameters;
    double metric[MTG_MATRIX];
    double inverse[MTG_MATRIX];
    mtg_probe_shape(probe, &bank->layout, NULL, metric);
    mtg_invert_on_range(m, metric, NULL, inverse);
    for (size_t k = 0; k < m; k++)
        if (inverse[k * m + k] == 0)
            return MTG_FAIL(MTGQST_ERROR_SINGULAR, "the model cannot identify theta[%zu] at %g: %s",
                            k, probe->theta[k],
                            metric[k * m + k] > 0
                                ? "the other parameters can undo any change in it"
                                : "a small change in it alters nothing that the test sees, as at "
                                  "end-fire or for a pure scale");
    return MTGQST_OK;
}

/* Outside the half-power width, the score no longer points at the source. */
static mtgqst_status check_inside_beam(const struct mtg_detector *detector)
{
    const size_t m = detector->planner.model.parameters;
    const double *tolerance = detector->options.tolerance;
    double reach = 0;
    size_t widest = detector->tested[0];
    for (size_t band = 0; band < detector->planner.model.bands; band++) {
        const double *shape = detector->bank.probes[0].plans[band].shapes[0];
        double sum = 0;
        for (size_t i = 0; i < detector->degrees; i++) {
            const size_t k = detector->tested[i];
            for (size_t j = 0; j < detector->degrees; j++)
                sum += tolerance[k] * fabs(shape[k * m + detector->tested[j]]) *
                       tolerance[detector->tested[j]];
            if (pow(tolerance[k], 2) * shape[k * m + k] >
                pow(tolerance[widest], 2) * shape[widest * m + widest])
                widest = k;
        }
        reach = fmax(reach, sum);
    }
    if (reach <= 1)
        return MTGQST_OK;
    const double fits = 0.995 / sqrt(reach);
    return MTG_FAIL(MTGQST_ERROR_ARGUMENT,
                    "the tolerance reaches outside the beam; %.3g times it would fit, which makes "
                    "tolerance[%zu] %.3g",
                    fits, widest, fits * tolerance[widest]);
}

static mtgqst_status aim_probe(struct mtg_detector *detector, size_t index, const double *centre)
{
    struct mtg_probe *probe = &detector->bank.probes[index];
    double theta[MTGQST_MAX_PARAMETERS];
    mtg_probe_theta(detector, index, centre, theta);
    probe->planned = false;
    MTG_TRY(
        mtg_probe_place(probe, &detector->planner, &detector->mt, theta, mtg_bank_order(detector)));
    return check_identifiable(&detector->bank, probe);
}

mtgqst_status mtg_detector_aim(struct mtg_detector *detector, const double *theta)
{
    if (detector->lone.probes)
        detector->lone.probes->planned = false;
    MTG_TRY(aim_probe(detector, 0, theta));
    if (detector->options.has_tolerance && detector->bank.layout.has_source)
        MTG_TRY(check_inside_beam(detector));
    for (size_t index = 1; index < detector->bank.layout.probes; index++) {
        const mtgqst_status status = aim_probe(detector, index, theta);
        if (status != MTGQST_OK) {
            char cause[MTG_MESSAGE_SIZE];
            (void)snprintf(cause, sizeof cause, "%s", mtg_message());
            return MTG_FAIL(status, "at the edge of tolerance[%zu]: %s",
                            detector->tested[(index - 1) / 2], cause);
        }
    }
    return MTGQST_OK;
}

mtgqst_status mtg_detector_need_lone(struct mtg_detector *detector)
{
    struct mtg_layout layout = detector->bank.layout;
    struct mtg_bank lone;
    if (detector->lone.probes)
        return MTGQST_OK;
    layout.probes = 1;
    mtg_bank_init(&lone, &detector->arena, &layout, &detector->planner, &detector->mt,
                  MTG_CURVATURE);
    MTG_TRY(mtg_arena_status(&detector->arena));
    detector->lone = lone;
    return MTGQST_OK;
}

static void take_sample(struct mtg_sample *sample, struct mtg_arena *arena)
{
    /* A last tile may overshoot. */
    const size_t size = MTG_SAMPLE_CAPACITY + MTG_SLACK;
    sample->radius = MTG_TAKE(arena, size, double);
    sample->residual = MTG_TAKE(arena, size, double);
    sample->log_weights = MTG_TAKE(arena, size, double);
    sample->scratch = MTG_TAKE(arena, MTG_GRID_ROWS * size, float);
}

static mtgqst_status assemble(struct mtg_detector *detector, const struct mtgqst_model *model)
{
    const struct mtg_options *options = &detector->options;
    struct mtg_arena *arena = &detector->arena;
    for (size_t k = 0; k < model->parameters; k++) {
        detector->latest.error[k] = INFINITY;
        if (options->low[k] == options->high[k])
            detector->tested[detector->degrees++] = k;
    }
    if (detector->degrees == 0)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT,
                        "every parameter would be a nuisance, which leaves none to test");
    mtg_detector_set_alpha(detector, options->alpha);
    MTG_TRY(mtg_planner_init(&detector->planner, arena, model));
    const struct mtg_layout layout = {
        .probes = 1 + (options->has_tolerance ? 2 * detector->degrees : 0),
        .parameters = model->parameters,
        .bands = model->bands,
        .channels = detector->planner.channels,
        .has_source = model->kind == MTG_STEERING,
        .floor = options->floor,
        .block_length = options->block_length,
        .levels = options->block_length ? 1 : MTG_MOST_LEVELS,
    };
    mtg_bank_init(&detector->bank, arena, &layout, &detector->planner, &detector->mt,
                  mtg_bank_order(detector));
    mtg_worker_init(&detector->worker, arena, &layout, &detector->planner, &detector->mt,
                    &detector->options.isa);
    mtg_tally_init(&detector->tally, arena, &layout);
    take_sample(&detector->sample, arena);
    if (mtg_mt_searches(&detector->mt))
        detector->surveys =
            MTG_TAKE(arena, MTG_SEARCH_POINTS * mtg_survey_size(model->parameters), double);
    MTG_TRY(mtg_arena_status(arena));
    detector->latest.weight = detector->bank.probes[0].weights[0];
    MTG_TRY(mtg_team_form(&detector->team, &options->threading, &layout, &detector->worker));
    return mtg_detector_aim(detector, options->theta0);
}

mtgqst_status mtg_detector_create(struct mtg_detector **detector, const struct mtgqst_model *model,
                                  const struct mtgqst_mt *mt, const struct mtg_options *options)
{
    struct mtg_arena arena = {0};
    struct mtg_detector *made = MTG_TAKE(&arena, 1, struct mtg_detector);
    if (!made)
        return mtg_arena_status(&arena);
    *made = (struct mtg_detector){.arena = arena, .options = *options, .mt = *mt};
    const mtgqst_status status = assemble(made, model);
    if (status == MTGQST_OK)
        *detector = made;
    else
        mtg_detector_destroy(made);
    return status;
}

void mtg_detector_destroy(struct mtg_detector *detector)
{
    if (!detector)
        return;
    mtg_arena_free(&detector->team.arena);
    mtg_arena_free(&detector->arena);
}
