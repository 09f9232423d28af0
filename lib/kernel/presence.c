/* How much of each snapshot's power comes from θ, and where the rest points. */
#include "kernel/fetch.h"

#define TINY (MTG_BITS == 32 ? (real)0x1p-100 : (real)MTG_FAINTEST)

double KERNEL(presence)(const struct mtg_tile *tile, double floor, bool for_leak)
{
    const size_t pitch = pitch_of(tile);
    const real *radius = tile->radius;
    const real *residual = tile->residual;
    const real *y = tile->projections;
    real *excess = tile->weights;
    real *scaled = tile->spare;
    struct mtg_fetch fetch = fetch_from(tile, PRESENCE_TURNS);
    vec chance = {0};
    for (size_t n = 0, count = tile->count; n < count; n += LANES) {
        const vec s = load(radius + n);
        const vec inverse = keep_above(s, 0, reciprocal(greater(s, splat(TINY))));
        const vec off = load(residual + n) * inverse;
        fetch_turns(&fetch, WEIGH_TURNS - PRESENCE_TURNS);
        store(excess + n, keep_above(s, 0, (real)(1 - floor) - off));
        chance += off - off * off;
        if (!for_leak)
            continue;
        store(scaled + n, load(y + n) * inverse);
        store(scaled + pitch + n, load(y + pitch + n) * inverse);
    }
    return total(chance);
}

enum { CHANNELS_AT_ONCE = 4 };

INLINE void leak_of(const struct mtg_tile *tile, size_t first, size_t channels, double *sums)
{
    const size_t pitch = pitch_of(tile);
    const real *x = (const real *)tile->samples + 2 * first * pitch;
    const real *scaled = tile->spare;
    vec re[CHANNELS_AT_ONCE] = {{0}};
    vec im[CHANNELS_AT_ONCE] = {{0}};
    for (size_t n = 0; n < tile->count; n += LANES) {
        const vec y_re = load(scaled + n);
        const vec y_im = load(scaled + pitch + n);
        UNROLL
        for (size_t i = 0; i < channels; i++) {
            const vec x_re = load(x + 2 * i * pitch + n);
            const vec x_im = load(x + (2 * i + 1) * pitch + n);
            re[i] = re[i] + x_re * y_re + x_im * y_im;
            im[i] = im[i] + x_im * y_re - x_re * y_im;
        }
    }
    UNROLL
    for (size_t i = 0; i < channels; i++) {
        sums[2 * (first + i)] += total(re[i]);
        sums[2 * (first + i) + 1] += total(im[i]);
    }
}

void KERNEL(leak)(const struct mtg_tile *tile, double *sums)
{
    size_t i = 0;
    for (; i + CHANNELS_AT_ONCE <= tile->channels; i += CHANNELS_AT_ONCE)
        leak_of(tile, i, CHANNELS_AT_ONCE, sums);
    for (; i < tile->channels; i++)
        leak_of(tile, i, 1, sums);
}
