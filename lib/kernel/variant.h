/* The kernels of this compilation. kernels.h says what each does. */
#ifndef MTG_KERNEL_VARIANT_H
#define MTG_KERNEL_VARIANT_H

#include "base/sizes.h"
#include "kernel/kernels.h"
#include "kernel/simd.h"

mtg_load_fn KERNEL(load);
mtg_energy_fn KERNEL(energy);
mtg_extent_fn KERNEL(extent);
mtg_underflowed_fn KERNEL(underflowed);
mtg_whiten_fn KERNEL(whiten);
mtg_steer_fn KERNEL(steer);
mtg_presence_fn KERNEL(presence);
mtg_leak_fn KERNEL(leak);
mtg_project_fn KERNEL(project);
mtg_leak_fn KERNEL(direct_leak);
mtg_weigh_fn KERNEL(weigh);
mtg_survey_fn KERNEL(survey);
mtg_deposit_fn KERNEL(deposit);
mtg_deposit_fn KERNEL(deposit_live);
mtg_moments_fn KERNEL(moments);
mtg_sum_rows_fn KERNEL(sum_rows);
mtg_halve_fn KERNEL(halve);
mtg_level_snapshots_fn KERNEL(level_snapshots);
mtg_invert_energy_fn KERNEL(invert_energy);
mtg_weighted_sum_fn KERNEL(weighted_sum);
mtg_scatter_fn KERNEL(scatter);
mtg_merits_fn KERNEL(merits);

/* Sets the rows of `out` to `coefficients` (by rows, `span` apart) times every
 * step-th of the `span` rows of `in`, for snapshots `first` to `end`. */
struct product {
    const real *coefficients, *in;
    real *out;
    size_t outputs, span, step, pitch;
    bool triangular; /* output i needs no input past the pair that holds i */
};
void KERNEL(multiply)(const struct product *product, size_t first, size_t end);

INLINE size_t pitch_of(const struct mtg_tile *tile)
{
    return tile->pitch / sizeof(real);
}

INLINE size_t vectors_of(const struct mtg_steering_terms *plan)
{
    return 1 + plan->parameters + (plan->with_gamma ? mtg_pairs(plan->parameters) : 0);
}

/* One half of a curvature law. */
INLINE vec linear_in(const double *coefficients, vec b, vec q)
{
    return (real)coefficients[0] + (real)coefficients[1] * b + (real)coefficients[2] * q;
}

#endif
