#ifndef WATCH_QUANTILE_H
#define WATCH_QUANTILE_H

#include <stddef.h>

/* Sorts the values, none of which is NaN, and returns the one with `rank` below it. */
double ranked(double *values, size_t count, size_t rank);

#endif
