/* The saved form, which docs/saved-form.md describes: little-endian words of eight bytes. One walk
 * over the stream measures it, writes it or reads it. */
#include "stream/stream.h"

#include "base/error.h"
#include "stream/identity.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

enum { WORD = 8, FORMAT_VERSION = 1, FRAME_WORDS = 4 };
static const uint64_t MAGIC = UINT64_C(0x0a0d54535147544d); /* "MTGQST\r\n" */

struct cursor {
    unsigned char *out;
    const unsigned char *in;
    size_t at, end;
    bool broken; /* what was read cannot have been written */
};

static void move_word(struct cursor *cursor, uint64_t *word)
{
    if (cursor->in) {
        cursor->broken |= cursor->end - cursor->at < WORD;
        *word = 0;
        if (cursor->broken)
            return;
        for (size_t i = 0; i < WORD; i++)
            *word |= (uint64_t)cursor->in[cursor->at + i] << 8 * i;
    }
    for (size_t i = 0; cursor->out && i < WORD; i++)
        cursor->out[cursor->at + i] = (unsigned char)(*word >> 8 * i);
    cursor->at += WORD;
}

/* Returns the number as it now is, which is always within its bounds. */
static uint64_t move_number(struct cursor *cursor, uint64_t number, uint64_t least, uint64_t most)
{
    move_word(cursor, &number);
    cursor->broken |= number < least || number > most;
    return cursor->broken ? least : number;
}

static void move_doubles(struct cursor *cursor, size_t count, double *values)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t word = 0;
        if (!cursor->in)
            memcpy(&word, &values[i], WORD);
        move_word(cursor, &word);
        memcpy(&values[i], &word, WORD);
    }
}

static void move_between(struct cursor *cursor, size_t count, double *values, double least,
                         double most)
{
    move_doubles(cursor, count, values);
    for (size_t i = 0; cursor->in && i < count; i++)
        cursor->broken |= !(values[i] >= least && values[i] <= most);
}

static void move_finite(struct cursor *cursor, size_t count, double *values)
{
    move_between(cursor, count, values, -DBL_MAX, DBL_MAX);
}

static void move_tuning(struct cursor *cursor, struct mtg_stream *stream)
{
    const struct mtg_layout *layout = &stream->bank.layout;
    for (size_t i = 0; i < layout->probes; i++) {
        struct mtg_probe *probe = &stream->bank.probes[i];
        move_finite(cursor, layout->parameters, probe->theta);
        for (struct mtg_weight *weight = probe->weights; weight < probe->weights + layout->bands;
             weight++) {
            move_between(cursor, 1, &weight->rate, 0, DBL_MAX);
            move_between(cursor, 1, &weight->offset, 0, INFINITY);
            move_finite(cursor, 1, &weight->log_gain);
            move_finite(cursor, stream->detector->mt.omega_count, weight->omega);
        }
    }
}

/* Its place in the record follows from the stream's progress. */
static void move_tally(struct cursor *cursor, const struct mtg_layout *layout,
                       struct mtg_tally *tally, uint64_t start, uint64_t end)
{
    tally->start = start;
    tally->count = end - start;
    tally->levels_used = (size_t)move_number(cursor, tally->levels_used, 1, layout->levels);
    move_between(cursor, layout->probes, tally->memory, -INFINITY, DBL_MAX);
    move_finite(cursor, mtg_tally_size(layout, tally->levels_used) - layout->probes,
                tally->memory + layout->probes);
}

static void move_progress(struct cursor *cursor, struct mtg_stream *stream)
{
    struct mtg_progress *progress = &stream->progress;
    progress->start = move_number(cursor, progress->start, 0, MTGQST_MAX_SNAPSHOTS);
    progress->count =
        move_number(cursor, progress->count, 0, MTGQST_MAX_SNAPSHOTS - progress->start);
    progress->tuned_on = move_number(cursor, progress->tuned_on, 0, stream->hold.capacity);
    progress->hold_start = move_number(cursor, progress->hold_start, 0, progress->count);
    progress->is_real = move_number(cursor, progress->is_real, 0, 1);
    progress->is_tuned_by_caller = move_number(cursor, progress->is_tuned_by_caller, 0, 1);
}

/* The ledger ends at `tallied`. A full hold has done its work, so only its count is kept. */
static void move_hold(struct cursor *cursor, struct mtg_stream *stream, uint64_t tallied)
{
    const struct mtgqst_model *model = &stream->detector->planner.model;
    const uint64_t end = stream->progress.start + stream->progress.count;
    struct mtg_hold *hold = &stream->hold;
    if (!mtg_stream_holds(stream))
        return;
    hold->is_integer = move_number(cursor, hold->is_integer, 0, 1);
    hold->released =
        (size_t)move_number(cursor, hold->released, 0, stream->ring.size ? hold->count : 0);
    for (size_t n = hold->released; n < hold->count; n++) {
        hold->numbers[n] = move_number(cursor, hold->numbers[n], tallied, end);
        tallied = hold->numbers[n] + 1;
    }
    move_doubles(cursor, 2 * hold->count * hold->channels, (double *)hold->snapshots);
    const struct mtg_view view = mtg_hold_view(hold, false);
    if (cursor->in)
        cursor->broken |= tallied > end || mtg_view_check_finite(&view, 0, hold->count, model->used,
                                                                 model->channels) != MTGQST_OK;
}

static void move_ring(struct cursor *cursor, struct mtg_stream *stream)
{
    const struct mtg_layout *layout = &stream->bank.layout;
    const uint64_t hop = stream->detector->options.hop;
    const uint64_t hops = stream->progress.count / hop;
    struct mtg_ring *ring = &stream->ring;
    ring->next = (size_t)(hops % ring->size);
    const uint64_t lap = stream->progress.start + (hops - ring->next) * hop;
    for (size_t i = 0; i < ring->size; i++)
        if (i < ring->next)
            move_tally(cursor, layout, &ring->slots[i], lap + i * hop, lap + (i + 1) * hop);
        else
            move_tally(cursor, layout, &ring->slots[i],
                       hops < ring->size ? lap : lap - (ring->size - i) * hop, lap);
    move_tally(cursor, layout, &ring->lap, lap, lap + ring->next * hop);
}

static void move_sums(struct cursor *cursor, struct mtg_stream *stream)
{
    const uint64_t hop = stream->detector->options.hop;
    const uint64_t end = stream->progress.start + stream->progress.count;
    const uint64_t start = hop ? end - stream->progress.count % hop : stream->progress.start;
    stream->hold.count = (size_t)move_number(cursor, stream->hold.count, 0, stream->hold.capacity);
    const uint64_t held_from = hop ? start : start + stream->progress.hold_start;
    const uint64_t tallied = mtg_stream_holds(stream) ? held_from : end;
    move_tally(cursor, &stream->bank.layout, mtg_ledger_settle(&stream->ledger), start, tallied);
    move_hold(cursor, stream, tallied);
    if (hop)
        move_ring(cursor, stream);
}

/* FNV-1a. */
static uint64_t checksum(const unsigned char *bytes, size_t size)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ bytes[i]) * UINT64_C(0x100000001b3);
    return hash;
}

static size_t write_all(struct mtg_stream *stream, unsigned char *buffer, size_t size)
{
    const struct mtg_layout *layout = &stream->bank.layout;
    struct cursor cursor = {.out = buffer};
    struct mtg_identity identity;
    uint64_t header[] = {MAGIC, FORMAT_VERSION, size};
    for (size_t i = 0; i < FRAME_WORDS - 1; i++)
        move_word(&cursor, &header[i]);
    mtg_identify(&identity, stream->detector);
    move_doubles(&cursor, identity.count, identity.values);
    move_tuning(&cursor, stream);
    for (size_t band = 0; band < layout->bands; band++)
        move_doubles(&cursor, 2 * (1 + layout->parameters),
                     stream->bank.probes->plans[band].signature);
    move_progress(&cursor, stream);
    move_sums(&cursor, stream);
    move_word(&cursor, &(uint64_t){buffer ? checksum(buffer, cursor.at) : 0});
    return cursor.at;
}

size_t mtg_stream_save(struct mtg_stream *stream, void *buffer)
{
    const size_t size = write_all(stream, NULL, 0);
    return buffer ? write_all(stream, buffer, size) : size;
}

static mtgqst_status open_frame(struct cursor *cursor)
{
    const size_t size = cursor->end;
    uint64_t words[FRAME_WORDS] = {0};
    if (size < (size_t)FRAME_WORDS * WORD)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "the saved stream is cut short, at %zu bytes", size);
    for (size_t i = 0; i < FRAME_WORDS - 1; i++)
        move_word(cursor, &words[i]);
    if (words[0] != MAGIC)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT,
                        "these bytes do not start as a saved stream does (was it copied as text?)");
    if (words[1] != FORMAT_VERSION)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT,
                        "the saved stream has format version %" PRIu64
                        ", so it is damaged or from a later release; this one reads version %d",
                        words[1], FORMAT_VERSION);
    if (words[2] != size)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT,
                        "the saved stream is %s: it has %zu bytes, and should have %" PRIu64,
                        size < words[2] ? "cut short" : "too long", size, words[2]);
    cursor->end -= WORD;
    move_word(&(struct cursor){.in = cursor->in, .at = cursor->end, .end = size}, &words[3]);
    if (words[3] != checksum(cursor->in, cursor->end))
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT,
                        "the saved stream is damaged: its checksum is wrong");
    return MTGQST_OK;
}

static mtgqst_status check_whole(const struct cursor *cursor)
{
    if (cursor->broken)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT,
                        "the saved stream is damaged: it makes no sense before byte %zu",
                        cursor->at);
    return MTGQST_OK;
}

static mtgqst_status read_model(struct cursor *cursor, struct mtg_stream *stream)
{
    struct mtg_detector *detector = stream->detector;
    const struct mtg_layout *layout = &stream->bank.layout;
    struct mtg_identity identity;
    double saved[MTG_LONGEST_IDENTITY];
    mtg_identify(&identity, detector);
    /* The whole of a smaller model's stream may be shorter than this identity. */
    identity.count = mtg_min(identity.count, (cursor->end - cursor->at) / WORD);
    move_doubles(cursor, identity.count, saved);
    MTG_TRY(mtg_match_identity(&identity, saved));
    move_tuning(cursor, stream);
    MTG_TRY(check_whole(cursor));
    for (struct mtg_probe *probe = stream->bank.probes;
         probe < stream->bank.probes + layout->probes; probe++) {
        probe->planned = false;
        MTG_TRY(mtg_probe_place(probe, &detector->planner, &detector->mt, probe->theta,
                                mtg_bank_order(detector)));
    }
    for (size_t band = 0; band < layout->bands; band++) {
        move_doubles(cursor, 2 * (1 + layout->parameters), saved);
        MTG_TRY(check_whole(cursor));
        MTG_TRY(mtg_match_signature(&stream->bank.probes->plans[band], layout->parameters, saved));
    }
    return MTGQST_OK;
}

mtgqst_status mtg_stream_load(struct mtg_stream *stream, const void *buffer, size_t size)
{
    struct cursor cursor = {.in = buffer, .end = size};
    MTG_TRY(open_frame(&cursor));
    MTG_TRY(read_model(&cursor, stream));
    move_progress(&cursor, stream);
    move_sums(&cursor, stream);
    cursor.broken |= cursor.at != cursor.end;
    return check_whole(&cursor);
}
