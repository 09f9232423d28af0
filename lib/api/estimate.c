#include "infer/estimate.h"

#include "api/test.h"
#include "base/error.h"

#include <math.h>
#include <mtgqst/estimate.h>

struct estimate {
    struct mtg_view view;
    struct mtg_box box;
    double theta[MTGQST_MAX_PARAMETERS];
    bool converged;
};

static mtgqst_status report(struct mtg_detector *detector, const struct estimate *estimate,
                            double *theta, double *covariance, int *converged)
{
    if (covariance)
        MTG_TRY(mtg_covariance_at(detector, &estimate->view, &estimate->box, estimate->theta,
                                  covariance));
    memcpy(theta, estimate->theta, detector->planner.model.parameters * sizeof *theta);
    if (converged)
        *converged = estimate->converged;
    detector->latest.weight = detector->lone.probes->weights[0];
    return MTGQST_OK;
}

mtgqst_status mtgqst_test_estimate(mtgqst_test *test, const mtgqst_samples *samples,
                                   const double *start, double *theta, double *covariance,
                                   int *converged)
{
    struct estimate estimate;
    MTG_TRY(mtg_test_view(test, &estimate.view, "samples", samples));
    MTG_REQUIRE(theta);
    struct mtg_detector *detector = test->detector;
    const size_t m = detector->planner.model.parameters;
    for (size_t k = 0; k < m; k++) {
        estimate.theta[k] = start ? start[k] : detector->options.theta0[k];
        estimate.box.low[k] = -INFINITY;
        estimate.box.high[k] = INFINITY;
    }
    MTG_TRY(mtg_check_finite("start", estimate.theta, m));
    MTG_TRY(
        mtg_climb(detector, &estimate.view, &estimate.box, estimate.theta, &estimate.converged));
    return report(detector, &estimate, theta, covariance, converged);
}

mtgqst_status mtgqst_test_scan(mtgqst_test *test, const mtgqst_samples *samples, const double *low,
                               const double *high, double *theta, double *covariance,
                               int *converged)
{
    struct estimate estimate;
    MTG_TRY(mtg_test_view(test, &estimate.view, "samples", samples));
    MTG_REQUIRE(low);
    MTG_REQUIRE(high);
    MTG_REQUIRE(theta);
    const size_t m = test->detector->planner.model.parameters;
    MTG_TRY(mtg_check_box(low, high, m));
    memcpy(estimate.box.low, low, m * sizeof *low);
    memcpy(estimate.box.high, high, m * sizeof *high);
    MTG_TRY(mtg_scan(test->detector, &estimate.view, &estimate.box, &estimate.box, estimate.theta,
                     &estimate.converged));
    return report(test->detector, &estimate, theta, covariance, converged);
}
