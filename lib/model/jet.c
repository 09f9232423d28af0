#include "model/jet.h"

#include "base/error.h"
#include "base/hermitian.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

size_t mtg_jet_blocks(size_t parameters, int order)
{
    return 1 + (order >= 1 ? parameters : 0) + (order >= 2 ? parameters * parameters : 0);
}

void mtg_jet_init(struct mtg_jet *jet, struct mtg_arena *arena, const struct mtgqst_model *model,
                  bool of_covariance, int supplied)
{
    const size_t m = model->parameters;
    const size_t block = of_covariance ? model->channels * model->channels : model->channels;
    *jet = (struct mtg_jet){
        .model = model,
        .callback = of_covariance ? model->covariance : model->vector,
        .name = of_covariance                 ? "covariance"
                : model->kind == MTG_STEERING ? "steering"
                                              : "mean",
        .of_covariance = of_covariance,
        .supplied = supplied,
        .block = block,
        .value = MTG_TAKE_ZEROED(arena, mtg_jet_blocks(m, 2) * block, mtgqst_complex),
    };
    if (supplied < 2)
        jet->scratch = MTG_TAKE(arena, 4 * mtg_jet_blocks(m, supplied) * block, mtgqst_complex);
    if (jet->value) {
        jet->first = jet->value + block;
        jet->second = jet->first + m * block;
    }
}

void mtg_jet_name_entry(const struct mtg_jet *jet, size_t index, char *text, size_t capacity)
{
    const size_t p = jet->model->channels;
    const size_t m = jet->model->parameters;
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a model has a channel */
    const size_t block = index / jet->block;
    const size_t entry = index % jet->block;
    char part[64] = "value";
    if (block > m)
        (void)snprintf(part, sizeof part, "second derivative in theta[%u] and theta[%u]",
                       (unsigned)((block - 1 - m) / m), (unsigned)((block - 1 - m) % m));
    else if (block > 0)
        (void)snprintf(part, sizeof part, "first derivative in theta[%u]", (unsigned)block - 1);
    if (jet->of_covariance)
        (void)snprintf(text, capacity, "%s, entry (%zu, %zu)", part, entry / p, entry % p);
    else
        (void)snprintf(text, capacity, "%s, entry %zu", part, entry);
}

static mtgqst_status fail_at(const struct mtg_jet *jet, const struct mtg_site *site, size_t index,
                             mtgqst_status status, const char *fault)
{
    char entry[128];
    mtg_jet_name_entry(jet, index, entry, sizeof entry);
    return MTG_FAIL(status, "the %s callback's %s %s (at theta[0] = %g, band %zu)", jet->name,
                    entry, fault, site->theta[0], site->band);
}

static mtgqst_status check_output(const struct mtg_jet *jet, const struct mtg_site *site,
                                  size_t blocks, const mtgqst_complex *out)
{
    for (size_t i = 0; i < blocks * jet->block; i++)
        if (!isfinite(creal(out[i])) || !isfinite(cimag(out[i])))
            return fail_at(jet, site, i, MTGQST_ERROR_NOT_FINITE,
                           i < jet->block ? "is unwritten or not finite" : "is not finite");
    for (size_t b = 0; jet->of_covariance && b < blocks; b++) {
        const size_t index = mtg_find_asymmetry(jet->model->channels, out + b * jet->block);
        if (index != SIZE_MAX)
            return fail_at(jet, site, b * jet->block + index, MTGQST_ERROR_CALLBACK,
                           "is not the conjugate of its mirror image; a covariance is Hermitian");
    }
    return MTGQST_OK;
}

mtgqst_status mtg_jet_call(const struct mtg_jet *jet, const struct mtg_site *site, int order,
                           mtgqst_complex *out)
{
    const struct mtgqst_model *model = jet->model;
    const size_t blocks = mtg_jet_blocks(model->parameters, order);
    struct mtg_geometry geometry = model->geometry;
    const mtgqst_request request = {
        .channels = model->channels,
        .parameters = model->parameters,
        .omega_count = site->omega_count,
        .theta = site->theta,
        .omega = site->omega_count ? site->omega : NULL,
        .value = out,
        .first = order >= 1 ? out + jet->block : NULL,
        .second = order >= 2 ? out + (1 + model->parameters) * jet->block : NULL,
        .band = site->band,
    };
    if (geometry.starts_with_range && !(site->theta[0] > 0))
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "theta[0], the range, is %g; it must be positive",
                        site->theta[0]);
    for (size_t i = 0; i < jet->block; i++)
        out[i] = NAN;
    memset(out + jet->block, 0, (blocks - 1) * jet->block * sizeof *out);
    const int code = jet->callback(&request, geometry.positions ? &geometry : model->user);
    if (code != 0)
        return MTG_FAIL(MTGQST_ERROR_CALLBACK, "the %s callback returned %d (at theta[0] = %g)",
                        jet->name, code, site->theta[0]);
    return check_output(jet, site, blocks, out);
}

mtgqst_status mtg_jet_evaluate(struct mtg_jet *jet, const struct mtg_site *site, int order)
{
    if (!jet->callback)
        return MTGQST_OK;
    MTG_TRY(mtg_jet_call(jet, site, order < jet->supplied ? order : jet->supplied, jet->value));
    return order > jet->supplied ? mtg_jet_difference(jet, site) : MTGQST_OK;
}
