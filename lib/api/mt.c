#include "weight/weight.h"

#include "base/error.h"

#include <stdlib.h>

static mtgqst_status create(mtgqst_mt **mt, const struct mtgqst_mt *description)
{
    MTG_REQUIRE(mt);
    *mt = malloc(sizeof **mt);
    if (!*mt)
        return MTG_FAIL(MTGQST_ERROR_MEMORY, "out of memory for an MT-function");
    **mt = *description;
    return MTGQST_OK;
}

static mtgqst_status create_scaled(mtgqst_mt **mt, enum mtg_mt_kind kind, const char *name,
                                   double low, double high)
{
    MTG_REQUIRE(mt);
    *mt = NULL;
    MTG_TRY(mtg_check_positive(name, low));
    MTG_TRY(mtg_check_positive("high", high));
    if (high < low)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "low is %g, which is above high, %g", low, high);
    return create(
        mt, &(struct mtgqst_mt){.kind = kind, .omega_count = 1, .low = {low}, .high = {high}});
}

mtgqst_status mtgqst_mt_create_constant(mtgqst_mt **mt)
{
    return create(mt, &(struct mtgqst_mt){.kind = MTG_CONSTANT});
}

mtgqst_status mtgqst_mt_create_gaussian(mtgqst_mt **mt, double width)
{
    return create_scaled(mt, MTG_GAUSSIAN, "width", width, width);
}

mtgqst_status mtgqst_mt_create_gaussian_search(mtgqst_mt **mt, double low, double high)
{
    return create_scaled(mt, MTG_GAUSSIAN, "low", low, high);
}

mtgqst_status mtgqst_mt_create_adaptive(mtgqst_mt **mt)
{
    return create(mt, &(struct mtgqst_mt){.kind = MTG_ADAPTIVE});
}

mtgqst_status mtgqst_mt_create_cauchy(mtgqst_mt **mt, double sigma)
{
    return create_scaled(mt, MTG_CAUCHY, "sigma", sigma, sigma);
}

mtgqst_status mtgqst_mt_create_custom(mtgqst_mt **mt, size_t omega_count, const double *low,
                                      const double *high, mtgqst_weight_fn log_weight, void *user)
{
    struct mtgqst_mt custom = {
        .kind = MTG_CUSTOM, .omega_count = omega_count, .callback = log_weight, .user = user};
    MTG_REQUIRE(mt);
    *mt = NULL;
    MTG_REQUIRE(log_weight);
    MTG_TRY(mtg_check_size("omega_count", omega_count, 0, MTGQST_MAX_OMEGAS));
    for (size_t i = 0; i < omega_count; i++) {
        MTG_REQUIRE(low);
        custom.low[i] = low[i];
        custom.high[i] = high ? high[i] : low[i];
    }
    MTG_TRY(mtg_check_box(custom.low, custom.high, omega_count));
    return create(mt, &custom);
}

void mtgqst_mt_destroy(mtgqst_mt *mt)
{
    free(mt);
}

mtgqst_status mtgqst_mt_moments(const mtgqst_mt *mt, const mtgqst_samples *samples,
                                mtgqst_complex *mean, mtgqst_complex *covariance)
{
    struct mtg_view view;
    MTG_REQUIRE(mt);
    MTG_TRY(mtg_view_open(&view, "samples", samples, 0));
    MTG_TRY(mtg_check_size("the number of channels", view.channels, 1, MTGQST_MAX_CHANNELS));
    if (mtg_mt_adapts(mt) || mt->kind == MTG_CAUCHY)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT,
                        "this mt needs a model; moments take a constant or Gaussian one, or a "
                        "custom one with a fixed omega");
    return mtg_weighted_moments(mt, &view, mean, covariance);
}
