/** @file
 * MT-functions: the weight u(x) that each snapshot gets. The caller destroys each.
 *
 * s is ‖x‖² and q the power outside the source's direction. For elliptical moments both are the
 * squared Mahalanobis distance from the mean. Transformed moments have no q.
 */
#ifndef MTGQST_MT_H
#define MTGQST_MT_H

#include <mtgqst/samples.h>

/** A weight, or a rule that chooses one from the data. */
typedef struct mtgqst_mt mtgqst_mt;

/** Creates u = 1, which gives the ordinary Gaussian quasi score test. */
MTGQST_API mtgqst_status mtgqst_mt_create_constant(mtgqst_mt **mt);

/** Creates u = exp(−s/width²). The width is positive, in the units of the samples. */
MTGQST_API mtgqst_status mtgqst_mt_create_gaussian(mtgqst_mt **mt, double width);

/** Creates the paper's rule: the Gaussian weight whose width in [low, high] minimises ‖R̂‖₂ on the
 * data under test. */
MTGQST_API mtgqst_status mtgqst_mt_create_gaussian_search(mtgqst_mt **mt, double low, double high);

/** Creates the default, u = exp(−s/ω²)/(ν + q), with ω and ν chosen from the data. It does not
 * depend on units and favours no direction of change. Not for transformed moments. */
MTGQST_API mtgqst_status mtgqst_mt_create_adaptive(mtgqst_mt **mt);

/** Creates u = 1/(sigma² + q); mtgqst_samples_mad_scale() gives a usual @p sigma. Not for
 * transformed moments. */
MTGQST_API mtgqst_status mtgqst_mt_create_cauchy(mtgqst_mt **mt, double sigma);

/** What a caller's MT-function is asked for. The library owns it, and only ever appends fields. */
typedef struct mtgqst_weight_request {
    size_t count;                    /**< Snapshots in this block. */
    size_t channels;                 /**< Samples in each. */
    size_t omega_count;              /**< Entries of `omega`. */
    size_t band;                     /**< Which band of a wideband model; otherwise 0. */
    const mtgqst_complex *snapshots; /**< Interleaved, packed, and not whitened. */
    const double *omega;             /**< The function's parameters. */
    /** Gets log u of each snapshot, or −INFINITY for no weight. Arrives full of NaN. */
    double *log_weights;
} mtgqst_weight_request;

/** Fills a request, always on the caller's thread. Anything but 0 aborts the library's call with
 * #MTGQST_ERROR_CALLBACK. @p user must outlive every test made from the MT-function. */
typedef int (*mtgqst_weight_fn)(const mtgqst_weight_request *request, void *user);

/** Creates an MT-function of the caller's own, with @p omega_count parameters (0 is allowed).
 *
 * The library picks the ω in the box from @p low to @p high that minimises ‖R̂‖₂. A NULL @p high
 * fixes ω at @p low. Transformed moments take any weight. The other models keep their false-alarm
 * rate only with a weight that is blind to the direction of the noise, such as a function of s. */
MTGQST_API mtgqst_status mtgqst_mt_create_custom(mtgqst_mt **mt, size_t omega_count,
                                                 const double *low, const double *high,
                                                 mtgqst_weight_fn log_weight, void *user);

/** Frees an MT-function. Tests made from it live on. */
MTGQST_API void mtgqst_mt_destroy(mtgqst_mt *mt);

/** Computes the empirical MT-mean and MT-covariance of a record (equations 7 and 8).
 *
 * @p mt must be constant, Gaussian, or custom with a fixed ω. @p mean gets `channels` entries, and
 * @p covariance a matrix ordered as in ::mtgqst_request. Either may be NULL. */
MTGQST_API mtgqst_status mtgqst_mt_moments(const mtgqst_mt *mt, const mtgqst_samples *samples,
                                           mtgqst_complex *mean, mtgqst_complex *covariance);

#endif
