#include "stats/median.h"
#include "support/suite.h"

#include <float.h>
#include <stdlib.h>

enum { SCATTERED, RISING, FALLING, ORGAN_PIPE, SAWTOOTH, TWO_VALUES, CONSTANT, PATTERNS };

static double pattern_at(int pattern, size_t i, size_t count)
{
    const double at = (double)i, scattered = sin(at * at + (double)count);
    const double values[] = {scattered,     at, -at, fabs(at - (double)count / 2), fmod(at, 17),
                             scattered > 0, 3};
    return values[pattern];
}

static int compare(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

START_TEST(agrees_with_sorting)
{
    static double values[20000], sorted[20000];
    for (size_t count = 1; count <= 20000; count += 1 + count / 50) {
        for (size_t i = 0; i < count; i++)
            values[i] = sorted[i] = pattern_at(_i, i, count);
        qsort(sorted, count, sizeof *sorted, compare);
        ck_assert_double_eq(mtg_median(values, count),
                            (sorted[(count - 1) / 2] + sorted[count / 2]) / 2);
        qsort(values, count, sizeof *values, compare);
        size_t kept = 0;
        while (kept < count && values[kept] == sorted[kept])
            kept++;
        ck_assert_uint_eq(kept, count);
    }
}
END_TEST

/* Enough of them that some choose their quick pivots badly, and go on to the sure ones. */
START_TEST(any_shuffle_has_the_same_median)
{
    enum { COUNT = 31 };
    unsigned short state[3] = {1, 2, 3};
    for (int trial = 0; trial < 50000; trial++) {
        double values[COUNT] = {0};
        for (int i = 1; i < COUNT; i++) {
            const long place = nrand48(state) % (i + 1);
            values[i] = values[place];
            values[place] = i;
        }
        if (mtg_median(values, COUNT) != (COUNT - 1) / 2.0)
            ck_abort_msg("shuffle %d has the wrong median", trial);
    }
}
END_TEST

START_TEST(edges)
{
    ck_assert(isnan(mtg_median(NULL, 0)));
    ck_assert(mtg_median((double[]){DBL_MAX, DBL_MAX}, 2) == DBL_MAX);
    ck_assert(mtg_median((double[]){INFINITY, 1, -INFINITY}, 3) == 1);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("median", &tests);
    tcase_add_loop_test(tests, agrees_with_sorting, 0, PATTERNS);
    tcase_add_test(tests, any_shuffle_has_the_same_median);
    tcase_add_test(tests, edges);
    return suite;
}
