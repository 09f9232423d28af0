/* Measures of a loaded tile, from which the engine sees whether it needs care. */
#include "kernel/variant.h"

#include <math.h>

void KERNEL(energy)(const struct mtg_tile *tile)
{
    const size_t pitch = pitch_of(tile);
    for (size_t n = 0, count = tile->count; n < count; n += LANES) {
        const real *row = (const real *)tile->samples + n;
        vec re = {0};
        vec im = {0};
        for (size_t channel = 0; channel < tile->channels; channel++, row += 2 * pitch) {
            re += load(row) * load(row);
            im += load(row + pitch) * load(row + pitch);
        }
        store((real *)tile->energy + n, re + im);
    }
}

static struct mtg_extent sift(const void *row, size_t count, double above)
{
    vec least = splat(INFINITY);
    vec members = {0};
    vec sum = {0};
    for (size_t n = 0; n < count; n += LANES) {
        vec value = load((const real *)row + n);
        if (count - n < LANES)
            value = choose(first_lanes(count - n), value, splat((real)above));
        least = lesser(least, choose(value > (real)above, value, splat(INFINITY)));
        members += keep_above(value, (real)above, splat(1));
        sum += value;
    }
    return (struct mtg_extent){fold(least, lesser), (size_t)total(members), total(sum)};
}

/* Nearly always every entry is above the bound, which takes less to see. */
struct mtg_extent KERNEL(extent)(const void *row, size_t count, double above)
{
    const real *values = row;
    vec least[2] = {splat(INFINITY), splat(INFINITY)};
    vec sum[2] = {{0}, {0}};
    size_t n = 0;
    for (; n + 2 * LANES <= count; n += 2 * LANES)
        for (size_t v = 0; v < 2; v++) {
            least[v] = lesser(least[v], load(values + n + v * LANES));
            sum[v] += load(values + n + v * LANES);
        }
    struct mtg_extent all = {fold(lesser(least[0], least[1]), lesser), n, total(sum[0] + sum[1])};
    if (!(all.least > above) || isnan(all.sum))
        return sift(row, count, above);
    if (n == count)
        return all;
    const struct mtg_extent rest = sift(values + n, count - n, above);
    return (struct mtg_extent){mtg_lesser(all.least, rest.least), n + rest.count,
                               all.sum + rest.sum};
}

bool KERNEL(underflowed)(const struct mtg_tile *tile)
{
    const size_t pitch = pitch_of(tile);
    for (size_t n = 0; n < tile->count; n += LANES) {
        const mask silent = load((const real *)tile->energy + n) == 0;
        if (!any(silent))
            continue;
        mask set = {0};
        for (size_t i = 0; i < 2 * tile->channels; i++)
            set |= (mask)load((const real *)tile->samples + i * pitch + n);
        if (any(silent & ((mask)absolute((vec)set) != 0)))
            return true;
    }
    return false;
}
