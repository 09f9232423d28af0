/* ψ and Γ of a moment model as quadratic forms in z = x − μ. With P = Σ⁻¹ and d = zᴴPz, they are
 * the derivatives of −d − log det Σ (transformed), or of −d·(det Σ)^(1/p) (elliptical). */
#include "model/plan.h"

#include "base/error.h"
#include "base/hermitian.h"

#include <math.h>

struct parts {
    size_t p, m;
    bool elliptical;
    const struct mtg_jet *mean, *covariance;
    mtgqst_complex *pulls;  /* Pμₖ */
    mtgqst_complex *linear; /* v of the form being made, whose linear part is 2 Re vᴴz */
    /* The matrices are NULL where Σ is the identity. */
    mtgqst_complex *precision;
    mtgqst_complex *slopes;     /* PΣₖ */
    mtgqst_complex *sandwiches; /* PΣₖP */
    mtgqst_complex *quadratic, *product;
    double traces[MTGQST_MAX_PARAMETERS]; /* of the slopes */
};

size_t mtg_moment_scratch_size(const struct mtgqst_model *model)
{
    const size_t p = model->channels;
    return (model->parameters + 1) * p +
           (model->covariance ? (2 * model->parameters + 3) * p * p : 0);
}

static struct parts parts_of(const struct mtg_planner *planner)
{
    const size_t p = planner->channels;
    const size_t m = planner->model.parameters;
    struct parts parts = {
        .p = p,
        .m = m,
        .elliptical = planner->model.kind == MTG_ELLIPTICAL,
        .mean = &planner->vector,
        .covariance = &planner->covariance,
        .pulls = planner->scratch,
        .linear = planner->scratch + m * p,
    };
    if (planner->model.covariance) {
        parts.precision = parts.linear + p;
        parts.slopes = parts.precision + p * p;
        parts.sandwiches = parts.slopes + m * p * p;
        parts.quadratic = parts.sandwiches + m * p * p;
        parts.product = parts.quadratic + p * p;
    }
    return parts;
}

static mtgqst_status invert_covariance(struct mtg_plan *plan, const struct parts *parts,
                                       const struct mtg_site *site)
{
    const size_t p = parts->p;
    memcpy(parts->precision, parts->covariance->value, p * p * sizeof *parts->precision);
    const size_t row = mtg_cholesky(p, parts->precision);
    if (row < p)
        return MTG_FAIL(MTGQST_ERROR_SINGULAR,
                        "the covariance callback's value is not positive definite: it fails at row "
                        "%zu (at theta[0] = %g)",
                        row, site->theta[0]);
    for (size_t i = 0; i < p; i++)
        plan->facts.log_determinant += 2 * log(creal(parts->precision[i * p + i]));
    mtg_invert_product(p, parts->precision);
    return MTGQST_OK;
}

static void apply_precision(const struct parts *parts, const mtgqst_complex *v, mtgqst_complex *out)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): a planner always has its scratch */
    memset(out, 0, parts->p * sizeof *out);
    if (parts->precision)
        mtg_add_applied(parts->p, 1, parts->precision, v, out);
    else
        mtg_add_scaled(parts->p, 1, v, out);
}

/* Sets `half` to P·matrix and `whole` to P·matrix·P, and returns the trace of the first. */
static double sandwich(const struct parts *parts, const mtgqst_complex *matrix,
                       mtgqst_complex *half, mtgqst_complex *whole)
{
    const size_t p = parts->p;
    double trace = 0;
    if (mtg_largest_part(p * p, matrix) == 0) {
        memset(half, 0, p * p * sizeof *half);
        memset(whole, 0, p * p * sizeof *whole);
        return 0;
    }
    mtg_multiply(p, 1, parts->precision, matrix, 0, half);
    mtg_multiply(p, 1, half, parts->precision, 0, whole);
    for (size_t i = 0; i < p; i++)
        trace += creal(half[i * p + i]);
    return trace;
}

/* tr((a − shift_a·I)(b − shift_b·I)). */
static double trace_of_product(size_t p, const mtgqst_complex *a, double shift_a,
                               const mtgqst_complex *b, double shift_b)
{
    double sum = 0;
    for (size_t i = 0; i < p; i++)
        for (size_t j = 0; j < p; j++)
            sum += creal((a[i * p + j] - (i == j ? shift_a : 0)) *
                         (b[j * p + i] - (i == j ? shift_b : 0)));
    return sum;
}

/* Stores the Hermitian part of a matrix as the quadratic part of a form. */
static void store_quadratic(struct mtg_plan *plan, size_t p, size_t index,
                            const mtgqst_complex *matrix)
{
    double *lower = plan->forms.lower + index * p * (p - 1);
    bool diagonal = false;
    bool full = false;
    for (size_t i = 0; i < p; i++) {
        plan->forms.diagonal[index * p + i] = creal(matrix[i * p + i]);
        diagonal |= creal(matrix[i * p + i]) != 0;
        for (size_t j = 0; j < i; j++) {
            const mtgqst_complex twice = matrix[i * p + j] + conj(matrix[j * p + i]);
            *lower++ = creal(twice);
            *lower++ = cimag(twice);
            full |= twice != 0;
        }
    }
    plan->forms.quadratic[index] = full ? MTG_FULL : diagonal ? MTG_DIAGONAL : MTG_NO_QUADRATIC;
}

static void store_form(struct mtg_plan *plan, const struct parts *parts, size_t index,
                       double constant, const mtgqst_complex *linear)
{
    double *coefficients = plan->forms.linear + 2 * index * parts->p;
    plan->forms.constant[index] = constant;
    for (size_t i = 0; i < parts->p; i++) {
        coefficients[2 * i] = 2 * creal(linear[i]);
        coefficients[2 * i + 1] = 2 * cimag(linear[i]);
    }
    if (parts->precision && (plan->facts.covariance_moves || index > parts->m))
        store_quadratic(plan, parts->p, index, parts->quadratic);
    else
        plan->forms.quadratic[index] = MTG_NO_QUADRATIC;
}

static void plan_distance(struct mtg_plan *plan, const struct parts *parts)
{
    const size_t p = parts->p;
    memcpy(plan->forms.centre, parts->mean->value, p * sizeof(mtgqst_complex));
    plan->facts.has_zero_mean = mtg_largest_part(p, parts->mean->value) == 0;
    plan->facts.is_real = true;
    for (size_t i = 0; i < p; i++) {
        plan->facts.is_real &= cimag(parts->mean->value[i]) == 0;
        plan->forms.diagonal[i] = 1;
    }
    plan->forms.quadratic[0] = MTG_DIAGONAL;
    if (parts->precision)
        store_quadratic(plan, p, 0, parts->precision);
}

static void plan_score(struct mtg_plan *plan, struct parts *parts, size_t k)
{
    const size_t p = parts->p;
    const size_t area = p * p;
    apply_precision(parts, parts->mean->first + k * p, parts->pulls + k * p);
    if (parts->precision) {
        parts->traces[k] = sandwich(parts, parts->covariance->first + k * area,
                                    parts->slopes + k * area, parts->sandwiches + k * area);
        memcpy(parts->quadratic, parts->sandwiches + k * area, area * sizeof(mtgqst_complex));
        if (parts->elliptical)
            mtg_add_scaled(area, -parts->traces[k] / (double)p, parts->precision, parts->quadratic);
    }
    store_form(plan, parts, 1 + k, parts->elliptical ? 0 : -parts->traces[k], parts->pulls + k * p);
}

/* Makes the quadratic part of Γₖₗ and completes its linear part. Returns ∂²log det Σ. */
static double add_covariance_curvature(const struct parts *parts, size_t k, size_t l, bool moves)
{
    const size_t p = parts->p;
    const size_t area = p * p;
    const size_t pair[] = {k, l, k};
    double bend = sandwich(parts, parts->covariance->second + (k * parts->m + l) * area,
                           parts->product, parts->quadratic);
    if (moves) {
        bend -= trace_of_product(p, parts->slopes + k * area, 0, parts->slopes + l * area, 0);
        mtg_multiply(p, -2, parts->slopes + k * area, parts->sandwiches + l * area, 1,
                     parts->quadratic);
    }
    for (size_t i = 0; moves && i < 2; i++) {
        const mtgqst_complex *own = parts->sandwiches + pair[i] * area;
        const double others = parts->elliptical ? parts->traces[pair[i + 1]] / (double)p : 0;
        mtg_add_applied(p, -1, own, parts->mean->first + pair[i + 1] * p, parts->linear);
        mtg_add_scaled(p, others, parts->pulls + pair[i] * p, parts->linear);
        mtg_add_scaled(area, others, own, parts->quadratic);
    }
    if (parts->elliptical)
        mtg_add_scaled(area, -(bend + parts->traces[k] * parts->traces[l] / (double)p) / (double)p,
                       parts->precision, parts->quadratic);
    return bend;
}

static void plan_curvature(struct mtg_plan *plan, const struct parts *parts, size_t k, size_t l,
                           size_t index)
{
    const size_t p = parts->p;
    double constant = -2 * mtg_real_inner(p, parts->mean->first + k * p, parts->pulls + l * p);
    apply_precision(parts, parts->mean->second + (k * parts->m + l) * p, parts->linear);
    if (parts->precision) {
        const double bend = add_covariance_curvature(parts, k, l, plan->facts.covariance_moves);
        constant -= parts->elliptical ? 0 : bend;
    }
    store_form(plan, parts, index, constant, parts->linear);
}

static double mahalanobis(const struct parts *parts, const mtgqst_complex *v)
{
    apply_precision(parts, v, parts->linear);
    return sqrt(fmax(2 * mtg_real_inner(parts->p, v, parts->linear), 0));
}

static void plan_mean_shape(struct mtg_plan *plan, const struct parts *parts, const double *theta)
{
    const size_t p = parts->p;
    const size_t m = parts->m;
    const double size = mahalanobis(parts, parts->mean->value);
    for (size_t k = 0; k < m; k++)
        for (size_t l = 0; l <= k; l++)
            plan->shapes[0][k * m + l] = plan->shapes[0][l * m + k] =
                2 * mtg_real_inner(p, parts->mean->first + k * p, parts->pulls + l * p);
    for (size_t k = 0; k < m; k++) {
        const double bend = mahalanobis(parts, parts->mean->second + (k * m + k) * p);
        plan->bends[0][k] = bend;
        mtg_drop_rounding(m, plan->shapes[0], k, bend * (size + bend * theta[k] * theta[k]));
    }
}

static void plan_covariance_shape(struct mtg_plan *plan, const struct parts *parts)
{
    const size_t p = parts->p;
    const size_t m = parts->m;
    const size_t area = p * p;
    const double scale = parts->elliptical ? 1 / (double)p : 0; /* which does not count there */
    for (size_t k = 0; k < m; k++)
        for (size_t l = 0; l <= k; l++)
            plan->shapes[1][k * m + l] = plan->shapes[1][l * m + k] =
                trace_of_product(p, parts->slopes + k * area, scale * parts->traces[k],
                                 parts->slopes + l * area, scale * parts->traces[l]);
    for (size_t k = 0; k < m; k++) {
        sandwich(parts, parts->covariance->second + (k * m + k) * area, parts->product,
                 parts->quadratic);
        plan->bends[1][k] = sqrt(fabs(trace_of_product(p, parts->product, 0, parts->product, 0)));
        mtg_drop_rounding(m, plan->shapes[1], k,
                          plan->bends[1][k] + scale * parts->traces[k] * parts->traces[k]);
    }
}

mtgqst_status mtg_plan_moments(struct mtg_plan *plan, struct mtg_planner *planner,
                               const struct mtg_site *site)
{
    struct parts parts = parts_of(planner);
    const size_t m = parts.m;
    if (parts.precision)
        MTG_TRY(invert_covariance(plan, &parts, site));
    plan_distance(plan, &parts);
    if (plan->facts.order == MTG_FIT_ONLY)
        return MTGQST_OK;
    plan->facts.covariance_moves =
        parts.precision && mtg_largest_part(m * parts.p * parts.p, parts.covariance->first) > 0;
    for (size_t k = 0; k < m; k++)
        plan_score(plan, &parts, k);
    plan_mean_shape(plan, &parts, site->theta);
    if (parts.precision)
        plan_covariance_shape(plan, &parts);
    for (size_t k = 0, index = 1 + m; plan->facts.order == MTG_CURVATURE && k < m; k++)
        for (size_t l = 0; l <= k; l++)
            plan_curvature(plan, &parts, k, l, index++);
    return MTGQST_OK;
}
