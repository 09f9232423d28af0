/* A small real matrix times the rows of a tile: the one projection that every model uses. */
#include "kernel/variant.h"

enum { MOST_OUTPUTS = 6 }; /* times GROUP sums fit in the registers */

INLINE void multiply_block(const struct product *product, size_t first_output, size_t n,
                           size_t outputs, size_t vectors)
{
    const size_t pitch = product->pitch;
    const size_t span = product->span;
    const size_t step = product->step;
    const size_t end = product->triangular ? first_output + outputs : span;
    const real *coefficients = product->coefficients + first_output * span;
    const real *in = product->in + n;
    vec sums[MOST_OUTPUTS][GROUP];
    UNROLL
    for (size_t k = 0; k < outputs; k++) {
        UNROLL
        for (size_t v = 0; v < vectors; v++)
            sums[k][v] = splat(0);
    }
    for (size_t i = 0; i < end; i += step, in += step * pitch) {
        vec values[GROUP];
        UNROLL
        for (size_t v = 0; v < vectors; v++)
            values[v] = load(in + v * LANES);
        UNROLL
        for (size_t k = 0; k < outputs; k++) {
            UNROLL
            for (size_t v = 0; v < vectors; v++)
                sums[k][v] += coefficients[k * span + i] * values[v];
        }
    }
    real *out = product->out + first_output * pitch + n;
    UNROLL
    for (size_t k = 0; k < outputs; k++) {
        UNROLL
        for (size_t v = 0; v < vectors; v++)
            store(out + k * pitch + v * LANES, sums[k][v]);
    }
}

INLINE void multiply_outputs(const struct product *product, size_t first_output, size_t n,
                             size_t end, size_t outputs)
{
    for (; n + (GROUP - 1) * LANES < end; n += GROUP * LANES)
        multiply_block(product, first_output, n, outputs, GROUP);
    for (; n < end; n += LANES)
        multiply_block(product, first_output, n, outputs, 1);
}

void KERNEL(multiply)(const struct product *product, size_t first, size_t end)
{
    for (size_t k = 0; k < product->outputs;) {
        const size_t left = product->outputs - k;
        if (left >= MOST_OUTPUTS) {
            multiply_outputs(product, k, first, end, MOST_OUTPUTS);
            k += MOST_OUTPUTS;
        } else if (left >= 4) {
            multiply_outputs(product, k, first, end, 4);
            k += 4;
        } else if (left == 3) {
            multiply_outputs(product, k, first, end, 3);
            k += 3;
        } else if (left == 2) {
            multiply_outputs(product, k, first, end, 2);
            k += 2;
        } else {
            multiply_outputs(product, k, first, end, 1);
            k += 1;
        }
    }
}

void KERNEL(whiten)(const void *whitener, const struct mtg_tile *tile)
{
    const struct product product = {
        .coefficients = whitener,
        .in = tile->samples,
        .out = tile->spare,
        .outputs = 2 * tile->channels,
        .span = 2 * tile->channels,
        .step = 1,
        .pitch = pitch_of(tile),
        .triangular = true,
    };
    KERNEL(multiply)(&product, 0, tile->count);
}
