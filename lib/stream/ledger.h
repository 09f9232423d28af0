/* A tally that takes snapshots a few at a time. They wait in a strip until there are enough to
 * spread the cost of every block length. */
#ifndef MTG_STREAM_LEDGER_H
#define MTG_STREAM_LEDGER_H

#include "infer/detector.h"

struct mtg_ledger {
    struct mtg_detector *detector; /* lends its working memory */
    const struct mtg_bank *bank;
    struct mtg_tally settled;
    struct mtg_strip waiting;
};

void mtg_ledger_init(struct mtg_ledger *ledger, struct mtg_arena *arena,
                     struct mtg_detector *detector, const struct mtg_bank *bank);
void mtg_ledger_clear(struct mtg_ledger *ledger, uint64_t start);
void mtg_ledger_copy(struct mtg_ledger *ledger, const struct mtg_ledger *source);

/* Adds the snapshots from `first` to `end`, or fails and adds none. */
mtgqst_status mtg_ledger_add(struct mtg_ledger *ledger, const struct mtg_view *view, size_t first,
                             size_t end);
/* Adds silence up to snapshot number `end` of the record. */
void mtg_ledger_skip_to(struct mtg_ledger *ledger, uint64_t end);

/* Returns the tally of all that was added. */
struct mtg_tally *mtg_ledger_settle(struct mtg_ledger *ledger);

#endif
