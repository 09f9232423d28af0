#include "support/fixtures.h"

#include <stdlib.h>

static void fill(mtgqst_test *test, const struct setup *setup, struct record record, size_t first,
                 size_t end, uint64_t origin)
{
    ASSERT_OK(mtgqst_test_set_start(test, origin + first));
    setup_push(test, setup, record, first, end);
}

START_TEST(two_pieces_cut_anywhere_give_the_whole)
{
    const struct setup *setup = &SETUPS[_i];
    const struct record record = setup_record(setup, 1, 200);
    mtgqst_test *pieces[] = {setup_tuned(setup, record), setup_tuned(setup, record)};
    const mtgqst_result whole = setup_run(pieces[0], setup, record);
    for (size_t cut = 0; cut <= record.count; cut++) {
        const size_t taker = cut % 3 % 2;
        fill(pieces[0], setup, record, 0, cut, 0);
        fill(pieces[1], setup, record, cut, record.count, 0);
        ASSERT_OK(mtgqst_test_merge(pieces[taker], pieces[!taker]));
        assert_same_result(result_of(pieces[taker]), whole, 1e-9);
        ck_assert_uint_eq(result_of(pieces[!taker]).count, taker ? cut : record.count - cut);
    }
    mtgqst_test_destroy(pieces[0]);
    mtgqst_test_destroy(pieces[1]);
    record_free(record);
}
END_TEST

START_TEST(many_pieces_merge_in_any_order_and_the_stream_goes_on)
{
    enum { PIECES = 12, COUNT = 6000 };
    const struct setup *setup = &SETUPS[_i];
    const struct record record = setup_record(setup, 2, COUNT);
    const uint64_t origin = _i % 2 ? MTGQST_MAX_SNAPSHOTS - COUNT : (UINT64_C(1) << 33) - 1234;
    mtgqst_test *whole = setup_tuned(setup, record);
    mtgqst_test *pieces[PIECES];
    struct random random = {(uint64_t)_i};
    size_t end = 0;
    for (size_t i = 0; i < PIECES; i++) {
        const size_t first = end;
        end += random_below(&random, i % 2 ? 4 : 900);
        pieces[i] = clone_of(whole);
        fill(pieces[i], setup, record, first, end, origin);
    }
    for (size_t left = PIECES; left > 1; left--) {
        const size_t at = random_below(&random, left - 1);
        ASSERT_OK(mtgqst_test_merge(pieces[at], pieces[at + 1]));
        mtgqst_test_destroy(pieces[at + 1]);
        for (size_t i = at + 1; i + 1 < left; i++)
            pieces[i] = pieces[i + 1];
    }
    setup_push(pieces[0], setup, record, end, COUNT);
    fill(whole, setup, record, 0, COUNT, origin);
    assert_same_result(result_of(pieces[0]), result_of(whole), 1e-9);
    mtgqst_test_destroy(pieces[0]);
    mtgqst_test_destroy(whole);
    record_free(record);
}
END_TEST

/* Neither a merge nor a load mixes the two. Destroys the other. */
static void assert_apart(mtgqst_test *test, mtgqst_test *other, const char *words)
{
    const struct saved saved = saved_of(other);
    const mtgqst_result before = result_of(test);
    ASSERT_REFUSED(mtgqst_test_merge(test, other), MTGQST_ERROR_STATE, words);
    ASSERT_REFUSED(mtgqst_test_load(test, saved.bytes, saved.size), MTGQST_ERROR_STATE, words);
    assert_same_result(result_of(test), before, 0);
    free(saved.bytes);
    mtgqst_test_destroy(other);
}

static mtgqst_test *fixed_test(mtgqst_model *model)
{
    return test_of(model, gaussian_mt(4), PAPER_THETA0);
}

START_TEST(streams_that_differ_are_refused)
{
    const struct record record =
        scene_of_paper(&(struct random){3}, PAPER_THETA0, 0, NOISE_K, 99, 4);
    mtgqst_test *test = fixed_test(paper_model(4));
    mtgqst_test *others[5];
    mtgqst_model *models[] = {NULL, paper_model(4), paper_model(4), paper_model(4)};
    ASSERT_OK(mtgqst_test_push(test, SAMPLES(record)));
    assert_apart(test, fixed_test(paper_model(5)), "the model's channels: 4 here, 5 there");
    assert_apart(test, test_of(paper_model(4), gaussian_mt(5), PAPER_THETA0), "omega");
    assert_apart(test, test_of(paper_model(4), cauchy_mt(4), PAPER_THETA0), "kind of MT-function");
    assert_apart(test, test_of(paper_model(4), gaussian_mt(4), (const double[]){1.5, 1e-9}),
                 "theta0");
    assert_apart(test, fixed_test(model_of(&SETUPS[15].design, 2)), "kind of model");

    ASSERT_OK(mtgqst_model_create_near_field_line(&models[0], 4, 0.25001, 1));
    ASSERT_OK(mtgqst_model_set_gains(models[1], (const mtgqst_complex[]){1, 1, 1, I}));
    ASSERT_OK(mtgqst_model_learn_noise(models[2], SAMPLES(record)));
    ASSERT_OK(mtgqst_model_set_channel_used(models[3], 1, 0));
    for (int i = 0; i < COUNT_OF(models); i++)
        assert_apart(test, fixed_test(models[i]), i < 3 ? "differ in model" : "channels in use");

    for (int i = 0; i < COUNT_OF(others); i++)
        others[i] = clone_of(test);
    ASSERT_OK(mtgqst_test_set_block_length(others[0], 2));
    ASSERT_OK(mtgqst_test_set_tolerance(others[1], (const double[]){0, 0}));
    ASSERT_OK(mtgqst_test_set_presence_floor(others[2], 0.5));
    ASSERT_OK(mtgqst_test_set_nuisance(others[3], 0, 1, 2));
    ASSERT_OK(mtgqst_test_set_window(others[4], 10, 5));
    for (int i = 0; i < COUNT_OF(others); i++)
        assert_apart(
            test, others[i],
            (const char *[]){"block length", "tolerance", "floor", "nuisance", "window"}[i]);
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

/* At broadside, every channel of a far-field line has the same steering entry. */
START_TEST(streams_that_leave_out_different_channels_are_refused)
{
    const double positions[] = {0, 0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0};
    mtgqst_test *tests[2];
    for (size_t i = 0; i < 2; i++) {
        mtgqst_model *model = NULL;
        ASSERT_OK(mtgqst_model_create_far_field(&model, 4, 1, positions, 4));
        ASSERT_OK(mtgqst_model_set_channel_used(model, 2 * i, 0));
        tests[i] = test_of(model, constant_mt(), (const double[]){0});
    }
    assert_apart(tests[0], tests[1], "differ in model");
    mtgqst_test_destroy(tests[0]);
}
END_TEST

START_TEST(real_and_complex_streams_do_not_merge)
{
    const struct design design = {STEERING, 6, 1, 1, .vector = rippled_gains};
    const struct record record = scene_noise(&(struct random){1}, NOISE_K, 300, 6);
    const void *pointers[6];
    const mtgqst_samples real = record_real_samples(record, pointers);
    mtgqst_test *test = test_of(model_of(&design, 2), gaussian_mt(3), (const double[]){0.5});
    mtgqst_test *other = clone_of(test);
    ASSERT_OK(mtgqst_test_push(test, SAMPLES(record)));
    ASSERT_OK(mtgqst_test_set_start(other, 300));
    ASSERT_OK(mtgqst_test_push(other, &real));
    ASSERT_REFUSED(mtgqst_test_merge(test, other), MTGQST_ERROR_STATE, "real samples");
    mtgqst_test_destroy(other);
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

START_TEST(only_neighbours_with_one_tuning_merge)
{
    const struct setup *setup = &SETUPS[0];
    const struct record record = setup_record(setup, 4, 600);
    mtgqst_test *test = setup_tuned(setup, record);
    mtgqst_test *other = clone_of(test);
    fill(test, setup, record, 0, 300, 0);
    ASSERT_REFUSED(mtgqst_test_merge(test, test), MTGQST_ERROR_STATE, "not neighbours");
    for (size_t first = 299; first <= 301; first += 2) {
        fill(other, setup, record, first, 600, 0);
        ASSERT_REFUSED(mtgqst_test_merge(test, other), MTGQST_ERROR_STATE, "snapshots 0 to 300");
    }
    for (int i = 0; i < 2; i++) {
        ASSERT_OK(mtgqst_test_tune(other, i ? NULL : SAMPLES(record_part(record, 0, 100))));
        fill(other, setup, record, 300, 600, 0);
        ASSERT_REFUSED(mtgqst_test_merge(test, other), MTGQST_ERROR_STATE, "do not share a tuning");
    }
    ASSERT_OK(mtgqst_test_set_window(test, 10, 5));
    ASSERT_OK(mtgqst_test_set_window(other, 10, 5));
    ASSERT_REFUSED(mtgqst_test_merge(test, other), MTGQST_ERROR_STATE, "sliding window");
    mtgqst_test_destroy(test);
    mtgqst_test_destroy(other);
    record_free(record);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("merge", &tests);
    ADD_FOR_SETUPS(tests, two_pieces_cut_anywhere_give_the_whole);
    ADD_FOR_SETUPS(tests, many_pieces_merge_in_any_order_and_the_stream_goes_on);
    tcase_add_test(tests, streams_that_differ_are_refused);
    tcase_add_test(tests, streams_that_leave_out_different_channels_are_refused);
    tcase_add_test(tests, real_and_complex_streams_do_not_merge);
    tcase_add_test(tests, only_neighbours_with_one_tuning_merge);
    return suite;
}
