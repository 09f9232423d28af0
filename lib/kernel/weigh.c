/* The weighted scores of a tile, and their modelled curvature. */
#include "kernel/fetch.h"
#include "kernel/weights.h"

/* Where u is 0 anyway, this keeps q·damping from being infinite. */
#define MOST_DAMPING ((real)1e4)

/* Every curvature law is linear in the sums of u and of u·q·damping, each times 1, b and q. */
struct law_sums {
    vec plain[3], damped[3];
    vec peak;
};

INLINE void weigh_as(const struct mtg_weighing *weighing, const struct mtg_tile *tile,
                     enum form form, bool damps, struct law_sums *out)
{
    const struct scales scales = scales_of(weighing, tile);
    const size_t pitch = pitch_of(tile);
    const size_t end = weighing->parameters * pitch;
    const real *terms = tile->terms;
    real *scores = tile->scores;
    real *row = tile->weights;
    struct mtg_fetch fetch = fetch_from(tile, WEIGH_TURNS);
    struct law_sums sums = {0};
    for (size_t n = 0, count = tile->count; n < count; n += LANES) {
        const struct weights weights = weights_at(&scales, n, form);
        const vec q = load(scales.residual + n);
        const vec b = load(scales.radius + n) - q;
        const vec damped = weights.u * lesser(q * weights.damping, splat(MOST_DAMPING));
        fetch_turns(&fetch, LATER_TURNS - WEIGH_TURNS);
        store(row + n, weights.u);
        for (size_t at = n; at < end; at += pitch) {
            const vec score = weights.u * load(terms + at);
            store(scores + at, score);
            sums.peak = greater(sums.peak, absolute(score));
        }
        sums.plain[0] += weights.u;
        sums.plain[1] += weights.u * b;
        sums.plain[2] += weights.u * q;
        if (damps) {
            sums.damped[0] += damped;
            sums.damped[1] += damped * b;
            sums.damped[2] += damped * q;
        }
    }
    *out = sums;
}

static double curvature_of(const struct mtg_curvature_law *law, const struct law_sums *sums)
{
    vec sum = {0};
    for (size_t i = 0; i < 3; i++)
        sum += (real)law->curvature[i] * sums->plain[i] - (real)law->variance[i] * sums->damped[i];
    return total(sum);
}

void KERNEL(weigh)(const struct mtg_weighing *weighing, const struct mtg_tile *tile,
                   struct mtg_weighed *weighed)
{
    const enum form form = form_of(weighing);
    struct law_sums sums;
    if (form == DIVIDED)
        weigh_as(weighing, tile, DIVIDED, true, &sums);
    else if (weighing->moving_rate > 0)
        weigh_as(weighing, tile, DECAYING, true, &sums);
    else if (form == DECAYING)
        weigh_as(weighing, tile, DECAYING, false, &sums);
    else
        weigh_as(weighing, tile, CONSTANT, false, &sums);
    weighed->peak = fold(sums.peak, greater);
    for (size_t shape = 0; shape < MTG_SHAPES; shape++)
        weighed->curvature[shape] =
            shape < weighing->shapes ? curvature_of(&weighing->laws[shape], &sums) : 0;
}
