#include "engine/tally.h"

size_t mtg_series_count(const struct mtg_layout *layout)
{
    return layout->probes + layout->has_source;
}

static size_t rows_of(const struct mtg_layout *layout, size_t series)
{
    return (series < layout->probes ? layout->parameters : 1) + (layout->block_length == 0);
}

static size_t level_stride(const struct mtg_layout *layout)
{
    return layout->probes * mtg_level_size(rows_of(layout, 0)) +
           layout->has_source * mtg_level_size(rows_of(layout, layout->probes));
}

size_t mtg_tally_size(const struct mtg_layout *layout, size_t levels)
{
    return mtg_totals_size(layout) + levels * level_stride(layout);
}

struct mtg_level mtg_tally_level(const struct mtg_tally *tally, const struct mtg_layout *layout,
                                 size_t series, size_t level)
{
    return mtg_level_in(tally->memory +
                            mtg_tally_size(layout, mtg_min(level, tally->levels_used - 1)) +
                            series * mtg_level_size(rows_of(layout, 0)),
                        rows_of(layout, series));
}

uint64_t mtg_block_length(const struct mtg_layout *layout, size_t level)
{
    return layout->block_length ? layout->block_length : UINT64_C(1) << level;
}

static uint64_t block_of(const struct mtg_layout *layout, size_t level, uint64_t snapshot)
{
    return layout->block_length > 1 ? snapshot / layout->block_length : snapshot >> level;
}

uint64_t mtg_tally_blocks(const struct mtg_tally *tally, const struct mtg_layout *layout,
                          size_t level)
{
    if (tally->count == 0)
        return 0;
    return block_of(layout, level, tally->start + tally->count - 1) -
           block_of(layout, level, tally->start) + 1;
}

size_t mtg_levels_needed(const struct mtg_layout *layout, uint64_t start, uint64_t count)
{
    size_t levels = 1;
    for (uint64_t differing = start ^ (start + count - 1); differing; differing >>= 1)
        levels++;
    return mtg_min(levels, layout->levels);
}

void mtg_tally_init(struct mtg_tally *tally, struct mtg_arena *arena,
                    const struct mtg_layout *layout)
{
    tally->memory = MTG_TAKE(arena, mtg_tally_size(layout, layout->levels), double);
    if (tally->memory)
        mtg_tally_clear(tally, layout, 0, 0);
}

void mtg_tally_clear(struct mtg_tally *tally, const struct mtg_layout *layout, uint64_t start,
                     uint64_t count)
{
    *tally = (struct mtg_tally){start, count, 1, tally->memory};
    mtg_totals_clear(layout, tally->memory);
    memset(tally->memory + mtg_totals_size(layout), 0, level_stride(layout) * sizeof(double));
}

void mtg_tally_copy(struct mtg_tally *tally, const struct mtg_layout *layout,
                    const struct mtg_tally *source)
{
    *tally = (struct mtg_tally){source->start, source->count, source->levels_used, tally->memory};
    memcpy(tally->memory, source->memory,
           mtg_tally_size(layout, source->levels_used) * sizeof(double));
}

static void join_series(const struct mtg_level *level, struct mtg_level next, size_t scaled_rows,
                        const double *factors, const struct mtg_seam *seam)
{
    double copy[MTG_LARGEST_LEVEL];
    if (factors && factors[0] != 1)
        mtg_level_scale(level, scaled_rows, factors[0]);
    if (factors && factors[1] != 1) {
        memcpy(copy, next.sum, mtg_level_size(next.rows) * sizeof *copy);
        next = mtg_level_in(copy, next.rows);
        mtg_level_scale(&next, scaled_rows, factors[1]);
    }
    mtg_level_join(level, &next, seam);
}

void mtg_tally_merge(struct mtg_tally *tally, const struct mtg_layout *layout,
                     const struct mtg_tally *next)
{
    if (next->count == 0)
        return;
    if (tally->count == 0) {
        mtg_tally_copy(tally, layout, next);
        return;
    }
    const size_t stride = level_stride(layout);
    const size_t levels = mtg_levels_needed(layout, tally->start, tally->count + next->count);
    double factors[MTG_MOST_PROBES][2];
    mtg_totals_add(layout, tally->memory, next->memory, factors);
    for (; tally->levels_used < levels; tally->levels_used++) {
        double *top = tally->memory + mtg_tally_size(layout, tally->levels_used);
        memcpy(top, top - stride, stride * sizeof *top);
    }
    for (size_t level = 0; level < levels; level++) {
        const struct mtg_seam seam = {
            .blocks_before = mtg_tally_blocks(tally, layout, level),
            .blocks_after = mtg_tally_blocks(next, layout, level),
            .splits_a_block =
                block_of(layout, level, next->start - 1) == block_of(layout, level, next->start),
        };
        for (size_t series = 0; series < mtg_series_count(layout); series++) {
            const struct mtg_level own = mtg_tally_level(tally, layout, series, level);
            join_series(&own, mtg_tally_level(next, layout, series, level), layout->parameters,
                        series < layout->probes ? factors[series] : NULL, &seam);
        }
    }
    tally->count += next->count;
}
