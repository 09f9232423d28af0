/* The empirical MT-mean and MT-covariance, in two passes so that a large mean costs no digits. */
#include "weight/weight.h"

#include "base/arena.h"
#include "base/error.h"
#include "base/hermitian.h"
#include "base/sizes.h"
#include "kernel/kernels.h"

#include <math.h>

enum { BLOCK = 256 };

/* A snapshot's weight is exp(−rate·(cost − least)). */
struct pass {
    const struct mtgqst_mt *mt;
    const struct mtg_view *view;
    struct mtg_isa isa;
    struct mtg_tile tile;
    mtgqst_complex *block; /* for a callback */
    mtgqst_complex *mean, *covariance;
    double rate, least, total;
    double costs[BLOCK + MTG_SLACK];
};

/* Unlike a test, this counts a snapshot of zeros. The radius only marks those that count. */
static mtgqst_status read_block(struct pass *pass, size_t first)
{
    const struct mtg_kernels *kernels = pass->isa.doubles;
    const size_t count = mtg_min(BLOCK, pass->view->count - first);
    struct mtg_tile *tile = &pass->tile;
    const double *energy = tile->energy;
    double *counts = tile->radius;
    mtg_tile_place(tile, (struct mtg_origin){pass->view, first, 0}, count, pass->view->channels);
    kernels->load(1, tile);
    if (!isfinite(kernels->extent(energy, count, 0).sum))
        MTG_TRY(mtg_view_check_finite(pass->view, first, count, NULL, 1));
    memset(counts + count, 0, MTG_WIDEST_VECTOR);
    for (size_t n = 0; n < count; n++) {
        counts[n] = energy[n] < MTG_LOUDEST ? 1 : 0;
        pass->costs[n] = energy[n] < MTG_LOUDEST ? energy[n] : INFINITY;
    }
    if (!pass->mt->callback)
        return MTGQST_OK;
    return mtg_call_costs(pass->mt, pass->mt->low, tile, tile->channels, pass->block, pass->costs);
}

/* Returns the sum of the weights. */
static double weigh(struct pass *pass)
{
    const struct mtg_weighing weighing = {
        .cost = pass->costs,
        .least = isfinite(pass->least) ? pass->least : 0,
        .rate = pass->rate * M_LOG2E,
        .shapes = 1,
        .laws = &(struct mtg_curvature_law){.curvature = {1}},
    };
    struct mtg_weighed weighed;
    pass->isa.doubles->weigh(&weighing, &pass->tile, &weighed);
    return weighed.curvature[0];
}

static void add_to_mean(struct pass *pass)
{
    const struct mtg_kernels *kernels = pass->isa.doubles;
    const double least = kernels->extent(pass->costs, pass->tile.count, -INFINITY).least;
    if (least < pass->least && pass->rate > 0) {
        const double shrink = exp(pass->rate * (least - pass->least));
        mtg_scale(pass->view->channels, shrink, pass->mean);
        pass->total *= shrink;
        pass->least = least;
    }
    pass->total += weigh(pass);
    kernels->weighted_sum(&pass->tile, (double *)pass->mean);
}

static void add_to_covariance(struct pass *pass)
{
    weigh(pass);
    pass->isa.doubles->scatter(&pass->tile, (const double *)pass->mean, (double *)pass->covariance);
}

static mtgqst_status sweep(struct pass *pass, void (*add)(struct pass *))
{
    for (size_t first = 0; first < pass->view->count; first += BLOCK) {
        MTG_TRY(read_block(pass, first));
        add(pass);
    }
    return MTGQST_OK;
}

static mtgqst_status find_moments(struct pass *pass, mtgqst_complex *mean)
{
    const size_t p = pass->view->channels;
    MTG_TRY(mtg_isa_select(&pass->isa, MTGQST_ISA_AUTO));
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
    MTG_TRY(sweep(pass, add_to_covariance));
    mtg_mirror_lower(p, pass->covariance);
    mtg_scale(p * p, 1 / pass->total, pass->covariance);
    return MTGQST_OK;
}

mtgqst_status mtg_weighted_moments(const struct mtgqst_mt *mt, const struct mtg_view *view,
                                   mtgqst_complex *mean, mtgqst_complex *covariance)
{
    struct mtg_arena arena = {0};
    struct pass pass = {
        .mt = mt,
        .view = view,
        .block = mt->callback ? MTG_TAKE(&arena, BLOCK * view->channels, mtgqst_complex) : NULL,
        .mean = MTG_TAKE_ZEROED(&arena, view->channels, mtgqst_complex),
        .rate = mt->callback ? 1 : mtg_weight_at(mt, mt->low).rate,
        .least = INFINITY,
    };
    pass.covariance = covariance;
    mtg_tile_init(&pass.tile, &arena, BLOCK * sizeof(double), view->channels, 0);
    pass.tile.residual = pass.tile.radius; /* the weighing reads it, to no effect */
    mtgqst_status status = mtg_arena_status(&arena);
    if (status == MTGQST_OK)
        status = find_moments(&pass, mean);
    mtg_arena_free(&arena);
    return status;
}
