#include "kernel/kernels.h"
#include "kernel/simd.h"

const struct mtg_kernels KERNEL(kernels) = {
    .real_size = sizeof(real),
};
