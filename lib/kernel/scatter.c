/* Weighted sums of a tile's snapshots and of their outer products, in double precision. */
#include "kernel/variant.h"

void KERNEL(level_snapshots)(const struct mtg_tile *tile)
{
    const size_t pitch = pitch_of(tile);
    const size_t end = 2 * tile->channels * pitch;
    real *samples = tile->samples;
    for (size_t n = 0; n < tile->count; n += LANES) {
        vec largest = splat(MTG_FAINTEST);
        for (size_t at = n; at < end; at += pitch)
            largest = greater(largest, absolute(load(samples + at)));
        const vec scale = 1 / largest;
        for (size_t at = n; at < end; at += pitch)
            store(samples + at, scale * load(samples + at));
    }
}

void KERNEL(invert_energy)(const struct mtg_tile *tile)
{
    for (size_t n = 0; n < tile->count; n += LANES) {
        const vec energy = load((const real *)tile->energy + n);
        store((real *)tile->weights + n,
              keep_above(energy, 0, reciprocal(greater(energy, splat(MTG_FAINTEST)))));
    }
}

void KERNEL(weighted_sum)(const struct mtg_tile *tile, double *sums)
{
    const size_t pitch = pitch_of(tile);
    const real *row = tile->samples;
    for (size_t i = 0; i < tile->channels; i++, row += 2 * pitch) {
        vec re = {0};
        vec im = {0};
        for (size_t n = 0; n < tile->count; n += LANES) {
            const vec u = load((const real *)tile->weights + n);
            re += u * load(row + n);
            im += u * load(row + pitch + n);
        }
        sums[2 * i] += total(re);
        sums[2 * i + 1] += total(im);
    }
}

/* Leaves z in the samples' rows, and u·z in the spare ones. */
static void centre_and_weigh(const struct mtg_tile *tile, const double *centre)
{
    const size_t pitch = pitch_of(tile);
    const size_t count = tile->count;
    const real *weights = tile->weights;
    real *row = tile->samples;
    real *weighted = tile->spare;
    for (size_t i = 0; i < 2 * tile->channels; i++, row += pitch, weighted += pitch) {
        const vec shift = splat(centre ? centre[i] : 0);
        for (size_t n = 0; n < count; n += LANES) {
            const vec z = load(row + n) - shift;
            store(row + n, z);
            store(weighted + n, z * load(weights + n));
        }
    }
}

enum { HEIGHT = GROUP, WIDTH = 2 }; /* of a block of the matrix, whose sums stay in registers */

/* Past the last channel, a block repeats it. */
INLINE const real *rows_of(const struct mtg_tile *tile, const void *rows, size_t channel)
{
    return (const real *)rows + 2 * mtg_min(channel, tile->channels - 1) * pitch_of(tile);
}

static void add_block(const struct mtg_tile *tile, size_t top, size_t left, double *matrix)
{
    const size_t p = tile->channels;
    const size_t pitch = pitch_of(tile);
    vec re[HEIGHT][WIDTH] = {{{0}}};
    vec im[HEIGHT][WIDTH] = {{{0}}};
    for (size_t n = 0; n < tile->count; n += LANES) {
        UNROLL
        for (size_t i = 0; i < HEIGHT; i++) {
            const real *a = rows_of(tile, tile->spare, top + i) + n;
            UNROLL
            for (size_t j = 0; j < WIDTH; j++) {
                const real *b = rows_of(tile, tile->samples, left + j) + n;
                re[i][j] = re[i][j] + load(a) * load(b) + load(a + pitch) * load(b + pitch);
                im[i][j] = im[i][j] + load(a + pitch) * load(b) - load(a) * load(b + pitch);
            }
        }
    }
    UNROLL
    for (size_t entry = 0; entry < (size_t)HEIGHT * WIDTH; entry++) {
        const size_t i = entry / WIDTH;
        const size_t j = entry % WIDTH;
        if (top + i < p && left + j <= top + i) {
            double *sum = matrix + 2 * ((top + i) * p + left + j);
            sum[0] += total(re[i][j]);
            sum[1] += total(im[i][j]);
        }
    }
}

void KERNEL(scatter)(const struct mtg_tile *tile, const double *centre, double *matrix)
{
    centre_and_weigh(tile, centre);
    for (size_t top = 0; top < tile->channels; top += HEIGHT)
        for (size_t left = 0; left < mtg_min(top + HEIGHT, tile->channels); left += WIDTH)
            add_block(tile, top, left, matrix);
}
