#include "weight/weight.h"

#include "base/error.h"

#include <math.h>

bool mtg_mt_searches(const struct mtgqst_mt *mt)
{
    for (size_t i = 0; i < mt->omega_count; i++)
        if (mt->low[i] < mt->high[i])
            return true;
    return false;
}

bool mtg_mt_adapts(const struct mtgqst_mt *mt)
{
    return mt->kind == MTG_ADAPTIVE || mtg_mt_searches(mt);
}

struct mtg_weight mtg_weight_at(const struct mtgqst_mt *mt, const double *omega)
{
    struct mtg_weight weight = {.offset = INFINITY};
    memcpy(weight.omega, omega, mt->omega_count * sizeof *omega);
    if (mt->kind == MTG_GAUSSIAN)
        weight.rate = fmin(1 / (omega[0] * omega[0]), 1e300);
    if (mt->kind == MTG_CAUCHY)
        weight.offset = fmin(omega[0] * omega[0], 1e300);
    return weight;
}

mtgqst_status mtg_call_costs(const struct mtgqst_mt *mt, const double *omega,
                             const struct mtg_tile *tile, size_t channels, mtgqst_complex *block,
                             double *costs)
{
    const struct mtg_origin *origin = &tile->origin;
    const double *radius = tile->radius;
    const mtgqst_weight_request request = {
        .count = tile->count,
        .channels = channels,
        .omega_count = mt->omega_count,
        .band = origin->channel / channels,
        .snapshots = block,
        .omega = omega,
        .log_weights = costs,
    };
    mtg_view_copy(origin->view, origin->first, request.count, origin->channel, channels, block);
    for (size_t n = 0; n < request.count; n++)
        costs[n] = NAN;
    const int code = mt->callback(&request, mt->user);
    if (code != 0)
        return MTG_FAIL(MTGQST_ERROR_CALLBACK, "the MT-function's callback returned %d", code);
    for (size_t n = 0; n < request.count; n++) {
        if (radius[n] > 0 && !(costs[n] < INFINITY))
            return MTG_FAIL(MTGQST_ERROR_CALLBACK,
                            "the MT-function's callback left the log weight of snapshot %zu %s",
                            origin->first + n,
                            isnan(costs[n]) ? "unwritten or NaN" : "at plus infinity");
        costs[n] = radius[n] > 0 ? -costs[n] : INFINITY;
    }
    return MTGQST_OK;
}
