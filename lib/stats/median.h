/* The median, in linear time and without allocating. */
#ifndef MTG_STATS_MEDIAN_H
#define MTG_STATS_MEDIAN_H

#include <stddef.h>

/* The middle value, or the mean of the middle two; NaN if there are none. Reorders the values,
 * none of which may be NaN. */
double mtg_median(double *values, size_t count);

#endif
