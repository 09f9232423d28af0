/* The sums behind a Newton step and R̂, for one weight. */
#include "base/binary.h"
#include "kernel/weights.h"

/* The largest score is brought to about 2 to this, so that squares of the others stay normal. */
enum { PEAK_EXPONENT = MTG_BITS == 32 ? 40 : 0, MOST_SHIFT = MTG_BITS == 32 ? 100 : 900 };

/* Fills the rows of weights and damping, and returns the largest |uψ| or |uΓ₀₀|. */
INLINE real find_weights(const struct mtg_weighing *weighing, const struct mtg_tile *tile,
                         enum form form)
{
    const struct scales scales = scales_of(weighing, tile);
    const size_t end = (weighing->parameters + 1) * pitch_of(tile);
    const size_t pitch = pitch_of(tile);
    const real *terms = tile->terms;
    real *row = tile->weights;
    real *damping = tile->damping;
    vec peak = {0};
    for (size_t n = 0, count = tile->count; n < count; n += LANES) {
        const struct weights weights = weights_at(&scales, n, form);
        vec largest = absolute(load(terms + n));
        for (size_t at = n + pitch; at < end; at += pitch)
            largest = greater(largest, absolute(load(terms + at)));
        store(row + n, weights.u);
        store(damping + n, weights.damping);
        peak = greater(peak, weights.u * largest);
    }
    return fold(peak, greater);
}

enum { WIDTH = 2 }; /* entries of a row of the matrices that are summed at once */

/* Entries (k, l) to (k, l + width − 1). Returns Σuψₖ. */
INLINE real sum_entries(const struct mtg_tile *tile, size_t m, real gain, size_t k, size_t l,
                        size_t width, bool damps, double *curvature, double *gram)
{
    const size_t pitch = pitch_of(tile);
    const size_t pair = mtg_pairs(k) + l;
    const real *psi = tile->terms;
    const real *gamma = psi + (m + pair) * pitch;
    vec sum = {0};
    vec bends[WIDTH] = {{0}};
    vec squares[WIDTH] = {{0}};
    for (size_t n = 0; n < tile->count; n += LANES) {
        const vec u = gain * load((const real *)tile->weights + n);
        const vec score = u * load(psi + k * pitch + n);
        sum += score;
        UNROLL
        for (size_t i = 0; i < width; i++) {
            const vec other = load(psi + (l + i) * pitch + n);
            squares[i] += score * (u * other);
            if (damps)
                bends[i] += u * load(gamma + i * pitch + n) +
                            load((const real *)tile->damping + n) * other * score;
            else
                bends[i] += u * load(gamma + i * pitch + n);
        }
    }
    UNROLL
    for (size_t i = 0; i < width; i++) {
        curvature[pair + i] = -total(bends[i]);
        gram[pair + i] = total(squares[i]);
    }
    return total(sum);
}

INLINE void sum_all(const struct mtg_tile *tile, size_t m, real gain, bool damps, double *sums)
{
    double *curvature = sums + m;
    double *gram = curvature + mtg_pairs(m);
    for (size_t k = 0; k < m; k++)
        for (size_t l = 0; l <= k; l += WIDTH)
            sums[k] = l < k ? sum_entries(tile, m, gain, k, l, WIDTH, damps, curvature, gram)
                            : sum_entries(tile, m, gain, k, l, 1, damps, curvature, gram);
}

int KERNEL(survey)(const struct mtg_weighing *weighing, const struct mtg_tile *tile, double *sums)
{
    const bool divides = form_of(weighing) == DIVIDED;
    const real peak =
        divides ? find_weights(weighing, tile, DIVIDED) : find_weights(weighing, tile, DECAYING);
    const int wanted = peak > 0 ? PEAK_EXPONENT - mtg_exponent_of(peak) : 0;
    const int shift = wanted > MOST_SHIFT    ? MOST_SHIFT
                      : wanted < -MOST_SHIFT ? -MOST_SHIFT
                                             : wanted;
    const real gain = (real)mtg_two_to(shift);
    if (divides || weighing->moving_rate > 0)
        sum_all(tile, weighing->parameters, gain, true, sums);
    else
        sum_all(tile, weighing->parameters, gain, false, sums);
    return shift;
}
