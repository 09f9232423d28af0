#include "judge.h"

#include "angle.h"
#include "console.h"
#include "failure.h"

#include <mtgqst/estimate.h>

static bool is_testing(const struct judge *judge)
{
    return !isnan(judge->options->bearing);
}

/* Where the array is sharpest, so that even a line can be modelled there. */
static double broadside(const struct judge *judge)
{
    return judge->array->geometry.axis + M_PI / 2;
}

static double wanted_bearing(const struct judge *judge)
{
    const struct options *options = judge->options;
    return is_testing(judge) ? library_bearing(options->bearing, options->compass)
                             : broadside(judge);
}

/* Noise alone gives a share of 1/channels, which rises as channels die. */
static bool set_rates(const struct judge *judge, mtgqst_test *test, double alpha)
{
    const double share = judge->options->presence;
    return SUCCEEDS(mtgqst_test_set_alpha(test, alpha)) &&
           (!(share > 1 / (double)judge->array->geometry.count) ||
            SUCCEEDS(mtgqst_test_set_presence_floor(test, share)));
}

static mtgqst_status try_tolerance(mtgqst_test *test, double degrees)
{
    const double radians = degrees * DEGREE;
    return mtgqst_test_set_tolerance(test, &radians);
}

/* The library would say what fits in radians. */
static bool set_tolerance(mtgqst_test *test, double degrees)
{
    if (!(degrees > 0) || try_tolerance(test, degrees) == MTGQST_OK)
        return true;
    for (int step = 1; step < 240; step++) {
        const double fits = fmin(degrees, 180) * pow(0.95, step);
        if (try_tolerance(test, fits) == MTGQST_OK)
            return FAIL("--tolerance %g reaches outside the array's beam; %.2g degrees would fit, "
                        "and more at lower frequencies",
                        degrees, fits * 0.95); /* so that rounding cannot spoil it */
    }
    return FAIL("--tolerance: %s", mtgqst_last_error());
}

static bool make_test(struct judge *judge)
{
    const struct options *options = judge->options;
    const double theta0 = wanted_bearing(judge);
    const mtgqst_status status =
        mtgqst_test_create(&judge->test, judge->array->model, NULL, &theta0);
    if (status == MTGQST_ERROR_SINGULAR)
        return FAIL("--bearing %g lies along the line of the sensors, where they cannot sense a "
                    "change",
                    options->bearing);
    return SUCCEEDS(status) && set_rates(judge, judge->test, options->alpha) &&
           set_tolerance(judge->test, options->tolerance);
}

/* The tracker looks for a source in every beam, so each gets its part of the false alarms. */
static bool make_tracker(struct judge *judge)
{
    const struct geometry *geometry = &judge->array->geometry;
    if (geometry->count < 2 || geometry->radius == 0)
        return FAIL("fewer than two sensors are left");
    const double theta0 = broadside(judge);
    const double beams = geometry_beams(geometry, judge->plan->wavelengths[judge->plan->bands - 1]);
    return SUCCEEDS(mtgqst_test_create(&judge->tracker, judge->array->model, NULL, &theta0)) &&
           set_rates(judge, judge->tracker, judge->options->alpha / beams);
}

void judge_free(struct judge *judge)
{
    mtgqst_test_destroy(judge->tracker);
    mtgqst_test_destroy(judge->test);
    judge->tracker = judge->test = NULL;
}

static bool make_tests(struct judge *judge)
{
    judge_free(judge);
    judge->array_version = judge->array->version;
    if (make_tracker(judge) && (!is_testing(judge) || make_test(judge)))
        return true;
    mtgqst_test_destroy(judge->test);
    judge->test = NULL;
    return false;
}

bool judge_make(struct judge *judge, const struct options *options, const struct plan *plan,
                const struct array *array)
{
    *judge = (struct judge){.options = options, .plan = plan, .array = array};
    const size_t channels = array->geometry.positions->count;
    if (options->presence < 1 / (double)channels)
        return FAIL("--presence is %g, but noise alone gives %zu sensors a share of 1/%zu",
                    options->presence, channels, channels);
    return make_tests(judge);
}

static void tell_of_twin(struct judge *judge, const struct twin *twin)
{
    bool *told = twin->mirrored ? &judge->told_of_mirror : &judge->told_of_lobes;
    const bool compass = judge->options->compass;
    if (!*told)
        note("the sensors %s, so they cannot tell some bearings apart, such as %.1f and %.1f; "
             "rows give the one nearer %.4g%s",
             twin->mirrored ? "lie on a line" : "are too far apart for the wavelength",
             user_bearing(twin->nearest, compass), user_bearing(twin->other, compass),
             user_bearing(wanted_bearing(judge), compass),
             is_testing(judge) ? "" : " (choose with --bearing)");
    *told = true;
}

struct peak {
    double bearing, variance;
    int converged;
};

static bool climb(struct judge *judge, const mtgqst_samples *snapshots, double start,
                  struct peak *peak)
{
    return SUCCEEDS(mtgqst_test_estimate(judge->tracker, snapshots, &start, &peak->bearing,
                                         &peak->variance, &peak->converged));
}

static bool find_peak(struct judge *judge, const mtgqst_samples *snapshots, struct peak *peak)
{
    const double wanted = wanted_bearing(judge), low = wanted - M_PI, high = wanted + M_PI;
    if (!SUCCEEDS(mtgqst_test_scan(judge->tracker, snapshots, &low, &high, &peak->bearing,
                                   &peak->variance, &peak->converged)))
        return false;
    /* The circle has no edge, but the box has. */
    if (!peak->converged && !climb(judge, snapshots, peak->bearing, peak))
        return false;
    if (!isfinite(peak->variance))
        return true;
    const struct twin twin = geometry_twin(&judge->array->geometry, judge->plan->wavelengths,
                                           judge->plan->bands, peak->bearing, wanted);
    if (twin.exists)
        tell_of_twin(judge, &twin);
    return twin.nearest == peak->bearing || climb(judge, snapshots, twin.nearest, peak);
}

static bool look_for_source(struct judge *judge, const mtgqst_samples *snapshots, double bearing,
                            struct row *row)
{
    mtgqst_result result;
    const mtgqst_status status = mtgqst_test_set_theta0(judge->tracker, &bearing);
    if (status == MTGQST_ERROR_SINGULAR) /* along a line */
        return true;
    if (!SUCCEEDS(status) || !SUCCEEDS(mtgqst_test_run(judge->tracker, snapshots, &result)))
        return false;
    /* Presence is all that counts, and it may be plain where the test of the bearing is not. Its
     * square cannot pass the count, so a short window may miss even a strong source. */
    const bool would_be_seen = (double)result.count > 2 * result.threshold;
    if (result.verdict == MTGQST_NO_SOURCE)
        row->verdict = would_be_seen ? MTGQST_NO_SOURCE : MTGQST_INCONCLUSIVE;
    else if (result.verdict == MTGQST_CONSISTENT || result.presence > sqrt(result.threshold))
        row->verdict = TRACKED;
    return true;
}

static bool run_test(struct judge *judge, const mtgqst_samples *snapshots, struct row *row)
{
    mtgqst_result result;
    if (!SUCCEEDS(mtgqst_test_run(judge->test, snapshots, &result)))
        return false;
    row->verdict = result.verdict;
    row->statistic = result.statistic;
    row->p_value = result.p_value;
    return true;
}

bool judge_window(struct judge *judge, const mtgqst_samples *snapshots, struct row *row)
{
    row->verdict = MTGQST_INCONCLUSIVE;
    row->statistic = row->p_value = row->bearing = row->bearing_error = NAN;
    if (judge->array_version != judge->array->version) {
        const bool was_stalled = judge->stalled;
        judge->stalled = !make_tests(judge);
        if (judge->stalled && !was_stalled)
            note("no verdicts for now: %s", failure());
    }
    if (!judge->tracker)
        return true;
    struct peak peak;
    if (!find_peak(judge, snapshots, &peak))
        return false;
    if (isfinite(peak.variance)) {
        row->bearing = user_bearing(peak.bearing, judge->options->compass);
        row->bearing_error = sqrt(peak.variance) / DEGREE;
    }
    if (!is_testing(judge))
        return look_for_source(judge, snapshots, peak.bearing, row);
    return !judge->test || run_test(judge, snapshots, row);
}
