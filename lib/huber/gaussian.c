#include "huber/gaussian.h"

#include "stats/laws.h"

#include <math.h>

/* The density underflows beyond this. */
#define FARTHEST 38.0
/* How much the exponent of an integrand may change across one panel. */
#define PANEL_SWING 12.0

double mtg_gaussian_distance(double shift)
{
    return erf(shift * M_SQRT1_2 / 2);
}

static struct mtg_tails tails_above(double level, const void *context)
{
    const double shift = *(const double *)context;
    return (struct mtg_tails){mtg_normal_tail(level / shift + shift / 2),
                              mtg_normal_tail(level / shift - shift / 2)};
}

struct mtg_gaussian mtg_gaussian_clip(double shift, struct mtg_contamination contamination)
{
    return (struct mtg_gaussian){
        shift, mtg_upper_level(contamination, tails_above, &shift, fmin(shift, 1))};
}

struct mtg_law mtg_gaussian_law(struct mtg_gaussian term, double epsilon, double rate,
                                struct mtg_atom *room)
{
    const double middle = term.shift / 2, reach = term.level / term.shift, clean = 1 - epsilon;
    room[0] = (struct mtg_atom){term.level, epsilon + clean * mtg_normal_tail(middle + reach)};
    room[1] = (struct mtg_atom){-term.level, clean * mtg_normal_tail(reach - middle)};
    struct mtg_law law = {room, 2};

    const double low = fmax(middle - reach, -FARTHEST), high = fmin(middle + reach, FARTHEST);
    const double swing = fmax(high - low, 0) * (rate * term.shift + high + 2);
    const int panels = (int)fmin(ceil(swing / PANEL_SWING), MTG_GAUSSIAN_PANELS);
    for (int panel = 0; panel < panels; panel++) {
        const double width = (high - low) / panels;
        double x[MTG_NODES], weights[MTG_NODES];
        mtg_quadrature(low + panel * width, low + (panel + 1) * width, x, weights);
        for (int i = 0; i < MTG_NODES; i++)
            room[law.count++] = (struct mtg_atom){
                fmin(term.shift * (x[i] - middle), term.level),
                clean * weights[i] * exp(-x[i] * x[i] / 2) / sqrt(2 * M_PI),
            };
    }
    return law;
}
