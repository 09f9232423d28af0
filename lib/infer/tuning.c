#include "infer/tuning.h"

#include "base/error.h"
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

/* Adds the live snapshots of the loaded tile to the sample. */
static mtgqst_status add_to_sample(const struct subject *subject)
{
    struct mtg_sample *sample = &subject->detector->sample;
    struct mtg_reader *reader = &subject->detector->worker.reader;
    const struct mtg_tile *tile = &reader->tile;
    const size_t at = sample->count;
    const double unit = scalbn(1, reader->unit);
    reader->kernels->deposit(tile->radius, tile->count, unit, false, sample->radius + at);
    reader->kernels->deposit(tile->residual, tile->count, unit, false, sample->residual + at);
    if (reader->live.count == tile->count && !reader->mt->callback) {
        sample->count += tile->count;
        return MTGQST_OK;
    }
    if (reader->mt->callback)
        MTG_TRY(mtg_reader_call_weight(reader, &subject->probe->weights[subject->band]));
    for (size_t n = 0; n < tile->count; n++)
        if (sample->radius[at + n] > 0) {
            sample->log_weights[sample->count] = reader->mt->callback ? -reader->costs[n] : 0;
            sample->radius[sample->count] = sample->radius[at + n];
            sample->residual[sample->count++] = sample->residual[at + n];
        }
    return MTGQST_OK;
}

/* Takes up to `quota` live snapshots from the start of each of `parts` equal parts. */
static mtgqst_status sample_parts(const struct subject *subject, size_t parts, size_t quota)
{
    struct mtg_sample *sample = &subject->detector->sample;
    struct mtg_reader *reader = &subject->detector->worker.reader;
    const size_t count = subject->view->count;
    const size_t span = mtg_divide_up(count, parts);
    sample->count = 0;
    for (size_t first = 0; first < count; first += span) {
        const size_t end = mtg_min(first + span, count);
        const size_t goal = mtg_min(sample->count + quota, MTG_SAMPLE_CAPACITY);
        for (size_t n = first; n < end && sample->count < goal; n += reader->tile.count) {
            /* At least a useful tile, so that silence passes quickly. */
            const size_t wanted =
                mtg_min(mtg_max(goal - sample->count, quota), MTG_SAMPLE_CAPACITY - sample->count);
            MTG_TRY(mtg_reader_read(reader, &subject->probe->plans[subject->band], MTG_FIT_ONLY,
                                    subject->band, n, mtg_min(n + wanted, end)));
            MTG_TRY(add_to_sample(subject));
            sample->count = mtg_min(sample->count, goal);
        }
    }
    return MTGQST_OK;
}

static mtgqst_status take_sample(const struct subject *subject)
{
    enum { PARTS = 64, QUOTA = MTG_SAMPLE_CAPACITY / PARTS };
    struct mtg_sample *sample = &subject->detector->sample;
    mtg_reader_open(&subject->detector->worker.reader, subject->view, subject->probe);
    if (subject->view->count <= MTG_SAMPLE_CAPACITY) {
        MTG_TRY(sample_parts(subject, 1, MTG_SAMPLE_CAPACITY));
    } else {
        MTG_TRY(sample_parts(subject, PARTS, QUOTA));
        /* Where most parts are silent, the others give more. */
        if (sample->count > 0 && sample->count < MTG_SAMPLE_CAPACITY / 2)
            MTG_TRY(sample_parts(subject, PARTS,
                                 MTG_SAMPLE_CAPACITY / mtg_divide_up(sample->count, QUOTA)));
    }
    memset(sample->radius + sample->count, 0, MTG_SLACK * sizeof(double));
    memset(sample->residual + sample->count, 0, MTG_SLACK * sizeof(double));
    return MTGQST_OK;
}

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
    MTG_TRY(take_sample(subject));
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

mtgqst_status mtg_check_tunable(struct mtg_detector *detector, const struct mtg_probe *probe,
                                const struct mtg_view *view)
{
    struct mtg_probe unchanged = *probe;
    for (size_t band = 0; band < detector->planner.model.bands; band++) {
        MTG_TRY(take_sample(&(struct subject){detector, &unchanged, view, band}));
        if (detector->sample.count > 0)
            return MTGQST_OK;
    }
    return MTG_FAIL(MTGQST_ERROR_ARGUMENT,
                    "samples is empty or silent, so there is nothing to tune on");
}

mtgqst_status mtg_typical_residual(struct mtg_detector *detector, const struct mtg_probe *probe,
                                   const struct mtg_view *view, double *typical)
{
    struct mtg_probe unchanged = *probe;
    MTG_TRY(take_sample(&(struct subject){detector, &unchanged, view, 0}));
    *typical = mtg_typical(detector->sample.residual, detector->sample.count, 1);
    return MTGQST_OK;
}
