#include "stream/ring.h"

void mtg_ring_init(struct mtg_ring *ring, struct mtg_arena *arena, const struct mtg_layout *layout,
                   size_t size)
{
    *ring = (struct mtg_ring){.size = size};
    if (size == 0)
        return;
    ring->slots = MTG_TAKE(arena, size, struct mtg_tally);
    for (size_t i = 0; ring->slots && i < size; i++)
        mtg_tally_init(&ring->slots[i], arena, layout);
    mtg_tally_init(&ring->lap, arena, layout);
}

void mtg_ring_clear(struct mtg_ring *ring, const struct mtg_layout *layout, uint64_t start)
{
    ring->next = 0;
    for (size_t i = 0; i < ring->size; i++)
        mtg_tally_clear(&ring->slots[i], layout, start, 0);
    if (ring->size > 0)
        mtg_tally_clear(&ring->lap, layout, start, 0);
}

void mtg_ring_copy(struct mtg_ring *ring, const struct mtg_layout *layout,
                   const struct mtg_ring *source)
{
    ring->next = source->next;
    for (size_t i = 0; i < ring->size; i++)
        mtg_tally_copy(&ring->slots[i], layout, &source->slots[i]);
    if (ring->size > 0)
        mtg_tally_copy(&ring->lap, layout, &source->lap);
}

void mtg_ring_add(struct mtg_ring *ring, const struct mtg_layout *layout,
                  const struct mtg_tally *hop)
{
    mtg_tally_copy(&ring->slots[ring->next++], layout, hop);
    mtg_tally_merge(&ring->lap, layout, hop);
    if (ring->next < ring->size)
        return;
    while (--ring->next > 0)
        mtg_tally_merge(&ring->slots[ring->next - 1], layout, &ring->slots[ring->next]);
    mtg_tally_clear(&ring->lap, layout, hop->start + hop->count, 0);
}

void mtg_ring_window(const struct mtg_ring *ring, const struct mtg_layout *layout,
                     struct mtg_tally *window)
{
    mtg_tally_copy(window, layout, &ring->slots[ring->next]);
    mtg_tally_merge(window, layout, &ring->lap);
}
