/* Streams that a release has saved, which every later one must load. To add those of a new format
 * version, run this with MTGQST_SAVE_TO naming a new folder beside the others. */
#include "support/fixtures.h"
#include "support/plain.h"
#include "support/seal.h"

#include <stdio.h>
#include <stdlib.h>

enum { START = 37, SAVED = 130, COUNT = 400 };
static const char *const VERSIONS[] = {"1"};

static const struct kept {
    const char *name;
    int setup;
    bool is_tuned;
    size_t window;
} KEPT[] = {
    {"constant", 1, true, 0},     {"holding", 0, false, 0},
    {"window", 0, true, 60},      {"holding-window", 0, false, 300},
    {"blocks", 2, true, 0},       {"tolerance", 7, true, 0},
    {"nuisance", 8, true, 0},     {"wideband", 9, true, 0},
    {"elliptical", 11, true, 0},  {"real", 13, true, 0},
    {"transformed", 17, true, 0},
};

static mtgqst_test *test_for(const struct kept *kept)
{
    mtgqst_test *test = setup_test(&SETUPS[kept->setup]);
    ASSERT_OK(mtgqst_test_set_window(test, kept->window, kept->window / 3));
    return test;
}

static void push_from_the_start(mtgqst_test *test, const struct kept *kept, struct record record)
{
    ASSERT_OK(mtgqst_test_set_start(test, START));
    setup_push(test, &SETUPS[kept->setup], record, 0, SAVED);
}

static FILE *open_file(const char *folder, const char *version, const struct kept *kept,
                       const char *mode)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s/%s.mtgqst", folder, version, kept->name);
    FILE *file = fopen(path, mode);
    ck_assert_msg(file, "cannot open %s", path);
    return file;
}

static struct saved read_kept(const char *version, const struct kept *kept)
{
    enum { LARGEST = 1 << 16 };
    FILE *file = open_file(TESTS_DIR "/stream/released", version, kept, "rb");
    struct saved saved = {malloc(LARGEST), 0};
    saved.size = fread(saved.bytes, 1, LARGEST, file);
    fclose(file);
    return saved;
}

START_TEST(write_new_files)
{
    const struct kept *kept = &KEPT[_i];
    const struct record record = setup_record(&SETUPS[kept->setup], 1, COUNT);
    mtgqst_test *test = test_for(kept);
    if (kept->is_tuned)
        ASSERT_OK(mtgqst_test_tune(test, VIEW(&SETUPS[kept->setup], record)));
    push_from_the_start(test, kept, record);
    const struct saved saved = saved_of(test);
    FILE *file = open_file(getenv("MTGQST_SAVE_TO"), ".", kept, "wbx");
    ck_assert(fwrite(saved.bytes, saved.size, 1, file) == 1 && fclose(file) == 0);
    mtgqst_test_destroy(test);
    record_free(record);
    free(saved.bytes);
}
END_TEST

/* The saved sums must mean what this release makes of the same snapshots with the saved tuning. */
START_TEST(a_released_stream_loads_and_goes_on)
{
    const struct kept *kept = &KEPT[_i % COUNT_OF(KEPT)];
    const struct setup *setup = &SETUPS[kept->setup];
    const struct record record = setup_record(setup, 1, COUNT);
    const struct saved saved = read_kept(VERSIONS[_i / COUNT_OF(KEPT)], kept);
    mtgqst_test *test = test_for(kept);
    ASSERT_OK(mtgqst_test_load(test, saved.bytes, saved.size));
    mtgqst_test *anew = clone_of(test);
    push_from_the_start(anew, kept, record);
    /* The weights that an untuned window chose are the old release's, until its hops are gone. */
    if (kept->is_tuned || !kept->window)
        assert_same_result(result_of(test), result_of(anew), 1e-6);
    setup_push(test, setup, record, SAVED, COUNT);
    setup_push(anew, setup, record, SAVED, COUNT);
    assert_same_result(result_of(test), result_of(anew), 1e-6);
    ck_assert_uint_eq(result_of(test).count, kept->window ? kept->window : COUNT);
    mtgqst_test_destroy(test);
    mtgqst_test_destroy(anew);
    record_free(record);
    free(saved.bytes);
}
END_TEST

static double double_at(struct saved saved, size_t index)
{
    const uint64_t word = get_word(saved.bytes, index);
    double value = 0;
    memcpy(&value, &word, sizeof value);
    return value;
}

/* With the manual alone: m = 2, p = 6, one band, one probe, a constant weight, blocks of 1. */
START_TEST(version_1_is_as_the_manual_says)
{
    const size_t identity = 3, tuning = identity + 11 + 8, progress = tuning + 5 + 6;
    const size_t tally = progress + 7, scores = tally + 1 + 1 + 2 + 1 + 1 + 12;
    const struct saved saved = read_kept("1", &KEPT[0]);
    const struct record record = setup_record(&SETUPS[1], 1, COUNT);
    const struct plain plain = plain_new(&SETUPS[1].design, SETUP_THETA0, INFINITY, 0);
    const double scale = exp2(double_at(saved, tally + 1));
    struct plain_sums want;
    plain_run(&plain, record_part(record, 0, SAVED), (struct plain_weight){INFINITY, INFINITY}, 1,
              &want);
    ck_assert(memcmp(saved.bytes, "MTGQST\r\n", 8) == 0 && get_word(saved.bytes, 1) == 1);
    ck_assert_uint_eq(saved.size, 8 * (scores + 18 + 8 + 1));
    ck_assert(double_at(saved, identity + 1) == 6 && double_at(saved, tuning) == SETUP_THETA0[0]);
    ck_assert(get_word(saved.bytes, progress) == START &&
              get_word(saved.bytes, progress + 1) == SAVED);
    ASSERT_CLOSE(double_at(saved, scores + 1) * scale, want.sum[1], 1e-10);
    ASSERT_CLOSE(double_at(saved, scores + 13) * scale * scale, want.gram[2], 1e-10);
    ASSERT_CLOSE(double_at(saved, scores + 18) / SAVED + 1.0 / 6, want.share, 1e-10);
    plain_free(plain);
    record_free(record);
    free(saved.bytes);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("released", &tests);
    if (getenv("MTGQST_SAVE_TO"))
        tcase_add_loop_test(tests, write_new_files, 0, COUNT_OF(KEPT));
    tcase_add_loop_test(tests, a_released_stream_loads_and_goes_on, 0,
                        COUNT_OF(VERSIONS) * COUNT_OF(KEPT));
    tcase_add_test(tests, version_1_is_as_the_manual_says);
    return suite;
}
