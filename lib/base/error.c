#include "base/error.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

/* The library's only mutable global. */
static _Thread_local char message[MTG_MESSAGE_SIZE];

void mtg_set_message(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
}

const char *mtg_message(void)
{
    return message;
}

mtgqst_status mtg_check_finite(const char *name, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return MTG_FAIL(MTGQST_ERROR_NOT_FINITE, "%s[%zu] is %g; it must be finite", name, i,
                            values[i]);
    return MTGQST_OK;
}

mtgqst_status mtg_check_positive(const char *name, double value)
{
    if (value > 0 && isfinite(value))
        return MTGQST_OK;
    return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "%s is %g; it must be positive and finite", name, value);
}

mtgqst_status mtg_check_probability(const char *name, double value)
{
    if (value > 0 && value < 1)
        return MTGQST_OK;
    return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "%s is %g; it must lie strictly between 0 and 1", name,
                    value);
}

mtgqst_status mtg_check_size(const char *name, uint64_t size, uint64_t least, uint64_t most)
{
    if (size < least)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "%s is %" PRIu64 "; it must be at least %" PRIu64,
                        name, size, least);
    if (size > most)
        return MTG_FAIL(MTGQST_ERROR_LIMIT, "%s is %" PRIu64 "; the limit is %" PRIu64, name, size,
                        most);
    return MTGQST_OK;
}

mtgqst_status mtg_check_box(const double *low, const double *high, size_t count)
{
    MTG_TRY(mtg_check_finite("low", low, count));
    MTG_TRY(mtg_check_finite("high", high, count));
    for (size_t i = 0; i < count; i++)
        if (low[i] > high[i])
            return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "low[%zu] is %g, which is above high[%zu], %g",
                            i, low[i], i, high[i]);
    return MTGQST_OK;
}
