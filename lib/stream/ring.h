/* The hops of a sliding window. Each time the ring has gone round, every slot is extended to the
 * end of that lap. A window is then one slot and the lap so far, however many hops it has, and
 * nothing is ever subtracted. */
#ifndef MTG_STREAM_RING_H
#define MTG_STREAM_RING_H

#include "engine/tally.h"

struct mtg_ring {
    size_t size, next;
    struct mtg_tally *slots; /* below `next`, single hops of this lap */
    struct mtg_tally lap;
};

/* Of no size, it takes no memory. */
void mtg_ring_init(struct mtg_ring *ring, struct mtg_arena *arena, const struct mtg_layout *layout,
                   size_t size);
void mtg_ring_clear(struct mtg_ring *ring, const struct mtg_layout *layout, uint64_t start);
void mtg_ring_copy(struct mtg_ring *ring, const struct mtg_layout *layout,
                   const struct mtg_ring *source);
void mtg_ring_add(struct mtg_ring *ring, const struct mtg_layout *layout,
                  const struct mtg_tally *hop);
void mtg_ring_window(const struct mtg_ring *ring, const struct mtg_layout *layout,
                     struct mtg_tally *window);

#endif
