/* A vector exponential for weights. Inline, since a call per vector would spill every sum. */
#ifndef MTG_KERNEL_EXP_H
#define MTG_KERNEL_EXP_H

#include "kernel/simd.h"

#if MTG_BITS == 32
enum { FRACTION_BITS = 23, EXP_DEGREE = 6 };
#define LEAST_LOG_WEIGHT (-60)
#else
enum { FRACTION_BITS = 52, EXP_DEGREE = 11 };
#define LEAST_LOG_WEIGHT (-700)
#endif

#define LN_2 0.693147180559945309417

/* 2^t for t ≤ 0, and 0 below `least`, which keeps slow subnormals out of the sums. */
INLINE vec power_of_two(vec t, real least)
{
    static const double inverse_factorial[] = {
        1,         1,          1.0 / 2,     1.0 / 6,      1.0 / 24,      1.0 / 120,
        1.0 / 720, 1.0 / 5040, 1.0 / 40320, 1.0 / 362880, 1.0 / 3628800, 1.0 / 39916800};
    /* Adding this leaves the nearest integer in the low bits. */
    const vec rounder = splat((real)(INT64_C(3) << (FRACTION_BITS - 1)));
    t = greater(t, splat(least));
    const vec shifted = t + rounder;
    const vec x = (t - (shifted - rounder)) * (real)LN_2;
    /* Taylor's series, in an even and an odd half that run side by side. */
    const vec square = x * x;
    vec halves[2] = {{0}, {0}};
    UNROLL
    for (int k = EXP_DEGREE; k >= 0; k--)
        halves[k % 2] = k + 2 > EXP_DEGREE ? splat((real)inverse_factorial[k])
                                           : halves[k % 2] * square + (real)inverse_factorial[k];
    const bits exponent = (bits)shifted << FRACTION_BITS;
    return keep_above(t, least, (vec)((bits)(halves[1] * x + halves[0]) + exponent));
}

#endif
