/* The sums of Huber's test, over one real channel. Every format is widened to doubles first, so
 * that a clipped term is exactly the level that the threshold was set for. */
#ifndef MTG_KERNEL_CLIP_H
#define MTG_KERNEL_CLIP_H

#include "base/view.h"

/* A sample x adds slope·(x − centre), clipped to [low, high]. */
struct mtg_clip {
    double centre, slope, low, high;
};

/* The same with one entry for each sample, and clipped to ±level. */
struct mtg_clips {
    double *centre, *slope, *level;
};

/* A sum is NaN if a sample is not finite. */
struct mtg_clip_kernels {
    double (*steady)(const struct mtg_view *view, const struct mtg_clip *clip);
    double (*varying)(const struct mtg_view *view, size_t first, size_t count,
                      const struct mtg_clips *clips);
};

#endif
