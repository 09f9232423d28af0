/** @file
 * Huber's clipped likelihood ratio test between two hypotheses about independent real samples.
 *
 * Each sample follows its nominal density, p₀ or p₁, but with probability ε is replaced by
 * anything. The statistic is the sum of log(p₁/p₀), clipped to two levels; above the threshold it
 * decides for p₁. Levels and thresholds are in the statistic's units.
 *
 * An ε so large that the hypotheses overlap is refused, and the message gives the largest that
 * works. ε = 0 gives the plain likelihood ratio. Only mtgqst_huber_set_isa() changes a handle, so
 * threads may share one.
 */
#ifndef MTGQST_HUBER_H
#define MTGQST_HUBER_H

#include <mtgqst/samples.h>

#define MTGQST_HUBER_MAX_WAVEFORM (UINT64_C(1) << 24) /**< Samples in one period of a waveform. */
#define MTGQST_HUBER_MAX_COUNT (UINT64_C(1) << 36)    /**< Samples that a threshold is set for. */

/** Two nominal densities, ε, and the clipping levels that follow from them. */
typedef struct mtgqst_huber mtgqst_huber;

/** How the upper level log c is chosen, with L = p₁/p₀. The lower one swaps the hypotheses. */
typedef int32_t mtgqst_huber_rule;
/** Values of ::mtgqst_huber_rule. */
enum {
    /** Huber's, with the best worst-case power: P₁(L ≥ c)/c − P₀(L ≥ c) = ε/(1 − ε). */
    MTGQST_HUBER_MINIMAX = 0,
    /** A textbook form that clips less: P₁(L ≥ c) − P₀(L ≥ c) = ε/(1 − ε). */
    MTGQST_HUBER_EQUAL_TAILS = 1
};

/** Creates the test of N(mean0, sigma²) against N(mean1, sigma²). The caller destroys it. */
MTGQST_API mtgqst_status mtgqst_huber_create_gaussian(mtgqst_huber **huber, double mean0,
                                                      double mean1, double sigma, double epsilon,
                                                      mtgqst_huber_rule rule);

/** Creates the test of one known waveform against another in Gaussian noise. The caller destroys
 * it.
 *
 * @p mean0 and @p mean1 have @p length entries and then repeat; a NULL @p mean0 is silence. Each
 * sample has its own levels. They are 0 where the waveforms are so close that the hypotheses
 * overlap, and ε is refused only if that is so everywhere. If |mean1 − mean0| takes more than 8192
 * values, each is rounded down to one of 8192, which keeps every guarantee. */
MTGQST_API mtgqst_status mtgqst_huber_create_waveform(mtgqst_huber **huber, size_t length,
                                                      const double *mean0, const double *mean1,
                                                      double sigma, double epsilon,
                                                      mtgqst_huber_rule rule);

/** What a density callback is asked for. The library owns it, and only ever appends fields. */
typedef struct mtgqst_density_request {
    size_t count;    /**< Points in this block. */
    const double *x; /**< The points, which are finite. */
    double *log_p0; /**< Gets log p₀ at each, or −INFINITY where it is 0. Arrives full of NaN. */
    double *log_p1; /**< Likewise for p₁. */
} mtgqst_density_request;

/** Fills a request, on the caller's thread. Anything but 0 aborts the library's call with
 * #MTGQST_ERROR_CALLBACK. @p user must outlive the handle. */
typedef int (*mtgqst_density_fn)(const mtgqst_density_request *request, void *user);

/** Creates the test between any two densities. The caller destroys it.
 *
 * They are integrated from @p low to @p high, which must be finite and hold all of each density
 * but 10⁻⁶; the rest counts as contamination. Jumps and kinks are found. Samples may lie outside
 * the interval, and one that neither density allows adds 0. Where one density alone is 0, the
 * levels must be finite, as the minimax rule with a positive ε makes them. */
MTGQST_API mtgqst_status mtgqst_huber_create_densities(mtgqst_huber **huber, double low,
                                                       double high, double epsilon,
                                                       mtgqst_huber_rule rule,
                                                       mtgqst_density_fn densities, void *user);

/** Frees a handle. */
MTGQST_API void mtgqst_huber_destroy(mtgqst_huber *huber);

/** Forces the kernels of one instruction set, which must be available. */
MTGQST_API mtgqst_status mtgqst_huber_set_isa(mtgqst_huber *huber, mtgqst_isa isa);

/** Gives the clipping levels, which are infinite if ε is 0. For a waveform, the widest. */
MTGQST_API mtgqst_status mtgqst_huber_levels(const mtgqst_huber *huber, double *log_low,
                                             double *log_high);

/** Gives the clipping levels of the sample at @p index in the record. */
MTGQST_API mtgqst_status mtgqst_huber_levels_at(const mtgqst_huber *huber, uint64_t index,
                                                double *log_low, double *log_high);

/** Computes the statistic of a record of one channel in a real format; a stride picks one channel
 * out of many. Allocates nothing. NaN and infinity are #MTGQST_ERROR_NOT_FINITE. */
MTGQST_API mtgqst_status mtgqst_huber_statistic(const mtgqst_huber *huber,
                                                const mtgqst_samples *samples, double *statistic);

/** Adds one piece of a record to @p statistic, which the caller starts at 0. @p start is the index
 * in the record of the piece's first sample. Pieces may come in any order, and a failure leaves
 * @p statistic as it was. Otherwise like mtgqst_huber_statistic(). */
MTGQST_API mtgqst_status mtgqst_huber_add(const mtgqst_huber *huber, uint64_t start,
                                          const mtgqst_samples *samples, double *statistic);

/** Computes a threshold for a record of @p count samples, from the distribution of the sum. No
 * contamination can raise the false-alarm rate above @p alpha. A record too short to reach
 * @p alpha gets a threshold that no statistic passes. */
MTGQST_API mtgqst_status mtgqst_huber_threshold(const mtgqst_huber *huber, size_t count,
                                                double alpha, double *threshold);

/** Computes the probability that the statistic of @p count samples passes @p threshold under p₁
 * with the worst contamination. It is a close lower bound. */
MTGQST_API mtgqst_status mtgqst_huber_worst_case_power(const mtgqst_huber *huber, size_t count,
                                                       double threshold, double *power);

/** Computes the mean and variance of the statistic of @p count samples under p₀ with the worst
 * contamination, which lies at the upper level. */
MTGQST_API mtgqst_status mtgqst_huber_worst_case_moments(const mtgqst_huber *huber, size_t count,
                                                         double *mean, double *variance);

/** Computes the central-limit threshold from those moments, for comparison with textbooks. Unlike
 * mtgqst_huber_threshold(), it guarantees nothing. */
MTGQST_API mtgqst_status mtgqst_huber_central_limit_threshold(const mtgqst_huber *huber,
                                                              size_t count, double alpha,
                                                              double *threshold);

#endif
