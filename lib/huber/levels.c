#include "huber/levels.h"

#include "base/error.h"
#include "stats/root.h"

#include <math.h>

struct equation {
    struct mtg_contamination contamination;
    mtg_tails_fn tails;
    const void *context;
};

static double shortfall(double level, void *context)
{
    const struct equation *equation = context;
    const double epsilon = equation->contamination.epsilon;
    const struct mtg_tails tails = equation->tails(level, equation->context);
    const double discount = equation->contamination.rule == MTGQST_HUBER_MINIMAX ? exp(-level) : 1;
    return epsilon / (1 - epsilon) - (discount * tails.alternative - tails.null);
}

double mtg_upper_level(struct mtg_contamination contamination, mtg_tails_fn tails,
                       const void *context, double scale)
{
    struct equation equation = {contamination, tails, context};
    if (shortfall(0, &equation) >= 0)
        return 0;
    return contamination.epsilon == 0 ? INFINITY : mtg_root(shortfall, &equation, 0, scale);
}

mtgqst_status mtg_refuse_overlap(double epsilon, double distance)
{
    if (!(distance > 1e-15))
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT,
                        "the two hypotheses are the same, so no epsilon works");
    /* Rounded down, so that the number works as printed. */
    const double bound = distance / (1 + distance), unit = pow(10, floor(log10(bound)) - 5);
    return MTG_FAIL(
        MTGQST_ERROR_ARGUMENT,
        "epsilon is %g, at which the hypotheses overlap; the largest that works is %.6g", epsilon,
        (ceil(bound / unit - 1e-3) - 1) * unit);
}
