/** @file
 * The test over a stream, in memory that does not grow.
 *
 * With a built-in MT-function, push, result and reset never allocate, lock, print or call a model
 * back. How a stream is cut into pushes changes only rounding.
 */
#ifndef MTGQST_STREAM_H
#define MTGQST_STREAM_H

#include <mtgqst/test.h>

/** Empties the stream, and fixes its weight at the one that a run on @p samples would choose.
 *
 * NULL makes the tuning automatic again: the stream then tunes itself on its first non-zero
 * snapshots, and now and then again, afresh after each reset. That is impossible with a nuisance
 * parameter, or with a search over transformed moments, since both call the model back. */
MTGQST_API mtgqst_status mtgqst_test_tune(mtgqst_test *test, const mtgqst_samples *samples);

/** Adds snapshots to the stream. A failed push leaves it as it was. Gives #MTGQST_ERROR_STATE if
 * real and complex samples are mixed, or if the stream needs mtgqst_test_tune() first. */
MTGQST_API mtgqst_status mtgqst_test_push(mtgqst_test *test, const mtgqst_samples *samples);

/** Judges the stream so far, or its latest window, and fills @p result. The stream goes on. */
MTGQST_API mtgqst_status mtgqst_test_result(mtgqst_test *test, mtgqst_result *result);

/** Empties the stream, which starts again at snapshot 0. Keeps an explicit tuning. */
MTGQST_API mtgqst_status mtgqst_test_reset(mtgqst_test *test);

/** Makes mtgqst_test_result() judge the last @p window snapshots up to the end of the latest whole
 * hop, or all whole hops while there are fewer. @p window is a whole number of hops; 0 means the
 * whole stream again. An untuned window keeps retuning, to follow the level of the data. */
MTGQST_API mtgqst_status mtgqst_test_set_window(mtgqst_test *test, size_t window, size_t hop);

/** Returns how many more snapshots end the current hop, or 0 if there is no window. Push that
 * many and then ask for the result, to get every verdict. */
MTGQST_API size_t mtgqst_test_until_hop(const mtgqst_test *test);

/** Empties the stream, and says that its next snapshot is number @p start of the record. */
MTGQST_API mtgqst_status mtgqst_test_set_start(mtgqst_test *test, uint64_t start);

/** Adds the stream of @p other, a piece that ends where this one starts or starts where it ends.
 * @p other keeps its stream.
 *
 * Gives #MTGQST_ERROR_STATE if the two differ in model, θ₀, options or tuning, are not neighbours,
 * or have a sliding window. */
MTGQST_API mtgqst_status mtgqst_test_merge(mtgqst_test *test, mtgqst_test *other);

/** Writes the stream and its tuning in a portable form that every later release can load.
 *
 * @p size gets the bytes that it takes. With a NULL @p buffer nothing else happens; otherwise
 * @p capacity must be enough. */
MTGQST_API mtgqst_status mtgqst_test_save(mtgqst_test *test, void *buffer, size_t capacity,
                                          size_t *size);

/** Replaces the stream and its tuning with saved ones.
 *
 * The test must have the model, MT-function, θ₀ and options (α aside) of the one that was saved,
 * or the call gives #MTGQST_ERROR_STATE. Cut or damaged bytes give #MTGQST_ERROR_ARGUMENT. */
MTGQST_API mtgqst_status mtgqst_test_load(mtgqst_test *test, const void *buffer, size_t size);

#endif
