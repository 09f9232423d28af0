/* The one loop that weighs snapshots, for every MT-function. */
#include "kernel/exp.h"
#include "kernel/variant.h"

/* Where u is 0 anyway, this keeps q·damping from being infinite. */
#define MOST_DAMPING ((real)1e4)

INLINE void find_weights(const struct mtg_weighing *weighing, const struct mtg_tile *tile,
                         bool decays, bool divides)
{
    const real least = (real)weighing->least;
    const real rate = (real)weighing->rate;
    const real offset = (real)weighing->offset;
    const real slope = (real)weighing->slope;
    const real moving_rate = (real)weighing->moving_rate;
    const real *cost = weighing->cost;
    const real *radius = tile->radius;
    const real *residual = tile->residual;
    real *weights = tile->weights;
    real *damping = tile->damping;
    for (size_t n = 0, count = tile->count; n < count; n += LANES) {
        const vec h = divides ? 1 / (offset + slope * load(residual + n)) : splat(1);
        const vec excess = greater(load(cost + n) - least, splat(0));
        const vec e = decays ? power_of_two(-rate * excess, LEAST_LOG_WEIGHT) : splat(1);
        store(weights + n, keep(load(radius + n) > 0, e * h));
        store(damping + n, divides ? slope * h + moving_rate : splat(moving_rate));
    }
}

static double sum_curvature(const struct mtg_curvature_law *law, const struct mtg_tile *tile)
{
    vec sum = {0};
    for (size_t n = 0; n < tile->count; n += LANES) {
        const vec q = load((const real *)tile->residual + n);
        const vec b = load((const real *)tile->radius + n) - q;
        const vec damping = lesser(q * load((const real *)tile->damping + n), splat(MOST_DAMPING));
        sum += load((const real *)tile->weights + n) *
               (linear_in(law->curvature, b, q) - damping * linear_in(law->variance, b, q));
    }
    return total(sum);
}

static double weigh_scores(size_t parameters, const struct mtg_tile *tile)
{
    const size_t pitch = pitch_of(tile);
    const real *weights = tile->weights;
    const real *terms = tile->terms;
    real *scores = tile->scores;
    vec peak = {0};
    for (size_t k = 0; k < parameters; k++, terms += pitch, scores += pitch)
        for (size_t n = 0, count = tile->count; n < count; n += LANES) {
            const vec score = load(weights + n) * load(terms + n);
            store(scores + n, score);
            peak = greater(peak, absolute(score));
        }
    return fold(peak, greater);
}

void KERNEL(weigh)(const struct mtg_weighing *weighing, const struct mtg_tile *tile,
                   struct mtg_weighed *weighed)
{
    if (weighing->slope > 0)
        find_weights(weighing, tile, true, true);
    else if (weighing->rate > 0)
        find_weights(weighing, tile, true, false);
    else
        find_weights(weighing, tile, false, false);
    weighed->peak = weigh_scores(weighing->parameters, tile);
    for (size_t shape = 0; shape < MTG_SHAPES; shape++)
        weighed->curvature[shape] =
            shape < weighing->shapes ? sum_curvature(&weighing->laws[shape], tile) : 0;
}

#if MTG_BITS == 64
void KERNEL(curvature)(const struct mtg_tile *tile, size_t parameters, double *f)
{
    const size_t pitch = pitch_of(tile);
    const real *psi = tile->terms;
    const real *gamma = psi + parameters * pitch;
    for (size_t k = 0; k < parameters; k++) {
        const real *score = (const real *)tile->scores + k * pitch;
        for (size_t l = 0; l <= k; l++, gamma += pitch) {
            vec sum = {0};
            for (size_t n = 0; n < tile->count; n += LANES)
                sum += load((const real *)tile->weights + n) * load(gamma + n) +
                       load((const real *)tile->damping + n) * load(score + n) *
                           load(psi + l * pitch + n);
            *f++ = -total(sum);
        }
    }
}
#endif
