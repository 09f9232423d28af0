#include "infer/tuning.h"

#include "base/error.h"
#include "infer/sample.h"
#include "infer/survey.h"
#include "weight/search.h"

#include <math.h>

bool mtg_tuning_needs_data(const struct mtg_detector *detector)
{
    return mtg_mt_adapts(&detector->mt) || detector->planner.model.bands > 1;
}

/* One band of a probe, and the data to tune it on. */
struct subject {
    struct mtg_detector *detector;
    struct mtg_probe *probe;
    const struct mtg_view *view;
    size_t band;
};

/* An elliptical model has a law for its mean and one for its scatter. Each counts by its share of
 * the information at the typical q, and the sum is scaled to be of the size of q. */
static struct mtg_curvature_law mix_laws(const struct subject *subject,
                                         const struct mtg_curvature_law *laws)
{
    const struct mtg_detector *detector = subject->detector;
    const struct mtg_plan *plan = subject->probe->plans;
    const size_t m = detector->planner.model.parameters;
    const double q = mtg_typical(detector->sample.residual, detector->sample.count, 1);
    const double factors[] = {laws[0].variance[0] / q, laws[1].variance[2]};
    double information[MTG_MATRIX];
    double inverse[MTG_MATRIX];
    struct mtg_curvature_law mixed = {0};
    mtg_probe_shape(subject->probe, &detector->bank.layout, factors, information);
    mtg_invert_on_range(m, information, NULL, inverse);
    for (size_t shape = 0; shape < MTG_SHAPES; shape++)
        for (size_t i = 0; i < 3; i++) {
            const double share = mtg_dot(m * m, inverse, plan->shapes[shape]);
            mixed.curvature[i] += share * laws[shape].curvature[i];
            mixed.variance[i] += share * laws[shape].variance[i];
        }
    return mixed;
}

static struct mtg_tuning_terms terms_of(const struct subject *subject)
{
    const struct mtg_planner *planner = &subject->detector->planner;
    const struct mtg_curvature_law *laws = subject->detector->worker.reader.laws;
    if (planner->model.kind == MTG_ELLIPTICAL)
        return (struct mtg_tuning_terms){.law = mix_laws(subject, laws), .radius_moves = true};
    /* In the quietest integer snapshots, rounding is not noise but a steady error, which a
     * weight that favours them would add up. */
    return (struct mtg_tuning_terms){
        .law = laws[0],
        .grain = subject->view->is_integer ? 64 * (double)planner->channels : 0,
    };
}

static double norm_of_spread(size_t m, const double *sums)
{
    struct mtg_survey survey;
    double spread[MTG_MATRIX];
    mtg_survey_read(&survey, m, sums);
    if (!mtg_spread_of_estimate(m, survey.curvature, survey.gram, spread))
        return INFINITY;
    return mtg_spectral_norm(m, spread);
}

static mtgqst_status adopt(const struct subject *subject, const struct mtg_weight *weight)
{
    struct mtg_detector *detector = subject->detector;
    struct mtg_probe *probe = subject->probe;
    mtg_probe_set_weight(probe, &detector->planner, subject->band, weight);
    return mtg_probe_place(probe, &detector->planner, &detector->mt, probe->theta,
                           mtg_bank_order(detector));
}

static mtgqst_status rate_weights(void *context, const struct mtg_weight *weights, size_t count,
                                  double *costs)
{
    const struct subject *subject = context;
    struct mtg_detector *detector = subject->detector;
    const size_t m = detector->planner.model.parameters;
    /* Transformed moments need a plan, and so a pass, for each weight. */
    const size_t at_once = detector->planner.model.kind == MTG_TRANSFORMED ? 1 : count;
    for (size_t first = 0; first < count; first += at_once) {
        MTG_TRY(adopt(subject, &weights[first]));
        MTG_TRY(mtg_survey_weights(&detector->worker.reader, subject->view, subject->probe,
                                   subject->band, weights + first, at_once, detector->surveys));
        for (size_t i = 0; i < at_once; i++)
            costs[first + i] = norm_of_spread(m, detector->surveys + i * mtg_survey_size(m));
    }
    return MTGQST_OK;
}

static mtgqst_status tune_band(struct subject *subject)
{
    struct mtg_detector *detector = subject->detector;
    struct mtg_weight *weight = &subject->probe->weights[subject->band];
    if (mtg_mt_searches(&detector->mt)) {
        struct mtg_weight best;
        MTG_TRY(mtg_search_weight(&detector->mt, rate_weights, subject, &best));
        MTG_TRY(adopt(subject, &best));
    }
    const bool needs_gain = detector->planner.model.bands > 1 || subject->probe->retunes;
    if (detector->mt.kind != MTG_ADAPTIVE && !needs_gain)
        return MTGQST_OK;
    MTG_TRY(mtg_take_sample(detector, subject->probe, subject->view, subject->band));
    struct mtg_tuning_terms terms = terms_of(subject);
    terms.needs_gain = needs_gain;
    if (detector->mt.kind == MTG_ADAPTIVE) {
        *weight = mtg_adaptive_weight(&detector->options.isa, &detector->sample, &terms);
        return MTGQST_OK;
    }
    if (!detector->mt.callback)
        memset(detector->sample.log_weights, 0, detector->sample.count * sizeof(double));
    weight->log_gain = mtg_log_gain(&detector->sample, &terms, weight);
    return MTGQST_OK;
}

mtgqst_status mtg_tune_probe(struct mtg_detector *detector, struct mtg_probe *probe,
                             const struct mtg_view *view)
{
    struct subject subject = {detector, probe, view, 0};
    for (; subject.band < detector->planner.model.bands; subject.band++)
        MTG_TRY(tune_band(&subject));
    return MTGQST_OK;
}
