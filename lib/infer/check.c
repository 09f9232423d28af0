/* The check of a model, and its first half: are the supplied derivatives right? */
#include "infer/inspect.h"

#include "base/error.h"
#include "base/hermitian.h"

#include <math.h>
#include <stdio.h>

static const double DERIVATIVE_TOLERANCE = 1e-4;

static void compare_jets(const struct mtg_jet *given, const struct mtg_jet *differenced,
                         size_t band, mtgqst_check *check)
{
    const size_t m = given->model->parameters;
    const size_t block = given->block;
    const double size = mtg_largest_part(block, given->value);
    double slopes[MTGQST_MAX_PARAMETERS] = {0};
    for (size_t k = 0; k < m; k++) /* from the second too, where the first is only rounding */
        slopes[k] =
            mtg_largest_part(block, differenced->first + k * block) +
            1e-3 * sqrt(size * mtg_largest_part(block, differenced->second + (k * m + k) * block));
    for (size_t b = 1; b < mtg_jet_blocks(m, given->supplied); b++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a model has a parameter */
        const size_t row = (b - 1) / m, column = (b - 1) % m; /* row 0 holds the first ones */
        const double usual = row == 0
                                 ? slopes[column]
                                 : slopes[row - 1] * slopes[column] / (size > 0 ? size : 1) / 100;
        const double scale = usual + fmax(mtg_largest_part(block, given->value + b * block),
                                          mtg_largest_part(block, differenced->value + b * block));
        for (size_t i = b * block; scale > 0 && i < (b + 1) * block; i++) {
            const double error = cabs(given->value[i] - differenced->value[i]) / scale;
            char entry[128];
            if (error <= check->derivative_error)
                continue;
            check->derivative_error = error;
            mtg_jet_name_entry(given, i, entry, sizeof entry);
            (void)snprintf(check->message, sizeof check->message,
                           "the %s callback's %s (band %u) is %.5g%+.5gi, but differences give "
                           "%.5g%+.5gi",
                           given->name, entry, (unsigned)band, creal(given->value[i]),
                           cimag(given->value[i]), creal(differenced->value[i]),
                           cimag(differenced->value[i]));
        }
    }
}

static mtgqst_status check_derivatives(struct mtg_detector *detector, struct mtg_jet *given,
                                       struct mtg_arena *arena, mtgqst_check *check)
{
    struct mtg_jet differenced;
    if (!given->callback || given->supplied == 0)
        return MTGQST_OK;
    mtg_jet_init(&differenced, arena, given->model, given->of_covariance, 0);
    MTG_TRY(mtg_arena_status(arena));
    for (size_t band = 0; band < given->model->bands; band++) {
        struct mtg_site site =
            mtg_probe_site(detector->bank.probes, &detector->planner, &detector->mt, band);
        site.theta = detector->options.theta0;
        MTG_TRY(mtg_jet_evaluate(given, &site, given->supplied));
        MTG_TRY(mtg_jet_evaluate(&differenced, &site, 2));
        compare_jets(given, &differenced, band, check);
    }
    return MTGQST_OK;
}

static mtgqst_status check_all(struct mtg_detector *detector, const struct mtg_view *view,
                               struct mtg_arena *arena, mtgqst_check *check)
{
    MTG_TRY(check_derivatives(detector, &detector->planner.vector, arena, check));
    MTG_TRY(check_derivatives(detector, &detector->planner.covariance, arena, check));
    check->derivatives_agree = check->derivative_error <= DERIVATIVE_TOLERANCE;
    if (check->derivatives_agree)
        (void)snprintf(check->message, sizeof check->message, "no fault found");
    if (view && detector->planner.model.kind != MTG_STEERING)
        return mtg_check_moments(detector, view, arena, check);
    return MTGQST_OK;
}

mtgqst_status mtg_check_model(struct mtg_detector *detector, const struct mtg_view *view,
                              mtgqst_check *check)
{
    struct mtg_arena arena = {0};
    mtgqst_check found = {.moments_fit = 1};
    const mtgqst_status status = check_all(detector, view, &arena, &found);
    mtg_arena_free(&arena);
    if (status == MTGQST_OK)
        *check = found;
    return status;
}
