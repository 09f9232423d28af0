/* Roots of functions of one variable. */
#ifndef MTG_STATS_ROOT_H
#define MTG_STATS_ROOT_H

typedef double (*mtg_function)(double x, void *context);

/* Where a rising function crosses zero, to a few roundings of the root or of `step`. The search
 * leaves `guess` in steps that double. The function may be infinite. The root is infinite if there
 * is no crossing, and NaN if the function is. */
double mtg_root(mtg_function rising, void *context, double guess, double step);

#endif
