/* The real-time path: nothing here allocates, locks or calls a model back.
 *
 * An untuned stream fills its hold, tunes on it, and only then adds it. With a window it also adds
 * the hold at the end of each hop, and now and then empties it, to tune afresh. */
#include "stream/stream.h"

#include "base/error.h"
#include "infer/tuning.h"
#include "infer/verdict.h"

uint64_t mtg_stream_until_hop(const struct mtg_stream *stream)
{
    const uint64_t hop = stream->detector->options.hop;
    return hop ? hop - stream->progress.count % hop : 0;
}

static uint64_t end_of(const struct mtg_stream *stream)
{
    return stream->progress.start + stream->progress.count;
}

static mtgqst_status tune_on_hold(struct mtg_stream *stream)
{
    const struct mtg_view held = mtg_hold_view(&stream->hold, stream->progress.is_real);
    for (size_t i = 0; i < stream->bank.layout.probes; i++)
        MTG_TRY(mtg_tune_probe(stream->detector, &stream->bank.probes[i], &held));
    return MTGQST_OK;
}

static mtgqst_status release_hold(struct mtg_stream *stream)
{
    struct mtg_hold *hold = &stream->hold;
    if (mtg_hold_is_full(hold) || hold->count > 2 * stream->progress.tuned_on) {
        MTG_TRY(tune_on_hold(stream));
        stream->progress.tuned_on = hold->count;
    }
    MTG_TRY(mtg_hold_replay(hold, &stream->ledger, stream->progress.is_real, end_of(stream)));
    hold->released = hold->count;
    return MTGQST_OK;
}

static void close_hop(struct mtg_stream *stream)
{
    enum { TUNINGS_PER_WINDOW = 4 };
    struct mtg_progress *progress = &stream->progress;
    mtg_ring_add(&stream->ring, &stream->bank.layout, mtg_ledger_settle(&stream->ledger));
    mtg_ledger_clear(&stream->ledger, end_of(stream));
    if (mtg_hold_is_full(&stream->hold) &&
        progress->count - progress->hold_start >=
            stream->detector->options.window / TUNINGS_PER_WINDOW) {
        stream->hold.count = stream->hold.released = 0;
        progress->hold_start = progress->count;
    }
}

/* Adds snapshots from `*next` until the hop ends, the hold fills or the view runs out. */
static mtgqst_status add_some(struct mtg_stream *stream, const struct mtg_view *view, size_t *next)
{
    const size_t first = *next;
    const uint64_t until_hop = mtg_stream_until_hop(stream);
    const bool holds = mtg_stream_holds(stream);
    *next = until_hop && until_hop < view->count - first ? first + (size_t)until_hop : view->count;
    if (holds)
        *next = mtg_hold_take(&stream->hold, &stream->ledger, view, first, *next, end_of(stream));
    else
        MTG_TRY(mtg_ledger_add(&stream->ledger, view, first, *next));
    stream->progress.count += *next - first;
    stream->progress.is_real = view->is_real;
    const bool ends_hop = *next - first == until_hop;
    if (holds && (ends_hop || mtg_hold_is_full(&stream->hold)))
        MTG_TRY(release_hold(stream));
    if (ends_hop)
        close_hop(stream);
    return MTGQST_OK;
}

static mtgqst_status check_fits(const struct mtg_stream *stream, const struct mtg_view *view)
{
    const char *bar = mtg_bar_to_self_tuning(stream->detector);
    if (bar && !stream->progress.is_tuned_by_caller)
        return MTG_FAIL(MTGQST_ERROR_STATE,
                        "with %s, a stream needs mtgqst_test_tune before its first push", bar);
    if (view->count > 0 && stream->progress.count > 0 && view->is_real != stream->progress.is_real)
        return MTG_FAIL(MTGQST_ERROR_STATE, "%s samples cannot follow %s ones in a stream",
                        view->is_real ? "real" : "complex", view->is_real ? "complex" : "real");
    return mtg_check_size("the end of the stream", end_of(stream) + view->count, 0,
                          MTGQST_MAX_SNAPSHOTS);
}

mtgqst_status mtg_stream_push(struct mtg_stream *stream, const struct mtg_view *view)
{
    MTG_TRY(check_fits(stream, view));
    const bool holds = mtg_stream_holds(stream);
    const uint64_t until_hop = mtg_stream_until_hop(stream);
    /* One addition to the ledger is all or nothing by itself. Anything more is checked first. */
    const bool has_steps = (until_hop && view->count + holds > until_hop) ||
                           (holds && view->count >= stream->hold.capacity - stream->hold.count);
    struct mtg_stream *backup = has_steps ? stream->backup : NULL;
    mtgqst_status status = MTGQST_OK;
    if (holds || has_steps)
        MTG_TRY(mtg_reader_check_finite(&stream->detector->worker.reader, view));
    if (backup)
        mtg_stream_copy(backup, stream);
    for (size_t next = 0; next < view->count && status == MTGQST_OK;)
        status = add_some(stream, view, &next);
    if (backup && status != MTGQST_OK)
        mtg_stream_copy(stream, backup);
    return status;
}

static void judge(struct mtg_stream *stream, const struct mtg_tally *tally, mtgqst_result *result)
{
    mtg_judge(stream->detector, &stream->bank, tally,
              &(struct mtg_view){.is_real = stream->progress.is_real}, result);
}

/* Judges the hold as if it were full, and leaves it to go on filling. */
static mtgqst_status preview(struct mtg_stream *stream, mtgqst_result *result)
{
    MTG_TRY(tune_on_hold(stream));
    const mtgqst_status status =
        mtg_hold_replay(&stream->hold, &stream->ledger, stream->progress.is_real, end_of(stream));
    if (status == MTGQST_OK)
        judge(stream, mtg_ledger_settle(&stream->ledger), result);
    mtg_ledger_clear(&stream->ledger, stream->progress.start);
    return status;
}

mtgqst_status mtg_stream_result(struct mtg_stream *stream, mtgqst_result *result)
{
    struct mtg_tally *window = &stream->detector->tally;
    if (stream->ring.size > 0) {
        mtg_ring_window(&stream->ring, &stream->bank.layout, window);
        judge(stream, window, result);
        return MTGQST_OK;
    }
    if (mtg_stream_holds(stream))
        return preview(stream, result);
    judge(stream, mtg_ledger_settle(&stream->ledger), result);
    return MTGQST_OK;
}
