/* Fetching the next tile's memory while this one is worked on. Memory is fastest when asked at an
 * even pace, so every loop over a tile takes its turns, in proportion to the time that it takes. */
#ifndef MTG_KERNEL_FETCH_H
#define MTG_KERNEL_FETCH_H

#include "kernel/variant.h"

enum { CACHE_LINE = 64 };

/* For each vector of snapshots: where each loop's turns start, after those of reading it. */
enum turns { STEER_TURNS = 0, PRESENCE_TURNS = 2, WEIGH_TURNS = 4, LATER_TURNS = 8 };

/* A prefetch does not mind an address past the record. */
INLINE void fetch_turns(struct mtg_fetch *fetch, size_t turns)
{
    UNROLL
    for (uintptr_t line = 0; line < turns * CACHE_LINE; line += CACHE_LINE)
        __builtin_prefetch((const void *)(fetch->next + line)); // NOLINT(performance-no-int-to-ptr)
    fetch->next += turns * fetch->step;
}

/* For a tile that is read in one turn per cache line, and then given `later` turns a vector. Each
 * band of interleaved frames fetches its share of the frames that follow. */
INLINE struct mtg_fetch fetch_after(const struct mtg_tile *tile, size_t channel, size_t later)
{
    const struct mtg_view *view = tile->origin.view;
    const bool interleaved = mtg_view_is_interleaved(view);
    const size_t sample = view->parts * mtg_scalar_size(view->scalar);
    const size_t bytes = (interleaved ? tile->channels : 1) * sample * LANES;
    const uintptr_t next =
        (uintptr_t)mtg_view_at(view, tile->origin.first, interleaved ? 0 : channel) +
        tile->count * (view->snapshot_step + interleaved * channel * sample);
    /* Gaps are left to the processor. */
    const bool packed = view->snapshot_step == (interleaved ? view->channels : 1) * sample;
    return (struct mtg_fetch){
        next, packed ? mtg_divide_up(bytes, mtg_divide_up(bytes, CACHE_LINE) + later) : 0};
}

INLINE struct mtg_fetch fetch_from(const struct mtg_tile *tile, enum turns first)
{
    return (struct mtg_fetch){tile->fetch.next + tile->count / LANES * first * tile->fetch.step,
                              tile->fetch.step};
}

#endif
