/* Projects a tile straight from the caller's memory, turning it so that each lane is a snapshot. */
#include "kernel/direct.h"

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

INLINE void sweep_as(const struct sweep *sweep, size_t vectors, enum mtg_scalar scalar,
                     bool interleaved)
{
    struct mtg_tile *tile = sweep->tile;
    const struct source source = source_of(tile);
    const real *basis = sweep->basis;
    struct mtg_fetch fetch = {(uintptr_t)source.start, 0};
    real *energy = tile->energy;
    real *out = sweep->out;
    if (interleaved && sweep->is_first)
        fetch = fetch_after(tile, tile->origin.channel, LATER_TURNS);
    for (size_t next = 0; next < source.count; next += LANES) {
        const size_t n = mtg_min(next, source.count - LANES); /* the last vector may overlap */
        struct projecting on = {.basis = basis, .numbers = source.numbers, .vectors = vectors};
        if (interleaved)
            walk_numbers(source.start + n * source.step, source.step, source.numbers, scalar,
                         &fetch, add_number, &on);
        else
            walk_planes(tile->origin, n, scalar, &on);
        store(energy + n, on.energies[0] + on.energies[1]);
        UNROLL
        for (size_t row = 0; row < 2 * vectors; row++)
            store(out + row * source.pitch + n, on.sums[row / 2][row % 2]);
    }
    if (sweep->is_first)
        tile->fetch = fetch;
}

INLINE void sweep_of(const struct sweep *sweep, enum mtg_scalar scalar, bool interleaved)
{
    if (sweep->vectors == 1)
        sweep_as(sweep, 1, scalar, interleaved);
    else if (sweep->vectors == 2)
        sweep_as(sweep, 2, scalar, interleaved);
    else
        sweep_as(sweep, MTG_DIRECT_VECTORS, scalar, interleaved);
}

void KERNEL(project)(const struct mtg_steering_terms *plan, struct mtg_tile *tile)
{
    const size_t vectors = vectors_of(plan);
    const size_t numbers = 2 * tile->channels;
    const size_t pitch = pitch_of(tile);
    const bool interleaved = mtg_view_is_interleaved(tile->origin.view);
    real *out = tile->projections;
    store((real *)tile->energy + tile->count, splat(0));
    for (size_t row = 0; row < 2 * vectors; row++)
        store(out + row * pitch + tile->count, splat(0));
    for (size_t done = 0; done < vectors; done += MTG_DIRECT_VECTORS) {
        const struct sweep sweep = {(const real *)plan->basis + 2 * done * numbers,
                                    out + 2 * done * pitch,
                                    mtg_min(vectors - done, MTG_DIRECT_VECTORS), done == 0, tile};
        if (interleaved && suits_long_sweep(numbers))
            KERNEL(sweep_long)(&sweep);
        else if (interleaved && holds_integers(tile))
            sweep_of(&sweep, MTG_INT16, true);
        else if (interleaved)
            sweep_of(&sweep, OWN_SCALAR, true);
        else if (holds_integers(tile))
            sweep_of(&sweep, MTG_INT16, false);
        else
            sweep_of(&sweep, OWN_SCALAR, false);
    }
}
