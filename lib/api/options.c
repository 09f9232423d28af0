/* The setters of a test. */
#include "api/test.h"

#include "base/error.h"

#include <math.h>
#include <mtgqst/stream.h>

mtgqst_status mtgqst_test_set_alpha(mtgqst_test *test, double alpha)
{
    MTG_REQUIRE(test);
    MTG_TRY(mtg_check_probability("alpha", alpha));
    mtg_detector_set_alpha(test->detector, alpha);
    return MTGQST_OK;
}

mtgqst_status mtgqst_test_set_block_length(mtgqst_test *test, size_t length)
{
    MTG_REQUIRE(test);
    MTG_TRY(mtg_check_size("the block length", length, 0, MTGQST_MAX_BLOCK_LENGTH));
    struct mtg_options options = test->detector->options;
    options.block_length = length;
    return mtg_test_rebuild(test, &options, true);
}

mtgqst_status mtgqst_test_set_tolerance(mtgqst_test *test, const double *tolerance)
{
    MTG_REQUIRE(test);
    struct mtg_options options = test->detector->options;
    options.has_tolerance = tolerance != NULL;
    for (size_t k = 0; tolerance && k < test->detector->planner.model.parameters; k++) {
        if (!(tolerance[k] >= 0 && isfinite(tolerance[k])))
            return MTG_FAIL(MTGQST_ERROR_ARGUMENT,
                            "tolerance[%zu] is %g; it must be finite and not negative", k,
                            tolerance[k]);
        options.tolerance[k] = tolerance[k];
    }
    return mtg_test_rebuild(test, &options, true);
}

mtgqst_status mtgqst_test_set_presence_floor(mtgqst_test *test, double share)
{
    MTG_REQUIRE(test);
    struct mtg_options options = test->detector->options;
    const double least = 1 / (double)test->detector->planner.channels;
    if (!test->detector->bank.layout.has_source)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "a moment model has no source, and so no floor");
    if (!(share >= least * (1 - 1e-6) &&
          share < 1)) /* 1/channels may have passed through a float */
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT,
                        "share is %g; it must be below 1, and at least the %g of noise alone",
                        share, least);
    options.floor = fmax(share, least);
    return mtg_test_rebuild(test, &options, true);
}

mtgqst_status mtgqst_test_set_nuisance(mtgqst_test *test, size_t parameter, double low, double high)
{
    MTG_REQUIRE(test);
    struct mtg_options options = test->detector->options;
    const size_t m = test->detector->planner.model.parameters;
    if (parameter >= m)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "parameter is %zu, but the model has only 0 to %zu",
                        parameter, m - 1);
    if (!(low <= high))
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "low is %g and high is %g; they must be in order",
                        low, high);
    options.low[parameter] = low < high ? low : 0;
    options.high[parameter] = low < high ? high : 0;
    return mtg_test_rebuild(test, &options, false);
}

mtgqst_status mtgqst_test_set_window(mtgqst_test *test, size_t window, size_t hop)
{
    MTG_REQUIRE(test);
    struct mtg_options options = test->detector->options;
    MTG_TRY(mtg_check_size("window", window, 0, MTGQST_MAX_SNAPSHOTS));
    if (window > 0 && (hop == 0 || window % hop != 0))
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT,
                        "a window of %zu snapshots is no whole number of hops of %zu", window, hop);
    if (window > 0)
        MTG_TRY(mtg_check_size("the number of hops in a window", window / hop, 1, MTGQST_MAX_HOPS));
    options.window = window;
    options.hop = window > 0 ? hop : 0;
    return mtg_test_rebuild(test, &options, true);
}

mtgqst_status mtgqst_test_set_theta0(mtgqst_test *test, const double *theta0)
{
    MTG_REQUIRE(test);
    MTG_REQUIRE(theta0);
    const size_t m = test->detector->planner.model.parameters;
    MTG_TRY(mtg_check_finite("theta0", theta0, m));
    /* A failure leaves the detector's probes astray, but each run places them anyway. */
    MTG_TRY(mtg_detector_aim(test->detector, theta0));
    MTG_TRY(mtg_stream_follow(test->stream, test->stream));
    memcpy(test->detector->options.theta0, theta0, m * sizeof *theta0);
    return MTGQST_OK;
}

mtgqst_status mtgqst_test_set_isa(mtgqst_test *test, mtgqst_isa isa)
{
    MTG_REQUIRE(test);
    return mtg_isa_select(&test->detector->options.isa, isa);
}

mtgqst_status mtgqst_test_set_threads(mtgqst_test *test, size_t threads,
                                      mtgqst_parallel_fn parallel_for, void *user)
{
    MTG_REQUIRE(test);
    MTG_TRY(mtg_check_size("threads", threads, 1, MTGQST_MAX_THREADS));
    struct mtg_detector *detector = test->detector;
    const struct mtg_threading threading = {threads, parallel_for ? parallel_for : mtg_pthreads_for,
                                            user};
    MTG_TRY(mtg_team_form(&detector->team, &threading, &detector->bank.layout, &detector->worker));
    detector->options.threading = threading;
    return MTGQST_OK;
}
