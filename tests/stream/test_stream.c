/* Tune, push, result, reset, clone and moving θ₀, for every setup. */
#include "support/fixtures.h"

enum { COUNT = 7000 }; /* an untuned stream has tuned twice by then */
static const double ROUNDING = 1e-9;

static void push_in_pieces(mtgqst_test *test, const struct setup *setup, struct record record,
                           size_t longest, bool with_results)
{
    struct random random = {longest};
    for (size_t first = 0, end = 0; first < record.count; first = end) {
        end = first + random_below(&random, longest + 1);
        end = end < record.count ? end : record.count;
        setup_push(test, setup, record, first, end);
        if (with_results)
            ck_assert_uint_eq(result_of(test).count, end);
    }
}

START_TEST(a_tuned_stream_gives_the_batch_result_however_it_is_cut)
{
    const struct setup *setup = &SETUPS[_i];
    const struct record record = setup_record(setup, 1, COUNT);
    mtgqst_test *test = setup_tuned(setup, record);
    const mtgqst_result batch = setup_run(test, setup, record);
    ck_assert_int_eq(batch.verdict, MTGQST_CONSISTENT);
    for (size_t longest = 2; longest < 3 * (size_t)COUNT; longest *= 16) {
        push_in_pieces(test, setup, record, longest, longest > 100);
        assert_same_result(result_of(test), batch, ROUNDING);
        ASSERT_OK(mtgqst_test_reset(test));
    }
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

START_TEST(an_untuned_stream_depends_on_neither_cuts_nor_its_past)
{
    const struct setup *setup = &SETUPS[_i];
    const struct record record = setup_record(setup, 2, COUNT);
    const struct record loud = setup_record(setup, 3, COUNT);
    mtgqst_test *test = setup_test(setup);
    record_scale(loud, 30);
    if (setup_needs_tuning(setup)) {
        ASSERT_REFUSED(mtgqst_test_push(test, VIEW(setup, record)), MTGQST_ERROR_STATE,
                       "needs mtgqst_test_tune");
        ck_assert_int_eq(result_of(test).verdict, MTGQST_INCONCLUSIVE);
    } else {
        setup_push(test, setup, record, 0, COUNT);
        const mtgqst_result whole = result_of(test);
        ck_assert_int_eq(whole.verdict, MTGQST_CONSISTENT);
        ASSERT_OK(mtgqst_test_tune(test, VIEW(setup, loud)));
        ASSERT_OK(mtgqst_test_tune(test, NULL));
        setup_push(test, setup, loud, 0, COUNT);
        for (size_t longest = 3; longest < COUNT; longest *= 20) {
            ASSERT_OK(mtgqst_test_reset(test));
            push_in_pieces(test, setup, record, longest, longest > 100);
            assert_same_result(result_of(test), whole, 1e-6);
        }
    }
    mtgqst_test_destroy(test);
    record_free(record);
    record_free(loud);
}
END_TEST

START_TEST(a_short_stream_tunes_as_a_run_does_even_around_silence)
{
    const struct setup *setup = &SETUPS[_i];
    const struct record record = setup_record(setup, 4, 900);
    record_scale(record_part(record, 0, 70), 0);
    record_scale(record_part(record, 300, 333), 0);
    record_scale(record_part(record, 880, 900), 0);
    mtgqst_test *test = setup_ready(setup, record);
    push_in_pieces(test, setup, record, 50, false);
    assert_same_result(result_of(test), setup_run(test, setup, record), 1e-6);
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

START_TEST(so_does_one_of_integers)
{
    const struct setup *setup = &SETUPS[_i];
    const struct record record = setup_record(setup, 4, 900);
    mtgqst_test *test = setup_test(setup);
    record_scale(record, 3);
    record_round(record);
    const struct packed packed = record_pack(record, (struct packing){.format = MTGQST_CI16});
    ASSERT_OK(mtgqst_test_push(test, &packed.samples));
    assert_same_result(result_of(test),
                       run_packed(test, record, (struct packing){.format = MTGQST_CI16}), 1e-4);
    mtgqst_test_destroy(test);
    packed_free(packed);
    record_free(record);
}
END_TEST

START_TEST(long_silence_before_the_signal_does_not_spoil_the_tuning)
{
    const struct setup *setup = &SETUPS[0];
    const struct record record = setup_record(setup, 5, 30000);
    record_scale(record_part(record, 0, 29000), 0);
    mtgqst_test *test = setup_test(setup);
    const mtgqst_result alone = setup_run(test, setup, record_part(record, 29000, 30000));
    ASSERT_CLOSE(setup_run(test, setup, record).statistic, alone.statistic, ROUNDING);
    push_in_pieces(test, setup, record, 700, false);
    ASSERT_CLOSE(result_of(test).statistic, alone.statistic, ROUNDING);
    ck_assert_uint_eq(result_of(test).count, 30000);
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

/* After a lead-in of noise, of a weaker source at θ₀, or of one at a far higher level. */
START_TEST(an_untuned_stream_sees_a_source_unlike_its_first_snapshots)
{
    const enum noise noise = (enum noise)(_i % NOISE_LAWS);
    const int kind = _i / NOISE_LAWS;
    struct random random = {(uint64_t)_i};
    const struct record lead_in =
        scene_of_paper(&random, PAPER_THETA0, kind ? 10 : -200, noise, 3000, 8);
    const struct record rest =
        scene_of_paper(&random, (const double[]){1.5, 0.05}, 30, noise, 6000, 8);
    mtgqst_test *test = test_of(paper_model(8), NULL, PAPER_THETA0);
    record_scale(rest, kind == 2 ? 1e-3 : 1);
    ASSERT_OK(mtgqst_test_push(test, SAMPLES(lead_in)));
    ASSERT_OK(mtgqst_test_push(test, SAMPLES(rest)));
    ck_assert_int_eq(result_of(test).verdict, MTGQST_REJECTED);
    mtgqst_test_destroy(test);
    record_free(lead_in);
    record_free(rest);
}
END_TEST

START_TEST(a_failed_push_leaves_the_stream_as_it_was)
{
    const struct setup *setup = &SETUPS[_i];
    const struct record record = setup_record(setup, 6, COUNT);
    const struct record bad = record_copy(record);
    mtgqst_test *test = setup_ready(setup, record);
    mtgqst_test *twin = clone_of(test);
    bad.x[(COUNT - 1) * bad.channels + 1] = INFINITY;
    for (size_t first = 0; first < COUNT; first += 1000) {
        ASSERT_REFUSED(mtgqst_test_push(test, VIEW(setup, bad)), MTGQST_ERROR_NOT_FINITE,
                       "snapshot 6999, channel 1");
        ASSERT_REFUSED(mtgqst_test_push(test, VIEW(setup, record_part(bad, COUNT - 5, COUNT))),
                       MTGQST_ERROR_NOT_FINITE, "snapshot 4, channel 1");
        ASSERT_REFUSED(mtgqst_test_tune(test, VIEW(setup, bad)), MTGQST_ERROR_NOT_FINITE,
                       "snapshot 6999");
        setup_push(test, setup, record, first, first + 1000);
        setup_push(twin, setup, record, first, first + 1000);
    }
    assert_same_result(result_of(test), result_of(twin), ROUNDING);
    mtgqst_test_destroy(test);
    mtgqst_test_destroy(twin);
    record_free(record);
    record_free(bad);
}
END_TEST

START_TEST(batch_calls_leave_the_stream_alone_and_forget_each_other)
{
    const struct setup *setup = &SETUPS[_i];
    const struct record record = setup_record(setup, 7, 3000);
    const struct record other = setup_record(setup, 8, 300);
    const double low[] = {0.5, 0}, high[] = {0.9, 0.4};
    mtgqst_test *test = setup_ready(setup, record);
    mtgqst_test *twin = clone_of(test);
    double theta[2], r[4];
    mtgqst_check check;
    record_scale(other, 1.5);
    for (size_t first = 0; first < record.count; first += 1500) {
        setup_push(test, setup, record, first, first + 1500);
        setup_push(twin, setup, record, first, first + 1500);
        setup_run(test, setup, other);
        ASSERT_OK(mtgqst_test_scan(test, VIEW(setup, other), low, high, theta, r, NULL));
        ASSERT_OK(mtgqst_test_matrices(test, VIEW(setup, other), NULL, NULL, NULL, r, NULL));
        ASSERT_OK(mtgqst_test_check(test, VIEW(setup, other), &check));
    }
    assert_same_result(result_of(test), result_of(twin), 0);
    assert_same_result(setup_run(test, setup, record), setup_run(twin, setup, record), 0);
    mtgqst_test_destroy(test);
    mtgqst_test_destroy(twin);
    record_free(record);
    record_free(other);
}
END_TEST

START_TEST(a_clone_goes_on_alone_from_any_point)
{
    const struct setup *setup = &SETUPS[_i];
    const struct record record = setup_record(setup, 9, COUNT);
    mtgqst_test *whole = setup_ready(setup, record);
    ASSERT_OK(mtgqst_test_set_alpha(whole, 0.002));
    mtgqst_test *test = clone_of(whole);
    for (size_t first = 0; first < COUNT; first += 875) {
        mtgqst_test *next = clone_of(test);
        setup_push(test, setup, record, 0, 100);
        mtgqst_test_destroy(test);
        test = next;
        setup_push(test, setup, record, first, first + 875);
    }
    setup_push(whole, setup, record, 0, COUNT);
    assert_same_result(result_of(test), result_of(whole), ROUNDING);
    ck_assert_double_eq(result_of(test).threshold, result_of(whole).threshold);
    mtgqst_test_destroy(test);
    mtgqst_test_destroy(whole);
    record_free(record);
}
END_TEST

START_TEST(moving_theta0_away_and_back_keeps_an_explicit_tuning)
{
    const struct setup *setup = &SETUPS[_i];
    const struct record record = setup_record(setup, 10, 3000);
    mtgqst_test *test = setup_tuned(setup, record_part(record, 0, 500));
    setup_push(test, setup, record, 0, record.count);
    const mtgqst_result before = result_of(test);
    ASSERT_OK(mtgqst_test_set_theta0(test, (const double[]){0.7, 0.3}));
    ck_assert_uint_eq(result_of(test).count, 0);
    setup_push(test, setup, record, 0, record.count);
    ck_assert_int_eq(result_of(test).verdict, MTGQST_REJECTED);
    ck_assert_double_eq(result_of(test).width, before.width);
    ck_assert_int_eq(setup_run(test, setup, record).verdict, MTGQST_REJECTED);
    ASSERT_OK(mtgqst_test_set_theta0(test, SETUP_THETA0));
    setup_push(test, setup, record, 0, record.count);
    assert_same_result(result_of(test), before, 0);
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

START_TEST(a_moved_test_is_one_made_there)
{
    const double theta[] = {1.6, 0.01};
    const struct record record = scene_of_paper(&(struct random){11}, theta, 3, NOISE_K, 3000, 8);
    mtgqst_test *moved = test_of(paper_model(8), NULL, PAPER_THETA0);
    mtgqst_test *made = test_of(paper_model(8), NULL, theta);
    double psi[2][2];
    ASSERT_OK(mtgqst_test_score(moved, SAMPLES(record_part(record, 0, 1)), psi[0], NULL));
    ASSERT_OK(mtgqst_test_push(moved, SAMPLES(record)));
    ASSERT_OK(mtgqst_test_set_theta0(moved, theta));
    for (int i = 0; i < 2; i++) {
        ASSERT_OK(mtgqst_test_push(i ? made : moved, SAMPLES(record)));
        ASSERT_OK(
            mtgqst_test_score(i ? made : moved, SAMPLES(record_part(record, 0, 1)), psi[i], NULL));
    }
    assert_all_close(2, psi[0], psi[1], 0);

    /* A refused move changes nothing. */
    ASSERT_REFUSED(mtgqst_test_set_theta0(moved, (const double[]){1.5, M_PI / 2}),
                   MTGQST_ERROR_SINGULAR, "cannot identify");
    ASSERT_REFUSED(mtgqst_test_set_theta0(moved, (const double[]){-1, 0}), MTGQST_ERROR_ARGUMENT,
                   "the range");
    assert_same_result(result_of(moved), result_of(made), 0);
    assert_same_result(run_on(moved, record), run_on(made, record), 0);
    mtgqst_test_destroy(moved);
    mtgqst_test_destroy(made);
    record_free(record);
}
END_TEST

START_TEST(setters_empty_the_stream_and_keep_its_tuning)
{
    const struct setup *setup = &SETUPS[0];
    const struct record record = setup_record(setup, 12, 400);
    const struct record loud = record_copy(record);
    record_scale(loud, 3);
    mtgqst_test *test = setup_tuned(setup, loud);
    const double width = result_of(test).width;
    for (int i = 0; i < 5; i++) {
        setup_push(test, setup, record, 0, 400);
        ASSERT_OK(mtgqst_test_set_alpha(test, 0.05));
        ASSERT_OK(mtgqst_test_set_threads(test, 2, NULL, NULL));
        ASSERT_OK(mtgqst_test_set_isa(test, MTGQST_ISA_BASELINE));
        ck_assert_uint_eq(result_of(test).count, 400);
        ck_assert_double_eq(result_of(test).width, width);
        ASSERT_OK(i == 0   ? mtgqst_test_set_block_length(test, 2)
                  : i == 1 ? mtgqst_test_set_tolerance(test, (const double[]){0.01, 0.01})
                  : i == 2 ? mtgqst_test_set_tolerance(test, NULL)
                  : i == 3 ? mtgqst_test_set_presence_floor(test, 0.3)
                           : mtgqst_test_set_window(test, 100, 10));
        ck_assert_uint_eq(result_of(test).count, 0);
    }
    mtgqst_test_destroy(test);
    record_free(record);
    record_free(loud);
}
END_TEST

START_TEST(formats_may_change_in_a_stream_but_not_from_complex_to_real)
{
    const struct setup *setup = &SETUPS[0];
    const struct record record = setup_record(setup, 13, 900);
    const void *pointers[6];
    const mtgqst_samples real = record_real_samples(record, pointers);
    record_scale(record, 500);
    record_round(record);
    mtgqst_test *test = setup_tuned(setup, record);
    for (size_t i = 0; i < 3; i++) {
        const struct packed packed =
            record_pack(record_part(record, 300 * i, 300 * i + 300),
                        (struct packing){MTGQST_CF64 + (int)i, .layout = (mtgqst_layout)i});
        ASSERT_OK(mtgqst_test_push(test, &packed.samples));
        packed_free(packed);
    }
    ASSERT_REFUSED(mtgqst_test_push(test, &real), MTGQST_ERROR_STATE,
                   "real samples cannot follow complex");
    assert_same_result(result_of(test), run_on(test, record), 1e-4);
    mtgqst_test_destroy(test);
    test = test_of(model_of(&(struct design){STEERING, 6, 1, 1, .vector = rippled_gains}, 2), NULL,
                   (const double[]){0.5});
    ASSERT_OK(mtgqst_test_push(test, SAMPLES(record)));
    ASSERT_OK(mtgqst_test_reset(test));
    ASSERT_OK(mtgqst_test_push(test, &real));
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

/* Each piece brings weights that dwarf, or vanish beside, all before it. */
START_TEST(sums_follow_weights_across_their_whole_range)
{
    const struct setup *setup = &SETUPS[1 + _i];
    const struct record record = setup_record(setup, 14, 6000);
    static const double levels[] = {1e-60, 1e3, 40, 1, 1e40, 1e-20};
    for (size_t i = 0; i < 6; i++)
        record_scale(record_part(record, 1000 * i, 1000 * i + 1000), levels[i]);
    mtgqst_test *test = setup_test(setup);
    push_in_pieces(test, setup, record, 300, true);
    assert_same_result(result_of(test), setup_run(test, setup, record), ROUNDING);
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("stream", &tests);
    ADD_FOR_SETUPS(tests, a_tuned_stream_gives_the_batch_result_however_it_is_cut);
    ADD_FOR_SETUPS(tests, an_untuned_stream_depends_on_neither_cuts_nor_its_past);
    ADD_FOR_SETUPS(tests, a_short_stream_tunes_as_a_run_does_even_around_silence);
    ADD_FOR_SETUPS(tests, a_failed_push_leaves_the_stream_as_it_was);
    ADD_FOR_SETUPS(tests, batch_calls_leave_the_stream_alone_and_forget_each_other);
    ADD_FOR_SETUPS(tests, a_clone_goes_on_alone_from_any_point);
    ADD_FOR_SETUPS(tests, moving_theta0_away_and_back_keeps_an_explicit_tuning);
    tcase_add_loop_test(tests, so_does_one_of_integers, 0, 6);
    tcase_add_test(tests, long_silence_before_the_signal_does_not_spoil_the_tuning);
    tcase_add_loop_test(tests, an_untuned_stream_sees_a_source_unlike_its_first_snapshots, 0,
                        3 * NOISE_LAWS);
    tcase_add_test(tests, a_moved_test_is_one_made_there);
    tcase_add_test(tests, setters_empty_the_stream_and_keep_its_tuning);
    tcase_add_test(tests, formats_may_change_in_a_stream_but_not_from_complex_to_real);
    tcase_add_loop_test(tests, sums_follow_weights_across_their_whole_range, 0, 3);
    return suite;
}
