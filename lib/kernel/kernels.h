/* The loops over snapshots, written once and compiled for each instruction set and precision. */
#ifndef MTG_KERNEL_KERNELS_H
#define MTG_KERNEL_KERNELS_H

#include "base/view.h"

/* The kernels of one instruction set in one precision. */
struct mtg_kernels {
    size_t real_size;
    const struct mtg_clip_kernels *clip;
};

struct mtg_isa {
    const struct mtg_kernels *floats, *doubles;
};

/* Fails if the set, or the one that the environment names, cannot run here. */
mtgqst_status mtg_isa_select(struct mtg_isa *selected, mtgqst_isa isa);
bool mtg_isa_available(mtgqst_isa isa);
const char *mtg_isa_name(mtgqst_isa isa);

#endif
