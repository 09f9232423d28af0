#include "kernel/kernels.h"
#include "kernel/simd.h"

extern const struct mtg_clip_kernels KERNEL(clip);

const struct mtg_kernels KERNEL(kernels) = {
    .real_size = sizeof(real),
    .clip = &KERNEL(clip),
};
