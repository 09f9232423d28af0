#ifndef WATCH_NOISE_H
#define WATCH_NOISE_H

#include "array.h"

/* Whitens the array's model with the recording that --noise names, which must be like `watched`. */
bool learn_noise(struct array *array, const struct options *options,
                 const struct recording *watched, const struct plan *plan);

#endif
