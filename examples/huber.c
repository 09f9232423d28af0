/* Huber's test of N(0, 5) against N(1, 5), when one sample in ten may be anything at all. */
#include "example.h"

enum { COUNT = 1000 };
#define VARIANCE 5.0
#define ALPHA 0.01

static void describe(const char *name, mtgqst_huber_rule rule, const mtgqst_samples *record)
{
    mtgqst_huber *huber;
    check(mtgqst_huber_create_gaussian(&huber, 0, 1, sqrt(VARIANCE), 0.1, rule));

    double low, high, mean, variance, central_limit, threshold, power, statistic;
    check(mtgqst_huber_levels(huber, &low, &high));
    check(mtgqst_huber_worst_case_moments(huber, 1, &mean, &variance));
    check(mtgqst_huber_central_limit_threshold(huber, COUNT, ALPHA, &central_limit));
    check(mtgqst_huber_threshold(huber, COUNT, ALPHA, &threshold));
    check(mtgqst_huber_worst_case_power(huber, COUNT, threshold, &power));
    check(mtgqst_huber_statistic(huber, record, &statistic));
    mtgqst_huber_destroy(huber);

    /* The log ratio is (x − 1/2)/5. */
    printf("%s\n", name);
    printf("  log ratio clipped to ±%.6f, so x to [%.6f, %.6f]\n", high, 0.5 + VARIANCE * low,
           0.5 + VARIANCE * high);
    printf("  worst case of one term: mean %.6g, variance %.6g\n", mean, variance);
    printf("  threshold %.3f (central limit %.3f), worst-case power %.3f\n", threshold,
           central_limit, power);
    printf("  statistic %.1f, so the mean is %d\n", statistic, statistic > threshold);
}

int main(void)
{
    /* The mean is 1, but for one sample in twenty that pulls hard the other way. */
    double x[COUNT];
    for (int i = 0; i < COUNT; i++)
        x[i] = i % 20 ? 1 + sqrt(VARIANCE) * normal() : -1000;
    const mtgqst_samples record = {.data = x, .count = COUNT, .channels = 1, .format = MTGQST_F64};

    describe("minimax", MTGQST_HUBER_MINIMAX, &record);
    describe("equal tails", MTGQST_HUBER_EQUAL_TAILS, &record);

    mtgqst_huber *huber;
    if (mtgqst_huber_create_gaussian(&huber, 0, 1, sqrt(VARIANCE), 0.2, MTGQST_HUBER_MINIMAX) !=
        MTGQST_OK)
        printf("%s\n", mtgqst_last_error());
    mtgqst_huber_destroy(huber);
    return 0;
}
