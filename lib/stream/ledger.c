#include "stream/ledger.h"

#include "base/error.h"

void mtg_ledger_init(struct mtg_ledger *ledger, struct mtg_arena *arena,
                     struct mtg_detector *detector, const struct mtg_bank *bank)
{
    ledger->detector = detector;
    ledger->bank = bank;
    mtg_tally_init(&ledger->settled, arena, &bank->layout);
    mtg_strip_init(&ledger->waiting, arena, &bank->layout);
}

void mtg_ledger_clear(struct mtg_ledger *ledger, uint64_t start)
{
    mtg_tally_clear(&ledger->settled, &ledger->bank->layout, start, 0);
    mtg_strip_clear(&ledger->waiting, &ledger->bank->layout);
}

void mtg_ledger_copy(struct mtg_ledger *ledger, const struct mtg_ledger *source)
{
    const struct mtg_layout *layout = &ledger->bank->layout;
    mtg_tally_copy(&ledger->settled, layout, &source->settled);
    mtg_strip_clear(&ledger->waiting, layout);
    mtg_strip_append(&ledger->waiting, layout, &source->waiting);
}

static uint64_t end_of(const struct mtg_ledger *ledger)
{
    return ledger->settled.start + ledger->settled.count + ledger->waiting.count;
}

struct mtg_tally *mtg_ledger_settle(struct mtg_ledger *ledger)
{
    const struct mtg_layout *layout = &ledger->bank->layout;
    struct mtg_tally *piece = &ledger->detector->worker.piece;
    if (ledger->waiting.count > 0) {
        mtg_tally_take(piece, layout, ledger->detector->options.isa.doubles, &ledger->waiting,
                       end_of(ledger) - ledger->waiting.count);
        mtg_tally_merge(&ledger->settled, layout, piece);
        mtg_strip_clear(&ledger->waiting, layout);
    }
    return &ledger->settled;
}

/* Whether so many snapshots are few enough to wait. If so, there is now room for them. */
static bool make_room(struct mtg_ledger *ledger, uint64_t count)
{
    const bool waits = count <= ledger->waiting.capacity / 2;
    if (!waits || ledger->waiting.count + count > ledger->waiting.capacity)
        mtg_ledger_settle(ledger);
    return waits;
}

mtgqst_status mtg_ledger_add(struct mtg_ledger *ledger, const struct mtg_view *view, size_t first,
                             size_t end)
{
    const struct mtg_bank *bank = ledger->bank;
    struct mtg_worker *worker = &ledger->detector->worker;
    struct mtg_tally *piece = &ledger->detector->tally;
    if (make_room(ledger, end - first)) {
        mtg_reader_open(&worker->reader, view, bank->probes);
        MTG_TRY(mtg_strip_fill(&worker->strip, &worker->reader, bank, first, end - first));
        mtg_strip_append(&ledger->waiting, &bank->layout, &worker->strip);
        return MTGQST_OK;
    }
    MTG_TRY(mtg_accumulate(piece, worker, NULL, bank, view, first, end, end_of(ledger)));
    mtg_tally_merge(&ledger->settled, &bank->layout, piece);
    return MTGQST_OK;
}

void mtg_ledger_skip_to(struct mtg_ledger *ledger, uint64_t end)
{
    const struct mtg_layout *layout = &ledger->bank->layout;
    const uint64_t count = end - end_of(ledger);
    struct mtg_tally *piece = &ledger->detector->tally;
    if (make_room(ledger, count)) {
        mtg_strip_append_silence(&ledger->waiting, layout, (size_t)count);
        return;
    }
    mtg_tally_clear(piece, layout, end - count, count);
    mtg_tally_merge(&ledger->settled, layout, piece);
}
