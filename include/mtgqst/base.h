/** @file
 * Version, status codes, limits and instruction sets.
 */
#ifndef MTGQST_BASE_H
#define MTGQST_BASE_H

#include <stddef.h>
#include <stdint.h>

/** @cond */
#if defined(__GNUC__)
#define MTGQST_VISIBLE __attribute__((visibility("default")))
#else
#define MTGQST_VISIBLE
#endif
#ifdef __cplusplus
#define MTGQST_API extern "C" MTGQST_VISIBLE
#else
#define MTGQST_API extern MTGQST_VISIBLE
#endif
/** @endcond */

#define MTGQST_VERSION_MAJOR 1 /**< Changes when the ABI breaks. */
#define MTGQST_VERSION_MINOR 0 /**< Changes when the interface grows. */
#define MTGQST_VERSION_PATCH 0 /**< Changes with fixes. */
/** The version of these headers as one number that only grows. */
#define MTGQST_VERSION                                                                             \
    (MTGQST_VERSION_MAJOR * 10000 + MTGQST_VERSION_MINOR * 100 + MTGQST_VERSION_PATCH)

/** Returns the #MTGQST_VERSION of the library that is running. */
MTGQST_API uint32_t mtgqst_version(void);

/** Returns the running library's version as static text, such as "1.0.0". */
MTGQST_API const char *mtgqst_version_string(void);

/** What a call returns. Codes are `int32_t` so that no compiler flag moves a field. */
typedef int32_t mtgqst_status;
/** Values of ::mtgqst_status. */
enum {
    MTGQST_OK = 0,               /**< Success. */
    MTGQST_ERROR_ARGUMENT = 1,   /**< An argument is NULL, out of range or damaged. */
    MTGQST_ERROR_MEMORY = 2,     /**< An allocation failed. */
    MTGQST_ERROR_CALLBACK = 3,   /**< A callback failed, or its output is unusable. */
    MTGQST_ERROR_NOT_FINITE = 4, /**< A sample or a parameter is NaN or infinite. */
    /** A covariance is not positive definite, or the model cannot identify a parameter. */
    MTGQST_ERROR_SINGULAR = 5,
    MTGQST_ERROR_LIMIT = 6, /**< A size is past a documented limit. */
    /** The call does not fit the stream, as with real samples after complex ones. */
    MTGQST_ERROR_STATE = 7
};

/** Returns a static, short description of any status. */
MTGQST_API const char *mtgqst_status_string(mtgqst_status status);

/** Names the cause of this thread's latest failure: which argument, snapshot or parameter.
 * The library owns the text, which lasts until the thread's next call into the library. */
MTGQST_API const char *mtgqst_last_error(void);

#define MTGQST_MAX_CHANNELS 4096 /**< Channels of a model. */
#define MTGQST_MAX_PARAMETERS 32 /**< Components of θ. */
#define MTGQST_MAX_BANDS 8192    /**< Bands of a wideband model. */
#define MTGQST_MAX_OMEGAS 8      /**< Parameters of a caller's MT-function. */
#define MTGQST_MAX_HOPS 4096     /**< Hops in a sliding window. */
#define MTGQST_MAX_THREADS 256   /**< Threads of one test. */
/** Complex numbers that describe a model at one θ: bands·channels·parameters², times channels
 * again with a covariance callback. Also bounds bands·channels² for a noise scatter. */
#define MTGQST_MAX_MODEL_SIZE (UINT64_C(1) << 24)
#define MTGQST_MAX_BLOCK_LENGTH (UINT64_C(1) << 32) /**< Snapshots in a block. */
#define MTGQST_MAX_SNAPSHOTS (UINT64_C(1) << 52)    /**< Snapshots in a record or window. */
/** Bytes of the sums that a sliding window keeps, which only dozens of parameters reach. */
#define MTGQST_MAX_WINDOW_BYTES (UINT64_C(1) << 30)

/** A set of vector instructions that the kernels are compiled for. */
typedef int32_t mtgqst_isa;
/** Values of ::mtgqst_isa. */
enum {
    /** The one that the environment variable `MTGQST_ISA` names when a handle is created
     * (`baseline`, `avx2` or `avx512`), or else the widest that the processor has. */
    MTGQST_ISA_AUTO = 0,
    MTGQST_ISA_BASELINE = 1, /**< 128-bit vectors: SSE2 on x86-64, NEON on AArch64. */
    MTGQST_ISA_AVX2 = 2,     /**< AVX2 with FMA. */
    MTGQST_ISA_AVX512 = 3    /**< AVX-512 F, DQ, BW and VL. */
};

/** Returns 1 if this build can run @p isa on this processor, else 0. */
MTGQST_API int mtgqst_isa_available(mtgqst_isa isa);

/** Returns the static name that `MTGQST_ISA` knows @p isa by, or NULL if there is no such set. */
MTGQST_API const char *mtgqst_isa_name(mtgqst_isa isa);

#endif
