/** @file
 * The measure-transformed Gaussian quasi maximum likelihood estimator (MT-GQMLE).
 *
 * Both calls use the test's model, MT-function and block length, and leave its θ₀ and stream
 * alone. `theta` gets m entries. `covariance` gets the m·m of R̂/N, with infinity on the diagonal
 * where the record has no peak. `converged` gets 1 at a maximum of the weighted fit, else 0, which
 * is not an error. Those two may be NULL.
 */
#ifndef MTGQST_ESTIMATE_H
#define MTGQST_ESTIMATE_H

#include <mtgqst/test.h>

/** Estimates θ by climbing to the peak nearest @p start, or θ₀ if that is NULL. */
MTGQST_API mtgqst_status mtgqst_test_estimate(mtgqst_test *test, const mtgqst_samples *samples,
                                              const double *start, double *theta,
                                              double *covariance, int *converged);

/** Estimates θ at the highest peak in the finite box from @p low to @p high, found by a coarse
 * scan. Equal bounds hold a parameter fixed. An estimate on the box's edge has not converged. */
MTGQST_API mtgqst_status mtgqst_test_scan(mtgqst_test *test, const mtgqst_samples *samples,
                                          const double *low, const double *high, double *theta,
                                          double *covariance, int *converged);

#endif
