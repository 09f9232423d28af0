#include "kernel/tile.h"

#include "base/sizes.h"

#include <string.h>

void mtg_tile_init(struct mtg_tile *tile, struct mtg_arena *arena, size_t row_bytes,
                   size_t channels, size_t parameters)
{
    const size_t terms = parameters + mtg_pairs(parameters);
    const struct {
        void **rows;
        size_t count;
    } parts[] = {
        {&tile->samples, 2 * channels},
        {&tile->energy, 1},
        {&tile->radius, 1},
        {&tile->residual, 1},
        {&tile->weights, 1},
        {&tile->damping, 1},
        {&tile->scores, parameters},
        {&tile->terms, terms},
        {&tile->projections, 2 * (1 + terms)},
        {&tile->spare, 2 * channels},
    };
    *tile = (struct mtg_tile){.pitch = row_bytes + MTG_WIDEST_VECTOR};
    size_t rows = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        rows += parts[i].count;
    char *memory = mtg_arena_take(arena, rows, tile->pitch);
    for (size_t i = 0; memory && i < sizeof parts / sizeof *parts; i++) {
        *parts[i].rows = memory;
        memory += parts[i].count * tile->pitch;
    }
}

void mtg_tile_place(struct mtg_tile *tile, struct mtg_origin origin, size_t count, size_t channels)
{
    tile->origin = origin;
    tile->count = count;
    tile->channels = channels;
    tile->is_direct = false;
    tile->fetch = (struct mtg_fetch){(uintptr_t)tile->samples, 0};
}

void mtg_tile_drop_unused(struct mtg_tile *tile, const bool *used)
{
    size_t kept = 0;
    for (size_t i = 0; i < tile->channels; i++) {
        if (used[i] && kept < i)
            memcpy(mtg_row(tile, tile->samples, 2 * kept), mtg_row(tile, tile->samples, 2 * i),
                   2 * tile->pitch);
        kept += used[i];
    }
    tile->channels = kept;
}

void mtg_tile_swap_spare(struct mtg_tile *tile)
{
    void *spare = tile->spare;
    tile->spare = tile->samples;
    tile->samples = spare;
}
