#include "engine/strip.h"

#include "base/error.h"
#include "base/sizes.h"
#include "engine/modes.h"

#include <math.h>

size_t mtg_strip_rows(const struct mtg_layout *layout)
{
    return layout->probes * layout->parameters + layout->has_source + (layout->block_length == 0);
}

void mtg_strip_init(struct mtg_strip *strip, struct mtg_arena *arena,
                    const struct mtg_layout *layout)
{
    /* Long, to spread the cost of each block length, but within the second cache. */
    enum { LONGEST = 4096, SHORTEST = 256, ENTRIES = 32768 };
    const size_t rows = mtg_strip_rows(layout);
    *strip = (struct mtg_strip){.capacity = LONGEST};
    while (strip->capacity > SHORTEST && strip->capacity * rows > ENTRIES)
        strip->capacity /= 2;
    strip->rows = MTG_TAKE(arena, rows * mtg_strip_pitch(strip), double);
    strip->totals = MTG_TAKE(arena, mtg_totals_size(layout), double);
    if (strip->totals)
        mtg_strip_clear(strip, layout);
}

void mtg_strip_clear(struct mtg_strip *strip, const struct mtg_layout *layout)
{
    strip->count = 0;
    mtg_totals_clear(layout, strip->totals);
}

static void scale_scores(const struct mtg_strip *strip, const struct mtg_layout *layout,
                         size_t probe, size_t count, double factor)
{
    for (size_t k = 0; k < layout->parameters; k++)
        mtg_scale_doubles(count, factor, mtg_strip_row(strip, probe * layout->parameters + k));
}

static void add_presence(const struct mtg_strip *strip, struct mtg_reader *reader,
                         const struct mtg_bank *bank, size_t at)
{
    const struct mtg_layout *layout = &bank->layout;
    const struct mtg_totals totals = mtg_totals_in(layout, strip->totals);
    const struct mtg_kernels *kernels = reader->kernels;
    const struct mtg_tile *tile = &reader->tile;
    const size_t band = reader->band;
    size_t row = layout->probes * layout->parameters;
    *totals.live += (double)reader->live.count;
    if (layout->has_source) {
        totals.chances[band] += kernels->presence(tile, layout->floor, reader->wants_leak);
        kernels->deposit(tile->weights, tile->count, 1, band > 0, mtg_strip_row(strip, row++) + at);
        if (!bank->defers_leak)
            mtg_reader_leak(reader, totals.leaks + 2 * band * layout->channels);
    }
    if (layout->block_length == 0)
        kernels->deposit_live(tile->radius, tile->count, 1, band > 0,
                              mtg_strip_row(strip, row) + at);
}

static mtgqst_status add_scores(const struct mtg_strip *strip, struct mtg_reader *reader,
                                const struct mtg_bank *bank, size_t probe, size_t at)
{
    const struct mtg_layout *layout = &bank->layout;
    const struct mtg_totals totals = mtg_totals_in(layout, strip->totals);
    const struct mtg_tile *tile = &reader->tile;
    const size_t band = reader->band;
    double *curvatures = totals.curvatures + probe * layout->bands * MTG_SHAPES;
    double *exponent = &totals.exponents[probe];
    struct mtg_weighed weighed;
    double log_scale = 0;
    MTG_TRY(mtg_reader_weigh(reader, &bank->probes[probe].weights[band], &weighed, &log_scale));

    /* Without noise every score is zero, but the curvature is not. */
    const double needed =
        mtg_exponent_for(weighed.peak > 0 ? weighed.peak : fabs(weighed.curvature[0]), log_scale);
    if (needed > *exponent) {
        const double shrink = mtg_rescaling(*exponent, needed);
        scale_scores(strip, layout, probe, band > 0 ? strip->count : at, shrink);
        mtg_scale_doubles(layout->bands * MTG_SHAPES, shrink, curvatures);
        *exponent = needed;
    }
    const double factor = needed > -INFINITY ? mtg_rescaling(log_scale, *exponent) : 0;
    for (size_t shape = 0; shape < MTG_SHAPES; shape++)
        curvatures[band * MTG_SHAPES + shape] += factor * weighed.curvature[shape];
    for (size_t k = 0; k < layout->parameters; k++)
        reader->kernels->deposit(mtg_row(tile, tile->scores, k), tile->count, factor, band > 0,
                                 mtg_strip_row(strip, probe * layout->parameters + k) + at);
    return MTGQST_OK;
}

/* Several probes share one stored tile. */
static mtgqst_status add_tile(const struct mtg_strip *strip, struct mtg_reader *reader,
                              const struct mtg_bank *bank, size_t band, size_t first, size_t at)
{
    const size_t probes = bank->layout.probes;
    const size_t end = first + strip->count;
    MTG_TRY(probes == 1 ? mtg_reader_read(reader, &bank->probes->plans[band], MTG_SCORES, band,
                                          first + at, end)
                        : mtg_reader_load(reader, band, first + at, end));
    for (size_t probe = 0; probe < probes; probe++) {
        if (probes > 1)
            mtg_reader_terms(reader, &bank->probes[probe].plans[band], MTG_SCORES);
        if (probe == 0)
            add_presence(strip, reader, bank, at);
        MTG_TRY(add_scores(strip, reader, bank, probe, at));
    }
    return MTGQST_OK;
}

/* Frames whose bands are all read before the next ones, few enough to stay in the second cache. */
static size_t slab_of(const struct mtg_view *view, const struct mtg_layout *layout)
{
    enum { BYTES = 1 << 18, FEWEST = 32, MOST = 128 };
    if (layout->bands == 1 || !mtg_view_is_interleaved(view))
        return view->count;
    return mtg_max(mtg_min(BYTES / view->snapshot_step / FEWEST * FEWEST, MOST), FEWEST);
}

static mtgqst_status add_tiles(struct mtg_strip *strip, struct mtg_reader *reader,
                               const struct mtg_bank *bank, size_t first, size_t count)
{
    const struct mtg_layout *layout = &bank->layout;
    for (size_t start = 0; start < count; start = strip->count) {
        strip->count = mtg_min(start + slab_of(reader->view, layout), count);
        for (size_t band = 0; band < layout->bands; band++)
            for (size_t at = start; at < strip->count; at += reader->tile.count)
                MTG_TRY(add_tile(strip, reader, bank, band, first, at));
    }
    return MTGQST_OK;
}

mtgqst_status mtg_strip_fill(struct mtg_strip *strip, struct mtg_reader *reader,
                             const struct mtg_bank *bank, size_t first, size_t count)
{
    mtg_strip_clear(strip, &bank->layout);
    reader->wants_leak = !bank->defers_leak;
    if (reader->mt->callback) /* which must run in the caller's modes */
        return add_tiles(strip, reader, bank, first, count);
    const unsigned modes = mtg_flush_subnormals(true);
    const mtgqst_status status = add_tiles(strip, reader, bank, first, count);
    mtg_restore_modes(modes);
    return status;
}

void mtg_strip_append(struct mtg_strip *strip, const struct mtg_layout *layout,
                      const struct mtg_strip *more)
{
    const size_t m = layout->parameters;
    double factors[MTG_MOST_PROBES][2];
    mtg_totals_add(layout, strip->totals, more->totals, factors);
    for (size_t row = 0, rows = mtg_strip_rows(layout); row < rows; row++)
        memcpy(mtg_strip_row(strip, row) + strip->count, mtg_strip_row(more, row),
               more->count * sizeof(double));
    for (size_t probe = 0; probe < layout->probes; probe++) {
        if (factors[probe][0] != factors[probe][1]) /* else both are 1, or all is zero */
            scale_scores(strip, layout, probe, strip->count, factors[probe][0]);
        for (size_t k = 0; k < m; k++)
            mtg_scale_doubles(more->count, factors[probe][1],
                              mtg_strip_row(strip, probe * m + k) + strip->count);
    }
    strip->count += more->count;
}

void mtg_strip_append_silence(struct mtg_strip *strip, const struct mtg_layout *layout,
                              size_t count)
{
    for (size_t row = 0; row < mtg_strip_rows(layout); row++)
        memset(mtg_strip_row(strip, row) + strip->count, 0, count * sizeof(double));
    strip->count += count;
}
