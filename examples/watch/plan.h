/* How a recording is cut up in time and frequency: the options, with defaults filled in. */
#ifndef WATCH_PLAN_H
#define WATCH_PLAN_H

#include "positions.h"
#include "recording.h"

struct plan {
    size_t frame;   /* samples in a transform; 1 for IQ samples that are taken as they are */
    long first_bin; /* below the carrier if negative */
    size_t bands;
    double *wavelengths; /* one per band, at its centre */
    double bin_step;     /* from one band to the next, in cycles a metre */
    size_t window;       /* samples */
    double hop;          /* samples; not rounded, so that start times do not drift */
};

/* Free the plan in any case. */
bool plan_make(struct plan *plan, const struct options *options, const struct recording *recording,
               const struct positions *positions);
void plan_free(struct plan *plan);

#endif
