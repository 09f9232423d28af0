/** @file
 * Models given by callbacks, and the calibration of steering models.
 */
#ifndef MTGQST_MODEL_H
#define MTGQST_MODEL_H

#include <mtgqst/samples.h>

/** What a model callback is asked for. The library owns it, and only ever appends fields.
 *
 * A block is a vector of `channels` entries or, for a covariance, a whole matrix by rows:
 * `value[i*channels + j]` = E[zᵢ·conj(zⱼ)]. By columns it would be the conjugate, which only
 * mtgqst_test_check() with a record can notice. */
typedef struct mtgqst_request {
    size_t channels;     /**< As given to the constructor. */
    size_t parameters;   /**< As given to the constructor. */
    size_t omega_count;  /**< Entries of `omega`; 0 but for transformed moments. */
    const double *theta; /**< Where to evaluate the model. */
    const double *omega; /**< The MT-function's parameters (Gaussian: its width). */
    /** One block. Arrives full of NaN, so that an unwritten entry is caught. */
    mtgqst_complex *value;
    /** One block per parameter. Arrives zeroed, or NULL if not wanted. */
    mtgqst_complex *first;
    /** One block per pair of parameters, at k·parameters + l. Arrives zeroed, or NULL. */
    mtgqst_complex *second;
    size_t band; /**< Which band of a wideband model; otherwise 0. */
} mtgqst_request;

/** Fills a request, on the caller's thread. Anything but 0 aborts the library's call with
 * #MTGQST_ERROR_CALLBACK. Outside the model's domain, return 0 and leave `value` NaN: an estimator
 * then steps back. @p user must outlive every test made from the model. */
typedef int (*mtgqst_model_fn)(const mtgqst_request *request, void *user);

/** How the snapshots depend on θ. */
typedef struct mtgqst_model mtgqst_model;

/** What the callbacks of a moment model return. */
typedef int32_t mtgqst_moments;
/** Values of ::mtgqst_moments. */
enum {
    /** The mean and covariance under the MT-function's weighting: the paper's general case. */
    MTGQST_TRANSFORMED = 1,
    /** The ordinary mean, and a scatter matrix known up to scale, of elliptical noise. */
    MTGQST_ELLIPTICAL = 2
};

/** Creates a model from μ(θ) and Σ(θ). The caller destroys it.
 *
 * A NULL @p mean is zero and a NULL @p covariance the identity; one must be given.
 * @p derivatives is how many orders (0 to 2) the callbacks can fill; the library differences the
 * rest. */
MTGQST_API mtgqst_status mtgqst_model_create_moments(mtgqst_model **model, size_t channels,
                                                     size_t parameters, mtgqst_moments kind,
                                                     mtgqst_model_fn mean,
                                                     mtgqst_model_fn covariance, int derivatives,
                                                     void *user);

/** Creates the model x = S·a(θ) + spherical noise, from a(θ) of any norm. The caller destroys it.
 * Needs two channels or more, and takes real samples only if a(θ) is real. @p derivatives is as for
 * mtgqst_model_create_moments(). */
MTGQST_API mtgqst_status mtgqst_model_create_steering(mtgqst_model **model, size_t channels,
                                                      size_t parameters, mtgqst_model_fn steering,
                                                      int derivatives, void *user);

/** Like mtgqst_model_create_steering(), with a steering vector for each of @p bands. The callback
 * is asked for one band at a time. ::mtgqst_samples gives the order of a frame. */
MTGQST_API mtgqst_status mtgqst_model_create_wideband(mtgqst_model **model, size_t channels,
                                                      size_t parameters, size_t bands,
                                                      mtgqst_model_fn steering, int derivatives,
                                                      void *user);

/** Frees a model. Tests made from it live on. */
MTGQST_API void mtgqst_model_destroy(mtgqst_model *model);

/** @name Calibration
 * These change a steering model, and so the tests that are made from it afterwards.
 * @{ */

/** Multiplies the steering vector by the channels' complex responses. @p gains has
 * bands·channels entries, band after band; NULL means all ones. */
MTGQST_API mtgqst_status mtgqst_model_set_gains(mtgqst_model *model, const mtgqst_complex *gains);

/** Leaves a channel out (@p used is 0) or takes it back. Samples keep their place for it, which
 * may hold anything, NaN too. Two channels or more must remain. */
MTGQST_API mtgqst_status mtgqst_model_set_channel_used(mtgqst_model *model, size_t channel,
                                                       int used);

/** Whitens samples and steering vector with the noise's scatter, whose scale does not matter.
 *
 * @p scatter has one channels×channels matrix per band, ordered as in ::mtgqst_request, and
 * Hermitian positive definite on the channels in use. NULL means spherical noise. */
MTGQST_API mtgqst_status mtgqst_model_set_noise_scatter(mtgqst_model *model,
                                                        const mtgqst_complex *scatter);

/** Sets the noise scatter to Tyler's estimate from a record of noise alone.
 *
 * Needs more non-zero snapshots than channels, and should have many more than the records under
 * test: its error acts as a calibration error. Leave dead channels out first. */
MTGQST_API mtgqst_status mtgqst_model_learn_noise(mtgqst_model *model, const mtgqst_samples *noise);

/** @} */

#endif
