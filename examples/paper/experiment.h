/* The Monte Carlo trials, shared among threads. */
#ifndef PAPER_EXPERIMENT_H
#define PAPER_EXPERIMENT_H

#include "detectors.h"

enum { SNRS = 13 };

static inline double snr_db(int index)
{
    return -15 + 2.5 * index;
}

struct experiment {
    uint64_t trials, seed, threads;
};

/* How often each detector rejects: its size if the source is UNMOVED, and else its power. */
struct rates {
    double at[NOISES][SNRS][HYPOTHESES][DETECTORS];
};

/* Shows its progress on standard error. The rates do not depend on the number of threads. */
void experiment_run(const struct experiment *experiment, struct rates *rates);

#endif
