#include "support/fixtures.h"
#include "support/seal.h"

#include <stdlib.h>

/* A fresh test that has loaded the stream of `test`, which is destroyed. */
static mtgqst_test *reloaded(mtgqst_test *test, const struct setup *setup, size_t window)
{
    const struct saved saved = saved_of(test);
    mtgqst_test *fresh = setup_test(setup);
    ASSERT_OK(mtgqst_test_set_window(fresh, window, window / 4));
    ASSERT_OK(mtgqst_test_load(fresh, saved.bytes, saved.size));
    const struct saved again = saved_of(fresh);
    ck_assert(again.size == saved.size && memcmp(again.bytes, saved.bytes, saved.size) == 0);
    assert_same_result(result_of(fresh), result_of(test), 0);
    mtgqst_test_destroy(test);
    free(saved.bytes);
    free(again.bytes);
    return fresh;
}

START_TEST(a_stream_goes_on_after_a_save_and_load_at_any_stage)
{
    static const size_t stages[] = {0, 0, 1, 170, 400, 777, 2300, 4096, 4200, 6500};
    const struct setup *setup = &SETUPS[_i];
    const struct record record = setup_record(setup, 1, 6500);
    record_scale(record_part(record, 150, 180), 0);
    for (int variant = 0; variant < 4; variant++) {
        const size_t window = variant % 2 ? 400 : 0;
        mtgqst_test *whole = variant / 2 ? setup_tuned(setup, record_part(record, 0, 500))
                                         : setup_ready(setup, record_part(record, 0, 500));
        ASSERT_OK(mtgqst_test_set_window(whole, window, window / 4));
        ASSERT_OK(mtgqst_test_set_start(whole, 5));
        mtgqst_test *test = clone_of(whole);
        for (int i = 1; i < COUNT_OF(stages); i++) {
            setup_push(test, setup, record, stages[i - 1], stages[i]);
            test = reloaded(test, setup, window);
        }
        setup_push(whole, setup, record, 0, record.count);
        assert_same_result(result_of(test), result_of(whole), 1e-9);
        mtgqst_test_destroy(test);
        mtgqst_test_destroy(whole);
    }
    record_free(record);
}
END_TEST

static mtgqst_test *small_stream(const struct setup *setup, size_t window)
{
    const struct record record = setup_record(setup, 2, 22);
    mtgqst_test *test = setup_ready(setup, record);
    ASSERT_OK(mtgqst_test_set_window(test, window, window / 2));
    setup_push(test, setup, record, 0, record.count);
    record_free(record);
    return test;
}

START_TEST(every_cut_and_every_damaged_byte_is_refused)
{
    mtgqst_test *test = small_stream(&SETUPS[2], 0);
    const mtgqst_result before = result_of(test);
    struct saved saved = saved_of(test);
    for (size_t i = 0; i < saved.size; i++) {
        unsigned char *cut = malloc(i + !i);
        memcpy(cut, saved.bytes, i);
        ASSERT_REFUSED(mtgqst_test_load(test, cut, i), MTGQST_ERROR_ARGUMENT, "cut short");
        free(cut);
        saved.bytes[i] ^= (unsigned char)(1U << i % 8);
        ASSERT_REFUSED(mtgqst_test_load(test, saved.bytes, saved.size), MTGQST_ERROR_ARGUMENT,
                       i < 8    ? "do not start as a saved stream"
                       : i < 16 ? "format version"
                       : i < 24 ? "should have"
                                : "checksum");
        saved.bytes[i] ^= (unsigned char)(1U << i % 8);
    }
    ASSERT_REFUSED(mtgqst_test_save(test, saved.bytes, saved.size - 1, &saved.size),
                   MTGQST_ERROR_ARGUMENT, "capacity is");
    assert_same_result(result_of(test), before, 0);
    mtgqst_test_destroy(test);
    free(saved.bytes);
}
END_TEST

START_TEST(a_right_checksum_does_not_excuse_a_wrong_length)
{
    mtgqst_test *test = small_stream(&SETUPS[0], _i ? 8 : 0);
    const struct saved saved = saved_of(test);
    unsigned char *bytes = calloc(saved.size + 8, 1);
    for (size_t size = 32; size <= saved.size + 8; size += 4) {
        memcpy(bytes, saved.bytes, saved.size);
        seal(bytes, size);
        if (size == saved.size)
            ASSERT_OK(mtgqst_test_load(test, bytes, size));
        else
            ASSERT_REFUSED(mtgqst_test_load(test, bytes, size), MTGQST_ERROR_ARGUMENT, "damaged");
    }
    mtgqst_test_destroy(test);
    free(saved.bytes);
    free(bytes);
}
END_TEST

START_TEST(no_word_of_a_sealed_state_can_be_nan)
{
    mtgqst_test *test = small_stream(&SETUPS[0], _i ? 8 : 0);
    const struct saved saved = saved_of(test);
    unsigned char *bytes = malloc(saved.size);
    for (size_t word = 3; word + 1 < saved.size / 8; word++) {
        memcpy(bytes, saved.bytes, saved.size);
        put_word(bytes, word, UINT64_MAX);
        seal(bytes, saved.size);
        ck_assert_msg(mtgqst_test_load(test, bytes, saved.size) != MTGQST_OK, "word %zu", word);
    }
    mtgqst_test_destroy(test);
    free(saved.bytes);
    free(bytes);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("saved", &tests);
    ADD_FOR_SETUPS(tests, a_stream_goes_on_after_a_save_and_load_at_any_stage);
    tcase_add_test(tests, every_cut_and_every_damaged_byte_is_refused);
    tcase_add_loop_test(tests, a_right_checksum_does_not_excuse_a_wrong_length, 0, 2);
    tcase_add_loop_test(tests, no_word_of_a_sealed_state_can_be_nan, 0, 2);
    return suite;
}
