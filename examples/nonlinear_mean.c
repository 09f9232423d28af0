/* A non-linear mean in real, heavy-tailed noise. Each snapshot is a decay A·exp(−t/τ), sampled at
 * a few times, in Cauchy noise. Are A and τ still what they were? */
#include "example.h"

enum { TIMES = 6, SNAPSHOTS = 2000 };

static double decay(const double *theta, size_t t)
{
    return theta[0] * exp(-(double)t / theta[1]);
}

/* This gives values only; the library finds their derivatives by differences. */
static int mean(const mtgqst_request *request, void *user)
{
    (void)user;
    if (request->theta[1] > 0) /* values left unwritten say that θ is outside the model */
        for (size_t t = 0; t < request->channels; t++)
            request->value[t] = decay(request->theta, t);
    return 0;
}

static void judge(mtgqst_test *test, const double *truth)
{
    static double x[SNAPSHOTS][TIMES];
    for (size_t n = 0; n < SNAPSHOTS; n++) {
        const double level = 1 / fabs(normal());
        for (size_t t = 0; t < TIMES; t++)
            x[n][t] = decay(truth, t) + level * normal();
    }
    const mtgqst_samples record = {
        .data = x, .count = SNAPSHOTS, .channels = TIMES, .format = MTGQST_F64};

    mtgqst_result result;
    double theta[2], covariance[2 * 2];
    check(mtgqst_test_run(test, &record, &result));
    check(mtgqst_test_estimate(test, &record, NULL, theta, covariance, NULL));
    printf("tau is %.1f: %s, estimated as %.2f ± %.2f\n", truth[1],
           mtgqst_verdict_string(result.verdict), theta[1], sqrt(covariance[3]));
}

int main(void)
{
    const double theta0[] = {5, 2}, slower[] = {5, 2.2};
    mtgqst_model *model;
    mtgqst_test *test;
    /* With no covariance callback, the noise is alike and uncorrelated at all times. */
    check(mtgqst_model_create_moments(&model, TIMES, 2, MTGQST_ELLIPTICAL, mean, NULL, 0, NULL));
    check(mtgqst_test_create(&test, model, NULL, theta0));
    judge(test, theta0);
    judge(test, slower);
    mtgqst_test_destroy(test);
    mtgqst_model_destroy(model);
    return 0;
}
