/* Vectors as wide as the instruction set of this compilation, in its precision (MTG_BITS).
 * Everything that differs between instruction sets is here. */
#ifndef MTG_KERNEL_SIMD_H
#define MTG_KERNEL_SIMD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

/* Gives a kernel a name of its own in each compilation. */
#define KERNEL(name) KERNEL_EXPAND(name, MTG_ISA, MTG_BITS)
#define KERNEL_EXPAND(name, isa, bits) KERNEL_PASTE(name, isa, bits)
#define KERNEL_PASTE(name, isa, bits) mtg_##name##_##isa##_##bits

/* For helpers whose constant arguments must unroll their loops into registers. */
#ifdef MTG_SANITIZED /* where that takes minutes to compile */
#define INLINE static inline
#define UNROLL
#else
#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 16")
#endif

#if MTG_BITS == 32
typedef float real;
typedef int32_t real_bits;
typedef uint32_t unsigned_bits;
#define X86_TYPE(name) name##_ps
#else
typedef double real;
typedef int64_t real_bits;
typedef uint64_t unsigned_bits;
#define X86_TYPE(name) name##_pd
#endif

/* GROUP is how many vectors of snapshots the register file lets a product work on at once. */
#if defined(__AVX512F__)
#define VECTOR_BITS 512
#define GROUP 4
#define X86(name) X86_TYPE(_mm512_##name)
#elif defined(__AVX2__)
#define VECTOR_BITS 256
#define GROUP 2
#define X86(name) X86_TYPE(_mm256_##name)
#elif defined(__x86_64__)
#define VECTOR_BITS 128
#define GROUP 2
#define X86(name) X86_TYPE(_mm_##name)
#else
#define VECTOR_BITS 128
#define GROUP 4
#endif

#define LANES (VECTOR_BITS / MTG_BITS)

typedef real vec __attribute__((vector_size(VECTOR_BITS / 8)));
/* What a comparison yields: all ones or all zeros in each lane. */
typedef real_bits mask __attribute__((vector_size(VECTOR_BITS / 8)));
typedef unsigned_bits bits __attribute__((vector_size(VECTOR_BITS / 8)));

/* Lane numbers for shuffles: `index(i)` for each lane i. */
#define LANES_2(index, i) index(i), index((i) + 1)
#define LANES_4(index, i) LANES_2(index, i), LANES_2(index, (i) + 2)
#define LANES_8(index, i) LANES_4(index, i), LANES_4(index, (i) + 4)
#if LANES == 2
#define EACH_LANE(index) LANES_2(index, 0)
#elif LANES == 4
#define EACH_LANE(index) LANES_4(index, 0)
#elif LANES == 8
#define EACH_LANE(index) LANES_8(index, 0)
#else
#define EACH_LANE(index) LANES_8(index, 0), LANES_8(index, 8)
#endif
/* Lanes from LANES up are those of b. */
#define SHUFFLE(a, b, index) __builtin_shufflevector(a, b, EACH_LANE(index))

#define LANE_SAME(i) (i)
#define LANE_EVEN(i) (2 * (i))
#define LANE_ODD(i) (2 * (i) + 1)
#define LANE_ACROSS_1(i) ((i) ^ 1)
#define LANE_ACROSS_2(i) (((i) ^ 2) % LANES)
#define LANE_ACROSS_4(i) (((i) ^ 4) % LANES)
#define LANE_ACROSS_8(i) (((i) ^ 8) % LANES)

/* No load or store needs alignment. */
INLINE vec load(const real *address)
{
    vec value;
    memcpy(&value, address, sizeof value);
    return value;
}

INLINE void store(real *address, vec value)
{
    memcpy(address, &value, sizeof value);
}

/* Keeps the compiler from loading a value again for each use, which is slow if it is unaligned. */
INLINE vec in_register(vec value)
{
#ifdef X86
    __asm__("" : "+v"(value));
#endif
    return value;
}

INLINE vec splat(real value)
{
    return value - (vec){0};
}

INLINE vec keep(mask where, vec value)
{
    return (vec)(where & (mask)value);
}

/* keep(a > b, value), which AVX-512 can do without forming the mask as a vector. */
INLINE vec keep_above(vec a, real b, vec value)
{
#if defined(__AVX512F__) && MTG_BITS == 32
    return _mm512_maskz_mov_ps(_mm512_cmp_ps_mask(a, splat(b), _CMP_GT_OQ), value);
#elif defined(__AVX512F__)
    return _mm512_maskz_mov_pd(_mm512_cmp_pd_mask(a, splat(b), _CMP_GT_OQ), value);
#else
    return keep(a > b, value);
#endif
}

/* 1/value to rounding, for a normal number. Dividing the widest vectors takes too long. */
INLINE vec reciprocal(vec value)
{
#if defined(__AVX512F__)
    const vec rough = X86(rcp14)(value);
    const vec error = 1 - value * rough;
    const vec better = rough + rough * error;
    return MTG_BITS == 32 ? better : better + better * (error * error);
#else
    return 1 / value;
#endif
}

INLINE vec choose(mask where, vec yes, vec no)
{
    return (vec)((where & (mask)yes) | (~where & (mask)no));
}

INLINE mask first_lanes(size_t count)
{
    return (vec){EACH_LANE(LANE_SAME)} < (real)count;
}

INLINE vec absolute(vec value)
{
    return keep(~(mask)splat((real)-0.0), value);
}

/* Both give b where either is NaN. */
INLINE vec lesser(vec a, vec b)
{
#ifdef X86
    return X86(min)(a, b);
#else
    return choose(a < b, a, b);
#endif
}

INLINE vec greater(vec a, vec b)
{
#ifdef X86
    return X86(max)(a, b);
#else
    return choose(a > b, a, b);
#endif
}

INLINE vec plus(vec a, vec b)
{
    return a + b;
}

/* Sums neighbouring lanes: those of a into the first half, and those of b into the second. */
INLINE vec pair_up(vec a, vec b)
{
    return SHUFFLE(a, b, LANE_EVEN) + SHUFFLE(a, b, LANE_ODD);
}

INLINE real fold(vec value, vec (*combine)(vec, vec))
{
    if (LANES > 8)
        value = combine(value, SHUFFLE(value, value, LANE_ACROSS_8));
    if (LANES > 4)
        value = combine(value, SHUFFLE(value, value, LANE_ACROSS_4));
    if (LANES > 2)
        value = combine(value, SHUFFLE(value, value, LANE_ACROSS_2));
    return combine(value, SHUFFLE(value, value, LANE_ACROSS_1))[0];
}

INLINE real total(vec value)
{
    return fold(value, plus);
}

INLINE bool any(mask where)
{
#if defined(__AVX512F__)
    return _mm512_test_epi32_mask((__m512i)where, (__m512i)where) != 0;
#elif defined(X86)
    return X86(movemask)((vec)where) != 0;
#else
    return total(keep(where, splat(1))) > 0;
#endif
}

#endif
