/* Records whose scores are not independent and alike. */
#include "support/fixtures.h"

#include <stdio.h>

enum { TRIALS = 200, COUNT = 1000 };

typedef struct record (*draw_fn)(struct random *random, int variant);

static void count_verdicts(draw_fn draw, int variant, int *verdicts)
{
    struct random random = {(uint64_t)variant + 1};
    mtgqst_test *test = test_of(paper_model(8), NULL, PAPER_THETA0);
    for (int trial = 0; trial < TRIALS; trial++) {
        const struct record record = draw(&random, variant);
        verdicts[run_on(test, record).verdict]++;
        record_free(record);
    }
    mtgqst_test_destroy(test);
}

/* 64 times oversampled; a pole at 0.99; and that pole over a floor of white noise. */
static struct record few_correlation_times(struct random *random, int variant)
{
    if (variant == 0)
        return scene_oversample(scene_of_paper(random, PAPER_THETA0, 0, NOISE_K, COUNT + 63, 8),
                                64);
    const struct record record = scene_of_paper(random, PAPER_THETA0, 0, NOISE_GAUSSIAN, COUNT, 8);
    const struct record white = scene_noise(random, NOISE_GAUSSIAN, COUNT, 8);
    scene_remember(record, 0.99);
    for (size_t i = 0; variant == 2 && i < 8 * record.count; i++)
        record.x[i] += 0.3 * white.x[i];
    record_free(white);
    return record;
}

START_TEST(a_record_of_few_correlation_times_is_inconclusive)
{
    int verdicts[4] = {0};
    count_verdicts(few_correlation_times, _i, verdicts);
    ck_assert_int_le(verdicts[MTGQST_REJECTED], 0.025 * TRIALS);
    ck_assert_int_ge(verdicts[MTGQST_INCONCLUSIVE], 0.95 * TRIALS);
}
END_TEST

static struct record many_correlation_times(struct random *random, int moved)
{
    const double theta[] = {1.5, moved ? 0.05 : 0};
    return scene_oversample(scene_of_paper(random, theta, 10, NOISE_K, COUNT + 15, 8), 16);
}

START_TEST(one_of_sixty_gets_its_verdict)
{
    int verdicts[4] = {0};
    count_verdicts(many_correlation_times, _i, verdicts);
    ck_assert_int_ge(verdicts[_i ? MTGQST_REJECTED : MTGQST_CONSISTENT], 0.95 * TRIALS);
}
END_TEST

/* A steady tone, with a thirtieth of the noise too slow to show between neighbouring snapshots. */
static struct record faint_slow_noise(struct random *random, int moved)
{
    const struct design design = {STEERING, 8, 2, 1, .vector = paper_line};
    const struct record tone = design_vector(&design, (const double[]){1.5, moved ? 0.03 : 0});
    const struct record record = scene_noise(random, NOISE_GAUSSIAN, 10 * COUNT, 8);
    const struct record slow = scene_noise(random, NOISE_GAUSSIAN, 10 * COUNT, 8);
    scene_remember(slow, 0.99);
    scene_add_mean(record, tone.x);
    for (size_t i = 0; i < 8 * record.count; i++)
        record.x[i] += 0.17 * slow.x[i];
    record_free(slow);
    record_free(tone);
    return record;
}

START_TEST(faint_slow_noise_is_allowed_for)
{
    int verdicts[4] = {0};
    count_verdicts(faint_slow_noise, _i, verdicts);
    ck_assert_int_ge(verdicts[_i ? MTGQST_REJECTED : MTGQST_CONSISTENT], 0.95 * TRIALS);
}
END_TEST

/* Before it, there is no source or one at θ₀. */
static struct record late_source(struct random *random, int variant)
{
    const enum noise noise = variant / 2 ? NOISE_K : NOISE_GAUSSIAN;
    const struct record record =
        scene_of_paper(random, PAPER_THETA0, variant % 2 ? 10 : -200, noise, COUNT, 8);
    const struct record late =
        scene_of_paper(random, (const double[]){1.6, 0.1}, 10, noise, COUNT / 4, 8);
    memcpy(record_part(record, COUNT - late.count, COUNT).x, late.x,
           8 * late.count * sizeof *late.x);
    record_free(late);
    return record;
}

START_TEST(a_source_off_theta0_for_the_last_quarter_is_rejected)
{
    int verdicts[4] = {0};
    count_verdicts(late_source, _i, verdicts);
    printf("last quarter, variant %d: %d of %d rejected\n", _i, verdicts[MTGQST_REJECTED], TRIALS);
    ck_assert_int_ge(verdicts[MTGQST_REJECTED], 0.9 * TRIALS);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("blocks", &tests);
    tcase_add_loop_test(tests, a_record_of_few_correlation_times_is_inconclusive, 0, 3);
    tcase_add_loop_test(tests, one_of_sixty_gets_its_verdict, 0, 2);
    tcase_add_loop_test(tests, faint_slow_noise_is_allowed_for, 0, 2);
    tcase_add_loop_test(tests, a_source_off_theta0_for_the_last_quarter_is_rejected, 0, 4);
    return suite;
}
