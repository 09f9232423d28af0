/* When a tile can be projected straight from the caller's memory. That path only notices what is
 * awkward, and leaves it to the stored one. */
#include "engine/reader.h"

#include "base/error.h"
#include "base/sizes.h"
#include "engine/modes.h"

static bool may_go_direct(const struct mtg_reader *reader, enum mtg_order order)
{
    const struct mtg_planner *planner = reader->planner;
    const struct mtg_view *view = reader->view;
    /* Past two sweeps, storing the samples costs less than reading them again. */
    const bool is_small =
        1 + mtg_term_count(planner->model.parameters, order) <= 2 * MTG_DIRECT_VECTORS;
    const bool is_packed = view->snapshot_step == 2 * mtg_scalar_size(view->scalar);
    return planner->model.kind == MTG_STEERING && planner->channels == planner->model.channels &&
           !planner->whiteners.lower && is_small && view->parts == 2 &&
           (mtg_view_is_interleaved(view) || (is_packed && !reader->wants_leak)) &&
           reader->may_use_floats == (view->scalar != MTG_DOUBLE) && reader->float_gain == 0 &&
           reader->tiles_to_store == 0;
}

/* How many snapshots the kernels can take without reading past the record; 0 if too few. */
static size_t direct_count(const struct mtg_reader *reader, size_t end)
{
    const struct mtg_view *view = reader->view;
    if (mtg_view_is_interleaved(view) &&
        reader->planner->channels * view->channel_step < MTG_WIDEST_VECTOR)
        end = mtg_min(end, view->count -
                               mtg_min(view->count, MTG_WIDEST_VECTOR / view->snapshot_step + 1));
    if (end < reader->first + MTG_WIDEST_VECTOR / sizeof(float))
        return 0;
    const size_t bytes = reader->tile.pitch - MTG_WIDEST_VECTOR;
    return mtg_min(end - reader->first,
                   reader->may_use_floats ? bytes / sizeof(float) : bytes / sizeof(double));
}

static bool read_directly(struct mtg_reader *reader, const struct mtg_plan *plan,
                          enum mtg_order order, size_t count)
{
    enum { LONGEST_WAIT = 128 };
    struct mtg_tile *tile = &reader->tile;
    const size_t p = reader->planner->channels;
    mtg_tile_place(tile, (struct mtg_origin){reader->view, reader->first, reader->band * p}, count,
                   p);
    tile->is_direct = true;
    reader->kernels = reader->may_use_floats ? reader->isa->floats : reader->isa->doubles;
    reader->unit = 0;
    reader->order = order;
    const struct mtg_steering_terms terms = mtg_reader_steering(reader, plan, order);
    const unsigned modes = mtg_flush_subnormals(true);
    reader->kernels->project(&terms, tile);
    reader->live = reader->kernels->extent(tile->energy, count, 0);
    const bool served = mtg_reader_in_range(reader);
    const bool was_fast = served && reader->kernels->steer(&terms, tile) <= count / 2;
    mtg_restore_modes(modes);
    /* What is awkward may last, as a very strong source does. */
    reader->tiles_to_store = reader->latest_wait =
        was_fast ? 0 : mtg_min(4 * reader->latest_wait + 1, LONGEST_WAIT);
    return served;
}

mtgqst_status mtg_reader_read(struct mtg_reader *reader, const struct mtg_plan *plan,
                              enum mtg_order order, size_t band, size_t first, size_t end)
{
    reader->band = band;
    reader->first = first;
    const size_t count = may_go_direct(reader, order) ? direct_count(reader, end) : 0;
    if (count > 0 && read_directly(reader, plan, order, count))
        return MTGQST_OK;
    reader->tiles_to_store -= reader->tiles_to_store > 0;
    MTG_TRY(mtg_reader_load(reader, band, first, end));
    mtg_reader_terms(reader, plan, order);
    return MTGQST_OK;
}

void mtg_reader_leak(const struct mtg_reader *reader, double *sums)
{
    const struct mtg_tile *tile = &reader->tile;
    const unsigned modes = mtg_flush_subnormals(true);
    (tile->is_direct ? reader->kernels->direct_leak : reader->kernels->leak)(tile, sums);
    mtg_restore_modes(modes);
}
