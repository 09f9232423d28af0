/* The empirical MT-mean and MT-covariance, in two passes so that a large mean costs no digits. */
#include "weight/weight.h"

#include "base/arena.h"
#include "base/error.h"
#include "base/hermitian.h"
#include "base/sizes.h"
#include "kernel/tile.h"

#include <math.h>

enum { BLOCK = 256 };

struct pass {
    const struct mtgqst_mt *mt;
    const struct mtg_view *view;
    mtgqst_complex *block, *mean, *covariance;
    double top, total; /* the largest log weight, and the sum of weights relative to it */
    double log_weights[BLOCK];
};

static mtgqst_status read_block(struct pass *pass, size_t first, size_t count)
{
    const size_t p = pass->view->channels;
    const struct mtg_weight weight = mtg_weight_at(pass->mt, pass->mt->low);
    const mtgqst_weight_request request = {
        .count = count,
        .channels = p,
        .omega_count = pass->mt->omega_count,
        .snapshots = pass->block,
        .omega = weight.omega,
        .log_weights = pass->log_weights,
    };
    mtg_view_copy(pass->view, first, count, 0, p, pass->block);
    if (!isfinite(mtg_energy(count * p, pass->block)))
        MTG_TRY(mtg_view_check_finite(pass->view, first, count, NULL, 1));
    if (pass->mt->callback)
        MTG_TRY(mtg_call_weight(pass->mt, &request));
    for (size_t n = 0; n < count; n++) {
        const double energy = mtg_energy(p, pass->block + n * p);
        if (!(energy < MTG_LOUDEST))
            pass->log_weights[n] = -INFINITY;
        else if (!pass->mt->callback)
            pass->log_weights[n] = -weight.rate * energy;
        MTG_TRY(mtg_check_log_weight(pass->log_weights[n], first + n));
    }
    return MTGQST_OK;
}

static void add_to_mean(struct pass *pass, size_t count)
{
    const size_t p = pass->view->channels;
    for (size_t n = 0; n < count; n++) {
        if (pass->log_weights[n] > pass->top) {
            const double shrink = exp(pass->top - pass->log_weights[n]);
            mtg_scale(p, shrink, pass->mean);
            pass->total *= shrink;
            pass->top = pass->log_weights[n];
        }
        const double u = isinf(pass->log_weights[n]) ? 0 : exp(pass->log_weights[n] - pass->top);
        mtg_add_scaled(p, u, pass->block + n * p, pass->mean);
        pass->total += u;
    }
}

static void add_to_covariance(struct pass *pass, size_t count)
{
    const size_t p = pass->view->channels;
    for (size_t n = 0; n < count; n++) {
        mtg_add_scaled(p, -1, pass->mean, pass->block + n * p);
        mtg_scale(p, sqrt(exp(pass->log_weights[n] - pass->top) / pass->total),
                  pass->block + n * p);
    }
    mtg_add_outer_products(p, pass->block, count, pass->covariance);
}

static mtgqst_status sweep(struct pass *pass, void (*add)(struct pass *, size_t))
{
    for (size_t first = 0; first < pass->view->count; first += BLOCK) {
        const size_t count = mtg_min(BLOCK, pass->view->count - first);
        MTG_TRY(read_block(pass, first, count));
        add(pass, count);
    }
    return MTGQST_OK;
}

static mtgqst_status find_moments(struct pass *pass, mtgqst_complex *mean)
{
    const size_t p = pass->view->channels;
    MTG_TRY(sweep(pass, add_to_mean));
    if (pass->total == 0)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "none of the %zu snapshots has any weight",
                        pass->view->count);
    mtg_scale(p, 1 / pass->total, pass->mean);
    if (mean)
        memcpy(mean, pass->mean, p * sizeof *mean);
    if (!pass->covariance)
        return MTGQST_OK;
    memset(pass->covariance, 0, p * p * sizeof *pass->covariance);
    return sweep(pass, add_to_covariance);
}

mtgqst_status mtg_weighted_moments(const struct mtgqst_mt *mt, const struct mtg_view *view,
                                   mtgqst_complex *mean, mtgqst_complex *covariance)
{
    struct mtg_arena arena = {0};
    struct pass pass = {
        .mt = mt,
        .view = view,
        .block = MTG_TAKE(&arena, BLOCK * view->channels, mtgqst_complex),
        .mean = MTG_TAKE_ZEROED(&arena, view->channels, mtgqst_complex),
        .top = -INFINITY,
    };
    pass.covariance = covariance;
    mtgqst_status status = mtg_arena_status(&arena);
    if (status == MTGQST_OK)
        status = find_moments(&pass, mean);
    mtg_arena_free(&arena);
    return status;
}
