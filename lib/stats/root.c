#include "stats/root.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

struct point {
    double x, y;
};

static bool same_side(struct point a, struct point b)
{
    return (a.y < 0) == (b.y < 0);
}

/* How far from a to b to try next: by inverse quadratic interpolation where that is monotone
 * through the three points, and else halfway (Chandrupatla's rule). */
static double next_fraction(struct point a, struct point b, struct point c)
{
    const double along = (a.x - b.x) / (c.x - b.x), up = (a.y - b.y) / (c.y - b.y);
    if (!(up * up < along && (1 - up) * (1 - up) < 1 - along))
        return 0.5;
    return a.y / (b.y - a.y) * c.y / (b.y - c.y) +
           (c.x - a.x) / (b.x - a.x) * a.y / (c.y - a.y) * b.y / (c.y - b.y);
}

static double narrow(mtg_function rising, void *context, struct point latest, struct point across,
                     double scale)
{
    for (double fraction = 0.5;;) {
        const struct point best = fabs(latest.y) < fabs(across.y) ? latest : across;
        const double width = across.x - latest.x;
        const double least = (2 * DBL_EPSILON * (fabs(best.x) + scale) + DBL_MIN) / fabs(width);
        if (least >= 0.5 || best.y == 0)
            return best.x;
        const double x = latest.x + fmin(fmax(fraction, least), 1 - least) * width;
        const struct point next = {x, rising(x, context)};
        if (isnan(next.y))
            return NAN;
        struct point dropped = latest;
        if (!same_side(next, latest)) {
            dropped = across;
            across = latest;
        }
        latest = next;
        fraction = next_fraction(latest, across, dropped);
    }
}

double mtg_root(mtg_function rising, void *context, double guess, double step)
{
    struct point near = {guess, rising(guess, context)};
    double stride = near.y < 0 ? step : -step;
    while (!isnan(near.y)) {
        const double x = near.x + stride;
        if (!isfinite(x))
            return x;
        const struct point far = {x, rising(x, context)};
        if (!isnan(far.y) && !same_side(near, far))
            return narrow(rising, context, far, near, step);
        near = far;
        stride *= 2;
    }
    return NAN;
}
