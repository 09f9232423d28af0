#include "base/symmetric.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const double ROUNDING = 1e-12;

void mtg_unpack(size_t order, const double *packed, double factor, double *matrix)
{
    for (size_t k = 0; k < order; k++)
        for (size_t l = 0; l <= k; l++)
            matrix[k * order + l] = matrix[l * order + k] = factor * *packed++;
}

void mtg_submatrix(size_t order, const double *matrix, const size_t *indices, size_t count,
                   double *part)
{
    for (size_t k = 0; k < count; k++)
        for (size_t l = 0; l < count; l++)
            part[k * count + l] = matrix[indices[k] * order + indices[l]];
}

/* In several sums, so that a long one need not wait for each addition. */
double mtg_dot(size_t order, const double *a, const double *b)
{
    enum { SUMS = 4 };
    double sums[SUMS] = {0};
    size_t k = 0;
    for (; k + SUMS <= order; k += SUMS)
        for (size_t i = 0; i < SUMS; i++)
            sums[i] += a[k + i] * b[k + i];
    for (; k < order; k++)
        sums[0] += a[k] * b[k];
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

void mtg_apply(size_t order, const double *matrix, const double *vector, double *out)
{
    for (size_t k = 0; k < order; k++)
        out[k] = mtg_dot(order, matrix + k * order, vector);
}

double mtg_quadratic_form(size_t order, const double *matrix, const double *vector)
{
    double sum = 0;
    for (size_t k = 0; k < order; k++)
        sum += vector[k] * mtg_dot(order, matrix + k * order, vector);
    return sum;
}

void mtg_sandwich(size_t order, const double *sides, const double *middle, double *out)
{
    double half[MTGQST_MAX_PARAMETERS];
    for (size_t k = 0; k < order; k++) {
        mtg_apply(order, middle, sides + k * order, half);
        for (size_t l = 0; l <= k; l++)
            out[k * order + l] = out[l * order + k] = mtg_dot(order, sides + l * order, half);
    }
}

/* One step of Gauss-Jordan elimination that keeps the symmetry; all of them give minus the
 * inverse. */
static void sweep(size_t order, double *a, size_t pivot)
{
    double *row = a + pivot * order;
    const double inverse = 1 / row[pivot];
    for (size_t k = 0; k < order; k++)
        for (size_t l = 0; k != pivot && l < order; l++)
            if (l != pivot)
                a[k * order + l] -= row[k] * inverse * row[l];
    for (size_t k = 0; k < order; k++)
        a[k * order + pivot] = row[k] *= inverse;
    row[pivot] = -inverse;
}

size_t mtg_invert_on_range(size_t order, const double *matrix, const double *sizes, double *inverse)
{
    bool swept[MTGQST_MAX_PARAMETERS] = {0};
    size_t rank = 0;
    memcpy(inverse, matrix, order * order * sizeof *inverse);
    for (; rank < order; rank++) {
        size_t pivot = order;
        double best = ROUNDING;
        for (size_t k = 0; k < order; k++) {
            const double size = sizes ? sizes[k] : matrix[k * order + k];
            if (!swept[k] && size > DBL_MIN / ROUNDING && inverse[k * order + k] > best * size) {
                best = inverse[k * order + k] / size;
                pivot = k;
            }
        }
        if (pivot == order)
            break;
        sweep(order, inverse, pivot);
        swept[pivot] = true;
    }
    for (size_t k = 0; k < order; k++)
        for (size_t l = 0; l < order; l++)
            inverse[k * order + l] = swept[k] && swept[l] ? -inverse[k * order + l] : 0;
    return rank;
}

static void rotate(double *a, double *b, size_t count, size_t step, double cosine, double sine)
{
    for (size_t i = 0; i < count * step; i += step) {
        const double first = a[i];
        a[i] = cosine * first - sine * b[i];
        b[i] = sine * first + cosine * b[i];
    }
}

/* A Jacobi rotation that zeroes entry (k, l). Returns false if that was rounding already. */
static bool annihilate(size_t order, double *a, double *vectors, size_t k, size_t l)
{
    const double off = a[k * order + l];
    if (!(fabs(off) > DBL_EPSILON * (fabs(a[k * order + k]) + fabs(a[l * order + l]))))
        return false;
    const double ratio = (a[l * order + l] - a[k * order + k]) / (2 * off);
    const double tangent = copysign(1, ratio) / (fabs(ratio) + sqrt(1 + ratio * ratio));
    const double cosine = 1 / sqrt(1 + tangent * tangent);
    rotate(a + k * order, a + l * order, order, 1, cosine, tangent * cosine);
    rotate(a + k, a + l, order, order, cosine, tangent * cosine);
    a[k * order + l] = a[l * order + k] = 0;
    if (vectors)
        rotate(vectors + k * order, vectors + l * order, order, 1, cosine, tangent * cosine);
    return true;
}

void mtg_eigen(size_t order, const double *matrix, double *values, double *vectors)
{
    enum { MOST_SWEEPS = 50 };
    double a[MTG_MATRIX];
    memcpy(a, matrix, order * order * sizeof *a);
    for (size_t i = 0; vectors && i < order * order; i++)
        vectors[i] = i % (order + 1) == 0;
    bool moved = true;
    for (int sweeps = 0; moved && sweeps < MOST_SWEEPS; sweeps++) {
        moved = false;
        for (size_t k = 0; k < order; k++)
            for (size_t l = 0; l < k; l++)
                moved |= annihilate(order, a, vectors, k, l);
    }
    for (size_t k = 0; k < order; k++)
        values[k] = a[k * order + k];
}

double mtg_spectral_norm(size_t order, const double *matrix)
{
    double values[MTGQST_MAX_PARAMETERS];
    double norm = 0;
    mtg_eigen(order, matrix, values, NULL);
    for (size_t k = 0; k < order; k++)
        if (!(fabs(values[k]) <= norm))
            norm = isnan(values[k]) ? INFINITY : fabs(values[k]);
    return norm;
}

bool mtg_invert(size_t order, const double *matrix, const double *units, double *inverse)
{
    double scales[MTGQST_MAX_PARAMETERS];
    double values[MTGQST_MAX_PARAMETERS];
    double vectors[MTG_MATRIX];
    for (size_t k = 0; k < order; k++)
        scales[k] = 1 / sqrt(units[k * order + k]);
    for (size_t k = 0; k < order; k++)
        for (size_t l = 0; l < order; l++)
            inverse[k * order + l] = matrix[k * order + l] * scales[k] * scales[l];
    mtg_eigen(order, inverse, values, vectors);
    for (size_t k = 0; k < order; k++)
        for (size_t l = 0; l < order; l++)
            if (!(fabs(values[k]) > ROUNDING * fabs(values[l])))
                return false;
    for (size_t k = 0; k < order; k++)
        for (size_t l = 0; l <= k; l++) {
            double sum = 0;
            for (size_t i = 0; i < order; i++)
                sum += vectors[i * order + k] * vectors[i * order + l] / values[i];
            inverse[k * order + l] = inverse[l * order + k] = sum * scales[k] * scales[l];
        }
    return true;
}
