/* Planning. With one parameter the power is a sum of two normal tails, and with two, Marcum's Q. */
#include "support/suite.h"

static const double Z = 2.5758293035489004; /* the two-sided normal point of 0.01 */

static double power_of_one(double mean)
{
    return (erfc((Z - mean) / M_SQRT2) + erfc((Z + mean) / M_SQRT2)) / 2;
}

/* The chance that a Poisson count of mean λ/2 is at least one of mean −log α. */
static double power_of_two(double noncentrality)
{
    double signal = exp(-noncentrality / 2), level = 0.01, below = 0, sum = 0;
    for (int k = 1; k < 200; k++) {
        below += level;
        sum += signal * below;
        signal *= noncentrality / 2 / k;
        level *= -log(0.01) / k;
    }
    return sum;
}

/* Its eigenvalues are 1 and 9, along (1, −1) and (1, 1). */
static const double R[] = {5, 4, 4, 5};

START_TEST(power_is_the_noncentral_tail)
{
    const double h = 1.5 * _i;
    double power = 0;
    ASSERT_OK(mtgqst_power(1, (const double[]){4}, &h, 0.01, &power));
    ASSERT_CLOSE(power, power_of_one(h / 2), 1e-10);
    ASSERT_OK(mtgqst_power(2, R, (const double[]){h, -h}, 0.01, &power));
    ASSERT_CLOSE(power, power_of_two(2 * h * h), 1e-10);
    ASSERT_OK(mtgqst_worst_case_power(2, R, h, 0.01, &power));
    ASSERT_CLOSE(power, power_of_two(h * h / 9), 1e-10);
    ASSERT_CLOSE(mtgqst_chi2_tail(Z * Z, 1, h * h), power_of_one(h), 1e-10);
}
END_TEST

START_TEST(the_snapshots_needed_are_the_fewest_that_will_do)
{
    const double wanted = (const double[]){0.05, 0.5, 0.9, 0.999999}[_i];
    uint64_t count = 0;
    ASSERT_OK(mtgqst_snapshots_needed(2, R, (const double[]){0.03, 0.03}, 0.01, wanted, &count));
    ck_assert_double_ge(power_of_two((double)count * 2e-4), wanted);
    ck_assert_double_lt(power_of_two((double)(count - 1) * 2e-4), wanted);
}
END_TEST

START_TEST(extremes_have_sensible_answers)
{
    double power = 0;
    uint64_t count = 0;
    ASSERT_OK(mtgqst_power(2, R, (const double[]){1e200, 1e200}, 0.01, &power));
    ck_assert_double_eq(power, 1);
    /* T cannot pass the number of snapshots, nor so the threshold of 9.21 with nine. */
    ASSERT_OK(mtgqst_snapshots_needed(2, R, (const double[]){1e3, 0}, 0.01, 0.9, &count));
    ck_assert_uint_eq(count, 10);
    ASSERT_OK(mtgqst_snapshots_needed(2, R, (const double[]){1e200, 1e200}, 0.01, 0.9, &count));
    ck_assert_uint_eq(count, 10);
    ASSERT_OK(mtgqst_snapshots_needed(2, R, (const double[]){0.1, 0}, 0.01, 0.005, &count));
    ck_assert_uint_eq(count, 10);
}
END_TEST

START_TEST(bad_plans_are_refused)
{
    const double h[] = {1, 1};
    double power = 0;
    uint64_t count = 0;
    ASSERT_REFUSED(mtgqst_power(2, (const double[]){1, 2, 2, 1}, h, 0.01, &power),
                   MTGQST_ERROR_SINGULAR, "not positive definite");
    ASSERT_REFUSED(mtgqst_power(2, (const double[]){5, 4, 3, 5}, h, 0.01, &power),
                   MTGQST_ERROR_ARGUMENT, "not symmetric at entry (1, 0)");
    ASSERT_REFUSED(mtgqst_power(1, (const double[]){NAN}, h, 0.01, &power), MTGQST_ERROR_NOT_FINITE,
                   "r[0]");
    ASSERT_REFUSED(mtgqst_power(2, R, (const double[]){0, NAN}, 0.01, &power),
                   MTGQST_ERROR_NOT_FINITE, "h[1]");
    ASSERT_REFUSED(mtgqst_power(0, R, h, 0.01, &power), MTGQST_ERROR_ARGUMENT, "parameters is 0");
    ASSERT_REFUSED(mtgqst_power(2, R, h, 1, &power), MTGQST_ERROR_ARGUMENT, "alpha is 1");
    ASSERT_REFUSED(mtgqst_worst_case_power(2, R, -1, 0.01, &power), MTGQST_ERROR_ARGUMENT,
                   "distance is -1");
    ASSERT_REFUSED(mtgqst_snapshots_needed(2, R, h, 0.01, 1, &count), MTGQST_ERROR_ARGUMENT,
                   "power is 1");
    ASSERT_REFUSED(mtgqst_snapshots_needed(2, R, (const double[]){0, 0}, 0.01, 0.5, &count),
                   MTGQST_ERROR_ARGUMENT, "shift is zero");
    ASSERT_REFUSED(mtgqst_snapshots_needed(2, R, (const double[]){1e-9, 0}, 0.01, 0.5, &count),
                   MTGQST_ERROR_LIMIT, "past the limit");
    ck_assert(isnan(mtgqst_chi2_tail(1, 0, 0)) && isnan(mtgqst_chi2_tail(1, 1, -1)));
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("power", &tests);
    tcase_add_loop_test(tests, power_is_the_noncentral_tail, 0, 5);
    tcase_add_loop_test(tests, the_snapshots_needed_are_the_fewest_that_will_do, 0, 4);
    tcase_add_test(tests, extremes_have_sensible_answers);
    tcase_add_test(tests, bad_plans_are_refused);
    return suite;
}
