/* How well each of many points fits a record. */
#include "infer/estimate.h"

#include "base/error.h"
#include "base/hermitian.h"
#include "infer/sample.h"

#include <math.h>

struct rating {
    struct mtg_detector *detector;
    const struct mtg_view *view;
    mtg_point_fn point;
    const void *set;
    size_t count;
    double *fits;
};

/* Sets `inside`, and fails only if a callback does. */
static mtgqst_status plan_point(const struct rating *rating, size_t index, size_t band,
                                bool *inside)
{
    struct mtg_detector *detector = rating->detector;
    struct mtg_probe *probe = detector->lone.probes;
    rating->point(rating->set, index, probe->theta);
    const mtgqst_status status =
        mtg_probe_plan_band(probe, &detector->planner, &detector->mt, band, MTG_FIT_ONLY);
    *inside = status == MTGQST_OK;
    if (!*inside)
        rating->fits[index] = -INFINITY;
    return mtg_is_outside(status) ? MTGQST_OK : status;
}

/* The lower triangle of Σ xxᴴ/s, for one band. */
static mtgqst_status sum_directions(const struct rating *rating, size_t band,
                                    mtgqst_complex *matrix)
{
    struct mtg_reader *reader = &rating->detector->worker.reader;
    const struct mtg_tile *tile = &reader->tile;
    const size_t p = rating->detector->planner.channels;
    memset(matrix, 0, p * p * sizeof *matrix);
    mtg_reader_open(reader, rating->view, NULL);
    for (size_t first = 0; first < rating->view->count; first += tile->count) {
        MTG_TRY(mtg_reader_load(reader, band, first, rating->view->count));
        reader->kernels->invert_energy(tile);
        reader->kernels->scatter(tile, NULL, (double *)matrix);
    }
    return MTGQST_OK;
}

/* The sum of b/s, which no snapshot can dominate. One pass over the data serves every point. */
static mtgqst_status rate_by_share(const struct rating *rating, mtgqst_complex *matrix)
{
    const struct mtg_detector *detector = rating->detector;
    const size_t p = detector->planner.channels;
    for (size_t band = 0; band < detector->planner.model.bands; band++) {
        const mtgqst_complex *a = (const mtgqst_complex *)detector->lone.probes->plans[band].basis;
        MTG_TRY(sum_directions(rating, band, matrix));
        for (size_t index = 0; index < rating->count; index++) {
            bool inside = false;
            MTG_TRY(plan_point(rating, index, band, &inside));
            if (inside)
                rating->fits[index] += mtg_hermitian_form(p, matrix, a);
        }
    }
    return MTGQST_OK;
}

/* Transformed: the weighted mean of log φ. Elliptical: minus the mean of log(ν + q), a
 * heavy-tailed likelihood. Both on tiles spread evenly over the record. */
static mtgqst_status rate_moments(const struct rating *rating, double offset, double *fit)
{
    enum { PARTS = 16, QUOTA = 32 };
    struct mtg_detector *detector = rating->detector;
    struct mtg_reader *reader = &detector->worker.reader;
    const struct mtg_plan *plan = detector->lone.probes->plans;
    const struct mtg_tile *tile = &reader->tile;
    const size_t count = rating->view->count;
    const double size = exp(plan->facts.log_determinant / (double)detector->planner.channels);
    const bool elliptical = detector->planner.model.kind == MTG_ELLIPTICAL;
    double sums[] = {0, 0};
    double exponent = -INFINITY;
    mtg_reader_open(reader, rating->view, NULL);
    for (size_t first = 0; first < count; first += mtg_max(count / PARTS, QUOTA)) {
        struct mtg_weighed weighed;
        double log_scale = 0;
        MTG_TRY(mtg_reader_load(reader, 0, first, mtg_min(first + QUOTA, count)));
        mtg_reader_terms(reader, plan, MTG_FIT_ONLY);
        if (!elliptical)
            MTG_TRY(mtg_reader_weigh(reader, detector->lone.probes->weights, &weighed, &log_scale));
        mtg_scale_doubles(2, mtg_rescaling(exponent, fmax(exponent, log_scale)), sums);
        exponent = fmax(exponent, log_scale);
        for (size_t n = 0; n < tile->count; n++) {
            const double q = ((const double *)tile->residual)[n];
            const double u = elliptical ? q > 0
                                        : ((const double *)tile->weights)[n] *
                                              mtg_rescaling(log_scale, exponent);
            sums[0] += u * (elliptical ? log(offset + size * q) : plan->facts.log_determinant + q);
            sums[1] += u;
        }
    }
    *fit = sums[1] > 0 ? -sums[0] / sums[1] : 0;
    return MTGQST_OK;
}

/* The least typical q of a few of the points, as the ν that they all share. */
static mtgqst_status find_offset(const struct rating *rating, double *offset)
{
    enum { PROBES = 16 };
    struct mtg_detector *detector = rating->detector;
    const struct mtg_probe *probe = detector->lone.probes;
    *offset = INFINITY;
    for (size_t index = 0; index < rating->count; index += rating->count / PROBES + 1) {
        bool inside = false;
        double typical = 0;
        MTG_TRY(plan_point(rating, index, 0, &inside));
        if (!inside)
            continue;
        MTG_TRY(mtg_typical_residual(detector, probe, rating->view, &typical));
        *offset = fmin(*offset, typical * exp(probe->plans->facts.log_determinant /
                                              (double)detector->planner.channels));
    }
    *offset = isfinite(*offset) ? *offset : 1;
    return MTGQST_OK;
}

static mtgqst_status rate_by_likelihood(const struct rating *rating)
{
    double offset = 0;
    if (rating->detector->planner.model.kind == MTG_ELLIPTICAL)
        MTG_TRY(find_offset(rating, &offset));
    for (size_t index = 0; index < rating->count; index++) {
        bool inside = false;
        MTG_TRY(plan_point(rating, index, 0, &inside));
        if (inside)
            MTG_TRY(rate_moments(rating, offset, &rating->fits[index]));
    }
    return MTGQST_OK;
}

mtgqst_status mtg_rate_points(struct mtg_detector *detector, const struct mtg_view *view,
                              mtg_point_fn point, const void *set, size_t count, double *fits)
{
    const struct rating rating = {detector, view, point, set, count, fits};
    const size_t p = detector->planner.channels;
    memset(fits, 0, count * sizeof *fits);
    if (detector->planner.model.kind != MTG_STEERING)
        return rate_by_likelihood(&rating);
    struct mtg_arena arena = {0};
    mtgqst_complex *matrix = MTG_TAKE(&arena, p * p, mtgqst_complex);
    mtgqst_status status = mtg_arena_status(&arena);
    if (status == MTGQST_OK)
        status = rate_by_share(&rating, matrix);
    mtg_arena_free(&arena);
    return status;
}
