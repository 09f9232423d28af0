/* What is kept of a series of vectors at one block length: sums over its block sums w, and the two
 * blocks at either end. Blocks are counted from the start of the record, and those at the ends may
 * be partial. All but Σ|w| is bilinear, so that joining two pieces only adds cross terms. */
#ifndef MTG_ENGINE_LEVEL_H
#define MTG_ENGINE_LEVEL_H

#include "base/sizes.h"
#include "kernel/tile.h"

#include <mtgqst/base.h>

enum {
    MTG_MOST_ROWS = MTGQST_MAX_PARAMETERS + 1,
    MTG_LARGEST_LEVEL = MTG_MOST_ROWS * (MTG_MOST_ROWS + 7),
};

/* A view of one array of doubles, in the order of the saved form. A missing block is zero. */
struct mtg_level {
    size_t rows;
    double *sum, *absolute, *first, *second, *before_last, *last;
    double *gram, *lag; /* as in struct mtg_row_sums */
};

static inline size_t mtg_level_size(size_t rows)
{
    return 6 * rows + 2 * mtg_pairs(rows);
}

static inline struct mtg_level mtg_level_in(double *memory, size_t rows)
{
    return (struct mtg_level){
        rows,
        memory,
        memory + rows,
        memory + 2 * rows,
        memory + 3 * rows,
        memory + 4 * rows,
        memory + 5 * rows,
        memory + 6 * rows,
        memory + 6 * rows + mtg_pairs(rows),
    };
}

/* Multiplies the first `rows` components of every block by a factor. */
void mtg_level_scale(const struct mtg_level *level, size_t rows, double factor);

/* How two neighbouring pieces lie among the blocks. */
struct mtg_seam {
    uint64_t blocks_before, blocks_after; /* that each piece touches */
    bool splits_a_block;
};

void mtg_level_join(const struct mtg_level *level, const struct mtg_level *next,
                    const struct mtg_seam *seam);

#endif
