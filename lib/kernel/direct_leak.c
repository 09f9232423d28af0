/* The leak of a tile that has no samples of its own. The lanes are a snapshot's numbers. */
#include "kernel/direct.h"

enum { SUMS_AT_ONCE = 4 };

INLINE void add_snapshot(vec (*sums)[2], const char *address, const real *scaled, size_t pitch,
                         size_t vectors, enum mtg_scalar scalar)
{
    UNROLL
    for (size_t v = 0; v < vectors; v++) {
        const vec x = in_register(read_packed(address, v, scalar));
        sums[v][0] += scaled[0] * x;
        sums[v][1] += scaled[pitch] * x;
    }
}

INLINE void leak_of(struct source source, size_t index, size_t vectors, enum mtg_scalar scalar,
                    const struct mtg_tile *tile)
{
    const size_t together = SUMS_AT_ONCE / vectors; /* snapshots, so that no sum waits */
    const char *address = source.start + index * mtg_scalar_size(scalar);
    const real *scaled = tile->spare;
    vec sums[SUMS_AT_ONCE][2] = {{{0}}};
    size_t n = 0;
    for (; n + together <= source.count; n += together) {
        UNROLL
        for (size_t i = 0; i < together; i++, address += source.step)
            add_snapshot(sums + i * vectors, address, scaled + n + i, source.pitch, vectors,
                         scalar);
    }
    for (; n < source.count; n++, address += source.step)
        add_snapshot(sums, address, scaled + n, source.pitch, vectors, scalar);
    UNROLL
    for (size_t i = vectors; i < together * vectors; i++) {
        sums[i % vectors][0] += sums[i][0];
        sums[i % vectors][1] += sums[i][1];
    }
    UNROLL
    for (size_t v = 0; v < vectors; v++)
        store((real *)tile->samples + index + v * LANES,
              sums[v][0] + (vec){EACH_LANE(LANE_CONJUGATE)} *
                               SHUFFLE(sums[v][1], sums[v][1], LANE_ACROSS_1));
}

INLINE void leak_as(struct source source, enum mtg_scalar scalar, const struct mtg_tile *tile)
{
    size_t index = 0;
    for (; index + SUMS_AT_ONCE * LANES <= source.numbers; index += SUMS_AT_ONCE * LANES)
        leak_of(source, index, SUMS_AT_ONCE, scalar, tile);
    for (; index + 2 * LANES <= source.numbers; index += 2 * LANES)
        leak_of(source, index, 2, scalar, tile);
    for (; index < source.numbers; index += LANES)
        leak_of(source, index > 0 ? mtg_min(index, source.numbers - LANES) : 0, 1, scalar, tile);
}

void KERNEL(direct_leak)(const struct mtg_tile *tile, double *restrict sums)
{
    const struct source source = source_of(tile);
    const real *found = tile->samples;
    if (holds_integers(tile))
        leak_as(source, MTG_INT16, tile);
    else
        leak_as(source, OWN_SCALAR, tile);
    for (size_t i = 0; i < source.numbers; i++)
        sums[i] += found[i];
}
