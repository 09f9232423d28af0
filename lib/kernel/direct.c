/* The two sweeps over complex samples that a steering model needs, made straight from
 * the caller's memory. Storing the samples in between would cost as much as either. */
#include "kernel/gather.h"

struct source {
    const char *start;
    size_t step, numbers, count, pitch;
};

static struct source source_of(const struct mtg_tile *tile)
{
    const struct mtg_origin *origin = &tile->origin;
    return (struct source){mtg_view_at(origin->view, origin->first, origin->channel),
                           origin->view->snapshot_step, 2 * tile->channels, tile->count,
                           pitch_of(tile)};
}

struct projecting {
    const real *basis;
    size_t numbers, vectors;
    vec energies[2], sums[MTG_DIRECT_VECTORS][2];
};

INLINE void add_number(void *state, size_t index, bool odd, vec value)
{
    struct projecting *on = state;
    on->energies[odd] += value * value;
    UNROLL
    for (size_t k = 0; k < on->vectors; k++) {
        const real *entry = on->basis + 2 * k * on->numbers + index - odd;
        on->sums[k][odd] += entry[0] * value;
        on->sums[k][!odd] += entry[1] * (odd ? value : -value);
    }
}

/* Hands on the real and imaginary part of each plane, as walk_numbers does. */
INLINE void walk_planes(struct mtg_origin origin, size_t n, enum mtg_scalar scalar,
                        struct projecting *on)
{
    enum { VECTORS_AHEAD = 3 };
    const size_t bytes = 2 * LANES * mtg_scalar_size(scalar);
    const struct mtg_view planes = *origin.view;
    for (size_t i = 0; 2 * i < on->numbers; i++) {
        const char *address = mtg_view_at(&planes, origin.first + n, origin.channel + i);
        const vec a = in_register(read_packed(address, 0, scalar));
        const vec b = in_register(read_packed(address, 1, scalar));
        fetch_turns(&(struct mtg_fetch){(uintptr_t)address + VECTORS_AHEAD * bytes, CACHE_LINE},
                    mtg_divide_up(bytes, CACHE_LINE));
        add_number(on, 2 * i, false, SHUFFLE(a, b, LANE_EVEN));
        add_number(on, 2 * i + 1, true, SHUFFLE(a, b, LANE_ODD));
    }
}

/* A few vectors of the basis, from number `vector`. */
struct sweep {
    const real *basis;
    size_t vector;
    struct mtg_tile *tile;
};

INLINE void sweep_as(struct sweep sweep, size_t vectors, enum mtg_scalar scalar, bool interleaved)
{
    const struct source source = source_of(sweep.tile);
    const real *basis = sweep.basis + 2 * sweep.vector * source.numbers;
    struct mtg_fetch fetch = {(uintptr_t)source.start, 0};
    real *energy = sweep.tile->energy;
    real *out = (real *)sweep.tile->projections + 2 * sweep.vector * source.pitch;
    if (interleaved && sweep.vector == 0)
        fetch = fetch_after(sweep.tile, sweep.tile->origin.channel, LATER_TURNS);
    store(energy + source.count, splat(0));
    for (size_t row = 0; row < 2 * vectors; row++)
        store(out + row * source.pitch + source.count, splat(0));
    for (size_t next = 0; next < source.count; next += LANES) {
        const size_t n = mtg_min(next, source.count - LANES); /* the last vector may overlap */
        struct projecting on = {.basis = basis, .numbers = source.numbers, .vectors = vectors};
        if (interleaved)
            walk_numbers(source.start + n * source.step, source.step, source.numbers, scalar,
                         &fetch, add_number, &on);
        else
            walk_planes(sweep.tile->origin, n, scalar, &on);
        store(energy + n, on.energies[0] + on.energies[1]);
        UNROLL
        for (size_t row = 0; row < 2 * vectors; row++)
            store(out + row * source.pitch + n, on.sums[row / 2][row % 2]);
    }
    if (sweep.vector == 0)
        sweep.tile->fetch = fetch;
}

INLINE void sweep_of(struct sweep sweep, size_t left, enum mtg_scalar scalar, bool interleaved)
{
    if (left == 1)
        sweep_as(sweep, 1, scalar, interleaved);
    else if (left == 2)
        sweep_as(sweep, 2, scalar, interleaved);
    else
        sweep_as(sweep, MTG_DIRECT_VECTORS, scalar, interleaved);
}

/* Doubles serve narrower samples only where floats fail, and then not directly. */
void KERNEL(project)(const struct mtg_steering_terms *plan, struct mtg_tile *tile)
{
    const struct mtg_view *view = tile->origin.view;
    const size_t vectors = vectors_of(plan);
    const enum mtg_scalar own = MTG_BITS == 32 ? MTG_FLOAT : MTG_DOUBLE;
    const bool is_integer = MTG_BITS == 32 && view->scalar == MTG_INT16;
    const bool interleaved = mtg_view_is_interleaved(view);
    for (size_t done = 0; done < vectors; done += MTG_DIRECT_VECTORS) {
        const struct sweep sweep = {plan->basis, done, tile};
        if (interleaved && is_integer)
            sweep_of(sweep, vectors - done, MTG_INT16, true);
        else if (interleaved)
            sweep_of(sweep, vectors - done, own, true);
        else if (is_integer)
            sweep_of(sweep, vectors - done, MTG_INT16, false);
        else
            sweep_of(sweep, vectors - done, own, false);
    }
}

/* Here the lanes are a snapshot's numbers, so nothing is turned. */
enum { SUMS_AT_ONCE = 4 };

INLINE void add_snapshot(vec (*sums)[2], const char *address, const real *scaled, size_t pitch,
                         size_t vectors, enum mtg_scalar scalar)
{
    UNROLL
    for (size_t v = 0; v < vectors; v++) {
        const vec x = in_register(read_packed(address, v, scalar));
        sums[v][0] += scaled[0] * x;
        sums[v][1] += scaled[pitch] * x;
    }
}

#define LANE_SIGN(i) ((i) % 2 ? -1 : 1)

INLINE void leak_of(struct source source, size_t index, size_t vectors, enum mtg_scalar scalar,
                    const struct mtg_tile *tile)
{
    const size_t together = SUMS_AT_ONCE / vectors; /* snapshots, so that no sum waits */
    const char *address = source.start + index * mtg_scalar_size(scalar);
    const real *scaled = tile->spare;
    vec sums[SUMS_AT_ONCE][2] = {{{0}}};
    size_t n = 0;
    for (; n + together <= source.count; n += together) {
        UNROLL
        for (size_t i = 0; i < together; i++, address += source.step)
            add_snapshot(sums + i * vectors, address, scaled + n + i, source.pitch, vectors,
                         scalar);
    }
    for (; n < source.count; n++, address += source.step)
        add_snapshot(sums, address, scaled + n, source.pitch, vectors, scalar);
    UNROLL
    for (size_t i = vectors; i < together * vectors; i++) {
        sums[i % vectors][0] += sums[i][0];
        sums[i % vectors][1] += sums[i][1];
    }
    UNROLL
    for (size_t v = 0; v < vectors; v++)
        store((real *)tile->samples + index + v * LANES,
              sums[v][0] +
                  (vec){EACH_LANE(LANE_SIGN)} * SHUFFLE(sums[v][1], sums[v][1], LANE_ACROSS_1));
}

INLINE void leak_as(struct source source, enum mtg_scalar scalar, const struct mtg_tile *tile)
{
    size_t index = 0;
    for (; index + SUMS_AT_ONCE * LANES <= source.numbers; index += SUMS_AT_ONCE * LANES)
        leak_of(source, index, SUMS_AT_ONCE, scalar, tile);
    for (; index + 2 * LANES <= source.numbers; index += 2 * LANES)
        leak_of(source, index, 2, scalar, tile);
    for (; index < source.numbers; index += LANES)
        leak_of(source, index > 0 ? mtg_min(index, source.numbers - LANES) : 0, 1, scalar, tile);
}

void KERNEL(direct_leak)(const struct mtg_tile *tile, double *restrict sums)
{
    const struct source source = source_of(tile);
    const real *found = tile->samples;
    if (MTG_BITS == 32 && tile->origin.view->scalar == MTG_INT16)
        leak_as(source, MTG_INT16, tile);
    else
        leak_as(source, MTG_BITS == 32 ? MTG_FLOAT : MTG_DOUBLE, tile);
    for (size_t i = 0; i < source.numbers; i++)
        sums[i] += found[i];
}
