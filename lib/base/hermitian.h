/* Complex matrices with one row per channel, whole and by rows: every use of BLAS and LAPACK. */
#ifndef MTG_BASE_HERMITIAN_H
#define MTG_BASE_HERMITIAN_H

#include <complex.h>
#include <mtgqst/samples.h>
#include <stdbool.h>

/* Returns the index of an entry that is not the conjugate of its mirror image, or SIZE_MAX. */
size_t mtg_find_asymmetry(size_t order, const mtgqst_complex *matrix);

/* Makes a matrix Hermitian from its lower triangle. */
void mtg_mirror_lower(size_t order, mtgqst_complex *matrix);

/* Replaces a matrix by the lower triangular L with L·Lᴴ equal to it. Returns the first row that
 * keeps it from being positive definite, or `order` on success. */
size_t mtg_cholesky(size_t order, mtgqst_complex *matrix);
/* Replace L by L⁻¹, and by (L·Lᴴ)⁻¹. */
void mtg_invert_factor(size_t order, mtgqst_complex *factor);
void mtg_invert_product(size_t order, mtgqst_complex *factor);

/* out = scale·a·b + keep·out. */
void mtg_multiply(size_t order, double scale, const mtgqst_complex *a, const mtgqst_complex *b,
                  double keep, mtgqst_complex *out);
/* out += scale·matrix·vector. */
void mtg_add_applied(size_t order, double scale, const mtgqst_complex *matrix,
                     const mtgqst_complex *vector, mtgqst_complex *out);
/* Replaces each of `count` vectors by `lower` times it. */
void mtg_apply_lower(size_t order, const mtgqst_complex *lower, size_t count,
                     mtgqst_complex *vectors);

/* vᴴ·matrix·v, from the lower triangle alone. */
double mtg_hermitian_form(size_t order, const mtgqst_complex *matrix, const mtgqst_complex *v);

/* Σ|x|², and Re Σ conj(a)·b. */
double mtg_energy(size_t count, const mtgqst_complex *x);
double mtg_real_inner(size_t count, const mtgqst_complex *a, const mtgqst_complex *b);
/* The largest size of a real or imaginary part; infinite if one is not finite. */
double mtg_largest_part(size_t count, const mtgqst_complex *x);
void mtg_scale(size_t count, double factor, mtgqst_complex *x);
/* out += factor·x. */
void mtg_add_scaled(size_t count, double factor, const mtgqst_complex *x, mtgqst_complex *out);

#endif
