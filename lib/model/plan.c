#include "model/plan.h"

#include "base/error.h"
#include "base/hermitian.h"
#include "base/sizes.h"

#include <math.h>

mtgqst_status mtg_planner_init(struct mtg_planner *planner, struct mtg_arena *arena,
                               const struct mtgqst_model *model)
{
    *planner = (struct mtg_planner){.channels = mtg_channels_in_use(model)};
    mtg_model_copy(arena, &planner->model, model);
    mtg_jet_init(&planner->vector, arena, &planner->model, false, model->derivatives);
    if (model->covariance)
        mtg_jet_init(&planner->covariance, arena, &planner->model, true, model->derivatives);
    if (model->kind != MTG_STEERING)
        planner->scratch = MTG_TAKE(arena, mtg_moment_scratch_size(model), mtgqst_complex);
    MTG_TRY(mtg_arena_status(arena));
    return mtg_whiteners_init(&planner->whiteners, arena, model);
}

bool mtg_zero_is_silent(const struct mtg_planner *planner, const struct mtg_plan *plan,
                        const struct mtg_view *view)
{
    return planner->model.kind == MTG_STEERING || (planner->model.kind == MTG_ELLIPTICAL &&
                                                   plan->facts.has_zero_mean && !view->is_integer);
}

size_t mtg_term_count(size_t parameters, enum mtg_order order)
{
    return (order >= MTG_SCORES ? parameters : 0) +
           (order == MTG_CURVATURE ? mtg_pairs(parameters) : 0);
}

/* Without memory, this only counts the bytes. */
static void *carve(struct mtg_plan *plan, size_t count, size_t size)
{
    void *piece = plan->memory ? (char *)plan->memory + plan->bytes : NULL;
    plan->bytes += mtg_round_up(count * size, sizeof(double));
    return piece;
}

static void lay_out(struct mtg_plan *plan, const struct mtg_planner *planner, enum mtg_order order)
{
    const size_t p = planner->channels;
    const size_t m = planner->model.parameters;
    const size_t rows = 1 + mtg_term_count(m, order);
    plan->bytes = 0;
    for (size_t shape = 0; shape < MTG_SHAPES; shape++) {
        plan->shapes[shape] = carve(plan, m * m, sizeof(double));
        plan->bends[shape] = carve(plan, m, sizeof(double));
    }
    plan->signature = carve(plan, 2 * (1 + m), sizeof(double));
    if (planner->model.kind == MTG_STEERING) {
        plan->basis = carve(plan, rows * 4 * p, sizeof(double));
        plan->float_basis = carve(plan, rows * 4 * p, sizeof(float));
        return;
    }
    plan->forms.centre = carve(plan, 2 * p, sizeof(double));
    plan->forms.constant = carve(plan, rows, sizeof(double));
    plan->forms.linear = carve(plan, rows * 2 * p, sizeof(double));
    plan->forms.diagonal = carve(plan, rows * p, sizeof(double));
    plan->forms.quadratic = carve(plan, rows, sizeof(enum mtg_quadratic));
    if (planner->model.covariance)
        plan->forms.lower = carve(plan, rows * p * (p - 1), sizeof(double));
}

void mtg_plan_init(struct mtg_plan *plan, struct mtg_arena *arena,
                   const struct mtg_planner *planner, enum mtg_order order)
{
    *plan = (struct mtg_plan){0};
    lay_out(plan, planner, order);
    plan->memory = mtg_arena_take_zeroed(arena, plan->bytes, 1);
    lay_out(plan, planner, order);
}

void mtg_plan_copy(struct mtg_plan *plan, const struct mtg_plan *source)
{
    plan->facts = source->facts;
    memcpy(plan->memory, source->memory, plan->bytes);
}

/* The scramble is part of the saved form: the i-th real number counts frac((i + 1)·φ) + 1 times. */
static void sign(const mtgqst_complex *blocks, size_t count, size_t size, double *signature)
{
    const double golden = 0.6180339887498949;
    for (size_t b = 0; b < count; b++) {
        const double *parts = (const double *)(blocks + b * size);
        for (size_t i = 0; i < 2 * size; i++) {
            const double turns = (double)(i + 1) * golden;
            signature[2 * b] += parts[i] * (turns - (double)(size_t)turns + 1);
            signature[2 * b + 1] += fabs(parts[i]);
        }
    }
}

mtgqst_status mtg_plan_build(struct mtg_plan *plan, struct mtg_planner *planner,
                             const struct mtg_site *site, enum mtg_order order)
{
    const struct mtgqst_model *model = &planner->model;
    const size_t m = model->parameters;
    /* Scores need second derivatives too, to tell a small first one from rounding. */
    const int derivatives = order == MTG_FIT_ONLY ? 0 : 2;
    MTG_TRY(mtg_jet_evaluate(&planner->vector, site, derivatives));
    MTG_TRY(mtg_jet_evaluate(&planner->covariance, site, derivatives));
    if (model->kind == MTG_STEERING)
        mtg_calibrate(model, &planner->whiteners, site->band, mtg_jet_blocks(m, derivatives),
                      planner->vector.value);
    if (order != MTG_FIT_ONLY) {
        memset(plan->signature, 0, 2 * (1 + m) * sizeof(double));
        sign(planner->vector.value, 1 + m, planner->channels, plan->signature);
        if (model->covariance)
            sign(planner->covariance.value, 1 + m, planner->covariance.block, plan->signature);
    }
    plan->facts = (struct mtg_plan_facts){.order = order};
    return model->kind == MTG_STEERING ? mtg_plan_steering(plan, planner, site)
                                       : mtg_plan_moments(plan, planner, site);
}

void mtg_drop_rounding(size_t order, double *shape, size_t k, double size)
{
    if (shape[k * order + k] > 1e-16 * size)
        return;
    for (size_t l = 0; l < order; l++)
        shape[k * order + l] = shape[l * order + k] = 0;
}

size_t mtg_curvature_laws(const struct mtg_planner *planner, bool real_samples,
                          struct mtg_curvature_law laws[MTG_SHAPES])
{
    const double p = (double)planner->channels;
    const double spread = real_samples ? 2 : 1; /* a real variate has half the freedom */
    switch (planner->model.kind) {
    case MTG_STEERING:
        laws[0] = (struct mtg_curvature_law){{0, 1, -1 / (p - 1)}, {0, spread / (p - 1), 0}};
        return 1;
    case MTG_ELLIPTICAL:
        laws[0] = (struct mtg_curvature_law){{1, 0, 0}, {spread / p, 0, 0}};
        laws[1] = (struct mtg_curvature_law){{0, 0, 1 / p}, {0, 0, spread / (p * (p + spread))}};
        return 2;
    default:
        laws[0] = laws[1] = (struct mtg_curvature_law){{1, 0, 0}, {0, 0, 0}};
        return 2;
    }
}
