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
    for (size_t i = 0; i < turns; i++, fetch->next += fetch->step)
        __builtin_prefetch((const void *)fetch->next, 0, 3); // NOLINT(performance-no-int-to-ptr)
}

/* For `count` snapshots of `bytes` each, read in one turn per cache line and then given `later`
 * turns a vector. Snapshots with gaps between them are left to the processor. */
INLINE struct mtg_fetch fetch_after(const char *start, size_t count, size_t step, size_t bytes,
                                    size_t later)
{
    const size_t turns = mtg_divide_up(bytes * LANES, CACHE_LINE) + later;
    return step == bytes ? (struct mtg_fetch){(uintptr_t)start + count * step,
                                              mtg_divide_up(bytes * LANES, turns)}
                         : (struct mtg_fetch){(uintptr_t)start, 0};
}

INLINE struct mtg_fetch fetch_from(const struct mtg_tile *tile, enum turns first)
{
    return (struct mtg_fetch){tile->fetch.next + tile->count / LANES * first * tile->fetch.step,
                              tile->fetch.step};
}

#endif
