/* Derivatives by central differences at two step sizes, extrapolated. The units of θ are unknown,
 * so each step is found by trial. */
#include "model/jet.h"

#include "base/error.h"
#include "base/hermitian.h"

#include <math.h>
#include <string.h>

/* The callback's output at θ ± step and θ ± step/2. */
struct stencil {
    const mtgqst_complex *centre, *far_up, *far_down, *near_up, *near_down;
};

static mtgqst_status sample(const struct mtg_jet *jet, const struct mtg_site *site,
                            const double *step, int order, struct stencil *stencil)
{
    static const double fractions[] = {1, -1, 0.5, -0.5};
    const size_t m = jet->model->parameters;
    const size_t size = mtg_jet_blocks(m, order) * jet->block;
    mtgqst_complex *out = jet->scratch;
    double theta[MTGQST_MAX_PARAMETERS];
    struct mtg_site moved = *site;
    moved.theta = theta;
    *stencil = (struct stencil){jet->value, out, out + size, out + 2 * size, out + 3 * size};
    for (size_t i = 0; i < 4; i++) {
        for (size_t k = 0; k < m; k++)
            theta[k] = site->theta[k] + fractions[i] * step[k];
        MTG_TRY(mtg_jet_call(jet, &moved, order, out + i * size));
    }
    return MTGQST_OK;
}

/* Both are derivatives along the step, in units of the step. */
static void take_slopes(const struct stencil *at, size_t from, size_t count, mtgqst_complex *out)
{
    for (size_t i = from; i < from + count; i++)
        *out++ = (8 * (at->near_up[i] - at->near_down[i]) - (at->far_up[i] - at->far_down[i])) / 6;
}

static void take_bends(const struct stencil *at, size_t count, mtgqst_complex *out)
{
    for (size_t i = 0; i < count; i++)
        out[i] = (16 * ((at->near_up[i] - at->centre[i]) + (at->near_down[i] - at->centre[i])) -
                  ((at->far_up[i] - at->centre[i]) + (at->far_down[i] - at->centre[i]))) /
                 3;
}

/* How far the value moves, and how much of that a parabola misses. */
struct trial {
    double change, misfit;
};

static struct trial assess(const struct stencil *at, size_t count)
{
    struct trial trial = {0};
    for (size_t i = 0; i < count; i++) {
        const mtgqst_complex far[] = {at->far_up[i] - at->centre[i],
                                      at->far_down[i] - at->centre[i]};
        const mtgqst_complex near[] = {at->near_up[i] - at->centre[i],
                                       at->near_down[i] - at->centre[i]};
        const mtgqst_complex misfits[] = {far[0] - far[1] - 2 * (near[0] - near[1]),
                                          far[0] + far[1] - 4 * (near[0] + near[1])};
        trial.change = fmax(trial.change, mtg_largest_part(2, far));
        trial.misfit = fmax(trial.misfit, mtg_largest_part(2, misfits));
    }
    return trial;
}

/* A power of two, so that θ + step is exact. It is in proportion to θ, unless θ is as good as zero
 * to the model. */
static mtgqst_status find_first_step(const struct mtg_jet *jet, const struct mtg_site *site,
                                     size_t k, double *step)
{
    const double usual = 0x1p-10;
    struct stencil stencil;
    step[k] = site->theta[k] != 0 ? scalbn(usual, ilogb(site->theta[k])) : usual;
    if (step[k] >= usual)
        return MTGQST_OK;
    const mtgqst_status status = sample(jet, site, step, 0, &stencil);
    if (status == MTGQST_OK &&
        assess(&stencil, jet->block).change <= 1e-6 * mtg_largest_part(jet->block, jet->value))
        step[k] = usual;
    return status == MTGQST_ERROR_CALLBACK ? status : MTGQST_OK;
}

/* Shrinks until a parabola fits, or grows until the change stands clear of rounding. */
static mtgqst_status find_step(const struct mtg_jet *jet, const struct mtg_site *site, size_t k,
                               double *found)
{
    enum { MOST_TRIALS = 40 };
    const double size = mtg_largest_part(jet->block, jet->value);
    const double shortest = 0x1p-48 * fabs(site->theta[k]);
    double step[MTGQST_MAX_PARAMETERS] = {0};
    double best = INFINITY;
    double factor = 0;
    mtgqst_status status = MTGQST_OK;
    MTG_TRY(find_first_step(jet, site, k, step));
    /* NOLINTNEXTLINE(cert-flp30-c): the trials count the loop */
    for (int trials = 0; trials < MOST_TRIALS && step[k] > shortest; trials++, step[k] *= factor) {
        struct stencil stencil;
        status = sample(jet, site, step, 0, &stencil);
        if (status == MTGQST_ERROR_CALLBACK)
            return status;
        const struct trial trial =
            status == MTGQST_OK ? assess(&stencil, jet->block) : (struct trial){1, INFINITY};
        const double error = trial.misfit <= 1e-14 * size ? 0 : trial.misfit / trial.change;
        const bool fits = error < 2e-4;
        if (!fits && error >= best && (factor > 1 || best < 1e-2))
            return MTGQST_OK; /* past the best step */
        if (fits || error < best)
            *found = step[k];
        best = fmin(best, error);
        const bool faint = trial.change > 0 && trial.change < 1e-4 * size;
        if (fits && (!faint || (factor > 0 && factor < 1)))
            return MTGQST_OK;
        if (factor == 0)
            factor = fits ? 8 : 0.125;
    }
    return isfinite(best) ? MTGQST_OK : status;
}

static mtgqst_status difference_along(struct mtg_jet *jet, const struct mtg_site *site, size_t k,
                                      double length)
{
    const size_t m = jet->model->parameters;
    const size_t block = jet->block;
    double step[MTGQST_MAX_PARAMETERS] = {0};
    struct stencil stencil;
    step[k] = length;
    MTG_TRY(sample(jet, site, step, jet->supplied, &stencil));
    if (jet->supplied == 1) {
        take_slopes(&stencil, block, m * block, jet->second + k * m * block);
        mtg_scale(m * block, 1 / length, jet->second + k * m * block);
        return MTGQST_OK;
    }
    take_slopes(&stencil, 0, block, jet->first + k * block);
    mtg_scale(block, 1 / length, jet->first + k * block);
    take_bends(&stencil, block, jet->second + (k * m + k) * block);
    mtg_scale(block, 1 / (length * length), jet->second + (k * m + k) * block);
    return MTGQST_OK;
}

/* The bend along a diagonal, less those along its two axes. */
static mtgqst_status difference_across(struct mtg_jet *jet, const struct mtg_site *site, size_t k,
                                       size_t l, const double *lengths)
{
    const size_t m = jet->model->parameters;
    const size_t block = jet->block;
    mtgqst_complex *mixed = jet->second + (k * m + l) * block;
    double step[MTGQST_MAX_PARAMETERS] = {0};
    struct stencil stencil;
    step[k] = lengths[k];
    step[l] = lengths[l];
    MTG_TRY(sample(jet, site, step, 0, &stencil));
    take_bends(&stencil, block, mixed);
    mtg_add_scaled(block, -step[k] * step[k], jet->second + (k * m + k) * block, mixed);
    mtg_add_scaled(block, -step[l] * step[l], jet->second + (l * m + l) * block, mixed);
    mtg_scale(block, 1 / (2 * step[k] * step[l]), mixed);
    memcpy(jet->second + (l * m + k) * block, mixed, block * sizeof *mixed);
    return MTGQST_OK;
}

mtgqst_status mtg_jet_difference(struct mtg_jet *jet, const struct mtg_site *site)
{
    double lengths[MTGQST_MAX_PARAMETERS] = {0};
    for (size_t k = 0; k < jet->model->parameters; k++) {
        MTG_TRY(find_step(jet, site, k, &lengths[k]));
        MTG_TRY(difference_along(jet, site, k, lengths[k]));
        for (size_t l = 0; jet->supplied == 0 && l < k; l++)
            MTG_TRY(difference_across(jet, site, k, l, lengths));
    }
    return MTGQST_OK;
}
