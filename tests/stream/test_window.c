#include "support/fixtures.h"

/* What a plain stream with the same tuning makes of the snapshots from `first` to `end`. */
static mtgqst_result piece_result(mtgqst_test *plain, const struct setup *setup,
                                  struct record record, size_t first, size_t end)
{
    ASSERT_OK(mtgqst_test_set_start(plain, first));
    setup_push(plain, setup, record, first, end);
    return result_of(plain);
}

START_TEST(a_tuned_window_is_a_stream_of_its_last_hops)
{
    static const size_t shapes[][2] = {{600, 100}, {259, 37}, {256, 256}, {48, 1}};
    const struct setup *setup = &SETUPS[_i];
    const struct record record = setup_record(setup, 1, 2000);
    mtgqst_test *plain = setup_tuned(setup, record);
    struct random random = {2};
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        const size_t window = shapes[i][0], hop = shapes[i][1], start = 13 * (size_t)i;
        mtgqst_test *test = clone_of(plain);
        ASSERT_OK(mtgqst_test_set_window(test, window, hop));
        ASSERT_OK(mtgqst_test_set_start(test, start));
        for (size_t first = start, end = 0;
             (end = first + random_below(&random, 150)) < record.count; first = end) {
            const size_t judged = end - (end - start) % hop;
            setup_push(test, setup, record, first, end);
            ck_assert_uint_eq(mtgqst_test_until_hop(test), judged + hop - end);
            assert_same_result(result_of(test),
                               piece_result(plain, setup, record,
                                            judged > start + window ? judged - window : start,
                                            judged),
                               1e-8);
        }
        mtgqst_test_destroy(test);
    }
    mtgqst_test_destroy(plain);
    record_free(record);
}
END_TEST

START_TEST(an_untuned_window_does_not_depend_on_its_cuts)
{
    const struct setup *setup = &SETUPS[_i];
    const struct record record = setup_record(setup, 3, 3000);
    mtgqst_test *whole = setup_ready(setup, record);
    record_scale(record_part(record, 700, 950), 0);
    ASSERT_OK(mtgqst_test_set_window(whole, 500, 50));
    mtgqst_test *test = clone_of(whole);
    for (size_t first = 0; first < record.count; first += 600) {
        setup_push(whole, setup, record, first, first + 600);
        for (size_t n = first; n < first + 600; n += 24)
            setup_push(test, setup, record, n, n + 24);
        assert_same_result(result_of(test), result_of(whole), 1e-8);
    }
    mtgqst_test_destroy(test);
    mtgqst_test_destroy(whole);
    record_free(record);
}
END_TEST

/* Counts the verdicts of the hops from `first` to `end`. */
static void count_verdicts(mtgqst_test *test, struct record record, size_t first, size_t end,
                           int counts[4])
{
    memset(counts, 0, 4 * sizeof *counts);
    for (size_t hop = 0; first < end; first += hop) {
        hop = mtgqst_test_until_hop(test);
        ASSERT_OK(mtgqst_test_push(test, SAMPLES(record_part(record, first, first + hop))));
        counts[result_of(test).verdict]++;
    }
}

START_TEST(an_untuned_window_follows_the_level_and_sees_a_move)
{
    const double level = (const double[]){1e-4, 1, 1e4}[_i];
    const double moved[] = {1.5, 0.06};
    struct random random = {4};
    const struct record still = scene_of_paper(&random, PAPER_THETA0, 5, NOISE_K, 30000, 8);
    const struct record away = scene_of_paper(&random, moved, 5, NOISE_K, 4000, 8);
    mtgqst_test *test = test_of(paper_model(8), NULL, PAPER_THETA0);
    int counts[4];
    record_scale(record_part(still, 5000, 30000), level);
    record_scale(away, level);
    ASSERT_OK(mtgqst_test_set_alpha(test, 0.001));
    ASSERT_OK(mtgqst_test_set_window(test, 1000, 100));
    count_verdicts(test, still, 0, 8000, counts);
    ck_assert_int_le(counts[MTGQST_REJECTED], 1);
    count_verdicts(test, still, 8000, 30000, counts);
    ck_assert_int_ge(counts[MTGQST_CONSISTENT], 217);
    count_verdicts(test, away, 0, 1000, counts);
    count_verdicts(test, away, 1000, 4000, counts);
    ck_assert_int_eq(counts[MTGQST_REJECTED], 30);
    mtgqst_test_destroy(test);
    record_free(still);
    record_free(away);
}
END_TEST

START_TEST(a_blast_leaves_no_trace_once_it_has_left_the_window)
{
    const struct setup *setup = &SETUPS[1];
    const struct record record = setup_record(setup, 5, 1300);
    mtgqst_test *test = setup_test(setup);
    record_scale(record_part(record, 250, 260), 1e100);
    ASSERT_OK(mtgqst_test_set_window(test, 1000, 100));
    setup_push(test, setup, record, 0, 1300);
    ASSERT_CLOSE(result_of(test).statistic,
                 setup_run(test, setup, record_part(record, 300, 1300)).statistic, 1e-10);
    ASSERT_OK(mtgqst_test_set_window(test, 0, 0));
    ck_assert_uint_eq(mtgqst_test_until_hop(test), 0);
    setup_push(test, setup, record, 0, 1300);
    ck_assert_uint_eq(result_of(test).count, 1300);
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("window", &tests);
    ADD_FOR_SETUPS(tests, a_tuned_window_is_a_stream_of_its_last_hops);
    ADD_FOR_SETUPS(tests, an_untuned_window_does_not_depend_on_its_cuts);
    tcase_add_loop_test(tests, an_untuned_window_follows_the_level_and_sees_a_move, 0, 3);
    tcase_add_test(tests, a_blast_leaves_no_trace_once_it_has_left_the_window);
    return suite;
}
