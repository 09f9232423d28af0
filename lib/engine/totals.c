#include "engine/totals.h"

#include "base/binary.h"
#include "base/sizes.h"

#include <math.h>

void mtg_totals_clear(const struct mtg_layout *layout, double *memory)
{
    memset(memory, 0, mtg_totals_size(layout) * sizeof *memory);
    for (size_t probe = 0; probe < layout->probes; probe++)
        memory[probe] = -INFINITY;
}

void mtg_totals_add(const struct mtg_layout *layout, double *memory, double *other,
                    double factors[MTG_MOST_PROBES][2])
{
    const struct mtg_totals own = mtg_totals_in(layout, memory);
    const struct mtg_totals added = mtg_totals_in(layout, other);
    const size_t span = layout->bands * MTG_SHAPES;
    for (size_t probe = 0; probe < layout->probes; probe++) {
        const double exponent = mtg_greater(own.exponents[probe], added.exponents[probe]);
        factors[probe][0] = mtg_rescaling(own.exponents[probe], exponent);
        factors[probe][1] = mtg_rescaling(added.exponents[probe], exponent);
        own.exponents[probe] = exponent;
        for (size_t i = probe * span; i < (probe + 1) * span; i++)
            own.curvatures[i] =
                factors[probe][0] * own.curvatures[i] + factors[probe][1] * added.curvatures[i];
    }
    for (size_t i = mtg_weighted_size(layout); i < own.size; i++)
        memory[i] += other[i];
}

double mtg_exponent_for(double peak, double log_scale)
{
    const double step = 128;
    return peak >= MTG_FAINTEST ? step * floor((mtg_exponent_of(peak) + log_scale) / step + 0.5)
                                : -INFINITY;
}

double mtg_rescaling(double from, double to)
{
    return from == -INFINITY ? 0 : from == to ? 1 : exp2(mtg_lesser(from - to, 1000));
}

void mtg_scale_doubles(size_t count, double factor, double *values)
{
    for (size_t i = 0; factor != 1 && i < count; i++)
        values[i] *= factor;
}
