/* Setting a stream up: all that may allocate or call a model back. */
#include "stream/stream.h"

#include "base/error.h"
#include "infer/run.h"
#include "infer/sample.h"
#include "infer/tuning.h"

const char *mtg_bar_to_self_tuning(const struct mtg_detector *detector)
{
    if (mtg_has_nuisance(detector))
        return "a nuisance parameter";
    if (detector->planner.model.kind == MTG_TRANSFORMED && mtg_mt_searches(&detector->mt))
        return "a search over transformed moments";
    return NULL;
}

/* A window has no use for blocks longer than itself. */
static struct mtg_layout layout_for(const struct mtg_detector *detector)
{
    struct mtg_layout layout = detector->bank.layout;
    const uint64_t window = detector->options.window;
    while (window && layout.levels > 4 && (UINT64_C(1) << (layout.levels - 2)) > window)
        layout.levels--;
    return layout;
}

static mtgqst_status assemble(struct mtg_stream *stream, struct mtg_arena *arena,
                              struct mtg_detector *detector)
{
    const struct mtg_options *options = &detector->options;
    const struct mtg_layout layout = layout_for(detector);
    const size_t hops = options->window ? (size_t)(options->window / options->hop) : 0;
    MTG_TRY(mtg_check_size("the size in bytes of the window's sums",
                           (uint64_t)hops * mtg_tally_size(&layout, layout.levels) * sizeof(double),
                           0, MTGQST_MAX_WINDOW_BYTES));
    stream->detector = detector;
    mtg_bank_init(&stream->bank, arena, &layout, &detector->planner, &detector->mt,
                  mtg_bank_order(detector));
    stream->bank.defers_leak = false;
    mtg_hold_init(&stream->hold, arena, detector,
                  mtg_tuning_needs_data(detector) && !mtg_bar_to_self_tuning(detector));
    mtg_ledger_init(&stream->ledger, arena, detector, &stream->bank);
    if (stream->hold.capacity > 0 && hops == 0)
        mtg_ledger_init(&stream->draft, arena, detector, &stream->bank);
    mtg_ring_init(&stream->ring, arena, &layout, hops);
    MTG_TRY(mtg_arena_status(arena));
    for (size_t i = 0; i < layout.probes; i++)
        stream->bank.probes[i].retunes =
            hops ? mtg_mt_adapts(&detector->mt) : detector->mt.kind == MTG_ADAPTIVE;
    mtg_bank_copy(&stream->bank, &detector->bank);
    return MTGQST_OK;
}

mtgqst_status mtg_stream_create(struct mtg_stream **stream, struct mtg_detector *detector)
{
    struct mtg_arena arena = {0};
    struct mtg_stream *made = MTG_TAKE_ZEROED(&arena, 2, struct mtg_stream);
    if (!made)
        return mtg_arena_status(&arena);
    mtgqst_status status = assemble(made, &arena, detector);
    if (status == MTGQST_OK && detector->mt.callback) {
        made->backup = made + 1;
        status = assemble(made->backup, &arena, detector);
    }
    made->arena = arena;
    if (status == MTGQST_OK)
        *stream = made;
    else
        mtg_stream_destroy(made);
    return status;
}

void mtg_stream_destroy(struct mtg_stream *stream)
{
    if (stream)
        mtg_arena_free(&stream->arena);
}

void mtg_stream_copy(struct mtg_stream *copy, const struct mtg_stream *source)
{
    copy->progress = source->progress;
    mtg_bank_copy(&copy->bank, &source->bank);
    mtg_hold_copy(&copy->hold, &source->hold);
    mtg_ledger_copy(&copy->ledger, &source->ledger);
    mtg_ring_copy(&copy->ring, &copy->bank.layout, &source->ring);
}

void mtg_stream_clear(struct mtg_stream *stream, uint64_t start)
{
    stream->progress = (struct mtg_progress){
        .start = start, .is_tuned_by_caller = stream->progress.is_tuned_by_caller};
    stream->hold.count = stream->hold.released = 0;
    mtg_ledger_clear(&stream->ledger, start);
    mtg_ring_clear(&stream->ring, &stream->bank.layout, start);
}

mtgqst_status mtg_stream_tune(struct mtg_stream *stream, const struct mtg_view *view)
{
    struct mtg_detector *detector = stream->detector;
    if (view) {
        MTG_TRY(mtg_reader_check_finite(&detector->worker.reader, view));
        MTG_TRY(mtg_prepare(detector, &detector->bank, view, mtg_bank_order(detector)));
        if (mtg_tuning_needs_data(detector) || mtg_has_nuisance(detector))
            MTG_TRY(mtg_check_tunable(detector, detector->bank.probes, view));
        mtg_bank_copy(&stream->bank, &detector->bank);
    }
    stream->progress.is_tuned_by_caller = view != NULL;
    mtg_stream_clear(stream, 0);
    return MTGQST_OK;
}

/* Gives a probe another's weights and fitted nuisance. */
static mtgqst_status inherit(struct mtg_detector *detector, struct mtg_probe *probe,
                             const struct mtg_probe *source)
{
    double theta[MTGQST_MAX_PARAMETERS];
    memcpy(theta, source->theta, sizeof theta);
    for (size_t i = 0; i < detector->degrees; i++)
        theta[detector->tested[i]] = probe->theta[detector->tested[i]];
    for (size_t band = 0; band < detector->planner.model.bands; band++)
        mtg_probe_set_weight(probe, &detector->planner, band, &source->weights[band]);
    return mtg_probe_place(probe, &detector->planner, &detector->mt, theta,
                           mtg_bank_order(detector));
}

mtgqst_status mtg_stream_follow(struct mtg_stream *stream, const struct mtg_stream *source)
{
    struct mtg_bank *aimed = &stream->detector->bank;
    const bool keeps = source->progress.is_tuned_by_caller;
    const bool same_faces = source->bank.layout.probes == aimed->layout.probes;
    for (size_t i = 0; keeps && i < aimed->layout.probes; i++)
        MTG_TRY(
            inherit(stream->detector, &aimed->probes[i], &source->bank.probes[same_faces ? i : 0]));
    mtg_bank_copy(&stream->bank, aimed);
    stream->progress.is_tuned_by_caller = keeps;
    mtg_stream_clear(stream, 0);
    return MTGQST_OK;
}
