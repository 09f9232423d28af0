/* The accumulator: all that a verdict needs of a piece of a record, in memory that does not grow.
 * Batch runs, streams, windows, threads and saved states are all uses of clear, take and merge.
 *
 * It follows one series per probe, then one for presence. Where the block length is to be chosen,
 * each series has the live count as its last row, and a level for every power of two. */
#ifndef MTG_ENGINE_TALLY_H
#define MTG_ENGINE_TALLY_H

#include "engine/level.h"
#include "engine/strip.h"

enum { MTG_MOST_LEVELS = 33 };

struct mtg_tally {
    uint64_t start, count;
    /* At longer block lengths than these, the piece is one block or is silent, as at the last. */
    size_t levels_used;
    double *memory; /* the totals, then each level of every series */
};

/* `layout` may later be replaced by one with fewer probes. */
void mtg_tally_init(struct mtg_tally *tally, struct mtg_arena *arena,
                    const struct mtg_layout *layout);

/* Makes it `count` silent snapshots from `start`; so, with none, empty. */
void mtg_tally_clear(struct mtg_tally *tally, const struct mtg_layout *layout, uint64_t start,
                     uint64_t count);
void mtg_tally_copy(struct mtg_tally *tally, const struct mtg_layout *layout,
                    const struct mtg_tally *source);
/* Makes it the strip's snapshots, numbered from `start`. The strip's rows are used up. */
void mtg_tally_take(struct mtg_tally *tally, const struct mtg_layout *layout,
                    const struct mtg_kernels *doubles, const struct mtg_strip *strip,
                    uint64_t start);
/* Appends the piece that follows it. */
void mtg_tally_merge(struct mtg_tally *tally, const struct mtg_layout *layout,
                     const struct mtg_tally *next);

size_t mtg_series_count(const struct mtg_layout *layout);
/* Levels up to the first at which the piece is one block. */
size_t mtg_levels_needed(const struct mtg_layout *layout, uint64_t start, uint64_t count);
/* Doubles of `memory` that so many levels take. */
size_t mtg_tally_size(const struct mtg_layout *layout, size_t levels);
/* Series `layout->probes` is that of presence. Any level may be asked for. */
struct mtg_level mtg_tally_level(const struct mtg_tally *tally, const struct mtg_layout *layout,
                                 size_t series, size_t level);
uint64_t mtg_block_length(const struct mtg_layout *layout, size_t level);
/* How many blocks the piece touches. */
uint64_t mtg_tally_blocks(const struct mtg_tally *tally, const struct mtg_layout *layout,
                          size_t level);

#endif
