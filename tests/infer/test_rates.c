/* Seeded Monte-Carlo rates, which it prints. Each band is more than three standard errors of its
 * rate to either side. */
#include "support/fixtures.h"

#include <stdio.h>

static const enum noise NOISES[] = {NOISE_GAUSSIAN, NOISE_CAUCHY};

static double report(const char *what, const char *model, enum noise noise, int hits, int trials)
{
    const double rate = (double)hits / trials;
    printf("%-28s %-10s %-8s %.4f of %d\n", what, model, noise_name(noise), rate, trials);
    fflush(stdout);
    return rate;
}

static const struct subject {
    const char *name;
    struct design design;
    double truth[2];
    double far_start, low, high; /* of θ₀ as a nuisance */
} SUBJECTS[] = {
    {"steering", {STEERING, 8, 2, 1, .vector = paper_line}, {1.5, 0.1}, 5, 0.8, 8},
    {"mean", {ELLIPTICAL, 4, 2, 1, .vector = decaying_mean}, {3, 1}, 30, -INFINITY, INFINITY},
    {"scatter", {ELLIPTICAL, 4, 2, 1, .covariance = pole_covariance}, {0.7, 0.2}, 0.1, 0, 1},
};

static struct record draw(const struct subject *subject, struct random *random, enum noise noise)
{
    const struct design *design = &subject->design;
    const struct record record = scene_noise(random, noise, 400, design->channels);
    const struct record vector = design_vector(design, subject->truth);
    if (design->covariance)
        scene_colour(record, design->channels, subject->truth[0] * cexp(I * subject->truth[1]));
    if (design->kind == STEERING)
        scene_add_source(record, random, vector.x, 1, 8);
    else
        scene_add_mean(record, vector.x);
    record_free(vector);
    return record;
}

START_TEST(intervals_of_95_percent_cover_the_truth)
{
    enum { TRIALS = 2000 };
    const struct subject *subject = &SUBJECTS[_i / 2];
    const enum noise noise = NOISES[_i % 2];
    const double start[] = {0.9 * subject->truth[0], subject->truth[1] + 0.05};
    mtgqst_test *test = test_of(model_of(&subject->design, 2), NULL, subject->truth);
    struct random random = {(uint64_t)_i};
    int by_estimate[2] = {0}, by_offset = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        const struct record record = draw(subject, &random, noise);
        const mtgqst_result result = run_on(test, record);
        double theta[2], covariance[4];
        int converged = 0;
        ASSERT_OK(
            mtgqst_test_estimate(test, SAMPLES(record), start, theta, covariance, &converged));
        for (size_t k = 0; k < 2; k++)
            by_estimate[k] +=
                converged && fabs(theta[k] - subject->truth[k]) <= 1.96 * sqrt(covariance[3 * k]);
        by_offset += fabs(result.offset[1]) <= 1.96 * result.offset_error[1];
        record_free(record);
    }
    const double rates[] = {
        report("coverage of theta[0]", subject->name, noise, by_estimate[0], TRIALS),
        report("coverage of theta[1]", subject->name, noise, by_estimate[1], TRIALS),
        report("coverage of offset[1]", subject->name, noise, by_offset, TRIALS),
    };
    for (int i = 0; i < COUNT_OF(rates); i++)
        ASSERT_BETWEEN(rates[i], 0.93, 0.97);
    mtgqst_test_destroy(test);
}
END_TEST

START_TEST(a_distant_nuisance_keeps_the_false_alarm_rate)
{
    enum { TRIALS = 5000 };
    const struct subject *subject = &SUBJECTS[_i / 2];
    const enum noise noise = NOISES[_i % 2];
    mtgqst_test *test = test_of(model_of(&subject->design, 2), NULL,
                                (const double[]){subject->far_start, subject->truth[1]});
    struct random random = {100 + (uint64_t)_i};
    int alarms = 0;
    ASSERT_OK(mtgqst_test_set_nuisance(test, 0, subject->low, subject->high));
    for (int trial = 0; trial < TRIALS; trial++) {
        const struct record record = draw(subject, &random, noise);
        alarms += run_on(test, record).verdict != MTGQST_CONSISTENT;
        record_free(record);
    }
    ASSERT_BETWEEN(report("false alarms, nuisance", subject->name, noise, alarms, TRIALS), 0.005,
                   0.015);
    mtgqst_test_destroy(test);
}
END_TEST

/* Each scatter is learnt from fifty times the record under test. */
START_TEST(a_learnt_scatter_keeps_it_in_strongly_coloured_noise)
{
    enum { SCATTERS = 20, TRIALS = 3000, COUNT = 200, P = 8 };
    const enum noise noise = NOISES[_i];
    const mtgqst_complex pole = 0.95 * cexp(0.8 * I);
    const struct record steering = design_vector(&SUBJECTS[0].design, PAPER_THETA0);
    mtgqst_test *naive = test_of(paper_model(P), NULL, PAPER_THETA0);
    struct random random = {200};
    int alarms = 0, naive_alarms = 0;
    for (int i = 0; i < SCATTERS; i++) {
        const struct record quiet = scene_noise(&random, noise, 50 * (size_t)COUNT, P);
        mtgqst_model *model = paper_model(P);
        scene_colour(quiet, P, pole);
        ASSERT_OK(mtgqst_model_learn_noise(model, SAMPLES(quiet)));
        mtgqst_test *test = test_of(model, NULL, PAPER_THETA0);
        for (int trial = 0; trial < TRIALS / SCATTERS; trial++) {
            const struct record record = scene_noise(&random, noise, COUNT, P);
            scene_colour(record, P, pole);
            scene_add_source(record, &random, steering.x, 1, 0);
            alarms += run_on(test, record).verdict == MTGQST_REJECTED;
            naive_alarms += run_on(naive, record).verdict == MTGQST_REJECTED;
            record_free(record);
        }
        mtgqst_test_destroy(test);
        record_free(quiet);
    }
    ASSERT_BETWEEN(report("false alarms, coloured", "learnt", noise, alarms, TRIALS), 0.003, 0.02);
    ck_assert_double_gt(report("false alarms, coloured", "spherical", noise, naive_alarms, TRIALS),
                        0.5);
    mtgqst_test_destroy(naive);
    record_free(steering);
}
END_TEST

START_TEST(a_stream_that_retunes_keeps_it_too)
{
    enum { TRIALS = 2500, PARTS = 3 };
    const enum noise noise = NOISES[_i];
    const struct design line = {STEERING, 3, 2, 1, .vector = paper_line};
    mtgqst_test *test = test_of(model_of(&line, 2), NULL, PAPER_THETA0);
    struct random random = {250};
    int alarms = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        ASSERT_OK(mtgqst_test_reset(test));
        for (int part = 0; part < PARTS; part++) {
            const struct record record = scene_of_paper(
                &random, PAPER_THETA0, 20 * random_uniform(&random) - 10, noise, 2100, 3);
            record_scale(record, exp(2 * random_normal(&random)));
            ASSERT_OK(mtgqst_test_push(test, SAMPLES(record)));
            record_free(record);
        }
        alarms += result_of(test).verdict == MTGQST_REJECTED;
    }
    ASSERT_BETWEEN(report("false alarms, stream", "steering", noise, alarms, TRIALS), 0.003, 0.017);
    mtgqst_test_destroy(test);
}
END_TEST

START_TEST(a_planned_record_has_the_planned_power)
{
    enum { TRIALS = 1000 };
    const enum noise noise = NOISES[_i];
    const double moved[] = {PAPER_THETA0[0] + PAPER_SHIFT[0], PAPER_SHIFT[1]};
    struct random random = {300};
    const struct record pilot = scene_of_paper(&random, PAPER_THETA0, 5, noise, 50000, 8);
    mtgqst_test *test = test_of(paper_model(8), NULL, PAPER_THETA0);
    double r[4];
    uint64_t count = 0;
    int detections = 0;
    ASSERT_OK(mtgqst_test_matrices(test, SAMPLES(pilot), NULL, NULL, NULL, r, NULL));
    ASSERT_OK(mtgqst_snapshots_needed(2, r, PAPER_SHIFT, 0.01, 0.8, &count));
    for (int trial = 0; trial < TRIALS; trial++) {
        const struct record record = scene_of_paper(&random, moved, 5, noise, (size_t)count, 8);
        detections += run_on(test, record).verdict == MTGQST_REJECTED;
        record_free(record);
    }
    ASSERT_BETWEEN(report("power, planned for 0.8", "steering", noise, detections, TRIALS), 0.74,
                   0.86);
    mtgqst_test_destroy(test);
    record_free(pilot);
}
END_TEST

START_TEST(a_right_model_seldom_fails_its_check)
{
    enum { TRIALS = 2000 };
    const struct subject *subject = &SUBJECTS[2];
    mtgqst_test *test = test_of(model_of(&subject->design, 1), NULL, subject->truth);
    struct random random = {400};
    int misfits = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        const struct record record = draw(subject, &random, NOISES[_i]);
        mtgqst_check check;
        ASSERT_OK(mtgqst_test_check(test, SAMPLES(record), &check));
        misfits += !check.moments_fit;
        record_free(record);
    }
    ASSERT_BETWEEN(report("false misfits", subject->name, NOISES[_i], misfits, TRIALS), 0, 0.004);
    mtgqst_test_destroy(test);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("rates", &tests);
    tcase_add_loop_test(tests, intervals_of_95_percent_cover_the_truth, 0, 2 * COUNT_OF(SUBJECTS));
    tcase_add_loop_test(tests, a_distant_nuisance_keeps_the_false_alarm_rate, 0,
                        2 * COUNT_OF(SUBJECTS));
    tcase_add_loop_test(tests, a_learnt_scatter_keeps_it_in_strongly_coloured_noise, 0, 2);
    tcase_add_loop_test(tests, a_stream_that_retunes_keeps_it_too, 0, 2);
    tcase_add_loop_test(tests, a_planned_record_has_the_planned_power, 0, 2);
    tcase_add_loop_test(tests, a_right_model_seldom_fails_its_check, 0, 2);
    return suite;
}
