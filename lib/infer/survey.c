#include "infer/survey.h"

#include "base/error.h"
#include "base/sizes.h"
#include "engine/totals.h"

#include <math.h>

/* Running sums lie as the exponent, Σuψ, the packed N·F̂ and the packed Σu²ψψᵀ. */
enum { LARGEST = 1 + MTGQST_MAX_PARAMETERS * (MTGQST_MAX_PARAMETERS + 2) };

size_t mtg_survey_size(size_t parameters)
{
    return 1 + parameters + 2 * mtg_pairs(parameters);
}

static void clear(size_t m, double *sums)
{
    memset(sums, 0, mtg_survey_size(m) * sizeof *sums);
    sums[0] = -INFINITY;
}

static mtgqst_status add_tile(struct mtg_reader *reader, const struct mtg_weight *weight,
                              double *sums)
{
    const size_t m = reader->planner->model.parameters;
    const size_t linear = 1 + m + mtg_pairs(m);
    double more[LARGEST];
    struct mtg_weighing weighing;
    double log_scale = 0;
    double peak = 0;
    MTG_TRY(mtg_reader_weighing(reader, weight, &weighing, &log_scale));
    log_scale -= reader->kernels->survey(&weighing, &reader->tile, more + 1);
    for (size_t i = 1; i < linear; i++)
        peak = mtg_greater(peak, fabs(more[i]));
    const double needed = mtg_exponent_for(peak, log_scale);
    if (needed == -INFINITY)
        return MTGQST_OK;
    const double exponent = mtg_greater(sums[0], needed);
    const double old = mtg_rescaling(sums[0], exponent);
    const double fresh = mtg_rescaling(log_scale, exponent);
    sums[0] = exponent;
    for (size_t i = 1; i < linear; i++)
        sums[i] = old * sums[i] + fresh * more[i];
    for (size_t i = linear; i < mtg_survey_size(m); i++)
        sums[i] = old * (old * sums[i]) + fresh * (fresh * more[i]);
    return MTGQST_OK;
}

static mtgqst_status add_band(struct mtg_reader *reader, const struct mtg_plan *plan, size_t band,
                              const struct mtg_weight *weights, size_t count, double *sums)
{
    const size_t size = mtg_survey_size(reader->planner->model.parameters);
    const struct mtg_view *view = reader->view;
    for (size_t n = 0; n < view->count; n += reader->tile.count) {
        MTG_TRY(mtg_reader_read(reader, plan, MTG_CURVATURE, band, n, view->count));
        for (size_t i = 0; i < count; i++)
            MTG_TRY(add_tile(reader, &weights[i], sums + i * size));
    }
    return MTGQST_OK;
}

mtgqst_status mtg_survey_weights(struct mtg_reader *reader, const struct mtg_view *view,
                                 const struct mtg_probe *probe, size_t band,
                                 const struct mtg_weight *weights, size_t count, double *sums)
{
    const size_t m = reader->planner->model.parameters;
    for (size_t i = 0; i < count; i++)
        clear(m, sums + i * mtg_survey_size(m));
    mtg_reader_open_rough(reader, view, probe);
    return add_band(reader, &probe->plans[band], band, weights, count, sums);
}

void mtg_survey_read(struct mtg_survey *survey, size_t parameters, const double *sums)
{
    survey->exponent = sums[0];
    memcpy(survey->sum, sums + 1, parameters * sizeof *sums);
    mtg_unpack(parameters, sums + 1 + parameters, 1, survey->curvature);
    mtg_unpack(parameters, sums + 1 + parameters + mtg_pairs(parameters), 1, survey->gram);
}

mtgqst_status mtg_survey_probe(struct mtg_survey *survey, struct mtg_reader *reader,
                               const struct mtg_probe *probe)
{
    const struct mtgqst_model *model = &reader->planner->model;
    double sums[LARGEST];
    clear(model->parameters, sums);
    for (size_t band = 0; band < model->bands; band++)
        MTG_TRY(add_band(reader, &probe->plans[band], band, &probe->weights[band], 1, sums));
    mtg_survey_read(survey, model->parameters, sums);
    return MTGQST_OK;
}

bool mtg_spread_of_estimate(size_t parameters, const double *curvature, const double *gram,
                            double *spread)
{
    double units[MTG_MATRIX];
    double inverse[MTG_MATRIX];
    for (size_t k = 0; k < parameters * parameters; k += parameters + 1)
        units[k] = gram[k] > 0 ? gram[k] : fabs(curvature[k]);
    if (!mtg_invert(parameters, curvature, units, inverse))
        return false;
    mtg_sandwich(parameters, inverse, gram, spread);
    return true;
}
