#include <mtgqst/power.h>

#include "base/error.h"
#include "base/symmetric.h"
#include "stats/laws.h"

#include <math.h>

double mtgqst_chi2_tail(double x, double degrees_of_freedom, double noncentrality)
{
    return mtg_chi2_tail(x, degrees_of_freedom, noncentrality);
}

/* Checks what every function here is given, and inverts R. */
static mtgqst_status find_information(size_t m, const double *r, double alpha, double *information)
{
    MTG_REQUIRE(r);
    MTG_TRY(mtg_check_size("parameters", m, 1, MTGQST_MAX_PARAMETERS));
    MTG_TRY(mtg_check_finite("r", r, m * m));
    MTG_TRY(mtg_check_probability("alpha", alpha));
    if (mtg_invert_on_range(m, r, NULL, information) < m)
        return MTG_FAIL(MTGQST_ERROR_SINGULAR, "r is not positive definite");
    for (size_t k = 0; k < m; k++)
        for (size_t l = 0; l < k; l++)
            if (fabs(r[k * m + l] - r[l * m + k]) > 1e-6 * sqrt(r[k * m + k]) * sqrt(r[l * m + l]))
                return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "r is not symmetric at entry (%zu, %zu)", k,
                                l);
    return MTGQST_OK;
}

static double power_at(size_t m, double alpha, double noncentrality)
{
    const double threshold = mtg_chi2_upper_point(alpha, (double)m);
    return isfinite(noncentrality) ? mtg_chi2_tail(threshold, (double)m, fmax(noncentrality, 0))
                                   : 1;
}

mtgqst_status mtgqst_power(size_t parameters, const double *r, const double *h, double alpha,
                           double *power)
{
    double information[MTG_MATRIX];
    MTG_REQUIRE(h);
    MTG_REQUIRE(power);
    MTG_TRY(find_information(parameters, r, alpha, information));
    MTG_TRY(mtg_check_finite("h", h, parameters));
    *power = power_at(parameters, alpha, mtg_quadratic_form(parameters, information, h));
    return MTGQST_OK;
}

mtgqst_status mtgqst_worst_case_power(size_t parameters, const double *r, double distance,
                                      double alpha, double *power)
{
    double information[MTG_MATRIX];
    MTG_REQUIRE(power);
    MTG_TRY(find_information(parameters, r, alpha, information));
    if (distance != 0)
        MTG_TRY(mtg_check_positive("distance", distance));
    *power = power_at(parameters, alpha, distance * distance / mtg_spectral_norm(parameters, r));
    return MTGQST_OK;
}

mtgqst_status mtgqst_snapshots_needed(size_t parameters, const double *r, const double *shift,
                                      double alpha, double power, uint64_t *count)
{
    const double degrees = (double)parameters;
    double information[MTG_MATRIX];
    MTG_REQUIRE(shift);
    MTG_REQUIRE(count);
    MTG_TRY(find_information(parameters, r, alpha, information));
    MTG_TRY(mtg_check_finite("shift", shift, parameters));
    MTG_TRY(mtg_check_probability("power", power));
    const double each = mtg_quadratic_form(parameters, information, shift);
    if (each <= 0)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "shift is zero, so no record can detect it");
    const double threshold = mtg_chi2_upper_point(alpha, degrees);
    /* T cannot pass the number of snapshots. */
    const double needed =
        fmax(ceil(mtg_chi2_noncentrality(threshold, degrees, power) / each), floor(threshold) + 1);
    if (needed > (double)MTGQST_MAX_SNAPSHOTS)
        return MTG_FAIL(MTGQST_ERROR_LIMIT,
                        "this shift needs %.3g snapshots, past the limit of 2^52", needed);
    *count = (uint64_t)needed;
    return MTGQST_OK;
}
