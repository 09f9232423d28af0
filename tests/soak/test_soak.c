/* A long stream neither drifts nor grows. It is made of a few pieces in a random order, so its true
 * sums are their sums times their counts, in long double. MTGQST_SOAK gives its length. */
#include "support/fixtures.h"
#include "support/plain.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { PIECES = 64, CHANNELS = 4 };

static long peak_kilobytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

struct truth {
    long double count, sum[2], gram[4], share;
};

static void add_piece(struct truth *truth, const struct plain_sums *sums, size_t count,
                      uint64_t times)
{
    const long double repeats = (long double)times;
    truth->count += repeats * (long double)count;
    truth->share += repeats * (long double)count * sums->share;
    for (size_t k = 0; k < 2; k++)
        truth->sum[k] += repeats * sums->sum[k];
    for (size_t i = 0; i < 4; i++)
        truth->gram[i] += repeats * sums->gram[i];
}

static double statistic_of(const struct truth *truth)
{
    const long double *s = truth->sum, *g = truth->gram;
    return (double)((s[0] * s[0] * g[3] - 2 * s[0] * s[1] * g[1] + s[1] * s[1] * g[0]) /
                    (g[0] * g[3] - g[1] * g[1]));
}

START_TEST(a_long_stream_neither_drifts_nor_grows)
{
    const char *wanted = getenv("MTGQST_SOAK");
    const double length = wanted ? strtod(wanted, NULL) : 2e7;
    const struct design line = {STEERING, CHANNELS, 2, 1, .vector = paper_line};
    const struct plain plain = plain_new(&line, PAPER_THETA0, INFINITY, 0);
    struct random random = {1};
    struct record pieces[PIECES];
    uint64_t times[PIECES] = {0}, count = 0;
    struct truth truth = {0};
    long early_peak = 0;
    for (size_t i = 0; i < PIECES; i++)
        pieces[i] = scene_of_paper(&random, (const double[]){1.5, 0.01}, 5, NOISE_K,
                                   1 + random_below(&random, i % 2 ? 300 : 6000), CHANNELS);
    /* The first has the paper's statistic, and the second keeps every block length. */
    mtgqst_test *single = test_of(paper_model(CHANNELS), NULL, PAPER_THETA0);
    ASSERT_OK(mtgqst_test_tune(single, SAMPLES(pieces[0])));
    mtgqst_test *usual = clone_of(single);
    ASSERT_OK(mtgqst_test_set_block_length(single, 1));
    const size_t memory = mtgqst_test_memory(usual);
    for (uint64_t pushes = 1; (double)count < length; pushes++) {
        const size_t i = random_below(&random, PIECES);
        ASSERT_OK(mtgqst_test_push(single, SAMPLES(pieces[i])));
        ASSERT_OK(mtgqst_test_push(usual, SAMPLES(pieces[i])));
        times[i]++;
        count += pieces[i].count;
        if (pushes % 1000 == 0 && result_of(usual).count == count && !early_peak)
            early_peak = peak_kilobytes();
    }
    const long growth = peak_kilobytes() - early_peak;
    const mtgqst_result result = result_of(single), blocked = result_of(usual);
    for (size_t i = 0; i < PIECES; i++) {
        struct plain_sums sums;
        plain_run(&plain, pieces[i], (struct plain_weight){result.width, result.residual_offset}, 1,
                  &sums);
        add_piece(&truth, &sums, pieces[i].count, times[i]);
        record_free(pieces[i]);
    }
    printf("%.4g snapshots: T is off by %.2g of itself, the share by %.2g; memory grew by %ld kB\n",
           (double)count, result.statistic / statistic_of(&truth) - 1,
           blocked.share / (double)(truth.share / truth.count) - 1, growth);
    fflush(stdout);
    ck_assert(result.count == count && blocked.count == count);
    ASSERT_CLOSE(result.statistic, statistic_of(&truth), 1e-10);
    ASSERT_CLOSE(blocked.share, (double)(truth.share / truth.count), 1e-10);
    assert_all_close(2, blocked.offset, result.offset, 1e-10);
    ck_assert_uint_eq(mtgqst_test_memory(usual), memory);
    ck_assert_int_le(growth, 256);
    mtgqst_test_destroy(single);
    mtgqst_test_destroy(usual);
    plain_free(plain);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("soak", &tests);
    tcase_add_test(tests, a_long_stream_neither_drifts_nor_grows);
    return suite;
}
