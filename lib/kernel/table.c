#include "kernel/variant.h"

extern const struct mtg_clip_kernels KERNEL(clip);

const struct mtg_kernels KERNEL(kernels) = {
    .real_size = sizeof(real),
    .clip = &KERNEL(clip),
    .load = KERNEL(load),
    .energy = KERNEL(energy),
    .extent = KERNEL(extent),
    .underflowed = KERNEL(underflowed),
    .whiten = KERNEL(whiten),
    .steer = KERNEL(steer),
    .presence = KERNEL(presence),
    .leak = KERNEL(leak),
    .project = KERNEL(project),
    .direct_leak = KERNEL(direct_leak),
    .weigh = KERNEL(weigh),
    .survey = KERNEL(survey),
    .deposit = KERNEL(deposit),
    .deposit_live = KERNEL(deposit_live),
#if MTG_BITS == 64
    .moments = KERNEL(moments),
    .sum_rows = KERNEL(sum_rows),
    .halve = KERNEL(halve),
    .level_snapshots = KERNEL(level_snapshots),
    .invert_energy = KERNEL(invert_energy),
    .weighted_sum = KERNEL(weighted_sum),
    .scatter = KERNEL(scatter),
#else
    .merits = KERNEL(merits),
#endif
};
