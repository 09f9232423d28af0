/** @file
 * Planning: asymptotic power from R, which mtgqst_test_matrices() estimates on a pilot record.
 *
 * `r` is a positive definite matrix of parameters² entries, and `alpha` lies between 0 and 1.
 */
#ifndef MTGQST_POWER_H
#define MTGQST_POWER_H

#include <mtgqst/base.h>

/** Returns the upper tail of a (non)central χ² law at @p x, or NaN for bad arguments. */
MTGQST_API double mtgqst_chi2_tail(double x, double degrees_of_freedom, double noncentrality);

/** Computes the power at θ₀ + h/√N. */
MTGQST_API mtgqst_status mtgqst_power(size_t parameters, const double *r, const double *h,
                                      double alpha, double *power);

/** Computes the least power over all h with ‖h‖ ≥ @p distance (equation 26). */
MTGQST_API mtgqst_status mtgqst_worst_case_power(size_t parameters, const double *r,
                                                 double distance, double alpha, double *power);

/** Computes the fewest snapshots that detect θ₀ + @p shift with probability @p power. The shift is
 * not zero, and the power lies between 0 and 1. */
MTGQST_API mtgqst_status mtgqst_snapshots_needed(size_t parameters, const double *r,
                                                 const double *shift, double alpha, double power,
                                                 uint64_t *count);

#endif
