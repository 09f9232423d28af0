/* A grid over a box, fine enough that no lobe falls between its points. The highest few peaks are
 * all climbed, since the grid may flatter a side lobe. */
#include "infer/estimate.h"

#include "base/error.h"
#include "base/symmetric.h"

#include <math.h>

enum { MOST_PEAKS = 4, MOST_POINTS = 1 << 20 };

struct grid {
    const struct mtg_box *box;
    size_t m, sides[MTGQST_MAX_PARAMETERS], count;
};

struct peaks {
    size_t m, count;
    double thetas[MOST_PEAKS][MTGQST_MAX_PARAMETERS];
};

static double between(const struct mtg_box *box, size_t k, double share)
{
    return box->low[k] + share * (box->high[k] - box->low[k]);
}

/* The centres of cells, since the edge of a box is often where a model breaks down. */
static void grid_point(const void *set, size_t index, double *theta)
{
    const struct grid *grid = set;
    for (size_t k = 0; k < grid->m; index /= grid->sides[k], k++)
        theta[k] = between(grid->box, k,
                           ((double)(index % grid->sides[k]) + 0.5) / (double)grid->sides[k]);
}

static void peak_point(const void *set, size_t index, double *theta)
{
    const struct peaks *peaks = set;
    memcpy(theta, peaks->thetas[index], peaks->m * sizeof *theta);
}

/* For each parameter, about how fast the model turns: the largest second derivative over the
 * largest first, on points scattered through the box. */
static mtgqst_status find_sharpness(struct mtg_detector *detector, const struct mtg_box *box,
                                    double *sharpness)
{
    enum { PROBES = 8 };
    const size_t m = detector->planner.model.parameters;
    struct mtg_probe *probe = detector->lone.probes;
    double slopes[MTG_SHAPES][MTGQST_MAX_PARAMETERS] = {{0}};
    double bends[MTG_SHAPES][MTGQST_MAX_PARAMETERS] = {{0}};
    for (size_t i = 0; i < PROBES; i++) {
        double theta[MTGQST_MAX_PARAMETERS];
        for (size_t k = 0; k < m; k++)
            theta[k] = between(box, k, ((double)((i * (2 * k + 1) + k) % PROBES) + 0.3) / PROBES);
        const mtgqst_status status =
            mtg_probe_place(probe, &detector->planner, &detector->mt, theta, MTG_SCORES);
        if (mtg_is_outside(status))
            continue;
        MTG_TRY(status);
        for (size_t band = 0; band < detector->planner.model.bands; band++)
            for (size_t shape = 0; shape < MTG_SHAPES; shape++)
                for (size_t k = 0; k < m; k++) {
                    const struct mtg_plan *plan = &probe->plans[band];
                    slopes[shape][k] = fmax(slopes[shape][k], plan->shapes[shape][k * m + k]);
                    bends[shape][k] = fmax(bends[shape][k], plan->bends[shape][k]);
                }
    }
    for (size_t k = 0; k < m; k++) {
        sharpness[k] = 0;
        for (size_t shape = 0; shape < MTG_SHAPES; shape++)
            if (slopes[shape][k] > 0)
                sharpness[k] = fmax(sharpness[k], bends[shape][k] / sqrt(slopes[shape][k]));
    }
    return MTGQST_OK;
}

static mtgqst_status lay_grid(struct mtg_detector *detector, struct grid *grid)
{
    const struct mtg_box *box = grid->box;
    double sharpness[MTGQST_MAX_PARAMETERS];
    double free_count = 0;
    double count = 1;
    MTG_TRY(find_sharpness(detector, box, sharpness));
    for (size_t k = 0; k < grid->m; k++)
        free_count += box->low[k] < box->high[k];
    const double fewest = fmin(floor(pow(256.5, 1 / fmax(free_count, 1))), 16);
    for (size_t k = 0; k < grid->m; k++) {
        const double width = box->high[k] - box->low[k];
        const double side =
            width > 0 ? fmax(ceil(width * sharpness[k] * sqrt(free_count)), fewest) : 1;
        count *= side;
        if (!(count <= MOST_POINTS))
            return MTG_FAIL(MTGQST_ERROR_LIMIT,
                            "the box is too large to scan: with %.3g points along theta[%zu] it "
                            "passes the limit of %d points",
                            side, k, MOST_POINTS);
        grid->sides[k] = (size_t)side;
    }
    grid->count = (size_t)count;
    return MTGQST_OK;
}

static bool is_peak(const struct grid *grid, const double *fits, size_t index)
{
    for (size_t k = 0, step = 1; k < grid->m; step *= grid->sides[k], k++) {
        const size_t place = index / step % grid->sides[k];
        if ((place > 0 && fits[index - step] >= fits[index]) ||
            (place + 1 < grid->sides[k] && fits[index + step] > fits[index]))
            return false;
    }
    return fits[index] > -INFINITY;
}

/* The highest peaks, as far down as a coarse grid can hide the true order. */
static void find_peaks(const struct grid *grid, const double *fits, struct peaks *peaks)
{
    size_t best[MOST_PEAKS + 1];
    size_t count = 0;
    double sum = 0;
    double inside = 0;
    for (size_t index = 0; index < grid->count; index++) {
        sum += isfinite(fits[index]) ? fits[index] : 0;
        inside += isfinite(fits[index]) != 0;
        if (!is_peak(grid, fits, index))
            continue;
        size_t place = count;
        for (; place > 0 && fits[best[place - 1]] < fits[index]; place--)
            best[place] = best[place - 1];
        best[place] = index;
        count = mtg_min(count + 1, MOST_PEAKS);
    }
    for (size_t i = 0; i < count; i++)
        if (i == 0 || fits[best[i]] - sum / inside >= 0.7 * (fits[best[0]] - sum / inside))
            grid_point(grid, best[i], peaks->thetas[peaks->count++]);
}

static mtgqst_status scan_grid(struct mtg_detector *detector, const struct mtg_view *view,
                               const struct grid *grid, struct peaks *peaks)
{
    struct mtg_arena arena = {0};
    double *fits = MTG_TAKE(&arena, grid->count, double);
    mtgqst_status status = mtg_arena_status(&arena);
    if (status == MTGQST_OK)
        status = mtg_rate_points(detector, view, grid_point, grid, grid->count, fits);
    if (status == MTGQST_OK)
        find_peaks(grid, fits, peaks);
    mtg_arena_free(&arena);
    return status;
}

/* A ridge that runs across the grid shows as several peaks. Drops those after `found` that lie in
 * its beam, where the lone probe now stands. */
static void drop_same_lobe(const struct mtg_detector *detector, struct peaks *peaks, size_t found)
{
    const struct mtg_layout *layout = &detector->lone.layout;
    double metric[MTG_MATRIX];
    size_t kept = found + 1;
    mtg_probe_shape(detector->lone.probes, layout, NULL, metric);
    for (size_t i = kept; i < peaks->count; i++) {
        double gap[MTGQST_MAX_PARAMETERS];
        for (size_t k = 0; k < peaks->m; k++)
            gap[k] = peaks->thetas[i][k] - peaks->thetas[found][k];
        if (mtg_quadratic_form(peaks->m, metric, gap) > (double)layout->bands)
            memmove(peaks->thetas[kept++], peaks->thetas[i], sizeof peaks->thetas[i]);
    }
    peaks->count = kept;
}

mtgqst_status mtg_scan(struct mtg_detector *detector, const struct mtg_view *view,
                       const struct mtg_box *scanned, const struct mtg_box *box, double *theta,
                       bool *converged)
{
    const size_t m = detector->planner.model.parameters;
    struct grid grid = {.box = scanned, .m = m};
    struct peaks peaks = {.m = m};
    bool settled[MOST_PEAKS];
    double fits[MOST_PEAKS] = {0};
    size_t best = 0;
    MTG_TRY(mtg_detector_need_lone(detector));
    MTG_TRY(lay_grid(detector, &grid));
    MTG_TRY(scan_grid(detector, view, &grid, &peaks));
    if (peaks.count == 0)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "the whole box lies outside the model's domain");
    for (size_t i = 0; i < peaks.count; i++) {
        MTG_TRY(mtg_climb(detector, view, box, peaks.thetas[i], &settled[i]));
        if (settled[i] && detector->lone.layout.has_source)
            drop_same_lobe(detector, &peaks, i);
    }
    if (peaks.count > 1)
        MTG_TRY(mtg_rate_points(detector, view, peak_point, &peaks, peaks.count, fits));
    for (size_t i = 1; i < peaks.count; i++)
        if (fits[i] > fits[best])
            best = i;
    peak_point(&peaks, best, theta);
    /* The weights are still those of the last climb. */
    if (best + 1 < peaks.count)
        return mtg_climb(detector, view, box, theta, converged);
    *converged = settled[best];
    return MTGQST_OK;
}
