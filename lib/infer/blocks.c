#include "infer/blocks.h"

#include <math.h>

enum { FEWEST_BLOCKS = 16 };

/* How many full blocks the live snapshots amount to. */
static double live_blocks(const struct mtg_level *level)
{
    const double live = level->sum[level->rows - 1];
    return live > 0 ? live * live / level->gram[mtg_pairs(level->rows) - 1] : 0;
}

/* Takes the mean out of packed sums of products, in proportion to each block's live count. */
static void centre(const struct mtg_level *level, const double *packed, double *matrix)
{
    const size_t m = level->rows - 1;
    const double *with_live = packed + mtg_pairs(m);
    mtg_unpack(m, packed, 1, matrix);
    for (size_t k = 0; k < m; k++)
        for (size_t l = 0; l < m; l++) {
            const double a = level->sum[k] / level->sum[m];
            const double b = level->sum[l] / level->sum[m];
            matrix[k * m + l] += a * b * with_live[m] - a * with_live[l] - b * with_live[k];
        }
}

/* The correlation of neighbouring blocks, in standard errors. NaN where silence leaves too few
 * neighbours to tell. */
static double correlation(const struct mtg_level *level)
{
    const size_t m = level->rows - 1;
    const size_t corner = mtg_pairs(level->rows) - 1;
    const double neighbours = level->lag[corner] / 2;
    double spread[MTG_MATRIX];
    double inverse[MTG_MATRIX];
    double sizes[MTGQST_MAX_PARAMETERS];
    if (!(neighbours > 0.4 * level->gram[corner]))
        return NAN;
    for (size_t k = 0; k < m; k++)
        sizes[k] = 100 * level->gram[mtg_pairs(k + 1) - 1]; /* centring leaves more rounding */
    centre(level, level->gram, spread);
    mtg_invert_on_range(m, spread, sizes, inverse);
    centre(level, level->lag, spread);
    return mtg_dot(m * m, inverse, spread) / 2 * level->sum[m] / sqrt((double)m * neighbours);
}

static size_t longest_level(const struct mtg_tally *tally, const struct mtg_layout *layout,
                            size_t series)
{
    size_t level = 1;
    for (; level + 1 < tally->levels_used; level++) {
        const struct mtg_level longer = mtg_tally_level(tally, layout, series, level + 1);
        if (live_blocks(&longer) < FEWEST_BLOCKS - 1e-6)
            break;
    }
    return level;
}

/* Four times the length at which neighbours stop being plainly correlated, as far as the record
 * allows. */
static size_t choose_level(const struct mtg_tally *tally, const struct mtg_layout *layout,
                           size_t series)
{
    const struct mtg_level first = mtg_tally_level(tally, layout, series, 0);
    const size_t longest = longest_level(tally, layout, series);
    /* A short record cannot reach 3.5. */
    double plain = fmin(3.5, 1 + sqrt(live_blocks(&first)) / 5);
    size_t settled = 0;
    for (size_t level = 0; level < longest; level++) {
        const struct mtg_level sums = mtg_tally_level(tally, layout, series, level);
        const double z = correlation(&sums);
        if (z <= plain)
            break;
        if (z > plain) {
            settled = level + 1;
            plain = 3.5;
        }
    }
    if (settled == 0)
        return 0;
    /* Presence has no rule that sets short records aside, so it keeps its blocks. */
    const size_t least = series < layout->probes ? mtg_min(settled + 1, 3) : 0;
    return mtg_max(mtg_min(settled + 2, longest), least);
}

void mtg_choose_blocks(struct mtg_blocks *blocks, const struct mtg_tally *tally,
                       const struct mtg_layout *layout, size_t series)
{
    const size_t rows = series < layout->probes ? layout->parameters : 1;
    blocks->level = layout->block_length ? 0 : choose_level(tally, layout, series);
    const struct mtg_level level = mtg_tally_level(tally, layout, series, blocks->level);
    memcpy(blocks->sum, level.sum, rows * sizeof(double));
    memcpy(blocks->absolute, level.absolute, rows * sizeof(double));
    mtg_unpack(rows, level.gram, 1, blocks->gram);
}
