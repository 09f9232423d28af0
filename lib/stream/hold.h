/* The snapshots that an untuned stream holds back to tune on. Silence takes no room. */
#ifndef MTG_STREAM_HOLD_H
#define MTG_STREAM_HOLD_H

#include "stream/ledger.h"

struct mtg_hold {
    size_t channels, capacity, count;
    size_t released; /* how many of them the ledger has had */
    bool is_integer;
    mtgqst_complex *snapshots;
    uint64_t *numbers; /* of each in the record */
};

/* With `needed` false it has no capacity, and so is always full. */
void mtg_hold_init(struct mtg_hold *hold, struct mtg_arena *arena,
                   const struct mtg_detector *detector, bool needed);
void mtg_hold_copy(struct mtg_hold *hold, const struct mtg_hold *source);

/* Takes the snapshots from `first`, which is `number` in the record, until `end` or until it is
 * full. Returns where it stopped. */
size_t mtg_hold_take(struct mtg_hold *hold, const struct mtg_ledger *ledger,
                     const struct mtg_view *view, size_t first, size_t end, uint64_t number);

struct mtg_view mtg_hold_view(const struct mtg_hold *hold, bool is_real);

/* Gives the ledger those not yet released, and the silence around them up to number `end`. */
mtgqst_status mtg_hold_replay(const struct mtg_hold *hold, struct mtg_ledger *ledger, bool is_real,
                              uint64_t end);

static inline bool mtg_hold_is_full(const struct mtg_hold *hold)
{
    return hold->count == hold->capacity;
}

#endif
