/* Joining the streams of two neighbouring pieces of a record. */
#include "stream/stream.h"

#include "base/error.h"
#include "stream/identity.h"

#include <inttypes.h>

static bool same_doubles(size_t count, const double *a, const double *b)
{
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

static bool same_tuning(const struct mtg_bank *bank, const struct mtg_bank *other)
{
    for (size_t i = 0; i < bank->layout.probes; i++) {
        if (!same_doubles(bank->layout.parameters, bank->probes[i].theta, other->probes[i].theta))
            return false;
        for (size_t band = 0; band < bank->layout.bands; band++) {
            const struct mtg_weight *a = &bank->probes[i].weights[band];
            const struct mtg_weight *b = &other->probes[i].weights[band];
            if (a->rate != b->rate || a->offset != b->offset || a->log_gain != b->log_gain ||
                !same_doubles(MTGQST_MAX_OMEGAS, a->omega, b->omega))
                return false;
        }
    }
    return true;
}

static bool tunes_itself(const struct mtg_stream *stream)
{
    return !stream->progress.is_tuned_by_caller && stream->hold.capacity > 0;
}

static mtgqst_status check_alike(const struct mtg_stream *stream, const struct mtg_stream *other)
{
    const struct mtg_layout *layout = &stream->bank.layout;
    struct mtg_identity own;
    struct mtg_identity theirs;
    mtg_identify(&own, stream->detector);
    mtg_identify(&theirs, other->detector);
    MTG_TRY(mtg_match_identity(&own, theirs.values));
    if (stream->ring.size > 0)
        return MTG_FAIL(MTGQST_ERROR_STATE, "streams with a sliding window cannot be merged");
    if (tunes_itself(stream) || tunes_itself(other) || !same_tuning(&stream->bank, &other->bank))
        return MTG_FAIL(MTGQST_ERROR_STATE,
                        "the streams do not share a tuning; call mtgqst_test_tune on one, and "
                        "clone or load the other from it");
    for (size_t band = 0; band < layout->bands; band++)
        MTG_TRY(mtg_match_signature(&stream->bank.probes->plans[band], layout->parameters,
                                    other->bank.probes->plans[band].signature));
    if (stream->progress.count > 0 && other->progress.count > 0 &&
        stream->progress.is_real != other->progress.is_real)
        return MTG_FAIL(MTGQST_ERROR_STATE, "one stream has real samples, and the other complex");
    return MTGQST_OK;
}

mtgqst_status mtg_stream_merge(struct mtg_stream *stream, struct mtg_stream *other)
{
    const struct mtg_layout *layout = &stream->bank.layout;
    MTG_TRY(check_alike(stream, other));
    struct mtg_tally *own = mtg_ledger_settle(&stream->ledger);
    const struct mtg_tally *added = mtg_ledger_settle(&other->ledger);
    struct mtg_tally *joined = &stream->detector->tally;
    const bool follows = added->start == own->start + own->count;
    if (!follows && own->start != added->start + added->count)
        return MTG_FAIL(MTGQST_ERROR_STATE,
                        "the streams are not neighbours: one has snapshots %" PRIu64 " to %" PRIu64
                        ", the other %" PRIu64 " to %" PRIu64 "; see mtgqst_test_set_start",
                        own->start, own->start + own->count, added->start,
                        added->start + added->count);
    if (own->count == 0)
        stream->progress.is_real = other->progress.is_real;
    mtg_tally_copy(joined, layout, follows ? own : added);
    mtg_tally_merge(joined, layout, follows ? added : own);
    mtg_tally_copy(own, layout, joined);
    stream->progress.start = own->start;
    stream->progress.count = own->count;
    return MTGQST_OK;
}
