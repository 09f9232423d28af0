/* From the caller's memory, in any format and layout, to the rows of a tile. */
#include "kernel/variant.h"

/* Shuffles are cheapest within 128-bit pieces. Two pieces of a snapshot are read at a time. */
#define PIECE (128 / MTG_BITS)
#define BLOCK (2 * PIECE)

#define EVEN_PIECES(i) ((i) / PIECE * BLOCK + (i) % PIECE)
#define ODD_PIECES(i) (EVEN_PIECES(i) + PIECE)
#define ZIP_LOW(i) ((i) / PIECE * PIECE + (i) % PIECE / 2 + (i) % 2 * LANES)
#define ZIP_HIGH(i) (ZIP_LOW(i) + PIECE / 2)

#define VECTOR_OF(type, lanes) type __attribute__((vector_size(sizeof(type) * (lanes))))

/* Reads a vector's two halves, which only the widest vectors need from different snapshots. */
#if VECTOR_BITS == 512
#define READ_HALVES(type, whole, low, high)                                                        \
    do {                                                                                           \
        VECTOR_OF(type, LANES / 2) low_half;                                                       \
        VECTOR_OF(type, LANES / 2) high_half;                                                      \
        memcpy(&low_half, low, sizeof low_half);                                                   \
        memcpy(&high_half, high, sizeof high_half);                                                \
        (whole) = SHUFFLE(low_half, high_half, LANE_SAME);                                         \
    } while (0)
#else
#define READ_HALVES(type, whole, low, high) ((void)(high), memcpy(&(whole), low, sizeof(whole)))
#endif

INLINE vec read_vector(const char *low, const char *high, enum mtg_scalar scalar)
{
    if (scalar == MTG_INT16) {
        VECTOR_OF(int16_t, LANES) whole;
        READ_HALVES(int16_t, whole, low, high);
        return __builtin_convertvector(__builtin_convertvector(whole, VECTOR_OF(int32_t, LANES)),
                                       vec);
    }
    if (scalar == MTG_FLOAT) {
        VECTOR_OF(float, LANES) whole;
        READ_HALVES(float, whole, low, high);
        return __builtin_convertvector(whole, vec);
    }
    vec whole;
    READ_HALVES(real, whole, low, high);
    return whole;
}

INLINE vec read_packed(const char *address, size_t index, enum mtg_scalar scalar)
{
    const size_t half = LANES / 2 * mtg_scalar_size(scalar);
    return read_vector(address + 2 * index * half, address + (2 * index + 1) * half, scalar);
}

/* Transposes each piece of PIECE vectors. */
INLINE void transpose_pieces(vec *rows)
{
    UNROLL
    for (int stage = 1; stage < PIECE; stage *= 2) {
        vec zipped[PIECE];
        UNROLL
        for (size_t j = 0; j < PIECE / 2; j++) {
            zipped[2 * j] = SHUFFLE(rows[j], rows[j + PIECE / 2], ZIP_LOW);
            zipped[2 * j + 1] = SHUFFLE(rows[j], rows[j + PIECE / 2], ZIP_HIGH);
        }
        UNROLL
        for (size_t j = 0; j < PIECE; j++)
            rows[j] = zipped[j];
    }
}

/* BLOCK consecutive numbers of LANES snapshots, as one vector per number. */
INLINE void read_block(const char *address, size_t step, enum mtg_scalar scalar, vec *rows)
{
    const size_t second = LANES == PIECE ? PIECE * mtg_scalar_size(scalar) : LANES / 2 * step;
    UNROLL
    for (size_t j = 0; j < PIECE; j++, address += step) {
        const vec a = read_vector(address, address + PIECE * step, scalar);
        const vec b = read_vector(address + second, address + second + PIECE * step, scalar);
        rows[j] = SHUFFLE(a, b, EVEN_PIECES);
        rows[j + PIECE] = SHUFFLE(a, b, ODD_PIECES);
    }
    transpose_pieces(rows);
    transpose_pieces(rows + PIECE);
}

/* Numbers that lie together in each snapshot: all of its channels, or one of them. */
struct run {
    const char *start;
    size_t numbers, step;
    size_t count;     /* snapshots to read */
    size_t remaining; /* snapshots from `start` to the end of the record */
    real *rows, *energy;
    size_t row_step;
    real gain;
};

INLINE vec put(const struct run *run, real *row, vec value, vec energy)
{
    if (MTG_BITS == 32)
        value *= run->gain;
    store(row, value);
    return energy + value * value;
}

INLINE vec load_packed(const struct run *run, size_t n, enum mtg_scalar scalar, vec energy)
{
    const char *address = run->start + n * run->step;
    const vec a = read_packed(address, 0, scalar);
    if (run->numbers == 1)
        return put(run, run->rows + n, a, energy);
    const vec b = read_packed(address, 1, scalar);
    energy = put(run, run->rows + n, SHUFFLE(a, b, LANE_EVEN), energy);
    return put(run, run->rows + run->row_step + n, SHUFFLE(a, b, LANE_ODD), energy);
}

INLINE vec load_strided(const struct run *run, size_t n, enum mtg_scalar scalar, vec energy)
{
    const char *address = run->start + n * run->step;
    real *row = run->rows + n;
    vec rows[BLOCK];
    vec energies[2] = {energy, {0}};
    size_t left = run->numbers;
    for (; left >= BLOCK; left -= BLOCK, address += BLOCK * mtg_scalar_size(scalar)) {
        read_block(address, run->step, scalar, rows);
        UNROLL
        for (size_t i = 0; i < BLOCK; i++, row += run->row_step)
            energies[i % 2] = put(run, row, rows[i], energies[i % 2]);
    }
    if (left) {
        /* Overlap the block before, if there is one, rather than read past the snapshot. */
        const size_t overlap = run->numbers > BLOCK ? BLOCK - left : 0;
        read_block(address - overlap * mtg_scalar_size(scalar), run->step, scalar, rows);
        UNROLL
        for (size_t i = 0; i < BLOCK; i++)
            if (i - overlap < left) {
                energies[i % 2] = put(run, row, rows[i], energies[i % 2]);
                row += run->row_step;
            }
    }
    return energies[0] + energies[1];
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
    else if (scalar == MTG_FLOAT || MTG_BITS == 32)
        load_run_of(*run, MTG_FLOAT);
    else
        load_run_of(*run, MTG_DOUBLE);
}

static void clear(real *row, size_t count)
{
    for (size_t n = 0; n < count; n += LANES)
        store(row + n, splat(0));
}

void KERNEL(load)(const struct mtg_view *view, size_t first, size_t first_channel, double gain,
                  const struct mtg_tile *tile)
{
    const size_t pitch = pitch_of(tile);
    const bool together =
        !view->pointers && view->channel_step == view->parts * mtg_scalar_size(view->scalar);
    const size_t channels_in_run = together ? tile->channels : 1;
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
        run.start = mtg_view_at(view, first, first_channel + channel);
        run.rows = (real *)tile->samples + 2 * channel * pitch;
        load_run(&run, view->scalar);
    }
    if (view->parts == 1)
        for (size_t channel = 0; channel < tile->channels; channel++)
            clear((real *)tile->samples + (2 * channel + 1) * pitch, run.count);
}
