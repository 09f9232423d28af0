/* Tyler's estimator: the scatter under which the directions of the snapshots are uniform. Unlike
 * the sample covariance, it does not follow the loudest moments. */
#include "model/calibration.h"

#include "base/error.h"
#include "base/hermitian.h"
#include "base/sizes.h"

#include <math.h>

enum { BLOCK = 256, MOST_ITERATIONS = 200 };
/* Far below the sampling error of any record that could be stored. */
static const double SETTLED = 1e-7;

struct tyler {
    const struct mtgqst_model *model;
    const struct mtg_view *noise;
    size_t band, order;
    mtgqst_complex *raw, *white;           /* a block of snapshots */
    mtgqst_complex *scatter, *next, *root; /* root: the inverse Cholesky factor of `scatter` */
};

/* Returns how many of the snapshots are not zero. */
static size_t add_block(const struct tyler *tyler, size_t first, size_t count)
{
    const size_t p = tyler->order;
    const size_t channels = tyler->model->channels;
    size_t live = 0;
    mtg_view_copy(tyler->noise, first, count, tyler->band * channels, channels, tyler->raw);
    mtg_drop_unused(tyler->model, count, tyler->raw);
    for (size_t n = 0; n < count; n++) {
        const double largest = mtg_largest_part(p, tyler->raw + n * p);
        if (largest > 0) {
            for (size_t i = 0; i < p; i++)
                tyler->raw[live * p + i] = tyler->raw[n * p + i] / largest;
            live++;
        }
    }
    memcpy(tyler->white, tyler->raw, live * p * sizeof *tyler->raw);
    mtg_apply_lower(p, tyler->root, live, tyler->white);
    for (size_t n = 0; n < live; n++)
        mtg_scale(p, 1 / sqrt(mtg_energy(p, tyler->white + n * p)), tyler->raw + n * p);
    mtg_add_outer_products(p, tyler->raw, live, tyler->next);
    return live;
}

static size_t channel_of(const struct mtgqst_model *model, size_t row)
{
    size_t channel = 0;
    while (!model->used[channel] || row-- > 0)
        channel++;
    return channel;
}

static mtgqst_status iterate(const struct tyler *tyler, double *change)
{
    const size_t p = tyler->order;
    const size_t bytes = p * p * sizeof *tyler->next;
    size_t live = 0;
    double trace = 0;
    memset(tyler->next, 0, bytes);
    for (size_t n = 0; n < tyler->noise->count; n += BLOCK)
        live += add_block(tyler, n, mtg_min(BLOCK, tyler->noise->count - n));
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
    *change = 0;
    for (size_t i = 0; i < p; i++) {
        for (size_t j = 0; j < p; j++)
            tyler->raw[j] = conj(tyler->root[i * p + j]);
        *change = fmax(*change, fabs(mtg_hermitian_form(p, tyler->scatter, tyler->raw)));
    }
    memcpy(tyler->scatter, tyler->next, bytes);
    return MTGQST_OK;
}

static mtgqst_status estimate(const struct tyler *tyler, mtgqst_complex *scatter)
{
    const struct mtgqst_model *model = tyler->model;
    const mtgqst_complex *entry = tyler->scatter;
    double change = INFINITY;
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
    const struct tyler tyler = {
        .model = model,
        .noise = noise,
        .band = band,
        .order = p,
        .raw = MTG_TAKE(&arena, BLOCK * model->channels, mtgqst_complex),
        .white = MTG_TAKE(&arena, BLOCK * p, mtgqst_complex),
        .scatter = MTG_TAKE_ZEROED(&arena, p * p, mtgqst_complex),
        .next = MTG_TAKE(&arena, p * p, mtgqst_complex),
        .root = MTG_TAKE_ZEROED(&arena, p * p, mtgqst_complex),
    };
    mtgqst_status status = mtg_arena_status(&arena);
    if (status == MTGQST_OK)
        status = estimate(&tyler, scatter);
    mtg_arena_free(&arena);
    return status;
}
