#include "stats/laws.h"
#include "support/suite.h"

/* From mpmath at 40 digits. */
static const struct {
    double x, shape, log_tail;
} gamma_cases[] = {
    {1e-09, 0.5, -3.5683118946077727e-5},
    {3, 0.5, -4.2470847467855897},
    {5000, 0.5, -5004.8310615136451},
    {7, 1, -7.0},
    {0.01, 4, -4.1334718271176199e-10},
    {9, 4.5, -3.3474611987489367},
    {700, 32, -574.96350593834881},
    {0.5, 1e-08, -19.000903610756109},
    {30, 0.3, -33.499001793428148},
    {2.2, 2.7, -0.60343021532328456},
    {90, 100.25, -0.16505041265956913},
    {2900, 3000, -0.033412007991871503},
    {3200, 3000, -8.6669338614609426},
    {9990000, 10000000, -0.00078045769314158543},
    {10100000, 10000000, -501.06529197257589},
    {10200000, 10000000, -1978.7932564033725},
    {1e+300, 10000000, -1.0000000000000001e+300},
};

static const struct {
    double x, degrees, noncentrality, tail;
} chi2_cases[] = {
    {200, 1, 0, 2.0884875837625448e-45},
    {1400, 2, 0, 9.8596765437597709e-305},
    {50, 64, 0, 0.89993208296727578},
    {400, 8, 100, 8.5813675294618156e-23},
    {9.21, 2, 1e-08, 0.010001702234994667},
    {9.21, 2, 14, 0.80436377265553611},
    {2100, 3, 2000, 0.13955816369970992},
    {3, 1, 50, 0.99999995327405995},
    {1000, 5, 10, 1.7925474046154353e-176},
    {30000, 3, 20000, 6.6548902568633316e-222},
    {21000, 20000, 300, 0.00032111528658076942},
};

START_TEST(gamma_log_tails)
{
    ASSERT_CLOSE(mtg_gamma_log_tail(gamma_cases[_i].x, gamma_cases[_i].shape),
                 gamma_cases[_i].log_tail, 1e-12);
}
END_TEST

START_TEST(chi2_tails)
{
    ASSERT_CLOSE(
        mtg_chi2_tail(chi2_cases[_i].x, chi2_cases[_i].degrees, chi2_cases[_i].noncentrality),
        chi2_cases[_i].tail, 1e-11);
}
END_TEST

START_TEST(one_degree_is_a_shifted_normal_squared)
{
    const double shift = ldexp(1, _i);
    for (int z = 0; z <= 30; z += 3)
        ASSERT_CLOSE(mtg_chi2_tail((shift + z) * (shift + z), 1, shift * shift),
                     mtg_normal_tail(z) + mtg_normal_tail(2 * shift + z), 1e-10);
}
END_TEST

START_TEST(normal_points)
{
    ASSERT_CLOSE(mtg_normal_upper_point(0.025), 1.9599639845400542, 1e-14);
    ASSERT_CLOSE(mtg_normal_upper_point(0.75), -0.67448975019608174, 1e-14);
    ASSERT_CLOSE(mtg_normal_tail(mtg_normal_upper_point(1e-300)), 1e-300, 1e-11);
    ck_assert(mtg_normal_upper_point(0.5) == 0 && mtg_normal_upper_point(1) == -INFINITY);
}
END_TEST

START_TEST(inverses_invert)
{
    const double tails[] = {1e-300, 1e-12, 0.01, 0.5, 0.89}, degrees[] = {0.5, 1, 2, 7, 100, 2e7};
    for (int i = 0; i < COUNT_OF(tails); i++)
        for (int k = 0; k < COUNT_OF(degrees); k++) {
            const double x = mtg_chi2_upper_point(tails[i], degrees[k]);
            ASSERT_CLOSE(mtg_chi2_tail(x, degrees[k], 0), tails[i], 1e-9);
            const double noncentrality = mtg_chi2_noncentrality(x, degrees[k], 0.9);
            ASSERT_CLOSE(mtg_chi2_tail(x, degrees[k], noncentrality), 0.9, 1e-10);
            ck_assert(mtg_chi2_noncentrality(x, degrees[k], tails[i] / 2) == 0);
        }
}
END_TEST

START_TEST(extremes_give_falling_probabilities)
{
    const double sizes[] = {1e-300, 1e-9, 1, 1e3, 1e7, 1e15, 1e27, 1e40, 1e300};
    for (int k = 0; k < COUNT_OF(sizes); k++)
        for (int l = 0; l < COUNT_OF(sizes); l++) {
            double before = 1;
            for (int i = 0; i < COUNT_OF(sizes); i++) {
                const double tail = mtg_chi2_tail(sizes[i], sizes[k], sizes[l]);
                ck_assert(tail >= 0 && tail <= 1 && tail <= before * (1 + 1e-12));
                before = tail;
            }
            ck_assert(mtg_chi2_tail(INFINITY, sizes[k], sizes[l]) == 0);
        }
}
END_TEST

START_TEST(bad_arguments_give_nan)
{
    ck_assert(isnan(mtg_chi2_tail(NAN, 1, 0)) && isnan(mtg_chi2_tail(1, 0, 0)));
    ck_assert(isnan(mtg_chi2_tail(1, 1, -1)) && isnan(mtg_gamma_log_tail(1, INFINITY)));
    ck_assert(isnan(mtg_chi2_upper_point(2, 1)) && isnan(mtg_normal_upper_point(NAN)));
    ck_assert(isnan(mtg_chi2_noncentrality(1, 1, -1)));
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("laws", &tests);
    tcase_add_loop_test(tests, gamma_log_tails, 0, COUNT_OF(gamma_cases));
    tcase_add_loop_test(tests, chi2_tails, 0, COUNT_OF(chi2_cases));
    tcase_add_loop_test(tests, one_degree_is_a_shifted_normal_squared, 0, 26);
    tcase_add_test(tests, normal_points);
    tcase_add_test(tests, inverses_invert);
    tcase_add_test(tests, extremes_give_falling_probabilities);
    tcase_add_test(tests, bad_arguments_give_nan);
    return suite;
}
