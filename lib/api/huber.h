/* The handle of Huber's test. */
#ifndef MTG_API_HUBER_H
#define MTG_API_HUBER_H

#include "huber/densities.h"
#include "huber/waveform.h"

/* It holds densities if they have a callback, and else a waveform. */
struct mtgqst_huber {
    struct mtg_arena arena;
    const struct mtg_clip_kernels *kernels;
    struct mtg_densities densities;
    struct mtg_waveform waveform;
};

static inline bool mtg_huber_has_densities(const mtgqst_huber *huber)
{
    return huber->densities.ratio.callback != NULL;
}

#endif
