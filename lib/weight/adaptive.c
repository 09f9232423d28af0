#include "weight/adaptive.h"

#include "base/sizes.h"
#include "stats/median.h"

#include <math.h>

/* 1/ω² and ν, in units of the typical s and q. The last rate leaves the influence unbounded. */
static const double RATES[MTG_RATES] = {4, 2, 1, 0.5, 0.25, 0.125, 0.03125, 0};
static const double OFFSETS[MTG_OFFSETS] = {1e-4, 1e-3, 1e-2, 0.1, 1, 10, 1e3};
enum { UNBOUNDED = MTG_RATES - 1, TYPICAL_OFFSET = 4 };

double mtg_typical(const double *values, size_t count, double otherwise)
{
    enum { ENOUGH = 63 }; /* the median only places a coarse grid */
    double chosen[ENOUGH];
    size_t found = 0;
    for (size_t n = 0; n < count && found < ENOUGH; n++) {
        /* Uneven steps, so that no period of the data can hide from them. */
        const size_t left = (count - n) / (ENOUGH - found);
        const size_t at = left > 1 ? n + (found * 40503) % left : n;
        if (values[at] > MTG_FAINTEST) {
            chosen[found++] = values[at];
            n += left > 1 ? left - 1 : 0;
        }
    }
    return found ? mtg_median(chosen, found) : otherwise;
}

/* Where the least q is tied the data lie on a lattice, and a finer weight would lock onto it. */
static double grain_of(const struct mtg_kernels *kernels, const struct mtg_sample *sample)
{
    const double least = kernels->extent(sample->residual, sample->count, -1).least;
    const struct mtg_extent rest = kernels->extent(sample->residual, sample->count, least);
    return rest.count > 0 && sample->count - rest.count > 1 ? 4 * rest.least : 0;
}

/* The same law for b and q in their units, and of a size near 1. */
static struct mtg_curvature_law law_in_units(const struct mtg_curvature_law *law, double radius,
                                             double residual)
{
    const double units[] = {1, radius, residual};
    struct mtg_curvature_law scaled;
    double size = 0;
    for (size_t i = 0; i < 3; i++)
        size += fabs(law->curvature[i]) * units[i];
    for (size_t i = 0; i < 3; i++) {
        scaled.curvature[i] = law->curvature[i] * units[i] / size;
        scaled.variance[i] = law->variance[i] * units[i] / size;
    }
    return scaled;
}

static struct mtg_grid grid_for(const struct mtg_kernels *kernels, const struct mtg_sample *sample,
                                const struct mtg_tuning_terms *terms)
{
    const double grain = fmax(grain_of(kernels, sample), terms->grain);
    const double radius = mtg_typical(sample->radius, sample->count, 1);
    const double residual =
        terms->radius_moves ? radius : mtg_typical(sample->residual, sample->count, radius);
    struct mtg_grid grid = {
        .radius = sample->radius,
        .residual = sample->residual,
        .count = sample->count,
        .least_radius = kernels->extent(sample->radius, sample->count, 0).least,
        .radius_unit = radius,
        .residual_unit = residual,
        .law = law_in_units(&terms->law, radius, residual),
        .radius_moves = terms->radius_moves,
    };
    for (size_t i = 0; i < MTG_RATES; i++)
        grid.rates[i] = RATES[i] * grain > radius ? radius / grain : RATES[i];
    for (size_t j = 0; j < MTG_OFFSETS; j++)
        grid.offsets[j] = fmin(fmax(OFFSETS[j], grain / residual), 1e9);
    return grid;
}

static double spread_of(const struct mtg_merit_sums *sums, size_t count)
{
    return sqrt(mtg_greater(sums->f_squared - sums->f * sums->f / (double)count, 0));
}

/* The efficiency, with two guards that keep a few snapshots from deciding. */
static double merit_of(const struct mtg_merit_sums *sums, double spread)
{
    const double sure = sums->f - spread;
    return sure > 0 && sums->g > 0
               ? sure * sure * sums->g / (sums->g * sums->g + 10 * sums->g_squared)
               : 0;
}

/* A band with no source now keeps a little say, for a stream where one arrives later. Without
 * noise, the variance is what rounding leaves. */
static double gain_of(const struct mtg_merit_sums *sums, size_t count)
{
    return mtg_greater(sums->f, 0.1 * spread_of(sums, mtg_max(count, 1))) /
           (sums->g + 1e-12 * sums->f_squared);
}

struct mtg_weight mtg_adaptive_weight(const struct mtg_isa *isa, const struct mtg_sample *sample,
                                      const struct mtg_tuning_terms *terms)
{
    const struct mtg_grid grid = grid_for(isa->doubles, sample, terms);
    struct mtg_merit_sums sums[MTG_RATES][MTG_OFFSETS];
    size_t rate = UNBOUNDED;
    size_t offset = TYPICAL_OFFSET;
    double best = 0;
    bool source_seen = false;
    isa->floats->merits(&grid, sample->scratch, sums);
    /* If ordinary snapshots hold a source, huge ones are outliers; if not, they may be it. */
    for (size_t i = 0; i < (source_seen ? UNBOUNDED : MTG_RATES); i++)
        for (size_t j = 0; j < MTG_OFFSETS; j++) {
            const double spread = spread_of(&sums[i][j], grid.count);
            const double merit = merit_of(&sums[i][j], spread);
            source_seen |= sums[i][j].f > 3.5 * spread;
            if (merit > best) {
                best = merit;
                rate = i;
                offset = j;
            }
        }
    struct mtg_weight weight = {
        .rate = grid.rates[rate] / grid.radius_unit,
        .offset = grid.offsets[offset] * grid.residual_unit,
    };
    /* The kernel's weight is 1 at the least s and the typical q. */
    const double gain = gain_of(&sums[rate][offset], grid.count) * (1 + grid.offsets[offset]);
    if (terms->needs_gain && isnormal(gain))
        weight.log_gain = log2(gain) + weight.rate * grid.least_radius * M_LOG2E;
    return weight;
}

double mtg_log_gain(const struct mtg_sample *sample, const struct mtg_tuning_terms *terms,
                    const struct mtg_weight *weight)
{
    const double radius = mtg_typical(sample->radius, sample->count, 1);
    const double *curvature = terms->law.curvature;
    const double *variance = terms->law.variance;
    const bool divides = isfinite(weight->offset);
    struct mtg_merit_sums sums = {0};
    double top = -INFINITY;
    for (size_t n = 0; n < sample->count; n++) {
        sample->log_weights[n] -= weight->rate * sample->radius[n];
        top = mtg_greater(sample->log_weights[n], top);
    }
    for (size_t n = 0; n < sample->count && isfinite(top); n++) {
        const double q = sample->residual[n];
        const double b = sample->radius[n] - q;
        const double h = divides ? 1 / (weight->offset + q) : 0;
        const double u = exp(sample->log_weights[n] - top) * (divides ? h : 1 / radius);
        const double spread = u * (variance[0] + variance[1] * b + variance[2] * q);
        const double f = u * (curvature[0] + curvature[1] * b + curvature[2] * q) -
                         spread * q * (h + (terms->radius_moves ? weight->rate : 0));
        sums.f += f;
        sums.f_squared += f * f;
        sums.g += spread * (u * q);
    }
    const double gain = gain_of(&sums, sample->count);
    return isnormal(gain) ? log2(gain) - top / M_LN2 - (divides ? 0 : log2(radius)) : 0;
}
