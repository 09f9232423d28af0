/* The choice of a block length, from how a series' neighbouring blocks are correlated. */
#ifndef MTG_INFER_BLOCKS_H
#define MTG_INFER_BLOCKS_H

#include "base/symmetric.h"
#include "engine/tally.h"

/* A series at its chosen block length. */
struct mtg_blocks {
    size_t level;
    double sum[MTGQST_MAX_PARAMETERS], absolute[MTGQST_MAX_PARAMETERS];
    double gram[MTG_MATRIX];
};

/* With independent snapshots the level is 0, which gives the paper's statistic. */
void mtg_choose_blocks(struct mtg_blocks *blocks, const struct mtg_tally *tally,
                       const struct mtg_layout *layout, size_t series);

#endif
