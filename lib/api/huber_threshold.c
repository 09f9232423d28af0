/* Huber's test: what the worst contamination does to the statistic. */
#include "api/huber.h"

#include "base/error.h"
#include "huber/bound.h"
#include "stats/laws.h"

#include <math.h>

/* The statistic of `count` samples under H₀, or its negative under H₁. */
struct worst_case {
    uint64_t count;
    struct mtg_arena scratch;
    struct mtg_sum sum;
};

/* Unclipped Gaussian terms have a normal sum. */
static bool is_normal(const mtgqst_huber *huber)
{
    return !mtg_huber_has_densities(huber) && huber->waveform.epsilon == 0;
}

static mtgqst_status check(const mtgqst_huber *huber, size_t count)
{
    MTG_REQUIRE(huber);
    return mtg_check_size("count", count, 1, MTGQST_HUBER_MAX_COUNT);
}

static mtgqst_status describe(struct worst_case *worst, const mtgqst_huber *huber, int hypothesis)
{
    if (!mtg_huber_has_densities(huber))
        return mtg_waveform_sum(&huber->waveform, worst->count, &worst->scratch, &worst->sum);
    worst->sum = (struct mtg_sum){
        .kinds = 1, .repeats = &worst->count, .fixed = huber->densities.laws[hypothesis]};
    return MTGQST_OK;
}

mtgqst_status mtgqst_huber_worst_case_moments(const mtgqst_huber *huber, size_t count, double *mean,
                                              double *variance)
{
    MTG_TRY(check(huber, count));
    MTG_REQUIRE(mean);
    MTG_REQUIRE(variance);
    if (is_normal(huber)) {
        *variance = mtg_waveform_plain_variance(&huber->waveform, count);
        *mean = -*variance / 2;
        return MTGQST_OK;
    }
    struct worst_case worst = {.count = count};
    const mtgqst_status status = describe(&worst, huber, 0);
    if (status == MTGQST_OK) {
        const struct mtg_tilted plain = mtg_sum_tilt(&worst.sum, 0);
        *mean = plain.mean;
        *variance = plain.variance;
    }
    mtg_arena_free(&worst.scratch);
    return status;
}

mtgqst_status mtgqst_huber_central_limit_threshold(const mtgqst_huber *huber, size_t count,
                                                   double alpha, double *threshold)
{
    MTG_REQUIRE(threshold);
    MTG_TRY(mtg_check_probability("alpha", alpha));
    double mean = 0, variance = 0;
    MTG_TRY(mtgqst_huber_worst_case_moments(huber, count, &mean, &variance));
    *threshold = mean + mtg_normal_upper_point(alpha) * sqrt(variance);
    return MTGQST_OK;
}

mtgqst_status mtgqst_huber_threshold(const mtgqst_huber *huber, size_t count, double alpha,
                                     double *threshold)
{
    MTG_TRY(check(huber, count));
    MTG_TRY(mtg_check_probability("alpha", alpha));
    MTG_REQUIRE(threshold);
    if (is_normal(huber))
        return mtgqst_huber_central_limit_threshold(huber, count, alpha, threshold);
    struct worst_case worst = {.count = count};
    mtgqst_status status = describe(&worst, huber, 0);
    if (status == MTGQST_OK)
        status = mtg_sum_upper_point(&worst.sum, alpha, &worst.scratch, threshold);
    mtg_arena_free(&worst.scratch);
    return status;
}

mtgqst_status mtgqst_huber_worst_case_power(const mtgqst_huber *huber, size_t count,
                                            double threshold, double *power)
{
    MTG_TRY(check(huber, count));
    MTG_REQUIRE(power);
    if (isnan(threshold))
        return MTG_FAIL(MTGQST_ERROR_NOT_FINITE, "threshold is NaN");
    if (is_normal(huber)) {
        const double variance = mtg_waveform_plain_variance(&huber->waveform, count);
        *power = variance > 0 ? mtg_normal_tail((threshold - variance / 2) / sqrt(variance))
                              : threshold < 0;
        return MTGQST_OK;
    }
    struct worst_case worst = {.count = count};
    double miss = 0;
    mtgqst_status status = describe(&worst, huber, 1);
    if (status == MTGQST_OK)
        status = mtg_sum_tail(&worst.sum, -threshold, &worst.scratch, &miss);
    if (status == MTGQST_OK)
        *power = 1 - miss;
    mtg_arena_free(&worst.scratch);
    return status;
}
