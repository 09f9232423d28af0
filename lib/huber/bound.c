/* For any tilt λ > 0, P(S ≥ t) = E exp(λ(S − t)) · Ẽ g(S − t), where g(x) is exp(−λx) from 0 up and
 * 0 below, and Ẽ is the tilted mean. Put in place of g the least band-limited function above it
 * (Graham and Vaaler's majorant), repeated with a long period. Both steps only add, and they turn Ẽ
 * into a finite sum over the characteristic function. So the bound holds for any λ, period and
 * bandwidth, atoms or not; those choices only make it close. */
#include "huber/bound.h"

#include "base/error.h"
#include "stats/laws.h"
#include "stats/root.h"

#include <complex.h>
#include <math.h>

/* The period, in standard deviations or decay lengths of g. */
#define PERIOD 16.0
/* The tilt and the bandwidth, times the span of a term, share the resolution of its law. */
#define STEEPEST (MTG_LAW_RESOLUTION / 5)
#define WIDEST (MTG_LAW_RESOLUTION - STEEPEST)

/* The least that the tilted law should differ from the plain one, and the least mean for it. */
struct aim {
    const struct mtg_sum *sum;
    double divergence, mean, steepest;
};

struct bound {
    struct mtg_tilted tilted;
    double margin;              /* for rounding, which a long sum multiplies */
    double wanted;              /* log of the tail whose point is sought */
    struct mtg_spectrum series; /* of Ẽ, as a Fourier series in t */
    struct mtg_spectrum scratch;
};

static double past_aim(double log_tilt, void *context)
{
    const struct aim *aim = context;
    const struct mtg_tilted law = mtg_sum_tilt(aim->sum, fmin(exp(log_tilt), aim->steepest));
    const double gap = fmin(law.tilt * law.mean - law.log_scale - aim->divergence,
                            law.tilt * (law.mean - aim->mean));
    const bool near_enough = fabs(gap) < 0.05 || (gap < 0 && law.tilt == aim->steepest);
    return near_enough ? 0 : gap;
}

/* Multiplies by the Fourier coefficients of the majorant. It matches g and its slope on a grid of
 * `points` to the period, so they are two geometric series. */
static void apply_majorant(struct mtg_spectrum *series, double tilt, double points)
{
    const double decay = 2 * M_PI * tilt / (series->step * points);
    for (size_t j = 0; j < series->count; j++) {
        const double frequency = (double)j / points;
        const double complex values = 1 / (1 - cexp(-decay - 2 * M_PI * frequency * I));
        const double complex slopes = decay * (-1 / expm1(-decay) - values);
        const double complex coefficient = (1 - frequency) * values - slopes * I / (2 * M_PI);
        const double complex product =
            (j ? 2 : 1) * coefficient * (series->re[j] + series->im[j] * I) / points;
        series->re[j] = creal(product);
        series->im[j] = cimag(product);
    }
}

static void prepare(struct bound *bound, struct aim aim, struct mtg_span extent)
{
    aim.steepest = STEEPEST / extent.span;
    const double log_tilt = mtg_root(past_aim, &aim, -log(extent.span * sqrt(extent.count)), 1);
    const double tilt = fmin(exp(log_tilt), aim.steepest);
    bound->tilted = mtg_sum_tilt(aim.sum, tilt);
    bound->margin = 1e-6 + 1e-13 * extent.count;

    struct mtg_spectrum *series = &bound->series;
    series->step = 2 * M_PI / (PERIOD * fmax(sqrt(bound->tilted.variance), 1 / tilt));
    const double points = floor(fmin(WIDEST / (extent.span * series->step), MTG_FREQUENCIES));
    series->count = (size_t)points;
    mtg_sum_spectrum(aim.sum, tilt, series, &bound->scratch);
    apply_majorant(series, tilt, points);
}

static double log_bound(const struct bound *bound, double point)
{
    const struct mtg_spectrum *series = &bound->series;
    double mean = 1e-10; /* covers the frequencies that were dropped */
    for (size_t j = 0; j < series->count; j++) {
        const double angle = (double)j * series->step * point;
        mean += series->re[j] * cos(angle) + series->im[j] * sin(angle);
    }
    /* A mean of 1 is Chernoff's bound, which always holds. */
    return bound->tilted.log_scale - bound->tilted.tilt * point +
           (mean > 0 && mean < 1 ? log(mean) : 0) + bound->margin;
}

/* Above any sum of the terms, however it is rounded. */
static double out_of_reach(struct mtg_span extent)
{
    return extent.ceiling + 1e-9 * extent.span * extent.count;
}

mtgqst_status mtg_sum_tail(const struct mtg_sum *sum, double point, struct mtg_arena *scratch,
                           double *tail)
{
    struct bound *bound = MTG_TAKE(scratch, 1, struct bound);
    MTG_TRY(mtg_arena_status(scratch));
    const struct mtg_span extent = mtg_sum_extent(sum);
    if (point >= out_of_reach(extent) || point <= extent.ceiling - extent.span * extent.count) {
        *tail = point <= extent.ceiling;
        return MTGQST_OK;
    }
    prepare(bound, (struct aim){.sum = sum, .divergence = 0.5, .mean = point}, extent);
    *tail = fmin(exp(log_bound(bound, point)), 1);
    return MTGQST_OK;
}

static double past_point(double point, void *context)
{
    const struct bound *bound = context;
    return bound->wanted - log_bound(bound, point);
}

mtgqst_status mtg_sum_upper_point(const struct mtg_sum *sum, double tail, struct mtg_arena *scratch,
                                  double *point)
{
    struct bound *bound = MTG_TAKE(scratch, 1, struct bound);
    MTG_TRY(mtg_arena_status(scratch));
    const struct mtg_span extent = mtg_sum_extent(sum);
    *point = out_of_reach(extent);
    if (extent.span == 0)
        return MTGQST_OK;
    const double z = fmax(mtg_normal_upper_point(tail), 1);
    prepare(bound, (struct aim){.sum = sum, .divergence = z * z / 2, .mean = -INFINITY}, extent);
    bound->wanted = log(tail);
    *point =
        fmin(*point, mtg_root(past_point, bound, bound->tilted.mean, 0.25 / bound->tilted.tilt));
    return MTGQST_OK;
}
