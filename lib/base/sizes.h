/* Arithmetic on counts and sizes. */
#ifndef MTG_BASE_SIZES_H
#define MTG_BASE_SIZES_H

#include <stddef.h>

static inline size_t mtg_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t mtg_max(size_t a, size_t b)
{
    return a > b ? a : b;
}

/* Unlike fmin and fmax, these are never calls. Both give b where either is NaN. */
static inline double mtg_lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double mtg_greater(double a, double b)
{
    return a > b ? a : b;
}

static inline size_t mtg_divide_up(size_t count, size_t unit)
{
    return (count + unit - 1) / unit;
}

static inline size_t mtg_round_up(size_t count, size_t unit)
{
    return mtg_divide_up(count, unit) * unit;
}

/* The entries (k, l) with l ≤ k of a symmetric matrix. Packed, they lie row after row. */
static inline size_t mtg_pairs(size_t order)
{
    return order * (order + 1) / 2;
}

#endif
