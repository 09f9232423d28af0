/* LAPACK's column-major calls allocate nothing. To them our matrix is its transpose, which for a
 * Hermitian one is its conjugate, and their upper triangle is our lower one. */
#include "base/hermitian.h"

#include "base/symmetric.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>

size_t mtg_find_asymmetry(size_t order, const mtgqst_complex *matrix)
{
    const double allowed = 1e-6 * mtg_largest_part(order * order, matrix);
    for (size_t i = 0; i < order; i++)
        for (size_t j = 0; j <= i; j++) {
            const mtgqst_complex gap = matrix[i * order + j] - conj(matrix[j * order + i]);
            if (mtg_largest_part(1, &gap) > allowed)
                return i * order + j;
        }
    return SIZE_MAX;
}

size_t mtg_cholesky(size_t order, mtgqst_complex *matrix)
{
    const lapack_int n = (lapack_int)order;
    const lapack_int failed = LAPACKE_zpotrf_work(LAPACK_COL_MAJOR, 'U', n, matrix, n);
    if (failed > 0)
        return (size_t)failed - 1;
    for (size_t i = 0; i < order; i++) {
        mtgqst_complex *row = matrix + i * order;
        /* zpotrf accepts NaN, and a pivot that is only rounding. */
        if (!(mtg_energy(1, row + i) > 1e-13 * mtg_energy(i + 1, row)))
            return i;
        for (size_t j = i + 1; j < order; j++)
            row[j] = 0;
    }
    return order;
}

void mtg_mirror_lower(size_t order, mtgqst_complex *matrix)
{
    for (size_t i = 0; i < order; i++) {
        for (size_t j = 0; j < i; j++)
            matrix[j * order + i] = conj(matrix[i * order + j]);
        matrix[i * order + i] = creal(matrix[i * order + i]);
    }
}

void mtg_invert_factor(size_t order, mtgqst_complex *factor)
{
    const lapack_int n = (lapack_int)order;
    LAPACKE_ztrtri_work(LAPACK_COL_MAJOR, 'U', 'N', n, factor, n);
}

void mtg_invert_product(size_t order, mtgqst_complex *factor)
{
    const lapack_int n = (lapack_int)order;
    LAPACKE_zpotri_work(LAPACK_COL_MAJOR, 'U', n, factor, n);
    mtg_mirror_lower(order, factor);
}

void mtg_multiply(size_t order, double scale, const mtgqst_complex *a, const mtgqst_complex *b,
                  double keep, mtgqst_complex *out)
{
    const int n = (int)order;
    const mtgqst_complex alpha = scale;
    const mtgqst_complex beta = keep;
    cblas_zgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, n, n, n, &alpha, a, n, b, n, &beta, out,
                n);
}

void mtg_add_applied(size_t order, double scale, const mtgqst_complex *matrix,
                     const mtgqst_complex *vector, mtgqst_complex *out)
{
    for (size_t i = 0; i < order; i++) {
        mtgqst_complex sum = 0;
        for (size_t j = 0; j < order; j++)
            sum += matrix[i * order + j] * vector[j];
        out[i] += scale * sum;
    }
}

void mtg_apply_lower(size_t order, const mtgqst_complex *lower, size_t count,
                     mtgqst_complex *vectors)
{
    const int n = (int)order;
    const mtgqst_complex one = 1;
    cblas_ztrmm(CblasRowMajor, CblasRight, CblasLower, CblasTrans, CblasNonUnit, (int)count, n,
                &one, lower, n, vectors, n);
}

double mtg_hermitian_form(size_t order, const mtgqst_complex *matrix, const mtgqst_complex *v)
{
    double sum = 0;
    for (size_t i = 0; i < order; i++) {
        mtgqst_complex row = creal(matrix[i * order + i]) * v[i];
        for (size_t j = 0; j < i; j++)
            row += 2 * matrix[i * order + j] * v[j];
        sum += mtg_real_inner(1, v + i, &row);
    }
    return sum;
}

double mtg_real_inner(size_t count, const mtgqst_complex *a, const mtgqst_complex *b)
{
    return mtg_dot(2 * count, (const double *)a, (const double *)b);
}

double mtg_energy(size_t count, const mtgqst_complex *x)
{
    return mtg_real_inner(count, x, x);
}

double mtg_largest_part(size_t count, const mtgqst_complex *x)
{
    const double *parts = (const double *)x;
    double largest = 0;
    for (size_t i = 0; i < 2 * count; i++) {
        if (isnan(parts[i]))
            return INFINITY;
        largest = fabs(parts[i]) > largest ? fabs(parts[i]) : largest;
    }
    return largest;
}

void mtg_scale(size_t count, double factor, mtgqst_complex *x)
{
    for (size_t i = 0; i < count; i++)
        x[i] *= factor;
}

void mtg_add_scaled(size_t count, double factor, const mtgqst_complex *x, mtgqst_complex *out)
{
    for (size_t i = 0; i < count; i++)
        out[i] += factor * x[i];
}
