/** @file
 * The quantities behind a verdict, and a check of the model. None of these touches the stream.
 *
 * m is the number of parameters. The caller owns every output, and any array may be NULL.
 */
#ifndef MTGQST_INSPECT_H
#define MTGQST_INSPECT_H

#include <mtgqst/test.h>

/** Computes the unweighted score ψ (count·m entries) and its Jacobian Γ (count·m·m) of each
 * snapshot at θ₀, summed over the bands. Both are 0 for a snapshot too large to square. */
MTGQST_API mtgqst_status mtgqst_test_score(mtgqst_test *test, const mtgqst_samples *samples,
                                           double *psi, double *gamma);

/** Computes η̂ (m entries) and Ĝ, F̂ and R̂ (m·m each) with the weight that a run would choose.
 *
 * @p eta, @p g and @p f are for the weight u·exp(−log_scale), which keeps them in range. Ĝ, and so
 * R̂, is over block sums, divided by the number of snapshots. Asking for @p r fails with
 * #MTGQST_ERROR_SINGULAR if F̂ has no inverse. */
MTGQST_API mtgqst_status mtgqst_test_matrices(mtgqst_test *test, const mtgqst_samples *samples,
                                              double *eta, double *g, double *f, double *r,
                                              double *log_scale);

/** Computes the influence 2u²ψᵀĜ⁻¹ψ of each snapshot of @p points on the test of @p samples. */
MTGQST_API mtgqst_status mtgqst_test_influence(mtgqst_test *test, const mtgqst_samples *samples,
                                               const mtgqst_samples *points, double *influence);

/** Copies the parameters ω of the MT-function that the latest run, estimate or result used
 * (wideband: in the first band): the width of a Gaussian weight, or those of a custom one. */
MTGQST_API mtgqst_status mtgqst_test_omega(const mtgqst_test *test, double *omega);

/** What mtgqst_test_check() found. */
typedef struct mtgqst_check {
    int32_t derivatives_agree; /**< 1 if the supplied derivatives match differences, else 0. */
    int32_t moments_fit;       /**< 1 if the record fits the moments, or there is none; else 0. */
    double derivative_error;   /**< The worst error, relative to the size of its derivative. */
    double moment_z;           /**< The worst misfit, in standard errors. */
    char message[256];         /**< Names the worst entry and, where it can, the likely mistake. */
    uint64_t reserved[4];      /**< Zeroed by the library. */
} mtgqst_check;

/** Checks the model's callbacks at θ₀.
 *
 * Compares the supplied derivatives with differences. Given a moment model and @p samples taken
 * under H₀ (else NULL), also compares the moments with the record's; a right model fails that in
 * about one record in a thousand. A model that fails the check still gives #MTGQST_OK. */
MTGQST_API mtgqst_status mtgqst_test_check(mtgqst_test *test, const mtgqst_samples *samples,
                                           mtgqst_check *check);

#endif
