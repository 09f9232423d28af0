/* The program stands in for the allocator and the mutex, so that it sees what BLAS and the C
 * library do too. Check's assertions take a lock, so none is made while counting. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-*): for RTLD_NEXT */
#include "support/fixtures.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

static _Thread_local volatile size_t allocations, locks;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-*,readability-inconsistent-declaration-*) */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

void *malloc(size_t size)
{
    allocations++;
    return __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    allocations++;
    return __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size)
{
    allocations++;
    return __libc_realloc(memory, size);
}

void *aligned_alloc(size_t alignment, size_t size)
{
    allocations++;
    return __libc_memalign(alignment, size);
}

int posix_memalign(void **memory, size_t alignment, size_t size)
{
    *memory = aligned_alloc(alignment, size);
    return *memory ? 0 : ENOMEM;
}

int pthread_mutex_lock(pthread_mutex_t *mutex)
{
    static _Thread_local union {
        void *symbol;
        int (*lock)(pthread_mutex_t *);
    } next;
    if (!next.symbol)
        next.symbol = dlsym(RTLD_NEXT, "pthread_mutex_lock");
    locks++;
    return next.lock(mutex);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-*,readability-inconsistent-declaration-*) */

/* Returns whether every call gave the status that it should. */
static bool stream_through(mtgqst_test *test, const struct setup *setup, struct record record)
{
    const struct record bad = record_part(record, record.count - 1, record.count);
    mtgqst_result result = {0};
    bool right = true;
    bad.x[0] = NAN;
    for (int round = 0; round < 2; round++) {
        for (size_t first = 0, end = 1; end < record.count; first = end, end *= 2) {
            right &= !mtgqst_test_push(test, VIEW(setup, record_part(record, first, end)));
            right &= !mtgqst_test_result(test, &result);
        }
        right &= mtgqst_test_push(test, VIEW(setup, bad)) == MTGQST_ERROR_NOT_FINITE;
        right &= !mtgqst_test_reset(test);
    }
    return right && result.count > 0;
}

START_TEST(push_result_and_reset_never_allocate_lock_or_call_the_model)
{
    const struct setup *setup = &SETUPS[_i];
    const struct record record = setup_record(setup, 1, 8200);
    for (int variant = 0; variant < 4; variant++) {
        struct spy spy = {0};
        mtgqst_test *test = NULL;
        const size_t before_creation = allocations;
        ASSERT_OK(setup_create(&test, setup, &spy));
        ck_assert_uint_gt(allocations, before_creation);
        ASSERT_OK(mtgqst_test_set_threads(test, 2, NULL, NULL));
        ASSERT_OK(mtgqst_test_set_window(test, variant % 2 ? 1000 : 0, 250));
        if (variant / 2 || setup_needs_tuning(setup))
            ASSERT_OK(mtgqst_test_tune(test, VIEW(setup, record_part(record, 0, 500))));
        const size_t memory = mtgqst_test_memory(test);
        spy.model_calls = locks = allocations = 0;
        const bool right = stream_through(test, setup, record);
        const size_t allocated = allocations, locked = locks;
        ck_assert(right);
        ck_assert_uint_eq(allocated, 0);
        ck_assert_uint_eq(locked, 0);
        ck_assert_uint_eq(spy.model_calls, 0);
        ck_assert_uint_eq(mtgqst_test_memory(test), memory);
        mtgqst_test_destroy(test);
    }
    record_free(record);
}
END_TEST

static void assert_moves_without_allocating(mtgqst_test *test)
{
    allocations = 0;
    const mtgqst_status status = mtgqst_test_set_theta0(test, (const double[]){0.75, 0.25});
    const size_t allocated = allocations;
    ASSERT_OK(status);
    ck_assert_uint_eq(allocated, 0);
    mtgqst_test_destroy(test);
}

START_TEST(moving_theta0_never_allocates)
{
    const struct record record = setup_record(&SETUPS[_i], 2, 300);
    assert_moves_without_allocating(setup_test(&SETUPS[_i]));
    assert_moves_without_allocating(setup_tuned(&SETUPS[_i], record));
    record_free(record);
}
END_TEST

/* At this size BLAS turns to its threads. */
START_TEST(nor_does_it_with_a_large_whitener)
{
    enum { CHANNELS = 600 };
    const struct record scatter = record_new(CHANNELS, CHANNELS);
    mtgqst_model *line = paper_model(CHANNELS);
    for (size_t i = 0; i < CHANNELS; i++)
        scatter.x[i * (CHANNELS + 1)] = (double)(1 + i);
    ASSERT_OK(mtgqst_model_set_noise_scatter(line, scatter.x));
    assert_moves_without_allocating(test_of(line, NULL, SETUP_THETA0));
    record_free(scatter);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("realtime", &tests);
    ADD_FOR_SETUPS(tests, push_result_and_reset_never_allocate_lock_or_call_the_model);
    ADD_FOR_SETUPS(tests, moving_theta0_never_allocates);
    tcase_add_test(tests, nor_does_it_with_a_large_whitener);
    return suite;
}
