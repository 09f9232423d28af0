/* Sums and products along rows of doubles: what an accumulator keeps of its blocks. */
#include "kernel/variant.h"

enum { SIDE = 3 }; /* rows in a block of the matrices, whose sums stay in registers */

struct block_sums {
    vec gram[SIDE][SIDE], lag[SIDE][SIDE], sum[SIDE], absolute[SIDE];
};

#define LANE_BEFORE(i) (LANES - 1 + (i))

/* The entries from n − 1. The widest load from there would straddle two cache lines. */
INLINE vec before(const double *row, size_t n)
{
    return LANES < 8 ? load(row + n - 1)
                     : SHUFFLE(load(row + n - LANES), load(row + n), LANE_BEFORE);
}

INLINE void add_vectors(struct block_sums *sums, double *const *down, double *const *across,
                        size_t n, size_t height, bool diagonal, bool lagged)
{
    UNROLL
    for (size_t k = 0; k < height; k++) {
        const vec a = load(down[k] + n);
        if (diagonal) {
            sums->sum[k] += a;
            sums->absolute[k] += absolute(a);
        }
        const size_t width = diagonal ? k + 1 : SIDE;
        UNROLL
        for (size_t l = 0; l < width; l++) {
            const vec b = load(across[l] + n);
            sums->gram[k][l] += a * b;
            if (lagged && diagonal && l == k)
                sums->lag[k][l] += a * before(down[k], n);
            else if (lagged)
                sums->lag[k][l] += a * before(across[l], n) + b * before(down[k], n);
        }
    }
}

/* Rows `top` to `top + height` against the SIDE rows from `left`, or against themselves. */
INLINE void sum_block(double *const *rows, size_t count, size_t top, size_t left, size_t height,
                      bool diagonal, bool lagged, const struct mtg_row_sums *out)
{
    struct block_sums sums = {0};
    for (size_t n = 0; n < count; n += LANES)
        add_vectors(&sums, rows + top, rows + (diagonal ? top : left), n, height, diagonal, lagged);
    UNROLL
    for (size_t k = 0; k < height; k++) {
        if (diagonal) {
            out->sum[top + k] = total(sums.sum[k]);
            out->absolute[top + k] = total(sums.absolute[k]);
        }
        const size_t width = diagonal ? k + 1 : SIDE;
        UNROLL
        for (size_t l = 0; l < width; l++) {
            const size_t pair = mtg_pairs(top + k) + left + l;
            out->gram[pair] = total(sums.gram[k][l]);
            if (lagged)
                out->lag[pair] = total(sums.lag[k][l]) * (diagonal && l == k ? 2 : 1);
        }
    }
}

INLINE void sum_band(double *const *rows, size_t count, size_t top, size_t height, bool lagged,
                     const struct mtg_row_sums *out)
{
    for (size_t left = 0; left < top; left += SIDE)
        sum_block(rows, count, top, left, height, false, lagged, out);
    sum_block(rows, count, top, top, height, true, lagged, out);
}

INLINE void sum_all(double *const *rows, size_t row_count, size_t count, bool lagged,
                    const struct mtg_row_sums *out)
{
    size_t top = 0;
    for (; top + SIDE <= row_count; top += SIDE)
        sum_band(rows, count, top, SIDE, lagged, out);
    if (row_count - top == 2)
        sum_band(rows, count, top, 2, lagged, out);
    if (row_count - top == 1)
        sum_band(rows, count, top, 1, lagged, out);
}

void KERNEL(sum_rows)(double *const *rows, size_t row_count, size_t count,
                      const struct mtg_row_sums *out)
{
    if (out->lag)
        sum_all(rows, row_count, count, true, out);
    else
        sum_all(rows, row_count, count, false, out);
}

void KERNEL(halve)(double *row, size_t count, bool odd_start)
{
    const double *pairs = row - odd_start;
    size_t n = 0;
    for (; 2 * n < count + odd_start; n += LANES)
        store(row + n, pair_up(load(pairs + 2 * n), load(pairs + 2 * n + LANES)));
    store(row + n, splat(0));
    store(row + n + LANES, splat(0));
}
