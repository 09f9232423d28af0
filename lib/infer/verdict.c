#include "infer/verdict.h"

#include "infer/blocks.h"
#include "infer/leak.h"
#include "stats/laws.h"

#include <math.h>

struct evidence {
    struct mtg_detector *detector;
    const struct mtg_bank *bank;
    const struct mtg_tally *tally;
    struct mtg_totals totals;
};

/* One scoring step from a probe. F is taken from the model's shapes, since F̂ has the wrong shape
 * off the peak. */
struct step {
    double offset[MTGQST_MAX_PARAMETERS], covariance[MTG_MATRIX];
    bool has_length; /* if not, no source is seen, and only its direction means anything */
};

static void take_step(struct step *step, const struct evidence *evidence, size_t index,
                      const struct mtg_blocks *blocks)
{
    const struct mtg_layout *layout = &evidence->bank->layout;
    const struct mtg_probe *probe = &evidence->bank->probes[index];
    const size_t m = layout->parameters;
    double shape[MTG_MATRIX];
    double inverse[MTG_MATRIX];
    mtg_probe_shape(probe, layout, evidence->totals.curvatures + index * layout->bands * MTG_SHAPES,
                    shape);
    step->has_length = mtg_invert_on_range(m, shape, NULL, inverse) == m;
    if (!step->has_length) {
        mtg_probe_shape(probe, layout, NULL, shape);
        mtg_invert_on_range(m, shape, NULL, inverse);
    }
    mtg_apply(m, inverse, blocks->sum, step->offset);
    mtg_sandwich(m, inverse, blocks->gram, step->covariance);
}

static double squared_length(size_t order, const double *vector, const double *covariance)
{
    double inverse[MTG_MATRIX];
    mtg_invert_on_range(order, covariance, NULL, inverse);
    return fmax(mtg_quadratic_form(order, inverse, vector), 0);
}

/* The tested part of the step is the score with the nuisance projected out. */
static double statistic_of(const struct mtg_detector *detector, const struct mtg_blocks *blocks,
                           const struct step *step)
{
    const size_t m = detector->planner.model.parameters;
    double offset[MTGQST_MAX_PARAMETERS];
    double covariance[MTG_MATRIX];
    if (!mtg_has_nuisance(detector))
        return squared_length(m, blocks->sum, blocks->gram);
    for (size_t i = 0; i < detector->degrees; i++)
        offset[i] = step->offset[detector->tested[i]];
    mtg_submatrix(m, step->covariance, detector->tested, detector->degrees, covariance);
    return squared_length(detector->degrees, offset, covariance);
}

/* The largest squared z by which the data lie outside a face of the box. */
static double beyond_tolerance(const struct evidence *evidence)
{
    const struct mtg_layout *layout = &evidence->bank->layout;
    double worst = 0;
    for (size_t index = 1; index < layout->probes; index++) {
        const size_t k = evidence->detector->tested[(index - 1) / 2];
        struct mtg_blocks blocks;
        struct step step;
        mtg_choose_blocks(&blocks, evidence->tally, layout, index);
        take_step(&step, evidence, index, &blocks);
        const double variance = step.covariance[k * layout->parameters + k];
        if (variance > 0)
            worst = fmax(worst, (index % 2 ? -step.offset[k] : step.offset[k]) / sqrt(variance));
    }
    return worst * worst;
}

static double effective_count(const struct evidence *evidence, const struct mtg_blocks *blocks)
{
    const struct mtg_layout *layout = &evidence->bank->layout;
    const size_t m = layout->parameters;
    double least = INFINITY;
    for (size_t k = 0; k < m; k++)
        if (blocks->gram[k * m + k] > 0)
            least =
                fmin(least, blocks->absolute[k] * blocks->absolute[k] / blocks->gram[k * m + k]);
    if (isfinite(least))
        return least;
    /* Every score is zero: the data fit exactly, or else nothing has weight. */
    return evidence->totals.exponents[0] > -INFINITY
               ? fmin((double)mtg_tally_blocks(evidence->tally, layout, blocks->level),
                      *evidence->totals.live)
               : 0;
}

static void measure_presence(const struct evidence *evidence, mtgqst_result *result)
{
    const struct mtg_layout *layout = &evidence->bank->layout;
    const double live = *evidence->totals.live;
    struct mtg_blocks blocks;
    mtg_choose_blocks(&blocks, evidence->tally, layout, layout->probes);
    result->presence = blocks.gram[0] > 0 ? blocks.sum[0] / sqrt(blocks.gram[0]) : 0;
    result->share = live > 0 ? fmin(fmax(layout->floor + blocks.sum[0] / live, 0), 1) : 0;
}

static mtgqst_verdict decide(const struct evidence *evidence, const mtgqst_result *result,
                             const struct mtg_view *record)
{
    const double length = (double)result->block_length;
    if (result->statistic > result->threshold)
        return MTGQST_REJECTED;
    if ((double)result->count / length <= result->threshold * fmin(length, 2))
        return MTGQST_INCONCLUSIVE;
    if (evidence->bank->layout.has_source &&
        (result->presence <= evidence->detector->presence_threshold ||
         mtg_comes_from_elsewhere(evidence->detector, evidence->bank, &evidence->totals, record,
                                  result)))
        return MTGQST_NO_SOURCE;
    return result->effective_count > result->threshold ? MTGQST_CONSISTENT : MTGQST_INCONCLUSIVE;
}

static void report_offsets(struct mtg_detector *detector, const struct mtg_probe *centre,
                           const struct step *step, mtgqst_result *result)
{
    const size_t m = detector->planner.model.parameters;
    struct mtg_latest *latest = &detector->latest;
    for (size_t k = 0; k < m; k++) {
        const double fitted = centre->theta[k] - detector->options.theta0[k];
        const double error = sqrt(fmax(step->covariance[k * m + k], 0));
        const bool known = step->has_length && isfinite(step->offset[k]) && isfinite(error) &&
                           result->verdict != MTGQST_NO_SOURCE;
        latest->offset[k] = known ? fitted + step->offset[k] : 0;
        latest->error[k] = known ? error : INFINITY;
        if (k < MTGQST_RESULT_OFFSETS) {
            result->offset[k] = latest->offset[k];
            result->offset_error[k] = latest->error[k];
        }
    }
}

void mtg_judge(struct mtg_detector *detector, const struct mtg_bank *bank,
               const struct mtg_tally *tally, const struct mtg_view *record, mtgqst_result *result)
{
    const struct mtg_layout *layout = &bank->layout;
    const struct evidence evidence = {detector, bank, tally, mtg_totals_in(layout, tally->memory)};
    const struct mtg_weight *weight = bank->probes[0].weights;
    struct mtg_blocks blocks;
    struct step step;
    mtg_choose_blocks(&blocks, tally, layout, 0);
    take_step(&step, &evidence, 0, &blocks);
    *result = (mtgqst_result){
        .statistic = layout->probes > 1 ? beyond_tolerance(&evidence)
                                        : statistic_of(detector, &blocks, &step),
        .threshold = detector->threshold,
        .width = detector->mt.kind == MTG_GAUSSIAN ? weight->omega[0] : 1 / sqrt(weight->rate),
        .residual_offset = weight->offset,
        .presence = INFINITY,
        .effective_count = effective_count(&evidence, &blocks),
        .count = tally->count,
        .block_length = mtg_block_length(layout, blocks.level),
        .degrees_of_freedom = (uint32_t)detector->degrees,
        .start = tally->start,
    };
    result->log_p_value = mtg_gamma_log_tail(result->statistic / 2, (double)detector->degrees / 2);
    result->p_value = exp(result->log_p_value);
    if (layout->has_source)
        measure_presence(&evidence, result);
    result->verdict = decide(&evidence, result, record);
    report_offsets(detector, bank->probes, &step, result);
    detector->latest.weight = *weight;
}
