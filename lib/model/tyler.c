/* Tyler's estimator: the scatter under which the directions of the snapshots are uniform. Unlike
 * the sample covariance, it does not follow the loudest moments. */
#include "model/calibration.h"

#include "base/error.h"
#include "base/hermitian.h"
#include "base/sizes.h"
#include "kernel/kernels.h"

#include <math.h>

enum { BLOCK = 256, MOST_ITERATIONS = 200 };
/* Far below the sampling error of any record that could be stored. */
static const double SETTLED = 1e-7;

struct tyler {
    const struct mtgqst_model *model;
    const struct mtg_view *noise;
    size_t band, order;
    struct mtg_isa isa;
    struct mtg_tile tile;
    mtgqst_complex *scatter, *next, *root; /* root: the inverse Cholesky factor of `scatter` */
    double *whitener;                      /* the root, as the kernels take it */
};

/* Adds to `live` the snapshots that are not zero. */
static mtgqst_status add_block(struct tyler *tyler, size_t first, size_t *live)
{
    const struct mtgqst_model *model = tyler->model;
    const struct mtg_kernels *kernels = tyler->isa.doubles;
    const size_t count = mtg_min(BLOCK, tyler->noise->count - first);
    struct mtg_tile *tile = &tyler->tile;
    mtg_tile_place(tile, (struct mtg_origin){tyler->noise, first, tyler->band * model->channels},
                   count, model->channels);
    kernels->load(1, tile);
    if (!isfinite(kernels->extent(tile->energy, count, 0).sum))
        MTG_TRY(mtg_view_check_finite(tyler->noise, first, count, model->used, model->channels));
    mtg_tile_drop_unused(tile, model->used);
    kernels->level_snapshots(tile);
    kernels->whiten(tyler->whitener, tile);
    mtg_tile_swap_spare(tile);
    kernels->energy(tile);
    mtg_tile_swap_spare(tile);
    kernels->invert_energy(tile);
    kernels->scatter(tile, NULL, (double *)tyler->next);
    *live += kernels->extent(tile->energy, count, 0).count;
    return MTGQST_OK;
}

static size_t channel_of(const struct mtgqst_model *model, size_t row)
{
    size_t channel = 0;
    while (!model->used[channel] || row-- > 0)
        channel++;
    return channel;
}

static mtgqst_status iterate(struct tyler *tyler, double *change)
{
    const size_t p = tyler->order;
    const size_t bytes = p * p * sizeof *tyler->next;
    size_t live = 0;
    double trace = 0;
    memset(tyler->next, 0, bytes);
    for (size_t i = 0; i < p; i++)
        mtg_real_rows(p, tyler->root + i * p, false, tyler->whitener + 4 * i * p, NULL);
    for (size_t n = 0; n < tyler->noise->count; n += BLOCK)
        MTG_TRY(add_block(tyler, n, &live));
    mtg_mirror_lower(p, tyler->next);
    if (live <= p)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT,
                        "the noise record has %zu snapshots that are not zero in band %zu; %zu "
                        "channels need more than that many",
                        live, tyler->band, p);
    for (size_t i = 0; i < p; i++)
        trace += creal(tyler->next[i * p + i]);
    mtg_scale(p * p, (double)p / trace, tyler->next);
    memcpy(tyler->root, tyler->next, bytes);
    const size_t row = mtg_cholesky(p, tyler->root);
    if (row < p)
        return MTG_FAIL(MTGQST_ERROR_SINGULAR,
                        "channel %zu of the noise record is dead, or a copy of others, in band %zu",
                        channel_of(tyler->model, row), tyler->band);
    mtg_invert_factor(p, tyler->root);
    /* The change as the whitened data would see it. */
    mtg_add_scaled(p * p, -1, tyler->next, tyler->scatter);
    mtgqst_complex *half = (mtgqst_complex *)tyler->whitener;
    mtg_multiply(p, 1, tyler->root, tyler->scatter, 0, half);
    *change = 0;
    for (size_t i = 0; i < p; i++)
        *change = fmax(*change, fabs(mtg_real_inner(p, half + i * p, tyler->root + i * p)));
    memcpy(tyler->scatter, tyler->next, bytes);
    return MTGQST_OK;
}

static mtgqst_status estimate(struct tyler *tyler, mtgqst_complex *scatter)
{
    const struct mtgqst_model *model = tyler->model;
    const mtgqst_complex *entry = tyler->scatter;
    double change = INFINITY;
    MTG_TRY(mtg_isa_select(&tyler->isa, MTGQST_ISA_AUTO));
    for (size_t i = 0; i < tyler->order; i++)
        tyler->scatter[i * tyler->order + i] = tyler->root[i * tyler->order + i] = 1;
    for (int i = 0; i < MOST_ITERATIONS && change > SETTLED; i++)
        MTG_TRY(iterate(tyler, &change));
    for (size_t i = 0; i < model->channels; i++)
        for (size_t j = 0; j < model->channels; j++)
            *scatter++ = model->used[i] && model->used[j] ? *entry++ : 0;
    return MTGQST_OK;
}

mtgqst_status mtg_tyler_scatter(const struct mtgqst_model *model, const struct mtg_view *noise,
                                size_t band, mtgqst_complex *scatter)
{
    const size_t p = mtg_channels_in_use(model);
    struct mtg_arena arena = {0};
    struct tyler tyler = {
        .model = model,
        .noise = noise,
        .band = band,
        .order = p,
        .scatter = MTG_TAKE_ZEROED(&arena, p * p, mtgqst_complex),
        .next = MTG_TAKE(&arena, p * p, mtgqst_complex),
        .root = MTG_TAKE_ZEROED(&arena, p * p, mtgqst_complex),
        .whitener = MTG_TAKE(&arena, 4 * p * p, double),
    };
    mtg_tile_init(&tyler.tile, &arena, BLOCK * sizeof(double), model->channels, 0);
    mtgqst_status status = mtg_arena_status(&arena);
    if (status == MTGQST_OK)
        status = estimate(&tyler, scatter);
    mtg_arena_free(&arena);
    return status;
}
