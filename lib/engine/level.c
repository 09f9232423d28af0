#include "engine/level.h"

#include "engine/totals.h"

#include <math.h>

void mtg_level_scale(const struct mtg_level *level, size_t rows, double factor)
{
    for (double *vector = level->sum; vector < level->gram; vector += level->rows)
        mtg_scale_doubles(rows, factor, vector);
    for (size_t k = 0, pair = 0; k < level->rows; k++)
        for (size_t l = 0; l <= k; l++, pair++) {
            const double both = (k < rows ? factor : 1) * (l < rows ? factor : 1);
            level->gram[pair] *= both;
            level->lag[pair] *= both;
        }
}

static double cross(const double *a, const double *b, size_t k, size_t l)
{
    return a[k] * b[l] + a[l] * b[k];
}

static void join_ends(const struct mtg_level *level, const struct mtg_level *next,
                      const struct mtg_seam *seam, size_t k)
{
    const double tail = level->last[k];
    const double head = next->first[k];
    const double whole = tail + head;
    const uint64_t before = seam->blocks_before;
    const uint64_t after = seam->blocks_after;
    if (!seam->splits_a_block) {
        level->second[k] = before == 1 ? head : level->second[k];
        level->before_last[k] = after == 1 ? tail : next->before_last[k];
        level->last[k] = next->last[k];
        return;
    }
    level->absolute[k] += fabs(whole) - fabs(tail) - fabs(head);
    level->first[k] = before == 1 ? whole : level->first[k];
    if (before <= 2)
        level->second[k] = before == 1 ? next->second[k] : whole;
    if (after >= 2)
        level->before_last[k] = after == 2 ? whole : next->before_last[k];
    level->last[k] = after == 1 ? whole : next->last[k];
}

void mtg_level_join(const struct mtg_level *level, const struct mtg_level *next,
                    const struct mtg_seam *seam)
{
    for (size_t k = 0, pair = 0; k < level->rows; k++)
        for (size_t l = 0; l <= k; l++, pair++) {
            const double across = cross(level->last, next->first, k, l);
            level->gram[pair] += next->gram[pair] + (seam->splits_a_block ? across : 0);
            level->lag[pair] +=
                next->lag[pair] + (seam->splits_a_block
                                       ? cross(level->before_last, next->first, k, l) +
                                             cross(level->last, next->second, k, l)
                                       : across);
        }
    for (size_t k = 0; k < level->rows; k++) {
        level->sum[k] += next->sum[k];
        level->absolute[k] += next->absolute[k];
        join_ends(level, next, seam, k);
    }
}
