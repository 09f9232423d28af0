/* A strip holds a few thousand frames as rows of doubles, the bands summed: each probe's weighted
 * scores, the excess share of power, and how many bands are not silent. */
#ifndef MTG_ENGINE_STRIP_H
#define MTG_ENGINE_STRIP_H

#include "engine/reader.h"
#include "engine/totals.h"

struct mtg_strip {
    size_t count, capacity;
    double *rows;
    double *totals;
};

/* `layout` may later be replaced by one with fewer probes. */
void mtg_strip_init(struct mtg_strip *strip, struct mtg_arena *arena,
                    const struct mtg_layout *layout);
void mtg_strip_clear(struct mtg_strip *strip, const struct mtg_layout *layout);

/* Replaces the contents by `count` snapshots of the view that the reader has open. */
mtgqst_status mtg_strip_fill(struct mtg_strip *strip, struct mtg_reader *reader,
                             const struct mtg_bank *bank, size_t first, size_t count);

/* Both need the room. */
void mtg_strip_append(struct mtg_strip *strip, const struct mtg_layout *layout,
                      const struct mtg_strip *more);
void mtg_strip_append_silence(struct mtg_strip *strip, const struct mtg_layout *layout,
                              size_t count);

/* The rows in use are the scores, then the excess if there is a source, then the live count if the
 * block length is to be chosen. */
size_t mtg_strip_rows(const struct mtg_layout *layout);

/* Each row has a vector before it and slack after it. */
enum { MTG_ROW_LEAD = MTG_WIDEST_VECTOR / sizeof(double) };

static inline size_t mtg_strip_pitch(const struct mtg_strip *strip)
{
    return MTG_ROW_LEAD + strip->capacity + MTG_SLACK;
}

static inline double *mtg_strip_row(const struct mtg_strip *strip, size_t row)
{
    return strip->rows + row * mtg_strip_pitch(strip) + MTG_ROW_LEAD;
}

#endif
