#include "infer/inspect.h"

#include "api/test.h"
#include "base/error.h"

mtgqst_status mtgqst_test_score(mtgqst_test *test, const mtgqst_samples *samples, double *psi,
                                double *gamma)
{
    struct mtg_view view;
    MTG_TRY(mtg_test_view(test, &view, "samples", samples));
    return mtg_scores(test->detector, &view, psi, gamma);
}

mtgqst_status mtgqst_test_matrices(mtgqst_test *test, const mtgqst_samples *samples, double *eta,
                                   double *g, double *f, double *r, double *log_scale)
{
    struct mtg_view view;
    MTG_TRY(mtg_test_view(test, &view, "samples", samples));
    return mtg_matrices(test->detector, &view, eta, g, f, r, log_scale);
}

mtgqst_status mtgqst_test_influence(mtgqst_test *test, const mtgqst_samples *samples,
                                    const mtgqst_samples *points, double *influence)
{
    struct mtg_view record;
    struct mtg_view probed;
    MTG_TRY(mtg_test_view(test, &record, "samples", samples));
    MTG_TRY(mtg_test_view(test, &probed, "points", points));
    return mtg_influence(test->detector, &record, &probed, influence);
}

mtgqst_status mtgqst_test_omega(const mtgqst_test *test, double *omega)
{
    MTG_REQUIRE(test);
    for (size_t i = 0; omega && i < test->detector->mt.omega_count; i++)
        omega[i] = test->detector->latest.weight.omega[i];
    return MTGQST_OK;
}

mtgqst_status mtgqst_test_check(mtgqst_test *test, const mtgqst_samples *samples,
                                mtgqst_check *check)
{
    struct mtg_view view;
    MTG_REQUIRE(test);
    MTG_REQUIRE(check);
    if (samples)
        MTG_TRY(mtg_test_view(test, &view, "samples", samples));
    return mtg_check_model(test->detector, samples ? &view : NULL, check);
}
