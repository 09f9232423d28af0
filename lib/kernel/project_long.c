/* Projects snapshots that are many vectors long. Turning those would cost more than adding up the
 * lanes afterwards, so here the lanes are a snapshot's numbers.
 *
 * A complex product takes three multiplications. With P = Σ Re v·Re x and Q = Σ Im v·Im x,
 * Re vᴴx = P + Q, and Im vᴴx = Σ (Re v − Im v)(Re x + Im x) − (P − Q). */
#include "kernel/direct.h"

enum {
    STRIDE = 2 * LANES, /* numbers in a step */
    PARTS = 3,          /* vectors in a step: two of numbers, and one of their channels' sums */
    PAIR = 2,           /* snapshots that share each load of the basis */
    ROWS = 1 + 2 * MTG_DIRECT_VECTORS,
};

/* The real and the imaginary parts in two vectors, in the order that is cheapest to get. */
#define REAL_PARTS(i) ((i) / 2 * 2 + (i) % 2 * LANES)
#define IMAGINARY_PARTS(i) (REAL_PARTS(i) + 1)

/* The last step goes back over the one before, rather than past the snapshot. */
INLINE size_t start_of_step(size_t done, size_t numbers)
{
    return mtg_min(done, numbers - STRIDE);
}

/* Lays the basis out in the order of its use. */
static void pack_basis(const struct sweep *sweep, size_t numbers, real *packed)
{
    for (size_t done = 0; done < numbers; done += STRIDE)
        for (size_t k = 0; k < sweep->vectors; k++, packed += PARTS * LANES) {
            const real *v = sweep->basis + 2 * k * numbers + start_of_step(done, numbers);
            const vec a = load(v);
            const vec b = load(v + LANES);
            store(packed, a);
            store(packed + LANES, b);
            store(packed + STRIDE, SHUFFLE(a, b, REAL_PARTS) - SHUFFLE(a, b, IMAGINARY_PARTS));
        }
}

struct walk {
    struct source source;
    enum mtg_scalar scalar;
    size_t vectors;
    const real *packed;
    mask fresh[2]; /* the numbers of the last step that the one before has not had */
    struct mtg_fetch fetch;
};

INLINE size_t turns_of_step(enum mtg_scalar scalar)
{
    return mtg_divide_up(PAIR * STRIDE * mtg_scalar_size(scalar), CACHE_LINE);
}

/* This loop is most of the work, so it does all the fetching. Where it can, it fetches only a
 * little ahead: a whole tile of long snapshots would push the basis out of the first cache. */
INLINE struct mtg_fetch fetch_for(const struct mtg_tile *tile, enum mtg_scalar scalar)
{
    enum { AHEAD = 6144 };
    const struct source source = source_of(tile);
    const size_t bytes = source.numbers * mtg_scalar_size(scalar);
    const size_t turns = mtg_divide_up(source.numbers, STRIDE) * turns_of_step(scalar);
    struct mtg_fetch fetch = fetch_after(tile, tile->origin.channel, 0);
    if (source.step == bytes)
        fetch.next = (uintptr_t)source.start + PAIR * bytes + AHEAD;
    if (fetch.step > 0 && turns > 0)
        fetch.step = mtg_divide_up(PAIR * bytes, turns);
    return fetch;
}

INLINE void add_step(vec (*sums)[ROWS], struct walk *walk, const char *address, const real *packed,
                     bool overlaps)
{
    vec x[PAIR][PARTS];
    fetch_turns(&walk->fetch, turns_of_step(walk->scalar));
    UNROLL
    for (size_t t = 0; t < PAIR; t++, address += walk->source.step) {
        UNROLL
        for (size_t i = 0; i < 2; i++) {
            const vec numbers = in_register(read_packed(address, i, walk->scalar));
            x[t][i] = overlaps ? keep(walk->fresh[i], numbers) : numbers;
        }
        x[t][2] =
            SHUFFLE(x[t][0], x[t][1], REAL_PARTS) + SHUFFLE(x[t][0], x[t][1], IMAGINARY_PARTS);
    }
    UNROLL
    for (size_t part = 0; part < PARTS; part++) {
        UNROLL
        for (size_t t = 0; t < PAIR; t++)
            if (part < 2)
                sums[t][0] += x[t][part] * x[t][part];
        UNROLL
        for (size_t k = 0; k < walk->vectors; k++) {
            const vec v = in_register(load(packed + (k * PARTS + part) * LANES));
            UNROLL
            for (size_t t = 0; t < PAIR; t++)
                sums[t][1 + 2 * k + part / 2] += v * x[t][part];
        }
    }
}

/* The energy and projections of two snapshots, each still spread over half a vector. */
INLINE void sum_pair(struct walk *walk, const char *address, vec *rows)
{
    const size_t numbers = walk->source.numbers;
    const size_t size = mtg_scalar_size(walk->scalar);
    const real *packed = walk->packed;
    vec sums[PAIR][ROWS] = {{{0}}};
    size_t done = 0;
    for (; done + STRIDE <= numbers; done += STRIDE, packed += walk->vectors * PARTS * LANES)
        add_step(sums, walk, address + done * size, packed, false);
    if (done < numbers)
        add_step(sums, walk, address + start_of_step(done, numbers) * size, packed, true);
    UNROLL
    for (size_t row = 0; row <= 2 * walk->vectors; row++) {
        const bool is_imaginary = row > 0 && row % 2 == 0;
        UNROLL
        for (size_t t = 0; t < PAIR; t++)
            if (is_imaginary)
                sums[t][row] -= (vec){EACH_LANE(LANE_CONJUGATE)} * sums[t][row - 1];
        rows[row] = pair_up(sums[0][row], sums[1][row]);
    }
}

INLINE vec sum_lanes(vec (*pairs)[ROWS], size_t row)
{
    vec sums[LANES / PAIR];
    UNROLL
    for (size_t i = 0; i < LANES / PAIR; i++)
        sums[i] = pairs[i][row];
    UNROLL
    for (size_t left = LANES / 4; left > 0; left /= 2) {
        UNROLL
        for (size_t i = 0; i < left; i++)
            sums[i] = pair_up(sums[2 * i], sums[2 * i + 1]);
    }
    return sums[0];
}

INLINE void sweep_as(const struct sweep *sweep, size_t vectors, enum mtg_scalar scalar)
{
    const struct source source = source_of(sweep->tile);
    const size_t seen = STRIDE - source.numbers % STRIDE;
    struct walk walk = {
        .source = source,
        .scalar = scalar,
        .vectors = vectors,
        .packed = sweep->tile->spare,
        .fresh = {~first_lanes(seen), ~first_lanes(seen - mtg_min(seen, LANES))},
        .fetch = fetch_for(sweep->tile, scalar),
    };
    real *energy = sweep->tile->energy;
    real *out = sweep->out;
    for (size_t next = 0; next < source.count; next += LANES) {
        const size_t n = mtg_min(next, source.count - LANES); /* the last vector may overlap */
        vec pairs[LANES / PAIR][ROWS];
        for (size_t i = 0; i < LANES / PAIR; i++)
            sum_pair(&walk, source.start + (n + PAIR * i) * source.step, pairs[i]);
        store(energy + n, sum_lanes(pairs, 0));
        UNROLL
        for (size_t row = 0; row < 2 * vectors; row++)
            store(out + row * source.pitch + n, sum_lanes(pairs, 1 + row));
    }
}

INLINE void sweep_of(const struct sweep *sweep, enum mtg_scalar scalar)
{
    if (sweep->vectors == 1)
        sweep_as(sweep, 1, scalar);
    else if (sweep->vectors == 2)
        sweep_as(sweep, 2, scalar);
    else
        sweep_as(sweep, MTG_DIRECT_VECTORS, scalar);
}

void KERNEL(sweep_long)(const struct sweep *sweep)
{
    struct mtg_tile *tile = sweep->tile;
    pack_basis(sweep, 2 * tile->channels, tile->spare);
    if (holds_integers(tile))
        sweep_of(sweep, MTG_INT16);
    else
        sweep_of(sweep, OWN_SCALAR);
}
