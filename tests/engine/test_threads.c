#include "support/fixtures.h"

#include <pthread.h>
#include <stdio.h>

enum { LONG = 70001 }; /* more than two chunks */

static struct record long_record(const struct setup *setup, size_t count)
{
    const struct record part = setup_record(setup, 1, 9973);
    const struct record record = record_new(count, part.channels);
    for (size_t i = 0; i < count * part.channels; i++)
        record.x[i] = part.x[i % (part.count * part.channels)];
    record_free(part);
    return record;
}

static void backwards_for(size_t count, mtgqst_task_fn task, void *job, void *user)
{
    ++*(size_t *)user;
    while (count-- > 0)
        task(count, job);
}

START_TEST(the_thread_count_changes_no_bit)
{
    const struct setup *setup = &SETUPS[_i];
    const struct record record = long_record(setup, LONG);
    mtgqst_test *test = setup_test(setup);
    const mtgqst_result alone = setup_run(test, setup, record);
    size_t loops = 0;
    ASSERT_OK(mtgqst_test_set_threads(test, 2 + (size_t)_i % 4, NULL, NULL));
    assert_same_result(setup_run(test, setup, record), alone, 0);
    ASSERT_OK(mtgqst_test_set_threads(test, 3, backwards_for, &loops));
    mtgqst_test *clone = clone_of(test);
    mtgqst_test_destroy(test);
    assert_same_result(setup_run(clone, setup, record), alone, 0);
    /* A caller's MT-function stays on the caller's thread. */
    ck_assert_int_eq(loops == 0, setup_has_custom_weight(setup));
    mtgqst_test_destroy(clone);
    record_free(record);
}
END_TEST

/* Chunks at different levels, so that a worker's past would show. */
START_TEST(nor_does_it_in_single_precision_over_several_waves)
{
    const struct setup *setup = &SETUPS[0];
    const struct record part = setup_record(setup, 2, 20011);
    const size_t count = 70 * (size_t)32768;
    struct record record = record_new(count / 2 + 3, 1);
    float *numbers = (float *)record.x;
    /* Each channel is the one before it, a little later. */
    const void *pointers[] = {numbers,     numbers + 1, numbers + 2,
                              numbers + 3, numbers + 4, numbers + 5};
    const mtgqst_samples samples = {pointers, count, 6, MTGQST_CF32, MTGQST_POINTERS, 0};
    mtgqst_test *test = setup_test(setup);
    mtgqst_result results[2];
    for (size_t i = 0; i < 2 * count + 5; i++)
        numbers[i] = (float)creal(part.x[i % (6 * part.count)]) * (i / 100000 % 3 ? 1 : 1e-25F);
    for (size_t i = 0; i < 2; i++) {
        ASSERT_OK(mtgqst_test_set_threads(test, 1 + i, NULL, NULL));
        ASSERT_OK(mtgqst_test_run(test, &samples, &results[i]));
    }
    assert_same_result(results[1], results[0], 0);
    mtgqst_test_destroy(test);
    record_free(part);
    record_free(record);
}
END_TEST

START_TEST(a_bad_sample_is_reported_on_the_callers_thread)
{
    const struct setup *setup = &SETUPS[1];
    const struct record record = long_record(setup, LONG);
    mtgqst_test *test = setup_test(setup);
    const mtgqst_result alone = run_on(test, record);
    const struct record bad = record_copy(record);
    mtgqst_result result;
    bad.x[6 * 40000 + 3] = bad.x[6 * 70000] = NAN;
    ASSERT_OK(mtgqst_test_set_threads(test, 3, NULL, NULL));
    ASSERT_REFUSED(mtgqst_test_run(test, SAMPLES(bad), &result), MTGQST_ERROR_NOT_FINITE,
                   "snapshot 40000, channel 3");
    assert_same_result(run_on(test, record), alone, 0);
    mtgqst_test_destroy(test);
    record_free(record);
    record_free(bad);
}
END_TEST

struct tenant {
    pthread_t thread;
    const mtgqst_model *model;
    const mtgqst_mt *mt;
    struct record record;
    size_t index;
    mtgqst_result batch, stream;
    double theta[2];
    bool succeeded, kept_its_message;
};

static void *live(void *context)
{
    struct tenant *tenant = context;
    const mtgqst_samples samples = record_samples(tenant->record);
    mtgqst_test *test = NULL;
    char words[64];
    snprintf(words, sizeof words, "parameter is %zu,", tenant->index + 2);
    tenant->succeeded = !mtgqst_test_create(&test, tenant->model, tenant->mt, SETUP_THETA0) &&
                        !mtgqst_test_run(test, &samples, &tenant->batch) &&
                        !mtgqst_test_tune(test, &samples) && !mtgqst_test_push(test, &samples) &&
                        !mtgqst_test_result(test, &tenant->stream) &&
                        !mtgqst_test_estimate(test, &samples, NULL, tenant->theta, NULL, NULL);
    mtgqst_test_set_nuisance(test, tenant->index + 2, 0, 1);
    sched_yield();
    tenant->kept_its_message = strstr(mtgqst_last_error(), words) != NULL;
    mtgqst_test_destroy(test);
    return NULL;
}

START_TEST(many_tests_share_one_model)
{
    enum { TENANTS = 12 };
    const struct setup *setup = &SETUPS[_i % 2 ? 11 : 0];
    const struct record record = setup_record(setup, 3, 600);
    mtgqst_model *model = _i % 2 ? model_of(&setup->design, 0) : paper_model(6);
    mtgqst_mt *mt = _i / 2 ? search_mt(2, 9) : NULL;
    struct tenant tenants[TENANTS + 1];
    if (_i == 2)
        ASSERT_OK(mtgqst_model_learn_noise(model, SAMPLES(record)));
    for (size_t i = 0; i <= TENANTS; i++)
        tenants[i] = (struct tenant){.model = model, .mt = mt, .record = record, .index = i};
    for (size_t i = 0; i < TENANTS; i++)
        ck_assert_int_eq(pthread_create(&tenants[i].thread, NULL, live, &tenants[i]), 0);
    live(&tenants[TENANTS]);
    for (size_t i = 0; i < TENANTS; i++) {
        pthread_join(tenants[i].thread, NULL);
        ck_assert(tenants[i].succeeded && tenants[i].kept_its_message);
        assert_same_result(tenants[i].batch, tenants[TENANTS].batch, 0);
        assert_same_result(tenants[i].stream, tenants[TENANTS].batch, 1e-9);
        assert_all_close(2, tenants[i].theta, tenants[TENANTS].theta, 0);
    }
    mtgqst_model_destroy(model);
    mtgqst_mt_destroy(mt);
    record_free(record);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("threads", &tests);
    /* Searches and nuisance fits take long, and stay on the caller's thread. */
    for (int i = 0; i < SETUP_COUNT; i++)
        if (SETUPS[i].weighting != SEARCH && SETUPS[i].weighting != CUSTOM_SEARCH &&
            !SETUPS[i].has_nuisance)
            tcase_add_loop_test(tests, the_thread_count_changes_no_bit, i, i + 1);
    tcase_add_test(tests, nor_does_it_in_single_precision_over_several_waves);
    tcase_add_test(tests, a_bad_sample_is_reported_on_the_callers_thread);
    tcase_add_loop_test(tests, many_tests_share_one_model, 0, 4);
    return suite;
}
