#include "engine/reader.h"

#include "base/error.h"
#include "base/sizes.h"
#include "engine/modes.h"

#include <math.h>
#include <stdlib.h>

/* Floats serve a tile whose powers lie between these; the margin is for weights and scores. */
static const double FLOAT_FAINTEST = 0x1p-48, FLOAT_LOUDEST = 0x1p48;

/* Wide enough to spread the cost of each call, and narrow enough to stay in the first cache. */
static size_t row_bytes(size_t channels)
{
    enum { NARROWEST = 256, WIDEST = 2048, PANEL = 20000 };
    return mtg_max(mtg_min(PANEL / (2 * channels) / NARROWEST * NARROWEST, WIDEST), NARROWEST);
}

void mtg_reader_init(struct mtg_reader *reader, struct mtg_arena *arena,
                     const struct mtg_planner *planner, const struct mtgqst_mt *mt,
                     const struct mtg_isa *isa)
{
    const size_t p = planner->model.channels;
    struct mtg_tile *tile = &reader->tile;
    *reader = (struct mtg_reader){.planner = planner, .mt = mt, .isa = isa};
    /* A direct tile has no samples to crowd the cache. */
    mtg_tile_init(tile, arena, mtg_max(row_bytes(p), p <= 256 ? 1024 : 0), p,
                  planner->model.parameters);
    if (mt->callback) {
        reader->block = MTG_TAKE(arena, row_bytes(p) / sizeof(double) * p, mtgqst_complex);
        reader->costs = mtg_arena_take_zeroed(arena, 1, tile->pitch);
    }
}

void mtg_reader_open_rough(struct mtg_reader *reader, const struct mtg_view *view,
                           const struct mtg_probe *probe)
{
    reader->view = view;
    reader->may_use_floats = probe && !reader->mt->callback;
    for (size_t band = 0; reader->may_use_floats && band < reader->planner->model.bands; band++)
        reader->may_use_floats = probe->plans[band].facts.suits_floats;
    reader->wants_leak = false;
    reader->tiles_of_doubles = reader->tiles_to_store = reader->latest_wait = 0;
    reader->float_gain = 0;
    reader->shapes = mtg_curvature_laws(reader->planner, view->is_real, reader->laws);
}

void mtg_reader_open(struct mtg_reader *reader, const struct mtg_view *view,
                     const struct mtg_probe *floats_for)
{
    mtg_reader_open_rough(reader, view, view->scalar == MTG_DOUBLE ? NULL : floats_for);
}

static void load_with(struct mtg_reader *reader, const struct mtg_kernels *kernels, size_t end)
{
    const struct mtg_planner *planner = reader->planner;
    const size_t p = planner->model.channels;
    const bool floats = kernels == reader->isa->floats;
    const int gain = floats ? reader->float_gain : 0;
    struct mtg_tile *tile = &reader->tile;
    reader->kernels = kernels;
    reader->unit = -2 * gain;
    mtg_tile_place(tile, (struct mtg_origin){reader->view, reader->first, reader->band * p},
                   mtg_min(end - reader->first, row_bytes(p) / kernels->real_size), p);
    /* A subnormal float is an ordinary double. */
    const unsigned modes = mtg_flush_subnormals(floats || reader->view->scalar == MTG_DOUBLE);
    kernels->load(gain ? scalbn(1, gain) : 1, tile);
    if (planner->channels < p)
        mtg_tile_drop_unused(tile, planner->model.used);
    if (planner->whiteners.lower) {
        const size_t at = reader->band * 4 * tile->channels * tile->channels;
        kernels->whiten(floats ? (const void *)(planner->whiteners.floats + at)
                               : (const void *)(planner->whiteners.doubles + at),
                        tile);
        mtg_tile_swap_spare(tile);
    }
    if (planner->channels < p || planner->whiteners.lower)
        kernels->energy(tile);
    mtg_restore_modes(modes);
    reader->live = kernels->extent(tile->energy, tile->count, 0);
}

bool mtg_reader_in_range(const struct mtg_reader *reader)
{
    const struct mtg_extent *live = &reader->live;
    if (reader->kernels == reader->isa->doubles)
        return live->least >= MTG_FAINTEST && live->sum < MTG_LOUDEST;
    if (!(live->least >= FLOAT_FAINTEST && live->sum <= FLOAT_LOUDEST))
        return false;
    /* Is what looks silent really so? Only a tile that has the very samples can tell. */
    return live->count == reader->tile.count ||
           (reader->float_gain == 0 && !reader->tile.is_direct &&
            reader->view->scalar != MTG_DOUBLE && !reader->kernels->underflowed(&reader->tile));
}

/* From a tile of doubles, finds the gain that would have centred its powers in the range of floats.
 * More than the most would bring flushed numbers above rounding. */
static void adjust_gain(struct mtg_reader *reader)
{
    enum { MOST_GAIN = 70, NEEDLESS_GAIN = 8, TILES_TO_WAIT = 16 };
    const struct mtg_extent *live = &reader->live;
    reader->float_gain = 0;
    if (live->count == 0 || !isfinite(live->sum) || live->sum > live->least * FLOAT_LOUDEST)
        return;
    const int gain = -(ilogb(live->least) + ilogb(live->sum)) / 4;
    if (abs(gain) > MOST_GAIN)
        reader->tiles_of_doubles = TILES_TO_WAIT;
    else if (abs(gain) > NEEDLESS_GAIN)
        reader->float_gain = gain;
}

/* Clears the snapshots whose power is out of range, so that the steering kernels need no checks. */
static void silence_extremes(struct mtg_reader *reader)
{
    struct mtg_tile *tile = &reader->tile;
    double *energy = tile->energy;
    for (size_t n = 0; n < tile->count; n++)
        if (!(energy[n] >= MTG_FAINTEST && energy[n] < MTG_LOUDEST)) {
            energy[n] = 0;
            for (size_t i = 0; i < 2 * tile->channels; i++)
                ((double *)mtg_row(tile, tile->samples, i))[n] = 0;
        }
    reader->live = reader->kernels->extent(energy, tile->count, 0);
}

mtgqst_status mtg_reader_load(struct mtg_reader *reader, size_t band, size_t first, size_t end)
{
    const struct mtgqst_model *model = &reader->planner->model;
    const bool tries_floats = reader->may_use_floats && reader->tiles_of_doubles == 0;
    reader->band = band;
    reader->first = first;
    if (tries_floats) {
        load_with(reader, reader->isa->floats, end);
        if (mtg_reader_in_range(reader))
            return MTGQST_OK;
    }
    /* Doubles take two tiles to cover one of floats. */
    reader->tiles_of_doubles = reader->tiles_of_doubles ? reader->tiles_of_doubles - 1 : 1;
    load_with(reader, reader->isa->doubles, end);
    if (!isfinite(reader->live.sum))
        MTG_TRY(mtg_view_check_finite(reader->view, first, reader->tile.count, model->used,
                                      model->channels));
    if (tries_floats)
        adjust_gain(reader);
    if (model->kind == MTG_STEERING && !mtg_reader_in_range(reader))
        silence_extremes(reader);
    return MTGQST_OK;
}

mtgqst_status mtg_reader_check_finite(struct mtg_reader *reader, const struct mtg_view *view)
{
    mtg_reader_open(reader, view, NULL);
    for (size_t band = 0; view->scalar != MTG_INT16 && band < reader->planner->model.bands; band++)
        for (size_t n = 0; n < view->count; n += reader->tile.count)
            MTG_TRY(mtg_reader_load(reader, band, n, view->count));
    return MTGQST_OK;
}

struct mtg_steering_terms mtg_reader_steering(const struct mtg_reader *reader,
                                              const struct mtg_plan *plan, enum mtg_order order)
{
    return (struct mtg_steering_terms){
        .basis = reader->kernels == reader->isa->floats ? (const void *)plan->float_basis
                                                        : (const void *)plan->basis,
        .parameters = order == MTG_FIT_ONLY ? 0 : reader->planner->model.parameters,
        .with_gamma = order == MTG_CURVATURE,
    };
}

void mtg_reader_terms(struct mtg_reader *reader, const struct mtg_plan *plan, enum mtg_order order)
{
    const struct mtgqst_model *model = &reader->planner->model;
    reader->order = order;
    if (model->kind == MTG_STEERING) {
        const struct mtg_steering_terms terms = mtg_reader_steering(reader, plan, order);
        const unsigned modes = mtg_flush_subnormals(true);
        reader->kernels->steer(&terms, &reader->tile);
        mtg_restore_modes(modes);
        return;
    }
    /* The distance costs p² a snapshot, so it is left out where nothing reads it. */
    const bool elliptical = model->kind == MTG_ELLIPTICAL;
    const bool with_distance =
        order == MTG_FIT_ONLY ||
        (elliptical && (reader->mt->kind != MTG_CONSTANT || plan->facts.covariance_moves));
    const struct mtg_moment_terms terms = {
        .forms = &plan->forms,
        .term_count = mtg_term_count(model->parameters, order),
        .with_distance = with_distance,
        .radius_is_distance = elliptical && with_distance,
        .real = reader->view->is_real && plan->facts.is_real,
        .zero_is_silent = mtg_zero_is_silent(reader->planner, plan, reader->view),
    };
    const unsigned modes = mtg_flush_subnormals(true);
    reader->kernels->moments(&terms, &reader->tile);
    mtg_restore_modes(modes);
    reader->live = reader->kernels->extent(reader->tile.radius, reader->tile.count, 0);
}
