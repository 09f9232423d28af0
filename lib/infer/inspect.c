#include "infer/inspect.h"

#include "base/error.h"
#include "infer/run.h"
#include "infer/survey.h"

#include <math.h>

/* Adds a row of the tile to every step-th entry of `out`. */
static void spread_row(const struct mtg_tile *tile, size_t row, bool add, size_t step, double *out)
{
    const double *values = mtg_row(tile, tile->terms, row);
    for (size_t n = 0; n < tile->count; n++)
        out[n * step] = add ? out[n * step] + values[n] : values[n];
}

mtgqst_status mtg_scores(struct mtg_detector *detector, const struct mtg_view *view, double *psi,
                         double *gamma)
{
    const size_t m = detector->planner.model.parameters;
    const enum mtg_order order = gamma ? MTG_CURVATURE : MTG_SCORES;
    struct mtg_reader *reader = &detector->worker.reader;
    const struct mtg_tile *tile = &reader->tile;
    MTG_TRY(mtg_detector_need_lone(detector));
    struct mtg_probe *probe = detector->lone.probes;
    /* Transformed moments are taken at the weight that a run would choose. */
    if (detector->planner.model.kind == MTG_TRANSFORMED && mtg_mt_searches(&detector->mt))
        MTG_TRY(mtg_prepare(detector, &detector->lone, view, MTG_CURVATURE));
    MTG_TRY(
        mtg_probe_place(probe, &detector->planner, &detector->mt, detector->options.theta0, order));
    mtg_reader_open(reader, view, NULL);
    for (size_t band = 0; band < detector->planner.model.bands; band++)
        for (size_t n = 0; n < view->count; n += tile->count) {
            MTG_TRY(mtg_reader_read(reader, &probe->plans[band], order, band, n, view->count));
            for (size_t k = 0; psi && k < m; k++)
                spread_row(tile, k, band > 0, m, psi + n * m + k);
            for (size_t k = 0; gamma && k < m; k++)
                for (size_t l = 0; l < m; l++)
                    spread_row(tile, m + mtg_pairs(mtg_max(k, l)) + mtg_min(k, l), band > 0, m * m,
                               gamma + (n * m + k) * m + l);
        }
    return MTGQST_OK;
}

mtgqst_status mtg_measure(struct mtg_detector *detector, const struct mtg_view *view,
                          bool with_curvature, struct mtg_matrices *matrices)
{
    const struct mtg_layout *layout = &detector->lone.layout;
    struct mtg_survey survey;
    MTG_TRY(mtg_tally_view(detector, &detector->lone, view));
    mtg_choose_blocks(&matrices->blocks, &detector->tally, layout, 0);
    const double exponent = mtg_totals_in(layout, detector->tally.memory).exponents[0];
    matrices->exponent = isfinite(exponent) ? exponent : 0;
    detector->latest.weight = detector->lone.probes->weights[0];
    if (!with_curvature)
        return MTGQST_OK;
    mtg_reader_open(&detector->worker.reader, view, detector->lone.probes);
    MTG_TRY(mtg_survey_probe(&survey, &detector->worker.reader, detector->lone.probes));
    for (size_t i = 0; i < layout->parameters * layout->parameters; i++)
        matrices->curvature[i] =
            mtg_rescaling(survey.exponent, matrices->exponent) * survey.curvature[i];
    return MTGQST_OK;
}

static mtgqst_status measure_as_run(struct mtg_detector *detector, const struct mtg_view *view,
                                    bool with_curvature, struct mtg_matrices *matrices)
{
    if (view->count == 0)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "samples has no snapshots to take means over");
    MTG_TRY(mtg_detector_need_lone(detector));
    MTG_TRY(mtg_prepare(detector, &detector->lone, view,
                        with_curvature ? MTG_CURVATURE : mtg_bank_order(detector)));
    MTG_TRY(mtg_probe_place(detector->lone.probes, &detector->planner, &detector->mt,
                            detector->lone.probes->theta,
                            with_curvature ? MTG_CURVATURE : MTG_SCORES));
    return mtg_measure(detector, view, with_curvature, matrices);
}

static void put_scaled(size_t count, double factor, const double *values, double *out)
{
    for (size_t i = 0; out && i < count; i++)
        out[i] = factor * values[i];
}

mtgqst_status mtg_matrices(struct mtg_detector *detector, const struct mtg_view *view, double *eta,
                           double *g, double *f, double *r, double *log_scale)
{
    const size_t m = detector->planner.model.parameters;
    const double count = (double)view->count;
    struct mtg_matrices sums;
    double spread[MTG_MATRIX];
    MTG_TRY(measure_as_run(detector, view, f || r, &sums));
    if (r && !mtg_spread_of_estimate(m, sums.curvature, sums.blocks.gram, spread))
        return MTG_FAIL(MTGQST_ERROR_SINGULAR,
                        "F is singular on these %zu snapshots, so R does not exist", view->count);
    put_scaled(m, 1 / count, sums.blocks.sum, eta);
    put_scaled(m * m, 1 / count, sums.blocks.gram, g);
    put_scaled(m * m, 1 / count, sums.curvature, f);
    put_scaled(m * m, count, spread, r);
    if (log_scale)
        *log_scale = sums.exponent * M_LN2;
    return MTGQST_OK;
}

mtgqst_status mtg_influence(struct mtg_detector *detector, const struct mtg_view *view,
                            const struct mtg_view *points, double *influence)
{
    const size_t m = detector->planner.model.parameters;
    struct mtg_worker *worker = &detector->worker;
    struct mtg_strip *strip = &worker->strip;
    struct mtg_matrices sums;
    double inverse[MTG_MATRIX];
    MTG_TRY(measure_as_run(detector, view, false, &sums));
    mtg_invert_on_range(m, sums.blocks.gram, NULL, inverse);
    mtg_reader_open(&worker->reader, points, NULL);
    for (size_t first = 0; influence && first < points->count; first += strip->count) {
        MTG_TRY(mtg_strip_fill(strip, &worker->reader, &detector->lone, first,
                               mtg_min(strip->capacity, points->count - first)));
        const double factor = mtg_rescaling(
            mtg_totals_in(&detector->lone.layout, strip->totals).exponents[0], sums.exponent);
        for (size_t n = 0; n < strip->count; n++) {
            double score[MTGQST_MAX_PARAMETERS];
            for (size_t k = 0; k < m; k++)
                score[k] = mtg_strip_row(strip, k)[n];
            influence[first + n] =
                2 * (double)view->count * mtg_quadratic_form(m, inverse, score) * factor * factor;
        }
    }
    return MTGQST_OK;
}
