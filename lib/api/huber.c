/* Huber's test: the handle, its levels and its statistic. */
#include "api/huber.h"

#include "base/error.h"
#include "kernel/kernels.h"

#include <math.h>

static mtgqst_status begin(mtgqst_huber *draft, struct mtg_contamination contamination)
{
    if (!(contamination.epsilon >= 0 && contamination.epsilon < 1))
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "epsilon is %g; it must be at least 0 and below 1",
                        contamination.epsilon);
    if (contamination.rule != MTGQST_HUBER_MINIMAX &&
        contamination.rule != MTGQST_HUBER_EQUAL_TAILS)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "rule is %d, which is no mtgqst_huber_rule",
                        (int)contamination.rule);
    return mtgqst_huber_set_isa(draft, MTGQST_ISA_AUTO);
}

/* Moves the draft into its own arena, or frees that if anything failed. */
static mtgqst_status finish(mtgqst_huber **huber, mtgqst_huber *draft, mtgqst_status status)
{
    if (status == MTGQST_OK) {
        *huber = MTG_TAKE(&draft->arena, 1, mtgqst_huber);
        status = mtg_arena_status(&draft->arena);
    }
    if (*huber)
        **huber = *draft;
    else
        mtg_arena_free(&draft->arena);
    return status;
}

mtgqst_status mtgqst_huber_create_gaussian(mtgqst_huber **huber, double mean0, double mean1,
                                           double sigma, double epsilon, mtgqst_huber_rule rule)
{
    return mtgqst_huber_create_waveform(huber, 1, &mean0, &mean1, sigma, epsilon, rule);
}

mtgqst_status mtgqst_huber_create_waveform(mtgqst_huber **huber, size_t length, const double *mean0,
                                           const double *mean1, double sigma, double epsilon,
                                           mtgqst_huber_rule rule)
{
    MTG_REQUIRE(huber);
    *huber = NULL;
    MTG_REQUIRE(mean1);
    MTG_TRY(mtg_check_size("length", length, 1, MTGQST_HUBER_MAX_WAVEFORM));
    MTG_TRY(mtg_check_finite("mean0", mean0, mean0 ? length : 0));
    MTG_TRY(mtg_check_finite("mean1", mean1, length));
    MTG_TRY(mtg_check_positive("sigma", sigma));
    const struct mtg_contamination contamination = {epsilon, rule};
    const struct mtg_means means = {length, mean0, mean1, sigma};
    mtgqst_huber draft = {0};
    MTG_TRY(begin(&draft, contamination));
    return finish(huber, &draft,
                  mtg_waveform_init(&draft.waveform, &means, contamination, &draft.arena));
}

mtgqst_status mtgqst_huber_create_densities(mtgqst_huber **huber, double low, double high,
                                            double epsilon, mtgqst_huber_rule rule,
                                            mtgqst_density_fn densities, void *user)
{
    MTG_REQUIRE(huber);
    *huber = NULL;
    MTG_REQUIRE(densities);
    if (!(low < high && isfinite(high - low)))
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT,
                        "low is %g and high is %g; they must bound a finite interval", low, high);
    const struct mtg_contamination contamination = {epsilon, rule};
    mtgqst_huber draft = {.densities.ratio = {densities, user}};
    MTG_TRY(begin(&draft, contamination));
    return finish(huber, &draft,
                  mtg_densities_init(&draft.densities, low, high, contamination, &draft.arena));
}

void mtgqst_huber_destroy(mtgqst_huber *huber)
{
    if (huber)
        mtg_arena_free(&huber->arena);
}

mtgqst_status mtgqst_huber_set_isa(mtgqst_huber *huber, mtgqst_isa isa)
{
    MTG_REQUIRE(huber);
    struct mtg_isa selected;
    MTG_TRY(mtg_isa_select(&selected, isa));
    huber->kernels = selected.doubles->clip;
    return MTGQST_OK;
}

/* Those of one sample, or the widest if `index` is NULL. */
static mtgqst_status give_levels(const mtgqst_huber *huber, const uint64_t *index, double *log_low,
                                 double *log_high)
{
    MTG_REQUIRE(huber);
    MTG_REQUIRE(log_low);
    MTG_REQUIRE(log_high);
    if (mtg_huber_has_densities(huber)) {
        *log_low = huber->densities.low_level;
        *log_high = huber->densities.high_level;
        return MTGQST_OK;
    }
    const struct mtg_waveform *waveform = &huber->waveform;
    *log_high = index ? waveform->clips.level[*index % waveform->length] : waveform->widest_level;
    *log_low = 0 - *log_high;
    return MTGQST_OK;
}

mtgqst_status mtgqst_huber_levels(const mtgqst_huber *huber, double *log_low, double *log_high)
{
    return give_levels(huber, NULL, log_low, log_high);
}

mtgqst_status mtgqst_huber_levels_at(const mtgqst_huber *huber, uint64_t index, double *log_low,
                                     double *log_high)
{
    return give_levels(huber, &index, log_low, log_high);
}

mtgqst_status mtgqst_huber_add(const mtgqst_huber *huber, uint64_t start,
                               const mtgqst_samples *samples, double *statistic)
{
    MTG_REQUIRE(huber);
    MTG_REQUIRE(statistic);
    if (isnan(*statistic))
        return MTG_FAIL(MTGQST_ERROR_NOT_FINITE, "statistic is NaN; it must start at 0");
    struct mtg_view view;
    MTG_TRY(mtg_view_open(&view, "samples", samples, 1));
    if (view.parts != 1)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT,
                        "samples->format is complex, but Huber's test takes real samples");
    double piece = 0;
    if (mtg_huber_has_densities(huber))
        MTG_TRY(mtg_densities_statistic(&huber->densities, huber->kernels, &view, &piece));
    else if (view.count > 0)
        piece = mtg_waveform_statistic(&huber->waveform, huber->kernels, start, &view);
    if (isnan(*statistic + piece)) {
        MTG_TRY(mtg_view_check_finite(&view, 0, view.count, NULL, 1));
        return MTG_FAIL(
            MTGQST_ERROR_NOT_FINITE,
            "the log ratios overflow in both directions, and with epsilon 0 nothing clips them");
    }
    *statistic += piece;
    return MTGQST_OK;
}

mtgqst_status mtgqst_huber_statistic(const mtgqst_huber *huber, const mtgqst_samples *samples,
                                     double *statistic)
{
    MTG_REQUIRE(statistic);
    double sum = 0;
    MTG_TRY(mtgqst_huber_add(huber, 0, samples, &sum));
    *statistic = sum;
    return MTGQST_OK;
}
