#include "infer/run.h"

#include "base/error.h"
#include "infer/estimate.h"
#include "infer/tuning.h"
#include "infer/verdict.h"

#include <math.h>

/* Moves the nuisance part of θ to its best fit. */
static mtgqst_status fit_nuisance(struct mtg_detector *detector, const struct mtg_view *view,
                                  bool may_scan, double *theta)
{
    const struct mtg_options *options = &detector->options;
    struct mtg_box box;
    struct mtg_box finite;
    bool converged = false;
    bool scans = false;
    for (size_t k = 0; k < detector->planner.model.parameters; k++) {
        const bool is_free = options->low[k] < options->high[k];
        const bool bounded = is_free && isfinite(options->low[k]) && isfinite(options->high[k]);
        box.low[k] = is_free ? options->low[k] : theta[k];
        box.high[k] = is_free ? options->high[k] : theta[k];
        theta[k] = fmin(fmax(theta[k], box.low[k]), box.high[k]);
        finite.low[k] = bounded ? box.low[k] : theta[k];
        finite.high[k] = bounded ? box.high[k] : theta[k];
        scans |= may_scan && bounded;
    }
    return scans ? mtg_scan(detector, view, &finite, &box, theta, &converged)
                 : mtg_climb(detector, view, &box, theta, &converged);
}

mtgqst_status mtg_prepare(struct mtg_detector *detector, struct mtg_bank *bank,
                          const struct mtg_view *view, enum mtg_order order)
{
    for (size_t index = 0; index < bank->layout.probes; index++) {
        struct mtg_probe *probe = &bank->probes[index];
        double theta[MTGQST_MAX_PARAMETERS];
        mtg_probe_theta(detector, index, index ? bank->probes[0].theta : detector->options.theta0,
                        theta);
        if (mtg_has_nuisance(detector))
            MTG_TRY(fit_nuisance(detector, view, index == 0, theta));
        MTG_TRY(mtg_probe_place(probe, &detector->planner, &detector->mt, theta, order));
        MTG_TRY(mtg_tune_probe(detector, probe, view));
    }
    return MTGQST_OK;
}

mtgqst_status mtg_tally_view(struct mtg_detector *detector, const struct mtg_bank *bank,
                             const struct mtg_view *view)
{
    return mtg_accumulate(&detector->tally, &detector->worker, &detector->team, bank, view, 0,
                          view->count, 0);
}

mtgqst_status mtg_run(struct mtg_detector *detector, const struct mtg_view *view,
                      mtgqst_result *result)
{
    MTG_TRY(mtg_prepare(detector, &detector->bank, view, mtg_bank_order(detector)));
    MTG_TRY(mtg_tally_view(detector, &detector->bank, view));
    mtg_judge(detector, &detector->bank, &detector->tally, view, result);
    return MTGQST_OK;
}
