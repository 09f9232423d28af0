#include <mtgqst/stream.h>

#include "api/test.h"
#include "base/error.h"

mtgqst_status mtgqst_test_tune(mtgqst_test *test, const mtgqst_samples *samples)
{
    struct mtg_view view;
    MTG_REQUIRE(test);
    if (samples)
        MTG_TRY(mtg_test_view(test, &view, "samples", samples));
    return mtg_stream_tune(test->stream, samples ? &view : NULL);
}

mtgqst_status mtgqst_test_push(mtgqst_test *test, const mtgqst_samples *samples)
{
    struct mtg_view view;
    MTG_TRY(mtg_test_open(test, &view, "samples", samples));
    return mtg_stream_push(test->stream, &view);
}

mtgqst_status mtgqst_test_result(mtgqst_test *test, mtgqst_result *result)
{
    MTG_REQUIRE(test);
    MTG_REQUIRE(result);
    return mtg_stream_result(test->stream, result);
}

mtgqst_status mtgqst_test_reset(mtgqst_test *test)
{
    return mtgqst_test_set_start(test, 0);
}

size_t mtgqst_test_until_hop(const mtgqst_test *test)
{
    return test ? (size_t)mtg_stream_until_hop(test->stream) : 0;
}

mtgqst_status mtgqst_test_set_start(mtgqst_test *test, uint64_t start)
{
    MTG_REQUIRE(test);
    MTG_TRY(mtg_check_size("start", start, 0, MTGQST_MAX_SNAPSHOTS));
    mtg_stream_clear(test->stream, start);
    return MTGQST_OK;
}

mtgqst_status mtgqst_test_merge(mtgqst_test *test, mtgqst_test *other)
{
    MTG_REQUIRE(test);
    MTG_REQUIRE(other);
    return mtg_stream_merge(test->stream, other->stream);
}

mtgqst_status mtgqst_test_save(mtgqst_test *test, void *buffer, size_t capacity, size_t *size)
{
    MTG_REQUIRE(test);
    MTG_REQUIRE(size);
    *size = mtg_stream_save(test->stream, NULL);
    if (!buffer)
        return MTGQST_OK;
    if (capacity < *size)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "capacity is %zu, but the stream takes %zu bytes",
                        capacity, *size);
    mtg_stream_save(test->stream, buffer);
    return MTGQST_OK;
}

mtgqst_status mtgqst_test_load(mtgqst_test *test, const void *buffer, size_t size)
{
    struct mtg_stream *loaded = NULL;
    MTG_REQUIRE(test);
    MTG_REQUIRE(buffer);
    MTG_TRY(mtg_stream_create(&loaded, test->detector));
    const mtgqst_status status = mtg_stream_load(loaded, buffer, size);
    mtg_stream_destroy(status == MTGQST_OK ? test->stream : loaded);
    if (status == MTGQST_OK)
        test->stream = loaded;
    return status;
}
