#include "infer/sample.h"

#include "base/binary.h"
#include "base/error.h"

struct source {
    struct mtg_detector *detector;
    const struct mtg_probe *probe;
    const struct mtg_view *view;
    size_t band;
};

/* Adds the live snapshots of the loaded tile to the sample. */
static mtgqst_status add_to_sample(const struct source *source)
{
    struct mtg_sample *sample = &source->detector->sample;
    struct mtg_reader *reader = &source->detector->worker.reader;
    const struct mtg_tile *tile = &reader->tile;
    const size_t at = sample->count;
    const double unit = mtg_two_to(reader->unit);
    reader->kernels->deposit(tile->radius, tile->count, unit, false, sample->radius + at);
    reader->kernels->deposit(tile->residual, tile->count, unit, false, sample->residual + at);
    if (reader->live.count == tile->count && !reader->mt->callback) {
        sample->count += tile->count;
        return MTGQST_OK;
    }
    if (reader->mt->callback)
        MTG_TRY(mtg_reader_call_weight(reader, &source->probe->weights[source->band]));
    for (size_t n = 0; n < tile->count; n++)
        if (sample->radius[at + n] > 0) {
            sample->log_weights[sample->count] = reader->mt->callback ? -reader->costs[n] : 0;
            sample->radius[sample->count] = sample->radius[at + n];
            sample->residual[sample->count++] = sample->residual[at + n];
        }
    return MTGQST_OK;
}

/* Takes up to `quota` live snapshots from the start of each of `parts` equal parts. */
static mtgqst_status sample_parts(const struct source *source, size_t parts, size_t quota)
{
    struct mtg_sample *sample = &source->detector->sample;
    struct mtg_reader *reader = &source->detector->worker.reader;
    const size_t count = source->view->count;
    const size_t span = mtg_divide_up(count, parts);
    sample->count = 0;
    for (size_t first = 0; first < count; first += span) {
        const size_t end = mtg_min(first + span, count);
        const size_t goal = mtg_min(sample->count + quota, MTG_SAMPLE_CAPACITY);
        for (size_t n = first; n < end && sample->count < goal; n += reader->tile.count) {
            /* At least a useful tile, so that silence passes quickly. */
            const size_t wanted =
                mtg_min(mtg_max(goal - sample->count, quota), MTG_SAMPLE_CAPACITY - sample->count);
            MTG_TRY(mtg_reader_read(reader, &source->probe->plans[source->band], MTG_FIT_ONLY,
                                    source->band, n, mtg_min(n + wanted, end)));
            MTG_TRY(add_to_sample(source));
            sample->count = mtg_min(sample->count, goal);
        }
    }
    return MTGQST_OK;
}

mtgqst_status mtg_take_sample(struct mtg_detector *detector, const struct mtg_probe *probe,
                              const struct mtg_view *view, size_t band)
{
    const struct source *source = &(struct source){detector, probe, view, band};
    enum { PARTS = 64, QUOTA = MTG_SAMPLE_CAPACITY / PARTS };
    struct mtg_sample *sample = &source->detector->sample;
    mtg_reader_open(&source->detector->worker.reader, source->view, source->probe);
    if (source->view->count <= MTG_SAMPLE_CAPACITY) {
        MTG_TRY(sample_parts(source, 1, MTG_SAMPLE_CAPACITY));
    } else {
        MTG_TRY(sample_parts(source, PARTS, QUOTA));
        /* Where most parts are silent, the others give more. */
        if (sample->count > 0 && sample->count < MTG_SAMPLE_CAPACITY / 2)
            MTG_TRY(sample_parts(source, PARTS,
                                 MTG_SAMPLE_CAPACITY / mtg_divide_up(sample->count, QUOTA)));
    }
    memset(sample->radius + sample->count, 0, MTG_SLACK * sizeof(double));
    memset(sample->residual + sample->count, 0, MTG_SLACK * sizeof(double));
    return MTGQST_OK;
}

mtgqst_status mtg_check_tunable(struct mtg_detector *detector, const struct mtg_probe *probe,
                                const struct mtg_view *view)
{
    for (size_t band = 0; band < detector->planner.model.bands; band++) {
        MTG_TRY(mtg_take_sample(detector, probe, view, band));
        if (detector->sample.count > 0)
            return MTGQST_OK;
    }
    return MTG_FAIL(MTGQST_ERROR_ARGUMENT,
                    "samples is empty or silent, so there is nothing to tune on");
}

mtgqst_status mtg_typical_residual(struct mtg_detector *detector, const struct mtg_probe *probe,
                                   const struct mtg_view *view, double *typical)
{
    MTG_TRY(mtg_take_sample(detector, probe, view, 0));
    *typical = mtg_typical(detector->sample.residual, detector->sample.count, 1);
    return MTGQST_OK;
}
