#include "detectors.h"

#include "fail.h"

#include <math.h>

/* In units of the noise's deviation. The paper gives no level. */
#define LIMITER_LEVEL 3.0

const char *const detector_names[DETECTORS] = {
    "gqst", "zmnl", "cauchy", "mt-gqst", "mt-gqst-asymptotic", "adaptive", "score"};

/* The paper's statistic, which takes the snapshots to be independent. Destroys `mt`. */
static mtgqst_test *published_test(const mtgqst_model *model, mtgqst_mt *mt, const double *theta0)
{
    mtgqst_test *test;
    check(mtgqst_test_create(&test, model, mt, theta0));
    check(mtgqst_test_set_alpha(test, ALPHA));
    check(mtgqst_test_set_block_length(test, 1));
    mtgqst_mt_destroy(mt);
    return test;
}

static mtgqst_test *unweighted_test(const mtgqst_model *model, const double *theta0)
{
    mtgqst_mt *constant;
    check(mtgqst_mt_create_constant(&constant));
    return published_test(model, constant, theta0);
}

/* With μ = θ the score of a sample is the sample, so this turns any scores into their T. */
static int mean_is_theta(const mtgqst_request *request, void *user)
{
    (void)user;
    for (size_t i = 0; i < request->channels; i++)
        request->value[i] = request->theta[i];
    return 0;
}

void detectors_init(struct detectors *detectors)
{
    const double *theta0 = positions[UNMOVED], zero[PARAMETERS] = {0};
    check(mtgqst_model_create_near_field_line(&detectors->array, CHANNELS, SPACING, WAVELENGTH));
    detectors->plain = unweighted_test(detectors->array, theta0);

    mtgqst_mt *search;
    check(mtgqst_mt_create_gaussian_search(&search, 1, 30));
    detectors->searching = published_test(detectors->array, search, theta0);

    check(mtgqst_test_create(&detectors->adaptive, detectors->array, NULL, theta0));
    check(mtgqst_test_set_alpha(detectors->adaptive, ALPHA));

    mtgqst_model *mean;
    check(mtgqst_model_create_moments(&mean, PARAMETERS, PARAMETERS, MTGQST_TRANSFORMED,
                                      mean_is_theta, NULL, 0, NULL));
    detectors->zero_mean = unweighted_test(mean, zero);
    mtgqst_model_destroy(mean);
    likelihood_init(&detectors->likelihood);
}

void detectors_free(struct detectors *detectors)
{
    mtgqst_test_destroy(detectors->plain);
    mtgqst_test_destroy(detectors->searching);
    mtgqst_test_destroy(detectors->adaptive);
    mtgqst_test_destroy(detectors->zero_mean);
    mtgqst_model_destroy(detectors->array);
}

static bool rejects(mtgqst_test *test, const mtgqst_samples *samples)
{
    mtgqst_result result;
    check(mtgqst_test_run(test, samples, &result));
    return result.verdict == MTGQST_REJECTED;
}

static bool zmnl_rejects(struct detectors *detectors, mtgqst_samples record, double sigma)
{
    check(mtgqst_samples_limit(&record, LIMITER_LEVEL * sigma, detectors->limited));
    record.data = detectors->limited;
    return rejects(detectors->plain, &record);
}

static bool cauchy_rejects(const mtgqst_model *array, const mtgqst_samples *record, double sigma)
{
    mtgqst_mt *cauchy;
    check(mtgqst_mt_create_cauchy(&cauchy, sigma));
    mtgqst_test *test = published_test(array, cauchy, positions[UNMOVED]);
    const bool rejected = rejects(test, record);
    mtgqst_test_destroy(test);
    return rejected;
}

static bool score_rejects(struct detectors *detectors, const mtgqst_complex *x, enum noise noise,
                          double amplitude)
{
    for (size_t n = 0; n < SNAPSHOTS; n++)
        likelihood_gradient(&detectors->likelihood, noise, amplitude, x + n * CHANNELS,
                            detectors->gradients[n]);
    const mtgqst_samples scores = {.data = detectors->gradients,
                                   .count = SNAPSHOTS,
                                   .channels = PARAMETERS,
                                   .format = MTGQST_F64};
    return rejects(detectors->zero_mean, &scores);
}

void detectors_judge(struct detectors *detectors, const mtgqst_samples *record, enum noise noise,
                     double amplitude, bool rejected[DETECTORS])
{
    double sigma;
    check(mtgqst_samples_mad_scale(record, &sigma));
    rejected[GQST] = rejects(detectors->plain, record);
    rejected[ZMNL] = zmnl_rejects(detectors, *record, sigma);
    rejected[CAUCHY] = cauchy_rejects(detectors->array, record, sigma);
    rejected[MT_GQST] = rejects(detectors->searching, record);
    rejected[ASYMPTOTIC] = false;
    rejected[ADAPTIVE] = rejects(detectors->adaptive, record);
    rejected[SCORE] = score_rejects(detectors, record->data, noise, amplitude);
}

double detectors_predict(struct detectors *detectors, const mtgqst_samples *pilot)
{
    double r[PARAMETERS * PARAMETERS], h[PARAMETERS], power;
    check(mtgqst_test_matrices(detectors->searching, pilot, NULL, NULL, NULL, r, NULL));
    for (int i = 0; i < PARAMETERS; i++)
        h[i] = sqrt(SNAPSHOTS) * (positions[MOVED][i] - positions[UNMOVED][i]);
    check(mtgqst_power(PARAMETERS, r, h, ALPHA, &power));
    return power;
}
