/* Takes the steady offset out of a block. */
#ifndef WATCH_OFFSET_H
#define WATCH_OFFSET_H

#include "health.h"

/* Writes the block to `centred` as doubles, with unhealthy channels zeroed, and returns that. */
mtgqst_samples remove_offset(const mtgqst_samples *block, const enum health *health,
                             double *centred);

#endif
