/* A test's stream. It has its own probes, so that batch runs leave it alone, and borrows the
 * detector's working memory during a call. */
#ifndef MTG_STREAM_STREAM_H
#define MTG_STREAM_STREAM_H

#include "stream/hold.h"
#include "stream/ring.h"

/* How far the stream has come. */
struct mtg_progress {
    uint64_t start, count;
    uint64_t tuned_on;   /* how many held snapshots its own tuning saw */
    uint64_t hold_start; /* the count when the hold was last emptied or, with no window, filled */
    bool is_real;        /* means nothing while the count is 0 */
    bool is_tuned_by_caller;
};

struct mtg_stream {
    struct mtg_arena arena; /* holds the stream itself */
    struct mtg_detector *detector;
    struct mtg_bank bank;
    struct mtg_progress progress;
    struct mtg_hold hold;
    struct mtg_ledger ledger; /* with a window, of the current hop alone */
    struct mtg_ledger draft;  /* where a result adds the hold for the time being */
    struct mtg_ring ring;
    struct mtg_stream *backup; /* undoes a push in which a caller's MT-function fails */
};

/* It starts with the probes of the detector as they stand. Leaves `stream` alone on failure. */
mtgqst_status mtg_stream_create(struct mtg_stream **stream, struct mtg_detector *detector);
void mtg_stream_destroy(struct mtg_stream *stream);
/* Between the streams of equal detectors. */
void mtg_stream_copy(struct mtg_stream *copy, const struct mtg_stream *source);
void mtg_stream_clear(struct mtg_stream *stream, uint64_t start);

/* `view` may be NULL. */
mtgqst_status mtg_stream_tune(struct mtg_stream *stream, const struct mtg_view *view);
/* Empties the stream, and moves it to where its detector has just been aimed. It takes the
 * caller's tuning, if any, from `source`, which may be itself. */
mtgqst_status mtg_stream_follow(struct mtg_stream *stream, const struct mtg_stream *source);

mtgqst_status mtg_stream_push(struct mtg_stream *stream, const struct mtg_view *view);
mtgqst_status mtg_stream_result(struct mtg_stream *stream, mtgqst_result *result);
uint64_t mtg_stream_until_hop(const struct mtg_stream *stream);

mtgqst_status mtg_stream_merge(struct mtg_stream *stream, struct mtg_stream *other);

/* Returns the size, and writes only if there is a buffer. */
size_t mtg_stream_save(struct mtg_stream *stream, void *buffer);
/* A failure leaves the stream fit only to be destroyed. */
mtgqst_status mtg_stream_load(struct mtg_stream *stream, const void *buffer, size_t size);

/* Refuses real samples where the steering vector is complex. They hold a mirror image of every
 * source, which would reject a true θ₀. */
mtgqst_status mtg_check_realness(const struct mtg_stream *stream, const struct mtg_view *view);

/* Whether new snapshots go into the hold. */
static inline bool mtg_stream_holds(const struct mtg_stream *stream)
{
    return !stream->progress.is_tuned_by_caller && !mtg_hold_is_full(&stream->hold);
}

/* What a stream of this detector cannot tune itself for, or NULL. */
const char *mtg_bar_to_self_tuning(const struct mtg_detector *detector);

#endif
