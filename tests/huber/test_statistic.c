#include "huber/scenes.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { STEADY, WAVEFORM, DENSITIES, KINDS };
enum { LONGEST = 2500, PERIOD = 7 };

static const double waveform[PERIOD] = {1, -2, 0, 0.1, 3, 1, -1.5};
static const mtgqst_format formats[] = {MTGQST_F64, MTGQST_F32, MTGQST_I16};
static const size_t sizes[] = {8, 4, 2};

static mtgqst_huber *create(int kind)
{
    static struct pair pair = {log_normal, {0, 1}, {1, 1}};
    mtgqst_huber *huber = NULL;
    if (kind == DENSITIES)
        ASSERT_OK(mtgqst_huber_create_densities(&huber, -12, 12, 0.05, MTGQST_HUBER_EQUAL_TAILS,
                                                pair_densities, &pair));
    else
        ASSERT_OK(mtgqst_huber_create_waveform(&huber, kind == STEADY ? 1 : PERIOD, NULL, waveform,
                                               1, 0.05, MTGQST_HUBER_EQUAL_TAILS));
    return huber;
}

static double plain_statistic(const mtgqst_huber *huber, int kind, const double *x, size_t count)
{
    double sum = 0, low = 0, high = 0;
    for (size_t i = 0; i < count; i++) {
        const double mean = waveform[kind == WAVEFORM ? i % PERIOD : 0];
        ASSERT_OK(mtgqst_huber_levels_at(huber, i, &low, &high));
        sum += fmin(fmax(mean * (x[i] - mean / 2), low), high);
    }
    return sum;
}

/* Stores a value in a format, and returns what the format made of it. */
static double put(char *address, int format, double value)
{
    if (formats[format] == MTGQST_I16) {
        const int16_t whole = (int16_t)lrint(value);
        memcpy(address, &whole, sizeof whole);
        return whole;
    }
    if (formats[format] == MTGQST_F32) {
        const float narrow = (float)value;
        memcpy(address, &narrow, sizeof narrow);
        return narrow;
    }
    memcpy(address, &value, sizeof value);
    return value;
}

/* The record ends at `end`. */
static void compare(mtgqst_huber *huber, int kind, char *end, size_t count, int format,
                    mtgqst_layout layout, size_t stride)
{
    static double x[LONGEST];
    unsigned short state[3] = {1, 2, (unsigned short)count};
    const size_t step = sizes[format] * stride;
    char *first = end - (count - 1) * step - sizes[format];
    memset(first, 0xff, (size_t)(end - first)); /* NaN between the samples */
    for (size_t i = 0; i < count; i++)
        x[i] = put(first + i * step, format, 2 * draw_normal(state));
    const void *pointers[] = {first};
    const mtgqst_samples samples = {layout == MTGQST_POINTERS ? (const void *)pointers : first,
                                    count,
                                    1,
                                    formats[format],
                                    layout,
                                    layout == MTGQST_PLANAR ? 0 : stride};
    const double wanted = plain_statistic(huber, kind, x, count);
    for (mtgqst_isa isa = MTGQST_ISA_BASELINE; isa <= MTGQST_ISA_AVX512; isa++)
        if (mtgqst_isa_available(isa)) {
            double got = NAN;
            ASSERT_OK(mtgqst_huber_set_isa(huber, isa));
            ASSERT_OK(mtgqst_huber_statistic(huber, &samples, &got));
            ck_assert_double_eq_tol(got, wanted, 1e-13 * (double)count);
        }
}

START_TEST(kernels_match_plain_c_up_to_a_guard_page)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE), room = 32 * page;
    char *memory = aligned_alloc(page, room + page), *guard = memory + room;
    ck_assert_int_eq(mprotect(guard, page, PROT_NONE), 0);
    mtgqst_huber *huber = create(_i);
    for (size_t count = 1; count <= LONGEST; count += count < 70 ? 1 : 809)
        for (int format = 0; format < COUNT_OF(formats); format++) {
            compare(huber, _i, guard, count, format, MTGQST_INTERLEAVED, 1);
            compare(huber, _i, guard, count, format, MTGQST_INTERLEAVED, 3);
            compare(huber, _i, guard - 1, count, format, MTGQST_PLANAR, 1);
            compare(huber, _i, guard - 1, count, format, MTGQST_POINTERS, 2);
        }
    mtgqst_huber_destroy(huber);
    ck_assert_int_eq(mprotect(guard, page, PROT_READ | PROT_WRITE), 0);
    free(memory);
}
END_TEST

START_TEST(pieces_add_up_to_the_whole)
{
    static double x[LONGEST];
    unsigned short state[3] = {3, 4, 5};
    for (size_t i = 0; i < LONGEST; i++)
        x[i] = draw_normal(state);
    mtgqst_huber *huber = create(_i);
    const size_t cuts[] = {0, 1, 1, 40, 1100, 1111, LONGEST};
    double sum = 0;
    for (int i = COUNT_OF(cuts) - 1; i > 0; i--) {
        const mtgqst_samples piece = real_record(x + cuts[i - 1], cuts[i] - cuts[i - 1]);
        ASSERT_OK(mtgqst_huber_add(huber, cuts[i - 1], &piece, &sum));
    }
    ASSERT_CLOSE(sum, plain_statistic(huber, _i, x, LONGEST), 1e-12);
    mtgqst_huber_destroy(huber);
}
END_TEST

START_TEST(a_sample_that_is_not_finite_is_named)
{
    mtgqst_huber *huber = create(_i);
    const double bad[] = {NAN, INFINITY, -INFINITY};
    for (mtgqst_isa isa = MTGQST_ISA_BASELINE; isa <= MTGQST_ISA_AVX512; isa++)
        for (size_t count = 38; count < 70 && mtgqst_isa_available(isa); count++) {
            double x[70] = {[37] = bad[count % 3]}, sum = 5;
            const mtgqst_samples samples = real_record(x, count);
            ASSERT_OK(mtgqst_huber_set_isa(huber, isa));
            ASSERT_REFUSED(mtgqst_huber_add(huber, 0, &samples, &sum), MTGQST_ERROR_NOT_FINITE,
                           "snapshot 37");
            ck_assert(sum == 5);
        }
    mtgqst_huber_destroy(huber);
}
END_TEST

START_TEST(huge_outliers_are_clipped)
{
    const double x[] = {1.7e308, -1.7e308, 1.7e308, -1.7e308, 1.7e308};
    const mtgqst_samples samples = real_record(x, 5);
    mtgqst_huber *huber = create(WAVEFORM);
    double sum = 0;
    ASSERT_OK(mtgqst_huber_statistic(huber, &samples, &sum));
    ASSERT_CLOSE(sum, plain_statistic(huber, WAVEFORM, x, 5), 1e-14);
    mtgqst_huber_destroy(huber);

    ASSERT_OK(mtgqst_huber_create_gaussian(&huber, 0, 4, 1, 0, MTGQST_HUBER_MINIMAX));
    ASSERT_REFUSED(mtgqst_huber_statistic(huber, &samples, &sum), MTGQST_ERROR_NOT_FINITE,
                   "overflow");
    mtgqst_huber_destroy(huber);
}
END_TEST

START_TEST(samples_outside_a_support)
{
    struct pair pair = {log_uniform, {0, 0.3}, {1, 1}};
    mtgqst_huber *huber = NULL;
    ASSERT_OK(mtgqst_huber_create_densities(&huber, 0, 2, 0.1, MTGQST_HUBER_MINIMAX, pair_densities,
                                            &pair));
    const double x[] = {-5, 0.1, 0.5, 1.1, 1.2, 1.25, 1e300};
    const mtgqst_samples samples = real_record(x, 7);
    double sum = 0;
    ASSERT_OK(mtgqst_huber_statistic(huber, &samples, &sum));
    ASSERT_CLOSE(sum, 2 * log(2.7), 1e-9);
    mtgqst_huber_destroy(huber);
}
END_TEST

START_TEST(only_one_real_channel_is_taken)
{
    mtgqst_huber *huber = create(STEADY);
    double x[4] = {0}, sum = 1;
    mtgqst_samples samples = real_record(NULL, 0);
    ASSERT_OK(mtgqst_huber_statistic(huber, &samples, &sum));
    ck_assert(sum == 0);
    samples = (mtgqst_samples){.data = x, .count = 2, .channels = 2, .format = MTGQST_F64};
    ASSERT_REFUSED(mtgqst_huber_statistic(huber, &samples, &sum), MTGQST_ERROR_ARGUMENT,
                   "2 channels");
    samples = (mtgqst_samples){.data = x, .count = 2, .channels = 1, .format = MTGQST_CF64};
    ASSERT_REFUSED(mtgqst_huber_statistic(huber, &samples, &sum), MTGQST_ERROR_ARGUMENT,
                   "real samples");
    ASSERT_REFUSED(mtgqst_huber_statistic(huber, NULL, &sum), MTGQST_ERROR_ARGUMENT, "samples");
    ASSERT_REFUSED(mtgqst_huber_set_isa(huber, 99), MTGQST_ERROR_ARGUMENT, "isa");
    mtgqst_huber_destroy(huber);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("huber_statistic", &tests);
    tcase_add_loop_test(tests, kernels_match_plain_c_up_to_a_guard_page, 0, KINDS);
    tcase_add_loop_test(tests, pieces_add_up_to_the_whole, 0, KINDS);
    tcase_add_loop_test(tests, a_sample_that_is_not_finite_is_named, 0, KINDS);
    tcase_add_test(tests, huge_outliers_are_clipped);
    tcase_add_test(tests, samples_outside_a_support);
    tcase_add_test(tests, only_one_real_channel_is_taken);
    return suite;
}
