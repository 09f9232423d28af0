/* Reading the caller's memory as vectors, and turning it so that each lane is a snapshot. */
#ifndef MTG_KERNEL_GATHER_H
#define MTG_KERNEL_GATHER_H

#include "kernel/fetch.h"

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
#if VECTOR_BITS == 512
    /* Compilers would shuffle here, on the port that the turning needs. */
    if (mtg_scalar_size(scalar) == sizeof(real))
        return (vec)_mm512_insertf64x4(_mm512_castpd256_pd512(_mm256_loadu_pd((const void *)low)),
                                       _mm256_loadu_pd((const void *)high), 1);
#endif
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
    VECTOR_OF(double, LANES) whole;
    READ_HALVES(double, whole, low, high);
    return __builtin_convertvector(whole, vec);
}

INLINE vec read_packed(const char *address, size_t index, enum mtg_scalar scalar)
{
    const size_t half = LANES / 2 * mtg_scalar_size(scalar);
#if VECTOR_BITS == 512
    /* Compilers would widen these in several pieces. */
    const void *start = address + 2 * index * half;
#if MTG_BITS == 32
    if (scalar == MTG_INT16)
        return _mm512_cvtepi32_ps(_mm512_cvtepi16_epi32(_mm256_loadu_si256(start)));
#else
    if (scalar == MTG_INT16)
        return _mm512_cvtepi32_pd(_mm256_cvtepi16_epi32(_mm_loadu_si128(start)));
    if (scalar == MTG_FLOAT)
        return _mm512_cvtps_pd(_mm256_loadu_ps(start));
#endif
#endif
    if (mtg_scalar_size(scalar) == sizeof(real))
        return load((const real *)(const void *)(address + 2 * index * half));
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
    /* NOLINTNEXTLINE(misc-redundant-expression): only for some vector widths */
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

/* Takes number `index` of each snapshot. For complex samples, `odd` marks an imaginary part. */
typedef void number_fn(void *state, size_t index, bool odd, vec value);

/* Hands on the numbers that lie together in each of LANES snapshots. If they fill no block, it
 * reads past the last. */
INLINE void walk_numbers(const char *address, size_t step, size_t numbers, enum mtg_scalar scalar,
                         struct mtg_fetch *fetch, number_fn *take, void *state)
{
    const size_t size = mtg_scalar_size(scalar);
    vec rows[BLOCK];
    size_t done = 0;
    for (; done + BLOCK <= numbers; done += BLOCK) {
        fetch_turns(fetch, mtg_divide_up(BLOCK * size * LANES, CACHE_LINE));
        read_block(address + done * size, step, scalar, rows);
        UNROLL
        for (size_t i = 0; i < BLOCK; i++)
            take(state, done + i, i % 2, rows[i]);
    }
    if (done == numbers)
        return;
    for (size_t line = 0; line < (numbers - done) * size * LANES; line += CACHE_LINE)
        fetch_turns(fetch, 1);
    /* Overlap the block before, if there is one, rather than read past the snapshot. */
    const size_t start = done > 0 ? numbers - BLOCK : 0;
    read_block(address + start * size, step, scalar, rows);
    UNROLL
    for (size_t i = 0; i < BLOCK; i++)
        if (start + i >= done && start + i < numbers)
            take(state, start + i, i % 2, rows[i]);
}

#endif
