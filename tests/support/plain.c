#include "support/plain.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* aᴴb, in real arithmetic, which spares the compiler C's rules for complex infinities. */
static mtgqst_complex inner(size_t p, const mtgqst_complex *a, const mtgqst_complex *b)
{
    double sum[2] = {0, 0};
    mtgqst_complex result;
    for (size_t i = 0; i < p; i++) {
        sum[0] += creal(a[i]) * creal(b[i]) + cimag(a[i]) * cimag(b[i]);
        sum[1] += creal(a[i]) * cimag(b[i]) - cimag(a[i]) * creal(b[i]);
    }
    memcpy(&result, sum, sizeof result);
    return result;
}

static void apply(size_t p, const mtgqst_complex *matrix, const mtgqst_complex *v,
                  mtgqst_complex *out)
{
    for (size_t i = 0; i < p; i++) {
        out[i] = 0;
        for (size_t j = 0; j < p; j++)
            out[i] += matrix[i * p + j] * v[j];
    }
}

double plain_invert(size_t order, mtgqst_complex *matrix)
{
    double log_determinant = 0;
    for (size_t k = 0; k < order; k++) {
        mtgqst_complex *row = matrix + k * order;
        const mtgqst_complex pivot = row[k];
        log_determinant += log(cabs(pivot));
        row[k] = 1;
        for (size_t j = 0; j < order; j++)
            row[j] /= pivot;
        for (mtgqst_complex *other = matrix; other < matrix + order * order; other += order) {
            const mtgqst_complex factor = other[k];
            for (size_t j = 0; other != row && j < order; j++)
                other[j] = (j == k ? 0 : other[j]) - factor * row[j];
        }
    }
    return log_determinant;
}

double plain_inverse_form(size_t order, const double *matrix, const double *v)
{
    mtgqst_complex inverse[PLAIN_MOST * PLAIN_MOST];
    double form = 0;
    for (size_t i = 0; i < order * order; i++)
        inverse[i] = matrix[i];
    plain_invert(order, inverse);
    for (size_t k = 0; k < order; k++)
        for (size_t l = 0; l < order; l++)
            form += v[k] * creal(inverse[k * order + l]) * v[l];
    return form;
}

static void evaluate(mtgqst_model_fn callback, mtgqst_request request, void *user,
                     struct record blocks)
{
    request.value = blocks.x;
    request.first = blocks.x + blocks.channels;
    if (callback && callback(&request, user))
        abort();
}

struct plain plain_new(const struct design *design, const double *theta, double width, size_t band)
{
    const size_t p = design->channels;
    const size_t m = design->parameters;
    const mtgqst_request request = {p, m, isfinite(width) != 0, theta, &width, .band = band};
    struct plain plain = {
        .kind = design->kind,
        .p = p,
        .m = m,
        .vector = record_new(1 + m, p),
        .covariance = record_new(design->covariance ? 1 + m : 0, p * p),
        .work = record_new(3, p),
    };
    evaluate(design->vector, request, design->user, plain.vector);
    evaluate(design->covariance, request, design->user, plain.covariance);
    if (plain.kind == STEERING) {
        const mtgqst_complex *a = plain.vector.x;
        record_scale(plain.vector, 1 / sqrt(creal(inner(p, a, a))));
        for (size_t k = 0; k < m; k++)
            plain.traces[k] = 2 * creal(inner(p, a, a + (1 + k) * p)); /* how ‖a‖² moves */
    } else if (design->covariance) {
        const mtgqst_complex *precision = plain.covariance.x;
        plain.log_determinant = plain_invert(p, plain.covariance.x);
        for (size_t k = 0; k < m; k++)
            plain.traces[k] = creal(inner(p * p, precision, precision + (1 + k) * p * p));
    }
    return plain;
}

void plain_free(struct plain plain)
{
    record_free(plain.vector);
    record_free(plain.covariance);
    record_free(plain.work);
}

static void steering_terms(const struct plain *plain, const mtgqst_complex *x,
                           struct plain_terms *terms)
{
    const size_t p = plain->p;
    const mtgqst_complex y = inner(p, plain->vector.x, x);
    const double b = creal(inner(1, &y, &y));
    terms->s = creal(inner(p, x, x));
    terms->q = terms->s - b;
    for (size_t k = 0; k < plain->m; k++) {
        const mtgqst_complex slope = inner(p, plain->vector.x + (1 + k) * p, x);
        terms->psi[k] = 2 * creal(inner(1, &y, &slope)) - b * plain->traces[k];
    }
}

static void moment_terms(const struct plain *plain, const mtgqst_complex *x,
                         struct plain_terms *terms)
{
    const size_t p = plain->p;
    const bool white = plain->covariance.count == 0;
    mtgqst_complex *z = plain->work.x;
    mtgqst_complex *w = white ? z : z + p;
    mtgqst_complex *product = z + 2 * p;
    for (size_t i = 0; i < p; i++)
        z[i] = x[i] - plain->vector.x[i];
    if (!white)
        apply(p, plain->covariance.x, z, w);
    terms->q = creal(inner(p, z, w));
    terms->s = plain->kind == ELLIPTICAL ? terms->q : creal(inner(p, x, x));
    for (size_t k = 0; k < plain->m; k++) {
        terms->psi[k] = 2 * creal(inner(p, plain->vector.x + (1 + k) * p, w)) -
                        plain->traces[k] * (plain->kind == ELLIPTICAL ? terms->q / (double)p : 1);
        if (!white) {
            apply(p, plain->covariance.x + (1 + k) * p * p, w, product);
            terms->psi[k] += creal(inner(p, w, product));
        }
    }
}

void plain_terms(const struct plain *plain, const mtgqst_complex *x, struct plain_terms *terms)
{
    if (plain->kind == STEERING)
        steering_terms(plain, x, terms);
    else
        moment_terms(plain, x, terms);
}

double plain_weigh(struct plain_weight weight, const struct plain_terms *terms)
{
    const double decay =
        isfinite(weight.width) ? exp(-terms->s / (weight.width * weight.width)) : 1;
    return isfinite(weight.offset) ? decay / (weight.offset + terms->q) : decay;
}

void plain_run(const struct plain *plain, struct record record, struct plain_weight weight,
               size_t block_length, struct plain_sums *sums)
{
    const size_t m = plain->m;
    size_t live = 0;
    memset(sums->sum, 0, m * sizeof(double));
    memset(sums->gram, 0, m * m * sizeof(double));
    sums->share = 0;
    for (size_t first = 0; first < record.count; first += block_length) {
        double block[PLAIN_MOST];
        memset(block, 0, m * sizeof *block);
        for (size_t n = first; n < first + block_length && n < record.count; n++) {
            struct plain_terms terms;
            plain_terms(plain, record.x + n * record.channels, &terms);
            const double u = plain_weigh(weight, &terms);
            for (size_t k = 0; k < m; k++)
                block[k] += u * terms.psi[k];
            sums->share += terms.s > 0 ? 1 - terms.q / terms.s : 0;
            live += terms.s > 0;
        }
        for (size_t k = 0; k < m; k++) {
            sums->sum[k] += block[k];
            for (size_t l = 0; l < m; l++)
                sums->gram[k * m + l] += block[k] * block[l];
        }
    }
    sums->share /= (double)live;
    sums->statistic = plain_inverse_form(m, sums->gram, sums->sum);
}
