#include <mtgqst/samples.h>

#include "base/arena.h"
#include "base/error.h"
#include "base/view.h"
#include "stats/median.h"

#include <float.h>
#include <math.h>

/* 1/Φ⁻¹(3/4), which makes the MAD of a normal law its standard deviation. */
#define MAD_TO_SIGMA 1.482602218505602

/* The median absolute deviation of one part of one channel, or NaN if a sample is not finite. */
static double deviation(const struct mtg_view *view, size_t channel, size_t part, double *room)
{
    const char *samples = mtg_view_at(view, 0, channel);
    for (size_t n = 0; n < view->count; n++) {
        room[n] = mtg_scalar_read(samples + n * view->snapshot_step, part, view->scalar);
        if (!isfinite(room[n]))
            return NAN;
    }
    const double median = mtg_median(room, view->count);
    for (size_t n = 0; n < view->count; n++)
        room[n] = fabs(room[n] - median);
    return mtg_median(room, view->count);
}

static mtgqst_status scale_of(const struct mtg_view *view, double *room, double *sigma)
{
    const double weight = MAD_TO_SIGMA / sqrt((double)view->channels);
    double scale = 0;
    for (size_t channel = 0; channel < view->channels; channel++)
        for (size_t part = 0; part < view->parts; part++) {
            const double mad = deviation(view, channel, part, room);
            if (isnan(mad))
                return mtg_view_check_finite(view, 0, view->count, NULL, 1);
            scale = hypot(scale, weight * mad);
        }
    *sigma = scale;
    return MTGQST_OK;
}

mtgqst_status mtgqst_samples_mad_scale(const mtgqst_samples *samples, double *sigma)
{
    struct mtg_view view;
    MTG_TRY(mtg_view_open(&view, "samples", samples, 0));
    MTG_TRY(mtg_check_size("the count of snapshots", view.count, 1, MTGQST_MAX_SNAPSHOTS));
    MTG_REQUIRE(sigma);
    struct mtg_arena arena = {0};
    double *room = MTG_TAKE(&arena, view.count, double);
    const mtgqst_status status = room ? scale_of(&view, room, sigma) : mtg_arena_status(&arena);
    mtg_arena_free(&arena);
    return status;
}

static void limit(double sample[2], double level)
{
    const double power = sample[0] * sample[0] + sample[1] * sample[1];
    const bool in_range = power >= DBL_MIN && power <= DBL_MAX;
    if (in_range && power <= level * level)
        return;
    /* Where the square is out of range, measure in units of the larger part. */
    const double unit = in_range ? 1 : fmax(fmax(fabs(sample[0]), fabs(sample[1])), DBL_MIN);
    const double re = sample[0] / unit, im = sample[1] / unit, size = sqrt(re * re + im * im);
    if (size * unit > level) {
        sample[0] = re / size * level;
        sample[1] = im / size * level;
    }
}

mtgqst_status mtgqst_samples_limit(const mtgqst_samples *samples, double level,
                                   mtgqst_complex *limited)
{
    struct mtg_view view;
    MTG_TRY(mtg_view_open(&view, "samples", samples, 0));
    MTG_TRY(mtg_check_positive("level", level));
    if (view.count == 0)
        return MTGQST_OK;
    MTG_REQUIRE(limited);
    MTG_TRY(mtg_view_check_finite(&view, 0, view.count, NULL, 1));
    mtg_view_copy(&view, 0, view.count, 0, view.channels, limited);
    for (size_t i = 0; i < view.count * view.channels; i++)
        limit((double *)(limited + i), level);
    return MTGQST_OK;
}
