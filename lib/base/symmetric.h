/* Real symmetric matrices with one row per parameter, whole and by rows. These run on real-time
 * threads, where LAPACK may lock or allocate. */
#ifndef MTG_BASE_SYMMETRIC_H
#define MTG_BASE_SYMMETRIC_H

#include <mtgqst/base.h>
#include <stdbool.h>

enum { MTG_MATRIX = MTGQST_MAX_PARAMETERS * MTGQST_MAX_PARAMETERS };

/* The leading `order` rows of a packed matrix, times `factor`. */
void mtg_unpack(size_t order, const double *packed, double factor, double *matrix);

/* The rows and columns that `indices` lists. */
void mtg_submatrix(size_t order, const double *matrix, const size_t *indices, size_t count,
                   double *part);

double mtg_dot(size_t order, const double *a, const double *b);
void mtg_apply(size_t order, const double *matrix, const double *vector, double *out);
double mtg_quadratic_form(size_t order, const double *matrix, const double *vector);
/* sides·middle·sidesᵀ; `sides` need not be symmetric. */
void mtg_sandwich(size_t order, const double *sides, const double *middle, double *out);

/* Inverts a positive semidefinite matrix on its range, and returns its rank. A row counts as
 * dependent, and is zero in the inverse, when what it adds is rounding beside its entry of `sizes`
 * (NULL: beside its diagonal). So the units of the parameters do not matter. */
size_t mtg_invert_on_range(size_t order, const double *matrix, const double *sizes,
                           double *inverse);

/* Inverts a matrix that may be indefinite, judged against the diagonal of `units`. Returns false if
 * it is singular. */
bool mtg_invert(size_t order, const double *matrix, const double *units, double *inverse);

/* Row k of `vectors`, which may be NULL, belongs to values[k]. */
void mtg_eigen(size_t order, const double *matrix, double *values, double *vectors);
double mtg_spectral_norm(size_t order, const double *matrix);

#endif
