/* The real-time path: nothing here allocates, locks or calls a model back.
 *
 * An untuned stream fills its hold, tunes on it, and only then adds it. Now and then it empties the
 * hold to tune afresh, or a source louder than the first snapshots would never have any weight.
 * With a window it also adds the hold at the end of each hop. */
#include "stream/stream.h"

#include "base/error.h"
#include "infer/tuning.h"
#include "infer/verdict.h"

uint64_t mtg_stream_until_hop(const struct mtg_stream *stream)
{
    const uint64_t hop = stream->detector->options.hop;
    return hop ? hop - stream->progress.count % hop : 0;
}

/* With no window, the hold rests for as long as the stream had run, up to a limit. */
static uint64_t until_retuning(const struct mtg_stream *stream)
{
    enum { MOST_HOLDS_OF_REST = 32 };
    const struct mtg_progress *progress = &stream->progress;
    const uint64_t longest = MOST_HOLDS_OF_REST * (uint64_t)stream->hold.capacity;
    const uint64_t rest = progress->hold_start < longest ? progress->hold_start : longest;
    const uint64_t rested = progress->count - progress->hold_start;
    if (progress->is_tuned_by_caller || !stream->bank.probes->retunes || mtg_stream_holds(stream))
        return 0;
    return rest > rested ? rest - rested : 1;
}

/* Snapshots until the hop or the hold's rest ends, or 0 if there is neither. */
static uint64_t until_turn(const struct mtg_stream *stream)
{
    return stream->ring.size > 0 ? mtg_stream_until_hop(stream) : until_retuning(stream);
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
    if (stream->ring.size == 0)
        stream->progress.hold_start = stream->progress.count;
    return MTGQST_OK;
}

static void empty_hold(struct mtg_stream *stream)
{
    stream->hold.count = stream->hold.released = 0;
    stream->progress.hold_start = stream->progress.count;
}

static void close_hop(struct mtg_stream *stream)
{
    enum { TUNINGS_PER_WINDOW = 4 };
    const struct mtg_progress *progress = &stream->progress;
    mtg_ring_add(&stream->ring, &stream->bank.layout, mtg_ledger_settle(&stream->ledger));
    mtg_ledger_clear(&stream->ledger, end_of(stream));
    if (mtg_hold_is_full(&stream->hold) &&
        progress->count - progress->hold_start >=
            stream->detector->options.window / TUNINGS_PER_WINDOW)
        empty_hold(stream);
}

/* Adds snapshots from `*next` until the next turn, the hold fills or the view runs out. */
static mtgqst_status add_some(struct mtg_stream *stream, const struct mtg_view *view, size_t *next)
{
    const size_t first = *next;
    const uint64_t until = until_turn(stream);
    const bool holds = mtg_stream_holds(stream);
    *next = until && until < view->count - first ? first + (size_t)until : view->count;
    if (holds)
        *next = mtg_hold_take(&stream->hold, &stream->ledger, view, first, *next, end_of(stream));
    else
        MTG_TRY(mtg_ledger_add(&stream->ledger, view, first, *next));
    stream->progress.count += *next - first;
    stream->progress.is_real = view->is_real;
    const bool turns = *next - first == until;
    if (holds && (turns || mtg_hold_is_full(&stream->hold)))
        MTG_TRY(release_hold(stream));
    if (turns && stream->ring.size > 0)
        close_hop(stream);
    else if (turns)
        empty_hold(stream);
    return MTGQST_OK;
}

mtgqst_status mtg_check_realness(const struct mtg_stream *stream, const struct mtg_view *view)
{
    const struct mtg_layout *layout = &stream->bank.layout;
    for (size_t band = 0; view->is_real && layout->has_source && band < layout->bands; band++)
        if (!stream->bank.probes->plans[band].facts.is_real)
            return MTG_FAIL(MTGQST_ERROR_ARGUMENT,
                            "the samples are real, but the steering vector is complex; mix them "
                            "down or take their FFT first");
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
    MTG_TRY(mtg_check_realness(stream, view));
    return mtg_check_size("the end of the stream", end_of(stream) + view->count, 0,
                          MTGQST_MAX_SNAPSHOTS);
}

mtgqst_status mtg_stream_push(struct mtg_stream *stream, const struct mtg_view *view)
{
    MTG_TRY(check_fits(stream, view));
    const bool holds = mtg_stream_holds(stream);
    const uint64_t until = until_turn(stream);
    /* One addition to the ledger is all or nothing by itself. Anything more is checked first. */
    const bool has_steps = (until && view->count + holds > until) ||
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

/* Judges the stream with its hold, and leaves that to go on filling. Once there is a weight, it
 * serves better than one from part of a hold. */
static mtgqst_status preview(struct mtg_stream *stream, mtgqst_result *result)
{
    if (stream->progress.tuned_on == 0)
        MTG_TRY(tune_on_hold(stream));
    mtg_ledger_copy(&stream->draft, &stream->ledger);
    MTG_TRY(
        mtg_hold_replay(&stream->hold, &stream->draft, stream->progress.is_real, end_of(stream)));
    judge(stream, mtg_ledger_settle(&stream->draft), result);
    return MTGQST_OK;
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
