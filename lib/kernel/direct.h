/* What the kernels share that work straight from the caller's memory. Storing complex samples in
 * between would cost a steering model as much as projecting them. */
#ifndef MTG_KERNEL_DIRECT_H
#define MTG_KERNEL_DIRECT_H

#include "kernel/gather.h"

struct source {
    const char *start;
    size_t step, numbers, count, pitch;
};

INLINE struct source source_of(const struct mtg_tile *tile)
{
    const struct mtg_origin *origin = &tile->origin;
    return (struct source){mtg_view_at(origin->view, origin->first, origin->channel),
                           origin->view->snapshot_step, 2 * tile->channels, tile->count,
                           pitch_of(tile)};
}

/* Doubles serve narrower samples only where floats fail, and then not directly. So a tile holds
 * either 16-bit integers or numbers of its own precision. */
#define OWN_SCALAR (MTG_BITS == 32 ? MTG_FLOAT : MTG_DOUBLE)

INLINE bool holds_integers(const struct mtg_tile *tile)
{
    return MTG_BITS == 32 && tile->origin.view->scalar == MTG_INT16;
}

/* The signs that conjugate a vector of complex numbers. */
#define LANE_CONJUGATE(i) ((i) % 2 ? -1 : 1)

/* One pass over a tile, which finds its energy and its projections on a few vectors of the basis.
 */
struct sweep {
    const real *basis;
    real *out;
    size_t vectors; /* up to MTG_DIRECT_VECTORS */
    bool is_first;
    struct mtg_tile *tile;
};

/* Long enough to repay adding up the lanes, with a basis that still stays in the first cache. */
INLINE bool suits_long_sweep(size_t numbers)
{
    return numbers >= 8 * LANES && numbers * sizeof(real) <= 4096;
}

/* Only for interleaved snapshots. */
void KERNEL(sweep_long)(const struct sweep *sweep);

#endif
