#include "huber/scenes.h"
#include "stats/gamma.h"
#include "stats/laws.h"

#include <stdlib.h>

static double threshold_of(const mtgqst_huber *huber, size_t count, double alpha)
{
    double threshold = NAN;
    ASSERT_OK(mtgqst_huber_threshold(huber, count, alpha, &threshold));
    return threshold;
}

static double power_of(const mtgqst_huber *huber, size_t count, double threshold)
{
    double power = NAN;
    ASSERT_OK(mtgqst_huber_worst_case_power(huber, count, threshold, &power));
    return power;
}

/* A coin with a bias of 0.3 against one of 0.7, as densities on [0, 2]. */
static int coins(const mtgqst_density_request *request, void *user)
{
    (void)user;
    for (size_t i = 0; i < request->count; i++) {
        request->log_p0[i] = log(request->x[i] > 1 ? 0.3 : 0.7);
        request->log_p1[i] = log(request->x[i] > 1 ? 0.7 : 0.3);
    }
    return 0;
}

/* P(heads > least), from Poisson masses, which stay accurate for a billion tosses. */
static double binomial_tail(double tosses, double bias, double least)
{
    double tail = 0;
    for (uint64_t next = (uint64_t)fmax(floor(least) + 1, 0); (double)next <= tosses; next++) {
        const double heads = (double)next;
        const double mass = exp(mtg_poisson_log_mass(heads, tosses * bias) +
                                mtg_poisson_log_mass(tosses - heads, tosses * (1 - bias)) -
                                mtg_poisson_log_mass(tosses, tosses));
        tail += mass;
        if (mass < 1e-12 * tail)
            break;
    }
    return tail;
}

/* The hardest case for a smooth bound: all of the law is atoms. */
START_TEST(coin_tosses_have_binomial_tails)
{
    const size_t counts[] = {1, 2, 5, 20, 100, 1000, 100000, 1000000000};
    const double alphas[] = {0.9, 0.3, 0.01, 1e-6, 1e-40}, tosses = (double)counts[_i];
    const double bias = 0.1 + 0.9 * 0.3, deviation = sqrt(tosses * bias * (1 - bias));
    mtgqst_huber *huber = NULL;
    ASSERT_OK(mtgqst_huber_create_densities(&huber, 0, 2, 0.1, MTGQST_HUBER_MINIMAX, coins, NULL));
    const double level = log((1 - bias) / bias), slack = 0.05 * deviation + 0.05;
    for (int i = 0; i < COUNT_OF(alphas); i++) {
        const double heads = (threshold_of(huber, counts[_i], alphas[i]) / level + tosses) / 2;
        ck_assert_double_le(binomial_tail(tosses, bias, heads), alphas[i]);
        ck_assert_double_gt(binomial_tail(tosses, bias, heads - slack), alphas[i]);
    }
    for (int z = -4; z <= 2; z++) {
        const double heads = floor(tosses * (1 - bias) + z * deviation) + 0.5;
        const double exact = binomial_tail(tosses, 1 - bias, heads);
        ASSERT_BETWEEN(power_of(huber, counts[_i], (2 * heads - tosses) * level), exact - 0.004,
                       exact + 1e-11);
    }
    mtgqst_huber_destroy(huber);
}
END_TEST

START_TEST(one_sample_has_a_normal_tail)
{
    const double epsilon = pow(10, -3 * (_i + 1)), alpha = 5 * epsilon, shift = 1 / TEXTBOOK_SIGMA;
    mtgqst_huber *huber = textbook(epsilon, MTGQST_HUBER_EQUAL_TAILS);
    const double exact =
        shift * (mtg_normal_upper_point((alpha - epsilon) / (1 - epsilon)) - shift / 2);
    double low = 0, high = 0;
    ASSERT_OK(mtgqst_huber_levels(huber, &low, &high));
    ASSERT_BETWEEN(threshold_of(huber, 1, alpha), fmin(exact, high), exact + 0.005 * high);
    const double never = threshold_of(huber, 1, epsilon / 2);
    ASSERT_BETWEEN(never, high, high * (1 + 1e-8));
    ck_assert(power_of(huber, 1, never) == 0);
    mtgqst_huber_destroy(huber);
}
END_TEST

START_TEST(long_records_reach_the_central_limit)
{
    mtgqst_huber *huber = textbook(0.1, _i);
    for (size_t count = 1000000; count <= MTGQST_HUBER_MAX_COUNT; count *= 40) {
        double mean = 0, variance = 0, limit = 0;
        ASSERT_OK(mtgqst_huber_worst_case_moments(huber, count, &mean, &variance));
        ASSERT_OK(mtgqst_huber_central_limit_threshold(huber, count, 0.01, &limit));
        ASSERT_BETWEEN((threshold_of(huber, count, 0.01) - limit) / sqrt(variance), 0, 0.01);
        ASSERT_BETWEEN(power_of(huber, count, -limit), 0.989, 0.99);
    }
    mtgqst_huber_destroy(huber);
}
END_TEST

START_TEST(gaussian_densities_act_as_the_built_in_ones)
{
    const double epsilons[] = {0.1, 1e-4, 0};
    struct pair pair = {log_normal, {0, 1}, {TEXTBOOK_SIGMA, TEXTBOOK_SIGMA}};
    mtgqst_huber *built_in = textbook(epsilons[_i], MTGQST_HUBER_MINIMAX), *given = NULL;
    ASSERT_OK(mtgqst_huber_create_densities(&given, -40, 40, epsilons[_i], MTGQST_HUBER_MINIMAX,
                                            pair_densities, &pair));
    for (size_t count = 10; count <= 1000; count *= 10) {
        double means[2], variances[2];
        ASSERT_OK(mtgqst_huber_worst_case_moments(built_in, count, &means[0], &variances[0]));
        ASSERT_OK(mtgqst_huber_worst_case_moments(given, count, &means[1], &variances[1]));
        ASSERT_CLOSE(means[1], means[0], 1e-9);
        ASSERT_CLOSE(variances[1], variances[0], 1e-9);
        const double threshold = threshold_of(built_in, count, 0.01);
        ck_assert_double_eq_tol(threshold_of(given, count, 0.01), threshold,
                                0.015 * sqrt(variances[0]));
        ck_assert_double_eq_tol(power_of(given, count, threshold),
                                power_of(built_in, count, threshold), 0.006);
    }
    mtgqst_huber_destroy(built_in);
    mtgqst_huber_destroy(given);
}
END_TEST

enum { TRIALS = 40000, COUNT = 45, PERIOD = 20 };

static void assert_rate(const mtgqst_huber *huber, double threshold, double rate,
                        const double *means, const double *scales, const double *outliers)
{
    unsigned short state[3] = {6, 7, 8};
    int passed = 0, failures = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double x[COUNT], sum = 0;
        for (int i = 0; i < COUNT; i++)
            x[i] = erand48(state) < 0.05 ? outliers[i] : means[i] + scales[i] * draw_normal(state);
        const mtgqst_samples samples = real_record(x, COUNT);
        failures += mtgqst_huber_statistic(huber, &samples, &sum) != MTGQST_OK;
        passed += sum > threshold;
    }
    ck_assert_int_eq(failures, 0);
    ck_assert_double_eq_tol((double)passed / TRIALS, rate, 4 * sqrt(rate * (1 - rate) / TRIALS));
}

START_TEST(a_waveform_keeps_its_rates_under_the_worst_contamination)
{
    double chirp[COUNT], zeros[COUNT] = {0}, ones[COUNT], along[COUNT], against[COUNT];
    for (int i = 0; i < COUNT; i++) {
        chirp[i] = 0.8 * sin(0.1 * (i % PERIOD) * (i % PERIOD));
        ones[i] = 1;
        along[i] = copysign(1e9, chirp[i]);
        against[i] = -along[i];
    }
    mtgqst_huber *huber = NULL;
    ASSERT_OK(mtgqst_huber_create_waveform(&huber, PERIOD, NULL, chirp, 1, 0.05, _i));
    const double threshold = threshold_of(huber, COUNT, 0.05);
    assert_rate(huber, threshold, 0.05, zeros, ones, along);
    assert_rate(huber, threshold, power_of(huber, COUNT, threshold), chirp, ones, against);
    /* The first sample says nothing. */
    ck_assert(threshold_of(huber, 1, 0.05) == 0 && power_of(huber, 1, 0) == 0 &&
              power_of(huber, 1, -1) == 1);
    mtgqst_huber_destroy(huber);
}
END_TEST

START_TEST(a_change_of_scale_keeps_its_rates_under_the_worst_contamination)
{
    double zeros[COUNT] = {0}, narrow[COUNT], wide[COUNT], loud[COUNT];
    for (int i = 0; i < COUNT; i++) {
        narrow[i] = 1;
        wide[i] = 1.5;
        loud[i] = 1e9;
    }
    struct pair pair = {log_normal, {0, 0}, {1, 1.5}};
    mtgqst_huber *huber = NULL;
    ASSERT_OK(mtgqst_huber_create_densities(&huber, -20, 20, 0.05, MTGQST_HUBER_MINIMAX,
                                            pair_densities, &pair));
    const double threshold = threshold_of(huber, COUNT, 0.05);
    assert_rate(huber, threshold, 0.05, zeros, narrow, loud);
    assert_rate(huber, threshold, power_of(huber, COUNT, threshold), zeros, wide, zeros);
    mtgqst_huber_destroy(huber);
}
END_TEST

/* By symmetry, the power at minus the threshold is 1 less the false-alarm rate. */
START_TEST(thresholds_and_powers_agree_at_extremes)
{
    unsigned short state[3] = {9, 10, (unsigned short)_i};
    const double shift = pow(10, 7 * erand48(state) - 4), distance = erf(shift / sqrt(8));
    const double epsilon = distance / (1 + distance) * pow(10, -12 * pow(erand48(state), 4));
    const size_t count = (size_t)pow(10, 9 * pow(erand48(state), 2));
    mtgqst_huber *huber = NULL;
    ASSERT_OK(mtgqst_huber_create_gaussian(&huber, 0, shift, 1, epsilon, _i % 2));
    const double threshold = threshold_of(huber, count, 0.01);
    ck_assert_double_ge(power_of(huber, count, -threshold), 0.98);
    ck_assert_double_ge(threshold_of(huber, count, 1e-300), threshold);
    ck_assert(power_of(huber, count, -INFINITY) == 1 && power_of(huber, count, INFINITY) == 0);
    mtgqst_huber_destroy(huber);
}
END_TEST

START_TEST(bad_arguments_are_refused)
{
    mtgqst_huber *huber = textbook(0.1, MTGQST_HUBER_MINIMAX);
    double out = 0;
    ASSERT_REFUSED(mtgqst_huber_threshold(NULL, 1, 0.01, &out), MTGQST_ERROR_ARGUMENT, "huber");
    ASSERT_REFUSED(mtgqst_huber_threshold(huber, 0, 0.01, &out), MTGQST_ERROR_ARGUMENT, "count");
    ASSERT_REFUSED(mtgqst_huber_threshold(huber, SIZE_MAX, 0.01, &out), MTGQST_ERROR_LIMIT,
                   "count");
    ASSERT_REFUSED(mtgqst_huber_threshold(huber, 1, 1, &out), MTGQST_ERROR_ARGUMENT, "alpha");
    ASSERT_REFUSED(mtgqst_huber_worst_case_power(huber, 1, NAN, &out), MTGQST_ERROR_NOT_FINITE,
                   "threshold");
    ASSERT_REFUSED(mtgqst_huber_worst_case_moments(huber, 1, &out, NULL), MTGQST_ERROR_ARGUMENT,
                   "variance");
    mtgqst_huber_destroy(huber);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("huber_threshold", &tests);
    tcase_add_loop_test(tests, coin_tosses_have_binomial_tails, 0, 8);
    tcase_add_loop_test(tests, one_sample_has_a_normal_tail, 0, 4);
    tcase_add_loop_test(tests, long_records_reach_the_central_limit, 0, 2);
    tcase_add_loop_test(tests, gaussian_densities_act_as_the_built_in_ones, 0, 3);
    tcase_add_loop_test(tests, a_waveform_keeps_its_rates_under_the_worst_contamination, 0, 2);
    tcase_add_test(tests, a_change_of_scale_keeps_its_rates_under_the_worst_contamination);
    tcase_add_loop_test(tests, thresholds_and_powers_agree_at_extremes, 0, 100);
    tcase_add_test(tests, bad_arguments_are_refused);
    return suite;
}
