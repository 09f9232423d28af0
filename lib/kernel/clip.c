#include "kernel/clip.h"
#include "kernel/simd.h"

const struct mtg_clip_kernels KERNEL(clip) = {.lanes = LANES};
