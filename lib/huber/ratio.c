#include "huber/ratio.h"

#include "base/error.h"

#include <float.h>
#include <math.h>

mtgqst_status mtg_ratio_evaluate(const struct mtg_ratio *ratio,
                                 const mtgqst_density_request *request, double *log_ratios)
{
    double *log_p0 = request->log_p0, *log_p1 = request->log_p1;
    for (size_t i = 0; i < request->count; i++)
        log_p0[i] = log_p1[i] = NAN;
    const int code = ratio->callback(request, ratio->user);
    if (code != 0)
        return MTG_FAIL(MTGQST_ERROR_CALLBACK, "the density callback returned %d", code);
    for (size_t i = 0; i < request->count; i++) {
        log_ratios[i] = log_p1[i] - log_p0[i];
        if (isfinite(log_ratios[i]))
            continue;
        if (isnan(log_p0[i]) || isnan(log_p1[i]))
            return MTG_FAIL(MTGQST_ERROR_CALLBACK,
                            "the density callback left log_p%d unwritten or NaN at x = %g",
                            !isnan(log_p0[i]), request->x[i]);
        log_ratios[i] = isnan(log_ratios[i]) ? 0 : copysign(DBL_MAX, log_ratios[i]);
    }
    return MTGQST_OK;
}
