/* The sums of Huber's test. */
#ifndef MTG_KERNEL_CLIP_H
#define MTG_KERNEL_CLIP_H

#include "base/view.h"

struct mtg_clip_kernels {
    size_t lanes;
};

#endif
