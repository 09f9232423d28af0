/* One parameter at a time: a grid over its whole range, since the cost may have several minima,
 * then finer grids around the best point, then a parabola. */
#include "weight/search.h"

#include "base/error.h"

#include <math.h>

enum { ZOOM = 4, MOST_CYCLES = 6 };
static const double FINEST_LOG_STEP = 0.04, FINEST_SHARE = 0.011;

struct line {
    const struct mtgqst_mt *mt;
    mtg_cost_fn rate;
    void *context;
    size_t axis;
    double omega[MTGQST_MAX_OMEGAS];
    double cost; /* of that ω */
};

/* Positive parameters are widths or the like, and are spread in proportion. */
static double value_at(const struct mtgqst_mt *mt, size_t axis, double share)
{
    const double low = mt->low[axis];
    const double high = mt->high[axis];
    const double value =
        low > 0 ? exp(log(low) + share * (log(high) - log(low))) : (1 - share) * low + share * high;
    return share <= 0 ? low : share >= 1 ? high : fmin(fmax(value, low), high);
}

/* Rates the points from + i·step whose costs are not yet known, and finds the best of all. */
static mtgqst_status rate_grid(struct line *line, double from, double step, size_t count,
                               double *costs, size_t *best)
{
    struct mtg_weight weights[MTG_SEARCH_POINTS] = {0};
    double fresh[MTG_SEARCH_POINTS];
    size_t unknown = 0;
    for (size_t i = 0; i < count; i++)
        if (isnan(costs[i])) {
            line->omega[line->axis] = value_at(line->mt, line->axis, from + (double)i * step);
            weights[unknown++] = mtg_weight_at(line->mt, line->omega);
        }
    MTG_TRY(line->rate(line->context, weights, unknown, fresh));
    *best = 0;
    for (size_t i = 0, next = 0; i < count; i++) {
        if (isnan(costs[i]))
            costs[i] = fresh[next++];
        if (costs[i] <= costs[*best]) /* so the widest, if none can be used */
            *best = i;
    }
    return MTGQST_OK;
}

/* Where the parabola through the logarithms of three costs is least, in steps from the middle. */
static double vertex(const double *costs)
{
    const double before = log(costs[0] / costs[1]);
    const double after = log(costs[2] / costs[1]);
    const double shift = (before - after) / (2 * (before + after));
    return isfinite(shift) ? shift : 0;
}

static mtgqst_status search_line(struct line *line)
{
    const double low = line->mt->low[line->axis];
    const double finest =
        low > 0 ? FINEST_LOG_STEP / (log(line->mt->high[line->axis]) - log(low)) : FINEST_SHARE;
    double costs[MTG_SEARCH_POINTS];
    size_t count = MTG_SEARCH_POINTS;
    size_t best = 0;
    double from = 0;
    double step = 1.0 / (MTG_SEARCH_POINTS - 1);
    for (size_t i = 0; i < count; i++)
        costs[i] = NAN;
    MTG_TRY(rate_grid(line, from, step, count, costs, &best));
    while (step > finest && isfinite(costs[best])) {
        const size_t first = best > 0 ? best - 1 : 0;
        const size_t last = best + 1 < count ? best + 1 : best;
        const double known[] = {costs[first], costs[first + 1], costs[last]};
        from += (double)first * step;
        step /= ZOOM;
        count = (last - first) * ZOOM + 1;
        for (size_t i = 0; i < count; i++)
            costs[i] = i % ZOOM ? NAN : known[i / ZOOM];
        MTG_TRY(rate_grid(line, from, step, count, costs, &best));
    }
    const double shift = best > 0 && best + 1 < count ? vertex(costs + best - 1) : 0;
    line->omega[line->axis] = value_at(line->mt, line->axis, from + ((double)best + shift) * step);
    line->cost = costs[best];
    return MTGQST_OK;
}

mtgqst_status mtg_search_weight(const struct mtgqst_mt *mt, mtg_cost_fn rate, void *context,
                                struct mtg_weight *best)
{
    struct line line = {.mt = mt, .rate = rate, .context = context, .cost = INFINITY};
    size_t free_axes = 0;
    for (size_t axis = 0; axis < mt->omega_count; axis++) {
        line.omega[axis] = value_at(mt, axis, 0.5);
        free_axes += mt->low[axis] < mt->high[axis];
    }
    for (int cycle = 0; cycle < (free_axes > 1 ? MOST_CYCLES : 1); cycle++) {
        const double before = line.cost;
        for (line.axis = 0; line.axis < mt->omega_count; line.axis++)
            if (mt->low[line.axis] < mt->high[line.axis])
                MTG_TRY(search_line(&line));
        if (!(line.cost < 0.999 * before))
            break;
    }
    *best = mtg_weight_at(mt, line.omega);
    return MTGQST_OK;
}
