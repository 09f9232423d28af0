/* From the rows of a strip to a tally, one block length after another. */
#include "engine/tally.h"

static void pad(double *row, size_t count)
{
    memset(row - MTG_ROW_LEAD, 0, MTG_WIDEST_VECTOR);
    memset(row + count, 0, 2 * MTG_WIDEST_VECTOR);
}

/* Sums each `length` entries in place, the first block lacking `missing` of them. */
static size_t sum_blocks(double *row, size_t count, uint64_t length, uint64_t missing)
{
    size_t blocks = 0;
    for (size_t n = 0; n < count; missing = 0) {
        const size_t end = length - missing < count - n ? n + (size_t)(length - missing) : count;
        double sums[4] = {0};
        for (; n + 4 <= end; n += 4)
            for (size_t i = 0; i < 4; i++)
                sums[i] += row[n + i];
        for (; n < end; n++)
            sums[0] += row[n];
        row[blocks++] = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    }
    return blocks;
}

/* What the kernel is given of a strip at one block length. */
struct stage {
    const struct mtg_strip *strip;
    size_t count;      /* blocks */
    bool has_live_row; /* if not, nothing is silent, and the live counts follow from these: */
    double whole, head, tail; /* of a full block, the first and the last */
};

/* Sums against the live counts, which differ only at the ends. It saves two fifths of the work. */
static void complete_live_row(const struct mtg_level *level, const struct stage *stage)
{
    const size_t live = level->rows - 1;
    const size_t count = stage->count;
    const double head_lacks = stage->whole - stage->head;
    const double tail_lacks = count > 1 ? stage->whole - stage->tail : 0;
    level->sum[live] = level->absolute[live] =
        (double)count * stage->whole - head_lacks - tail_lacks;
    level->first[live] = stage->head;
    level->last[live] = stage->tail;
    level->second[live] = count > 2 ? stage->whole : count == 2 ? stage->tail : 0;
    level->before_last[live] = count > 2 ? stage->whole : count == 2 ? stage->head : 0;
    for (size_t k = 0, pair = mtg_pairs(live); k <= live; k++, pair++) {
        const double ends = level->first[k] + level->last[k];
        level->gram[pair] = stage->whole * level->sum[k] - head_lacks * level->first[k] -
                            tail_lacks * level->last[k];
        level->lag[pair] = stage->whole * (2 * level->sum[k] - ends) -
                           head_lacks * level->second[k] - tail_lacks * level->before_last[k];
    }
}

static void take_series(const struct mtg_level *level, const struct mtg_layout *layout,
                        const struct mtg_kernels *doubles, const struct stage *stage, size_t series)
{
    const bool lagged = layout->block_length == 0;
    const size_t own_rows = level->rows - lagged;
    const size_t summed = own_rows + stage->has_live_row;
    const struct mtg_row_sums sums = {level->sum, level->absolute, level->gram,
                                      lagged ? level->lag : NULL};
    double *rows[MTG_MOST_ROWS];
    for (size_t k = 0; k < summed; k++) {
        rows[k] = mtg_strip_row(stage->strip, k < own_rows ? series * layout->parameters + k
                                                           : mtg_strip_rows(layout) - 1);
        level->first[k] = rows[k][0];
        level->second[k] = rows[k][1];
        level->before_last[k] = (rows[k] - 1)[stage->count - 1];
        level->last[k] = rows[k][stage->count - 1];
    }
    if (!lagged)
        memset(level->lag, 0, mtg_pairs(level->rows) * sizeof(double));
    doubles->sum_rows(rows, summed, stage->count, &sums);
    if (summed < level->rows)
        complete_live_row(level, stage);
}

void mtg_tally_take(struct mtg_tally *tally, const struct mtg_layout *layout,
                    const struct mtg_kernels *doubles, const struct mtg_strip *strip,
                    uint64_t start)
{
    const uint64_t length = layout->block_length;
    const double bands = (double)layout->bands;
    const bool has_silence =
        *mtg_totals_in(layout, strip->totals).live < bands * (double)strip->count;
    const size_t rows = mtg_strip_rows(layout) - (length == 0 && !has_silence);
    *tally = (struct mtg_tally){start, strip->count, mtg_levels_needed(layout, start, strip->count),
                                tally->memory};
    memcpy(tally->memory, strip->totals, mtg_totals_size(layout) * sizeof(double));
    for (size_t row = 0; row < rows; row++) {
        double *entries = mtg_strip_row(strip, row);
        pad(entries,
            length > 1 ? sum_blocks(entries, strip->count, length, start % length) : strip->count);
    }
    for (size_t level = 0; level < tally->levels_used; level++) {
        const uint64_t whole = UINT64_C(1) << level;
        const struct stage stage = {
            .strip = strip,
            .count = (size_t)mtg_tally_blocks(tally, layout, level),
            .has_live_row = length == 0 && has_silence,
            .whole = bands * (double)whole,
            .head = bands * (double)mtg_min(whole - (start & (whole - 1)), strip->count),
            .tail = bands *
                    (double)mtg_min(((start + strip->count - 1) & (whole - 1)) + 1, strip->count),
        };
        for (size_t series = 0; series < mtg_series_count(layout); series++) {
            const struct mtg_level sums = mtg_tally_level(tally, layout, series, level);
            take_series(&sums, layout, doubles, &stage, series);
        }
        for (size_t row = 0; level + 1 < tally->levels_used && row < rows; row++)
            doubles->halve(mtg_strip_row(strip, row), stage.count, (start >> level) & 1);
    }
}
