/* The derivatives of the unit steering vector, with its phase chosen so that the first ones are
 * orthogonal to it. The beam's power depends on neither norm nor phase. */
#include "model/plan.h"

#include "base/error.h"
#include "base/hermitian.h"

#include <math.h>

/* Takes the part along the unit vector `a` out of `v`. Twice, since once leaves rounding of the
 * size of that part. */
static void project_off(size_t p, const mtgqst_complex *a, mtgqst_complex *v, mtgqst_complex *along)
{
    *along = 0;
    for (int pass = 0; pass < 2; pass++) {
        mtgqst_complex part = 0;
        for (size_t i = 0; i < p; i++)
            part += conj(a[i]) * v[i];
        for (size_t i = 0; i < p; i++)
            v[i] -= part * a[i];
        *along += part;
    }
}

static void add_to_basis(struct mtg_plan *plan, size_t p, size_t index, const mtgqst_complex *v)
{
    mtg_real_rows(p, v, true, plan->basis + 4 * p * index, plan->float_basis + 4 * p * index);
}

/* Σv², which has the size of ‖v‖² only if v is real but for a phase. */
static void sum_squares(size_t p, const mtgqst_complex *v, mtgqst_complex *sum)
{
    *sum = 0;
    for (size_t i = 0; i < p; i++)
        *sum += v[i] * v[i];
}

/* Whether a unit vector and the `count` vectors after it are all real, but for one phase. */
static bool share_a_phase(size_t p, const mtgqst_complex *a, size_t count)
{
    mtgqst_complex phase;
    sum_squares(p, a, &phase);
    for (const mtgqst_complex *v = a; v <= a + count * p; v += p) {
        mtgqst_complex own;
        sum_squares(p, v, &own);
        if (mtg_real_inner(1, &phase, &own) < (1 - 1e-9) * mtg_energy(p, v))
            return false;
    }
    return true;
}

static void plan_derivatives(struct mtg_plan *plan, size_t p, size_t m, mtgqst_complex *a)
{
    mtgqst_complex *first = a + p;
    mtgqst_complex along[MTGQST_MAX_PARAMETERS];
    double sizes[MTGQST_MAX_PARAMETERS];
    size_t index = 1 + m;
    plan->facts.suits_floats = true;
    for (size_t k = 0; k < m; k++) {
        sizes[k] = mtg_energy(p, first + k * p) + sqrt(mtg_energy(p, first + (m + k * m + k) * p));
        project_off(p, a, first + k * p, &along[k]);
        add_to_basis(plan, p, 1 + k, first + k * p);
        plan->facts.suits_floats &= sizes[k] > 1e-16 && sizes[k] < 1e16;
        for (size_t l = 0; l <= k; l++) {
            mtgqst_complex *second = first + (m + k * m + l) * p;
            mtgqst_complex unused;
            const double metric = mtg_real_inner(p, first + k * p, first + l * p);
            for (size_t i = 0; i < p; i++)
                second[i] -= along[k] * first[l * p + i] + along[l] * first[k * p + i];
            project_off(p, a, second, &unused);
            mtg_add_scaled(p, -metric, a, second); /* what keeps the norm at one */
            plan->shapes[0][k * m + l] = plan->shapes[0][l * m + k] = 2 * metric;
            if (l == k)
                plan->bends[0][k] = sqrt(2 * mtg_energy(p, second));
            if (plan->facts.order == MTG_CURVATURE)
                add_to_basis(plan, p, index++, second);
        }
    }
    plan->facts.is_real = share_a_phase(p, a, m);
    for (size_t k = 0; k < m; k++)
        mtg_drop_rounding(m, plan->shapes[0], k, sizes[k]);
}

mtgqst_status mtg_plan_steering(struct mtg_plan *plan, struct mtg_planner *planner,
                                const struct mtg_site *site)
{
    const size_t p = planner->channels;
    const size_t m = planner->model.parameters;
    const size_t entries = p * mtg_jet_blocks(m, plan->facts.order == MTG_FIT_ONLY ? 0 : 2);
    mtgqst_complex *a = planner->vector.value;
    const double largest = mtg_largest_part(p, a);
    if (!isnormal(largest))
        return MTG_FAIL(MTGQST_ERROR_SINGULAR,
                        "the steering callback's vector has size %g on the channels in use (at "
                        "theta[0] = %g, band %zu)",
                        largest, site->theta[0], site->band);
    mtg_scale(entries, 1 / largest, a);
    mtg_scale(entries, 1 / sqrt(mtg_energy(p, a)), a);
    add_to_basis(plan, p, 0, a);
    if (plan->facts.order != MTG_FIT_ONLY)
        plan_derivatives(plan, p, m, a);
    return MTGQST_OK;
}
