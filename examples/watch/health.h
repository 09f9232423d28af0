/* Finds the channels that are of no use in a block. */
#ifndef WATCH_HEALTH_H
#define WATCH_HEALTH_H

#include <mtgqst/samples.h>

enum health {
    HEALTHY,
    DEAD,      /* constant, or 30 dB quieter than the others */
    NOT_FINITE /* holds NaN or infinity */
};

/* Fills in one entry per channel. */
void check_health(const mtgqst_samples *block, enum health *health);

#endif
