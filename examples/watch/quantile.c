#include "quantile.h"

#include <stdlib.h>

static int ascending(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double ranked(double *values, size_t count, size_t rank)
{
    qsort(values, count, sizeof *values, ascending);
    return values[rank];
}
