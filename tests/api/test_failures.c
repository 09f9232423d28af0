/* Fails each allocation of a call in turn, and each callback. Every failure must give its status
 * and message, leak nothing, and leave a handle that goes on as if nothing had happened. */
#include "support/fixtures.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

/* Allocations count only while it is armed, and meanwhile the tests make none of their own. */
static struct {
    bool armed;
    size_t calls, failing_call;
    long live;
    bool no_threads;
} heap;

static bool allocation_fails(void)
{
    const bool fails = heap.armed && ++heap.calls == heap.failing_call;
    heap.live += heap.armed && !fails;
    return fails;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-*) */
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
int __real_posix_memalign(void **memory, size_t alignment, size_t size);
int __wrap_posix_memalign(void **memory, size_t alignment, size_t size);
void __real_free(void *memory), __wrap_free(void *memory);
int __real_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*start)(void *), void *context);
int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*start)(void *), void *context);

void *__wrap_malloc(size_t size)
{
    return allocation_fails() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return allocation_fails() ? NULL : __real_calloc(count, size);
}

int __wrap_posix_memalign(void **memory, size_t alignment, size_t size)
{
    return allocation_fails() ? ENOMEM : __real_posix_memalign(memory, alignment, size);
}

void __wrap_free(void *memory)
{
    heap.live -= heap.armed && memory;
    __real_free(memory);
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*start)(void *), void *context)
{
    return heap.no_threads ? EAGAIN : __real_pthread_create(thread, attributes, start, context);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-*) */

enum operation {
    CLONE,
    SET_TOLERANCE,
    SET_WINDOW,
    SET_THREADS,
    SET_THETA0,
    RUN,
    TUNE,
    PUSH,
    RESULT,
    LOAD,
    SCORE,
    MATRICES,
    INFLUENCE,
    CHECK,
    ESTIMATE,
    SCAN,
    OPERATIONS
};

struct stage {
    const struct setup *setup;
    struct spy spy;
    struct record record;
    struct saved saved;
    mtgqst_test *original; /* in mid-stream; each attempt is made on a clone of it */
};

/* What an operation gives is put in `out`. */
static mtgqst_status perform(enum operation operation, mtgqst_test *test, const struct stage *stage,
                             double *out)
{
    const mtgqst_samples *samples = VIEW(stage->setup, stage->record);
    const mtgqst_samples *point = VIEW(stage->setup, record_part(stage->record, 0, 1));
    const double nearby[] = {0.71, 0.21};
    mtgqst_test *clone = NULL;
    mtgqst_result result = {0};
    mtgqst_check check = {0};
    mtgqst_status status = MTGQST_OK;
    switch (operation) {
    case CLONE:
        status = mtgqst_test_clone(&clone, test);
        mtgqst_test_destroy(clone);
        return status;
    case SET_TOLERANCE:
        return mtgqst_test_set_tolerance(test, (const double[]){0.002, 0.002});
    case SET_WINDOW:
        return mtgqst_test_set_window(test, 60, 30);
    case SET_THREADS:
        return mtgqst_test_set_threads(test, 2, NULL, NULL);
    case SET_THETA0:
        return mtgqst_test_set_theta0(test, nearby);
    case RUN:
    case RESULT:
        status = operation == RUN ? mtgqst_test_run(test, samples, &result)
                                  : mtgqst_test_result(test, &result);
        *out = result.statistic;
        return status;
    case TUNE:
        return mtgqst_test_tune(test, samples);
    case PUSH:
        return mtgqst_test_push(test, samples);
    case LOAD:
        return mtgqst_test_load(test, stage->saved.bytes, stage->saved.size);
    case SCORE:
        return mtgqst_test_score(test, point, NULL, out);
    case MATRICES:
        return mtgqst_test_matrices(test, samples, NULL, NULL, NULL, out, NULL);
    case INFLUENCE:
        return mtgqst_test_influence(test, samples, point, out);
    case CHECK:
        status = mtgqst_test_check(test, samples, &check);
        *out = check.moment_z;
        return status;
    case ESTIMATE:
        return mtgqst_test_estimate(test, samples, NULL, (double[2]){0}, out, NULL);
    default:
        return mtgqst_test_scan(test, samples, SETUP_THETA0, (const double[]){0.7, 0.3}, out, NULL,
                                NULL);
    }
}

struct outcome {
    mtgqst_status status;
    size_t calls; /* that could have been failed */
    mtgqst_result after_failure, after_success;
    double out[4];
    char message[320];
};

static void start_counting(struct spy *spy, bool fail_callback, size_t call)
{
    heap.calls = spy->model_calls = spy->weight_calls = 0;
    *(fail_callback ? &spy->failing_call : &heap.failing_call) = call;
}

static size_t stop_counting(struct spy *spy, bool fail_callback)
{
    heap.failing_call = spy->failing_call = 0;
    return fail_callback ? spy->model_calls + spy->weight_calls : heap.calls;
}

/* Tries with one call failing, or none if that is 0, and after a failure tries again. */
static struct outcome attempt(struct stage *stage, enum operation operation, bool fail_callback,
                              size_t call)
{
    struct outcome outcome = {0};
    mtgqst_test *test = NULL;
    heap.armed = true;
    bool recovered = mtgqst_test_clone(&test, stage->original) == MTGQST_OK;
    start_counting(&stage->spy, fail_callback, call);
    outcome.status = perform(operation, test, stage, outcome.out);
    outcome.calls = stop_counting(&stage->spy, fail_callback);
    snprintf(outcome.message, sizeof outcome.message, "%s", mtgqst_last_error());
    if (outcome.status != MTGQST_OK)
        recovered &= !mtgqst_test_result(test, &outcome.after_failure) &&
                     !perform(operation, test, stage, outcome.out);
    recovered &=
        !perform(PUSH, test, stage, NULL) && !mtgqst_test_result(test, &outcome.after_success);
    mtgqst_test_destroy(test);
    heap.armed = false;
    ck_assert_msg(recovered, "operation %d, call %zu: %s", operation, call, mtgqst_last_error());
    ck_assert_msg(heap.live == 0, "operation %d, call %zu leaks", operation, call);
    return outcome;
}

static void assert_blames(mtgqst_status status, const char *message, bool fail_callback)
{
    ck_assert_int_eq(status, fail_callback ? MTGQST_ERROR_CALLBACK : MTGQST_ERROR_MEMORY);
    ck_assert_msg(strstr(message, fail_callback ? "callback returned 42" : "out of memory"), "%s",
                  message);
}

/* A long run of calls is one loop going round, so past the first few, ever more are skipped. With
 * MTGQST_EVERY_FAILURE set, none is. */
static size_t next_call(size_t call, size_t calls)
{
    const size_t step = getenv("MTGQST_EVERY_FAILURE") ? 1 : 1 + call / 6;
    return call < calls && call + step > calls ? calls : call + step;
}

static void fail_each_call(struct stage *stage, enum operation operation, bool fail_callback)
{
    const struct outcome clean = attempt(stage, operation, fail_callback, 0);
    const mtgqst_result before = result_of(stage->original);
    ck_assert_msg(clean.status == MTGQST_OK, "operation %d: %s", operation, clean.message);
    for (size_t call = 1; call <= clean.calls; call = next_call(call, clean.calls)) {
        const struct outcome outcome = attempt(stage, operation, fail_callback, call);
        assert_blames(outcome.status, outcome.message, fail_callback);
        assert_same_result(outcome.after_failure, before, 1e-9);
        assert_same_result(outcome.after_success, clean.after_success, 1e-9);
        assert_all_close(4, outcome.out, clean.out, 1e-9);
    }
}

START_TEST(a_test_outlives_a_failure_in_any_call)
{
    struct stage stage = {&SETUPS[_i / 2], .record = setup_record(&SETUPS[_i / 2], 1, 100)};
    const struct setup *setup = stage.setup;
    ASSERT_OK(setup_create(&stage.original, setup, &stage.spy));
    if (setup_needs_tuning(setup))
        ASSERT_OK(mtgqst_test_tune(stage.original, VIEW(setup, stage.record)));
    setup_push(stage.original, setup, stage.record, 0, 30);
    stage.saved = saved_of(stage.original);
    setup_push(stage.original, setup, stage.record, 30, 70);
    for (enum operation operation = 0; operation < OPERATIONS; operation++)
        fail_each_call(&stage, operation, _i % 2);
    /* A push that crosses hops has many steps to undo. */
    ASSERT_OK(mtgqst_test_set_window(stage.original, 60, 20));
    setup_push(stage.original, setup, stage.record, 0, 50);
    fail_each_call(&stage, PUSH, _i % 2);
    mtgqst_test_destroy(stage.original);
    record_free(stage.record);
    free(stage.saved.bytes);
}
END_TEST

START_TEST(a_failed_creation_leaves_nothing)
{
    struct setup setup = SETUPS[_i / 2];
    struct spy spy = {0};
    mtgqst_status status = MTGQST_ERROR_STATE;
    setup.is_calibrated = false; /* which makes records; see below */
    for (size_t call = 1; status != MTGQST_OK; call++) {
        mtgqst_test *test = NULL;
        heap.armed = true;
        start_counting(&spy, _i % 2, call);
        status = setup_create(&test, &setup, &spy);
        const size_t calls = stop_counting(&spy, _i % 2);
        mtgqst_test_destroy(test);
        heap.armed = false;
        ck_assert_int_eq(heap.live, 0);
        if (call <= calls)
            assert_blames(status, mtgqst_last_error(), _i % 2);
    }
}
END_TEST

static int unit_shift(const mtgqst_density_request *request, void *user)
{
    struct spy *spy = user;
    for (size_t i = 0; i < request->count; i++) {
        request->log_p0[i] = -fabs(request->x[i]) - M_LN2;
        request->log_p1[i] = -fabs(request->x[i] - 1) - M_LN2;
    }
    return ++spy->model_calls + spy->weight_calls == spy->failing_call ? 42 : 0;
}

/* Repeats a call until it passes, and counts how often it failed with the right status. */
#define RETRY(call)                                                                                \
    while ((status = (call)) != MTGQST_OK && failures->count++ == 0)                               \
    failures->status = status

struct failures {
    int count;
    mtgqst_status status;
};

/* Each of these returns a figure that depends on all of its calls. */
static double use_model(struct record record, struct spy *spy, struct failures *failures)
{
    mtgqst_status status = MTGQST_OK;
    mtgqst_model *model = NULL;
    mtgqst_mt *mt = NULL;
    mtgqst_test *test = NULL;
    mtgqst_complex moments[16] = {0};
    mtgqst_result result = {0};
    double sigma = 0;
    RETRY(mtgqst_model_create_near_field_line(&model, 4, 0.25, 1));
    RETRY(mtgqst_mt_create_custom(&mt, 1, (const double[]){3}, NULL, spy_on_weight, spy));
    RETRY(mtgqst_mt_moments(mt, SAMPLES(record), NULL, moments));
    RETRY(mtgqst_model_set_gains(model, record.x));
    RETRY(mtgqst_model_set_noise_scatter(model, moments));
    RETRY(mtgqst_model_set_channel_used(model, 1, 0));
    RETRY(mtgqst_model_set_channel_used(model, 1, 1));
    RETRY(mtgqst_model_learn_noise(model, SAMPLES(record)));
    RETRY(mtgqst_test_create(&test, model, mt, PAPER_THETA0));
    RETRY(mtgqst_test_run(test, SAMPLES(record), &result));
    RETRY(mtgqst_samples_mad_scale(SAMPLES(record), &sigma));
    mtgqst_test_destroy(test);
    mtgqst_mt_destroy(mt);
    mtgqst_model_destroy(model);
    return sigma + result.statistic + creal(moments[0]);
}

static double use_densities(struct record record, struct spy *spy, struct failures *failures)
{
    mtgqst_status status = MTGQST_OK;
    mtgqst_huber *huber = NULL;
    double statistic = 0;
    RETRY(mtgqst_huber_create_densities(&huber, -30, 30, 0.05, MTGQST_HUBER_MINIMAX, unit_shift,
                                        spy));
    RETRY(mtgqst_huber_statistic(huber, &(mtgqst_samples){record.x, 900, 1, .format = MTGQST_F64},
                                 &statistic));
    mtgqst_huber_destroy(huber);
    return statistic;
}

static double use_thresholds(struct record record, struct spy *spy, struct failures *failures)
{
    mtgqst_status status = MTGQST_OK;
    mtgqst_huber *hubers[2] = {NULL};
    double figures[4] = {0};
    (void)spy;
    RETRY(mtgqst_huber_create_gaussian(&hubers[0], 0, 1, 1, 0.05, MTGQST_HUBER_MINIMAX));
    RETRY(mtgqst_huber_create_waveform(&hubers[1], 3, NULL, (const double *)record.x, 0.5, 0.01,
                                       MTGQST_HUBER_MINIMAX));
    for (size_t i = 0; i < 2; i++) {
        RETRY(mtgqst_huber_threshold(hubers[i], 3, 0.1, &figures[2 * i]));
        RETRY(mtgqst_huber_worst_case_power(hubers[i], 3, 0, &figures[2 * i + 1]));
        mtgqst_huber_destroy(hubers[i]);
    }
    return figures[0] + figures[1] + figures[2] + figures[3];
}

START_TEST(so_do_models_weights_and_hubers_test)
{
    double (*const uses[])(struct record, struct spy *,
                           struct failures *) = {use_model, use_densities, use_thresholds};
    const struct record record = scene_noise(&(struct random){2}, NOISE_K, 300, 4);
    struct spy spy = {0};
    size_t calls = 0;
    double clean = 0;
    for (size_t call = 0; call <= calls; call = next_call(call, calls)) {
        struct failures failures = {0};
        heap.armed = true;
        start_counting(&spy, _i % 2, call);
        const double figure = uses[_i / 2](record, &spy, &failures);
        const size_t made = stop_counting(&spy, _i % 2);
        heap.armed = false;
        ck_assert_int_eq(heap.live, 0);
        ck_assert_msg(failures.count == (call > 0), "%s", mtgqst_last_error());
        if (call == 0) {
            calls = made;
            clean = figure;
        } else {
            assert_blames(failures.status, mtgqst_last_error(), _i % 2);
            ASSERT_CLOSE(figure, clean, 1e-12);
        }
    }
    record_free(record);
}
END_TEST

START_TEST(a_run_goes_on_without_the_threads_that_it_cannot_start)
{
    const struct record record = setup_record(&SETUPS[1], 3, 70000);
    mtgqst_test *test = setup_test(&SETUPS[1]);
    const mtgqst_result alone = run_on(test, record);
    ASSERT_OK(mtgqst_test_set_threads(test, 3, NULL, NULL));
    heap.no_threads = true;
    assert_same_result(run_on(test, record), alone, 0);
    heap.no_threads = false;
    mtgqst_test_destroy(test);
    record_free(record);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("failures", &tests);
    tcase_add_loop_test(tests, a_test_outlives_a_failure_in_any_call, 0, 2 * SETUP_COUNT);
    tcase_add_loop_test(tests, a_failed_creation_leaves_nothing, 0, 2 * SETUP_COUNT);
    tcase_add_loop_test(tests, so_do_models_weights_and_hubers_test, 0, 5);
    tcase_add_test(tests, a_run_goes_on_without_the_threads_that_it_cannot_start);
    return suite;
}
