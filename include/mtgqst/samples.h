/** @file
 * Views of the caller's samples, and two classical tools against impulses.
 */
#ifndef MTGQST_SAMPLES_H
#define MTGQST_SAMPLES_H

#include <mtgqst/base.h>

#ifdef __cplusplus
#include <complex>
typedef std::complex<double> mtgqst_complex;
#elif defined(__STDC_NO_COMPLEX__)
typedef struct mtgqst_complex {
    double re, im;
} mtgqst_complex;
#else
/** `double _Complex` in C, `std::complex<double>` in C++, and a `{re, im}` struct where C has no
 * complex type. Passed by pointer only. */
typedef double _Complex mtgqst_complex;
#endif

/** The type of one sample, in the machine's byte order. A complex pair is one sample. Integers
 * are taken unscaled. */
typedef int32_t mtgqst_format;
/** Values of ::mtgqst_format. */
enum {
    MTGQST_CF64 = 1, /**< A pair of `double`. */
    MTGQST_CF32 = 2, /**< A pair of `float`. */
    MTGQST_CI16 = 3, /**< A pair of `int16_t`. */
    MTGQST_F64 = 4,  /**< `double`. */
    MTGQST_F32 = 5,  /**< `float`. */
    MTGQST_I16 = 6   /**< `int16_t`. */
};

/** How the samples lie in memory. */
typedef int32_t mtgqst_layout;
/** Values of ::mtgqst_layout. */
enum {
    /** Snapshot after snapshot; the stride runs from one snapshot to the next. */
    MTGQST_INTERLEAVED = 0,
    /** Channel after channel; the stride runs from one channel to the next. */
    MTGQST_PLANAR = 1,
    /** `data` is an array of one pointer per channel; the stride runs from one snapshot to the
     * next. */
    MTGQST_POINTERS = 2
};

/** A view of the caller's memory, which is read in place and needs no alignment.
 *
 * For a wideband model a snapshot is a frame that holds every band: `channels` is bands times
 * sensors, and sensor k of band b is channel b·sensors + k. */
typedef struct mtgqst_samples {
    const void *data;     /**< The first sample; may be NULL if `count` is 0. */
    size_t count;         /**< Snapshots. */
    size_t channels;      /**< Samples in a snapshot. */
    mtgqst_format format; /**< The type of a sample. */
    mtgqst_layout layout; /**< Their order in memory. */
    size_t stride;        /**< In samples; 0 if packed. */
} mtgqst_samples;

/** Estimates the standard deviation of the noise, whatever its outliers.
 *
 * @p sigma gets the root of the mean over channels of 1.4826²·(MAD(Re x)² + MAD(Im x)²), where MAD
 * is the median absolute deviation from the median. Needs one snapshot or more, and allocates
 * room for one channel. */
MTGQST_API mtgqst_status mtgqst_samples_mad_scale(const mtgqst_samples *samples, double *sigma);

/** Limits the amplitude of each sample to @p level, and keeps its phase.
 *
 * @p limited gets count·channels samples, interleaved and packed. It may be the input itself, if
 * that is packed, interleaved #MTGQST_CF64. Nothing is written on failure. */
MTGQST_API mtgqst_status mtgqst_samples_limit(const mtgqst_samples *samples, double level,
                                              mtgqst_complex *limited);

#endif
