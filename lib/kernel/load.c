/* From the caller's memory, in any format and layout, to the rows of a tile. */
#include "kernel/gather.h"

/* Numbers that lie together in each snapshot: all of its channels, or one of them. */
struct run {
    const char *start;
    size_t numbers, step;
    size_t count;     /* snapshots to read */
    size_t remaining; /* snapshots from `start` to the end of the record */
    real *rows, *energy;
    size_t row_step;
    struct mtg_fetch fetch;
    real gain;
};

INLINE vec put(const struct run *run, real *row, vec value, vec energy)
{
    if (MTG_BITS == 32 && run->gain != 1) {
        value *= run->gain;
        /* Or Clang multiplies by 1 too, which flushes subnormal samples to silence. */
        __asm__ volatile("");
    }
    store(row, value);
    return energy + value * value;
}

INLINE vec load_packed(struct run *run, size_t n, enum mtg_scalar scalar, vec energy)
{
    const char *address = run->start + n * run->step;
    fetch_turns(&run->fetch, mtg_divide_up(2 * LANES * mtg_scalar_size(scalar), CACHE_LINE));
    const vec a = read_packed(address, 0, scalar);
    if (run->numbers == 1)
        return put(run, run->rows + n, a, energy);
    const vec b = read_packed(address, 1, scalar);
    energy = put(run, run->rows + n, SHUFFLE(a, b, LANE_EVEN), energy);
    return put(run, run->rows + run->row_step + n, SHUFFLE(a, b, LANE_ODD), energy);
}

struct column {
    const struct run *run;
    real *row;
    vec energies[2];
};

INLINE void put_next(void *state, size_t index, bool odd, vec value)
{
    struct column *column = state;
    (void)index;
    column->energies[odd] = put(column->run, column->row, value, column->energies[odd]);
    column->row += column->run->row_step;
}

INLINE vec load_strided(struct run *run, size_t n, enum mtg_scalar scalar, vec energy)
{
    struct column column = {run, run->rows + n, {energy, {0}}};
    walk_numbers(run->start + n * run->step, run->step, run->numbers, scalar, &run->fetch, put_next,
                 &column);
    return column.energies[0] + column.energies[1];
}

/* The snapshots that fill no vector, or whose block would reach past the record. */
INLINE void load_rest(const struct run *run, size_t first, enum mtg_scalar scalar)
{
    for (size_t n = first; n < run->count; n += LANES)
        for (size_t i = 0; i < run->numbers; i++)
            store(run->rows + i * run->row_step + n, splat(0));
    for (size_t n = first; n < run->count; n++)
        for (size_t i = 0; i < run->numbers; i++)
            run->rows[i * run->row_step + n] =
                (real)mtg_scalar_read(run->start + n * run->step, i, scalar);
    for (size_t n = first; n < run->count; n += LANES) {
        vec energy = load(run->energy + n);
        for (real *row = run->rows + n; row < run->rows + run->numbers * run->row_step;
             row += run->row_step)
            energy = put(run, row, load(row), energy);
        store(run->energy + n, energy);
    }
}

INLINE void load_run_of(struct run run, enum mtg_scalar scalar)
{
    const size_t bytes = run.numbers * mtg_scalar_size(scalar);
    const bool packed = run.numbers <= 2 && run.step == bytes;
    size_t safe = run.remaining;
    if (!packed && run.numbers < BLOCK)
        safe -= mtg_min(safe, mtg_divide_up(BLOCK * mtg_scalar_size(scalar) - bytes, run.step));
    const size_t end = mtg_min(safe, run.count) / LANES * LANES;
    if (packed)
        for (size_t n = 0; n < end; n += LANES)
            store(run.energy + n, load_packed(&run, n, scalar, load(run.energy + n)));
    else
        for (size_t n = 0; n < end; n += LANES)
            store(run.energy + n, load_strided(&run, n, scalar, load(run.energy + n)));
    load_rest(&run, end, scalar);
}

static void load_run(const struct run *run, enum mtg_scalar scalar)
{
    if (scalar == MTG_INT16)
        load_run_of(*run, MTG_INT16);
    else if (scalar == MTG_FLOAT)
        load_run_of(*run, MTG_FLOAT);
    else
        load_run_of(*run, MTG_DOUBLE);
}

static void clear(real *row, size_t count)
{
    for (size_t n = 0; n < count; n += LANES)
        store(row + n, splat(0));
}

void KERNEL(load)(double gain, const struct mtg_tile *tile)
{
    const struct mtg_view *view = tile->origin.view;
    const size_t first = tile->origin.first;
    const size_t pitch = pitch_of(tile);
    const size_t channels_in_run = mtg_view_is_interleaved(view) ? tile->channels : 1;
    struct run run = {
        .numbers = channels_in_run * view->parts,
        .step = view->snapshot_step,
        .count = tile->count,
        .remaining = view->count - first,
        .energy = tile->energy,
        .row_step = view->parts == 2 ? pitch : 2 * pitch,
        .gain = (real)gain,
    };
    clear(run.energy, run.count);
    for (size_t channel = 0; channel < tile->channels; channel += channels_in_run) {
        run.start = mtg_view_at(view, first, tile->origin.channel + channel);
        run.fetch = fetch_after(tile, tile->origin.channel + channel, 0);
        run.rows = (real *)tile->samples + 2 * channel * pitch;
        load_run(&run, view->scalar);
    }
    if (view->parts == 1)
        for (size_t channel = 0; channel < tile->channels; channel++)
            clear((real *)tile->samples + (2 * channel + 1) * pitch, run.count);
}
