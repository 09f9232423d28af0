/** @file
 * The test of H₀: θ = θ₀, its options and its result.
 *
 * Every setter but those of α, the threads and the instruction set empties the test's stream.
 */
#ifndef MTGQST_TEST_H
#define MTGQST_TEST_H

#include <mtgqst/model.h>
#include <mtgqst/mt.h>

/** A model, an MT-function and θ₀, with options and working memory. */
typedef struct mtgqst_test mtgqst_test;

/** What a record says about θ₀. */
typedef int32_t mtgqst_verdict;
/** Values of ::mtgqst_verdict. */
enum {
    MTGQST_INCONCLUSIVE = 0, /**< Too few independent snapshots carry weight to tell. */
    MTGQST_CONSISTENT = 1,   /**< The test could have rejected θ₀, and did not. */
    MTGQST_REJECTED = 2,     /**< θ is not θ₀, at false-alarm rate α. */
    MTGQST_NO_SOURCE = 3     /**< The source is off, too weak, or far from θ₀. */
};

/** Returns a static name: "inconclusive", "consistent", "rejected", "no_source" or "unknown". */
MTGQST_API const char *mtgqst_verdict_string(mtgqst_verdict verdict);

/** How many parameters have their offset in ::mtgqst_result. */
#define MTGQST_RESULT_OFFSETS 4

/** The verdict and the figures behind it. The caller owns it. */
typedef struct mtgqst_result {
    double statistic;   /**< T; with a tolerance, the largest z² beyond a face of the box. */
    double threshold;   /**< What the statistic must pass for a rejection. */
    double p_value;     /**< The χ² tail at the statistic. */
    double log_p_value; /**< Its natural logarithm, which does not underflow. */
    /** ω of the weight in use (wideband: of the first band); infinite if it has none. */
    double width;
    double residual_offset; /**< ν of that weight; infinite if it has none. */
    /** The z of the power from θ₀; infinite for a model with no source to miss. */
    double presence;
    double effective_count;      /**< The most that T could be with scores of these sizes. */
    uint64_t count;              /**< Snapshots judged. */
    uint64_t block_length;       /**< Neighbours that were summed before forming Ĝ. */
    mtgqst_verdict verdict;      /**< The answer. */
    uint32_t degrees_of_freedom; /**< Parameters under test. */
    uint64_t start;              /**< Index in the record of the first snapshot judged. */
    /** The mean share of a snapshot's power that comes from θ₀, which is 1/channels in noise
     * alone; 0 for moment models. */
    double share;
    /** One scoring step from θ₀ towards θ, for the first parameters. It is accurate near θ₀;
     * farther off, use mtgqst_test_estimate(). mtgqst_test_offset() has every parameter. */
    double offset[MTGQST_RESULT_OFFSETS];
    /** The standard error of `offset`; infinite, with an offset of 0, if no source is seen. */
    double offset_error[MTGQST_RESULT_OFFSETS];
    uint64_t reserved[6]; /**< Zeroed by the library; further fields come out of this. */
} mtgqst_result;

/** Creates a test, which copies @p model, @p mt and @p theta0. The caller destroys it.
 *
 * A NULL @p mt is the adaptive one; transformed moments refuse that.
 * Fails with #MTGQST_ERROR_SINGULAR if the model cannot identify θ at @p theta0. */
MTGQST_API mtgqst_status mtgqst_test_create(mtgqst_test **test, const mtgqst_model *model,
                                            const mtgqst_mt *mt, const double *theta0);

/** Creates an independent copy of @p original with its options, tuning and stream. The caller
 * destroys it. */
MTGQST_API mtgqst_status mtgqst_test_clone(mtgqst_test **test, const mtgqst_test *original);

/** Frees a test. */
MTGQST_API void mtgqst_test_destroy(mtgqst_test *test);

/** Sets the false-alarm rate, between 0 and 1. The default is 0.01. */
MTGQST_API mtgqst_status mtgqst_test_set_alpha(mtgqst_test *test, double alpha);

/** Sets how many neighbouring scores are summed before forming Ĝ. The default, 0, chooses from
 * their correlation; 1 gives the paper's statistic. */
MTGQST_API mtgqst_status mtgqst_test_set_block_length(mtgqst_test *test, size_t length);

/** Widens H₀ to the box θ₀ ± @p tolerance, one non-negative entry per parameter; NULL means none.
 * A box that reaches outside the beam is refused, and the message says what would fit. */
MTGQST_API mtgqst_status mtgqst_test_set_tolerance(mtgqst_test *test, const double *tolerance);

/** Sets the mean share of power from θ₀ that a source must exceed, from 1/channels (the default)
 * to below 1. For steering models. */
MTGQST_API mtgqst_status mtgqst_test_set_presence_floor(mtgqst_test *test, double share);

/** Leaves one parameter free between @p low and @p high, so that only the others are tested.
 *
 * Each run fits it under H₀: by a scan if both bounds are finite, else from its value in θ₀. Equal
 * bounds put it under test again. Drops an explicit tuning; a stream then needs mtgqst_test_tune()
 * before its first push. */
MTGQST_API mtgqst_status mtgqst_test_set_nuisance(mtgqst_test *test, size_t parameter, double low,
                                                  double high);

/** Moves θ₀, for trackers. Calls the model back, and keeps an explicit tuning. Allocates nothing,
 * though a threaded BLAS may when it factors a large covariance.
 * Fails as mtgqst_test_create() and mtgqst_test_set_tolerance() do. */
MTGQST_API mtgqst_status mtgqst_test_set_theta0(mtgqst_test *test, const double *theta0);

/** Forces the kernels of one instruction set, which must be available. */
MTGQST_API mtgqst_status mtgqst_test_set_isa(mtgqst_test *test, mtgqst_isa isa);

/** One of the tasks of a parallel-for. */
typedef void (*mtgqst_task_fn)(size_t index, void *job);

/** Calls `task(index, job)` once for each index below @p count, in any order and on any threads,
 * and returns when all are done. */
typedef void (*mtgqst_parallel_fn)(size_t count, mtgqst_task_fn task, void *job, void *user);

/** Lets large batch runs use @p threads tasks at once; the default is 1. No bit of a result
 * depends on it. A NULL @p parallel_for starts and joins POSIX threads within each run. */
MTGQST_API mtgqst_status mtgqst_test_set_threads(mtgqst_test *test, size_t threads,
                                                 mtgqst_parallel_fn parallel_for, void *user);

/** Judges a whole record and fills @p result. Never touches the stream or its tuning.
 *
 * Outliers, silence and short records are valid; NaN and infinity are #MTGQST_ERROR_NOT_FINITE. */
MTGQST_API mtgqst_status mtgqst_test_run(mtgqst_test *test, const mtgqst_samples *samples,
                                         mtgqst_result *result);

/** Copies the offset and its standard error, one entry per parameter, from the latest
 * mtgqst_test_run() or mtgqst_test_result(). Either output may be NULL. */
MTGQST_API mtgqst_status mtgqst_test_offset(const mtgqst_test *test, double *offset, double *error);

/** Returns the bytes that a test holds now, or 0 for NULL. They do not grow with the records. */
MTGQST_API size_t mtgqst_test_memory(const mtgqst_test *test);

#endif
