#include "huber/scenes.h"

/* At ε = 0.1. The levels are from mpmath, or in closed form. */
static const struct {
    struct pair pair;
    double reach;
    mtgqst_huber_rule rule;
    double low, high;
} cases[] = {
    {{log_normal, {0, 1}, {TEXTBOOK_SIGMA, TEXTBOOK_SIGMA}},
     30,
     MTGQST_HUBER_MINIMAX,
     -0.13225023011887281,
     0.13225023011887281},
    {{log_normal, {0, 1}, {TEXTBOOK_SIGMA, TEXTBOOK_SIGMA}},
     1e3,
     MTGQST_HUBER_EQUAL_TAILS,
     -0.43500877213953616,
     0.43500877213953616},
    {{log_normal, {0, 0}, {1, 3}},
     40,
     MTGQST_HUBER_MINIMAX,
     -0.60736294949567959,
     1.2073910117066133},
    {{log_normal, {0, 0}, {1, 3}},
     40,
     MTGQST_HUBER_EQUAL_TAILS,
     -1.078799665473285,
     9.0546727085380278},
    {{log_cauchy, {0, 2}, {1, 1}},
     1e12,
     MTGQST_HUBER_MINIMAX,
     -0.84282202210665596,
     0.84282202210665596},
    {{log_laplace, {0, 1}, {1, 1}},
     41,
     MTGQST_HUBER_MINIMAX,
     -0.56496352493174632,
     0.56496352493174632},
    {{log_laplace, {0, 1}, {1, 1}}, 41, MTGQST_HUBER_EQUAL_TAILS, -1, 1},
    /* Scaled squares have the log ratio of scaled normals. */
    {{log_chi_squared, {0, 0}, {1, 9}},
     700,
     MTGQST_HUBER_MINIMAX,
     -0.60736294949567959,
     1.2073910117066133},
    /* log(0.3/(1/9)) */
    {{log_uniform, {0, 0.3}, {1, 1}},
     1.7,
     MTGQST_HUBER_MINIMAX,
     -0.99325177301028345,
     0.99325177301028345},
};

START_TEST(levels_of_densities)
{
    struct pair pair = cases[_i].pair;
    mtgqst_huber *huber = NULL;
    ASSERT_OK(mtgqst_huber_create_densities(&huber, -cases[_i].reach, cases[_i].reach, 0.1,
                                            cases[_i].rule, pair_densities, &pair));
    double low = 0, high = 0;
    ASSERT_OK(mtgqst_huber_levels(huber, &low, &high));
    ASSERT_CLOSE(low, cases[_i].low, 1e-8);
    ASSERT_CLOSE(high, cases[_i].high, 1e-8);
    mtgqst_huber_destroy(huber);
}
END_TEST

START_TEST(levels_of_gaussians)
{
    mtgqst_huber *huber = textbook(0.1, cases[_i].rule);
    double low = 0, high = 0;
    ASSERT_OK(mtgqst_huber_levels_at(huber, 77, &low, &high));
    ASSERT_CLOSE(low, cases[_i].low, 1e-13);
    ASSERT_CLOSE(high, cases[_i].high, 1e-13);
    mtgqst_huber_destroy(huber);
}
END_TEST

START_TEST(each_sample_of_a_waveform_has_its_levels)
{
    const double mean0[] = {5, 5, 5, 5}, mean1[] = {6, 5.1, 4, 5}, level = cases[0].high;
    const double wanted[] = {level, 0, level, 0};
    mtgqst_huber *huber = NULL;
    ASSERT_OK(mtgqst_huber_create_waveform(&huber, 4, mean0, mean1, TEXTBOOK_SIGMA, 0.1,
                                           MTGQST_HUBER_MINIMAX));
    double low = 0, high = 0;
    for (uint64_t index = 0; index < 3000; index += 7) {
        ASSERT_OK(mtgqst_huber_levels_at(huber, index, &low, &high));
        ASSERT_CLOSE(high, wanted[index % 4], 1e-13);
        ck_assert(low == -high);
    }
    ASSERT_OK(mtgqst_huber_levels(huber, &low, &high));
    ASSERT_CLOSE(high, level, 1e-13);
    mtgqst_huber_destroy(huber);
}
END_TEST

START_TEST(a_long_waveform_is_rounded_down_a_little)
{
    enum { LENGTH = 50000 };
    static double ramp[LENGTH];
    for (int i = 0; i < LENGTH; i++)
        ramp[i] = 1 + (double)i / LENGTH;
    mtgqst_huber *huber = NULL, *alone = NULL;
    ASSERT_OK(
        mtgqst_huber_create_waveform(&huber, LENGTH, NULL, ramp, 1, 0.1, MTGQST_HUBER_MINIMAX));
    for (size_t i = 0; i < LENGTH; i += 499) {
        double low = 0, high = 0, exact = 0;
        ASSERT_OK(mtgqst_huber_create_gaussian(&alone, 0, ramp[i], 1, 0.1, MTGQST_HUBER_MINIMAX));
        ASSERT_OK(mtgqst_huber_levels(alone, &low, &exact));
        ASSERT_OK(mtgqst_huber_levels_at(huber, i, &low, &high));
        ck_assert(high <= exact && high > 0.9995 * exact);
        mtgqst_huber_destroy(alone);
    }
    mtgqst_huber_destroy(huber);
}
END_TEST

START_TEST(overlap_names_the_largest_epsilon)
{
    struct pair pair = cases[0].pair;
    mtgqst_huber *huber = NULL;
    ASSERT_REFUSED(mtgqst_huber_create_gaussian(&huber, 0, 1, TEXTBOOK_SIGMA, 0.150337, _i),
                   MTGQST_ERROR_ARGUMENT, "works is 0.150336");
    ASSERT_REFUSED(
        mtgqst_huber_create_waveform(&huber, 2, NULL, (double[]){0.5, -1}, TEXTBOOK_SIGMA, 0.9, _i),
        MTGQST_ERROR_ARGUMENT, "works is 0.150336");
    ASSERT_REFUSED(mtgqst_huber_create_densities(&huber, -30, 30, 0.2, _i, pair_densities, &pair),
                   MTGQST_ERROR_ARGUMENT, "works is 0.150336");
    ASSERT_OK(mtgqst_huber_create_densities(&huber, -30, 30, 0.150336, _i, pair_densities, &pair));
    mtgqst_huber_destroy(huber);
    mtgqst_huber_destroy(textbook(0.150336, _i));
}
END_TEST

START_TEST(bad_gaussians_are_refused)
{
    mtgqst_huber *huber = NULL;
    const double one = 1;
    ASSERT_REFUSED(mtgqst_huber_create_gaussian(NULL, 0, 1, 1, 0.1, 0), MTGQST_ERROR_ARGUMENT,
                   "huber");
    ASSERT_REFUSED(mtgqst_huber_create_gaussian(&huber, NAN, 1, 1, 0.1, 0), MTGQST_ERROR_NOT_FINITE,
                   "mean0");
    ASSERT_REFUSED(mtgqst_huber_create_gaussian(&huber, 1, 1, 1, 0, 0), MTGQST_ERROR_ARGUMENT,
                   "the same");
    ASSERT_REFUSED(mtgqst_huber_create_gaussian(&huber, 0, 1, 0, 0.1, 0), MTGQST_ERROR_ARGUMENT,
                   "sigma");
    ASSERT_REFUSED(mtgqst_huber_create_gaussian(&huber, 0, 1, 1e-200, 0.1, 0),
                   MTGQST_ERROR_ARGUMENT, "sigma");
    ASSERT_REFUSED(mtgqst_huber_create_gaussian(&huber, 0, 1, 1, -0.1, 0), MTGQST_ERROR_ARGUMENT,
                   "epsilon");
    ASSERT_REFUSED(mtgqst_huber_create_gaussian(&huber, 0, 1, 1, 0.1, 2), MTGQST_ERROR_ARGUMENT,
                   "rule");
    ASSERT_REFUSED(mtgqst_huber_create_waveform(&huber, SIZE_MAX, NULL, &one, 1, 0.1, 0),
                   MTGQST_ERROR_LIMIT, "length");
    ck_assert_ptr_null(huber);
}
END_TEST

static int fails(const mtgqst_density_request *request, void *user)
{
    (void)request;
    (void)user;
    return 7;
}

static int forgets_p1(const mtgqst_density_request *request, void *user)
{
    (void)user;
    memset(request->log_p0, 0, request->count * sizeof(double));
    return 0;
}

static double log_noisy(double x)
{
    return log_normal(x) + 0.01 * sin(1e9 * x);
}

START_TEST(bad_densities_are_refused)
{
    struct pair normal = {log_normal, {0, 1}, {1, 1}}, noisy = {log_noisy, {0, 1}, {1, 1}};
    struct pair apart = {log_uniform, {0, 0.3}, {1, 1}};
    mtgqst_huber *huber = NULL;
    ASSERT_REFUSED(mtgqst_huber_create_densities(&huber, 0, 1, 0.1, 0, fails, NULL),
                   MTGQST_ERROR_CALLBACK, "returned 7");
    ASSERT_REFUSED(mtgqst_huber_create_densities(&huber, 0, 1, 0.1, 0, forgets_p1, NULL),
                   MTGQST_ERROR_CALLBACK, "log_p1 unwritten");
    ASSERT_REFUSED(
        mtgqst_huber_create_densities(&huber, 0, INFINITY, 0.1, 0, pair_densities, &normal),
        MTGQST_ERROR_ARGUMENT, "finite interval");
    ASSERT_REFUSED(mtgqst_huber_create_densities(&huber, 0, 20, 0.1, 0, pair_densities, &normal),
                   MTGQST_ERROR_CALLBACK, "p0 integrates to 0.5 ");
    ASSERT_REFUSED(mtgqst_huber_create_densities(&huber, -9, 9, 0.1, 0, pair_densities, &noisy),
                   MTGQST_ERROR_LIMIT, "too rough");
    ASSERT_REFUSED(mtgqst_huber_create_densities(&huber, 0, 2, 0, 0, pair_densities, &apart),
                   MTGQST_ERROR_ARGUMENT, "levels are infinite");
    ASSERT_REFUSED(mtgqst_huber_create_densities(&huber, 0, 2, 0.1, MTGQST_HUBER_EQUAL_TAILS,
                                                 pair_densities, &apart),
                   MTGQST_ERROR_ARGUMENT, "levels are infinite");
    ck_assert_ptr_null(huber);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("huber_levels", &tests);
    tcase_add_loop_test(tests, levels_of_densities, 0, COUNT_OF(cases));
    tcase_add_loop_test(tests, levels_of_gaussians, 0, 2);
    tcase_add_test(tests, each_sample_of_a_waveform_has_its_levels);
    tcase_add_test(tests, a_long_waveform_is_rounded_down_a_little);
    tcase_add_loop_test(tests, overlap_names_the_largest_epsilon, 0, 2);
    tcase_add_test(tests, bad_gaussians_are_refused);
    tcase_add_test(tests, bad_densities_are_refused);
    return suite;
}
