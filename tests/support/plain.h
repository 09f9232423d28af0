/* The test in plain C, one snapshot at a time and straight from the formulas. It shares no code
 * with the library, and takes no care of overflow. */
#ifndef TESTS_SUPPORT_PLAIN_H
#define TESTS_SUPPORT_PLAIN_H

#include "support/models.h"

enum { PLAIN_MOST = MTGQST_MAX_PARAMETERS };

/* One band of a model at one θ. Each row of a record here is a block of the callback's. */
struct plain {
    enum kind kind;
    size_t p, m;
    struct record vector;     /* the value, then its first derivatives */
    struct record covariance; /* Σ⁻¹, then the first derivatives of Σ; no rows for the identity */
    double traces[PLAIN_MOST], log_determinant;
    struct record work;
};

/* `width` is passed on to transformed moments, unless it is infinite. */
struct plain plain_new(const struct design *design, const double *theta, double width, size_t band);
void plain_free(struct plain plain);

struct plain_terms {
    double s, q, psi[PLAIN_MOST];
};

void plain_terms(const struct plain *plain, const mtgqst_complex *x, struct plain_terms *terms);

/* u = exp(−s/width²)/(offset + q), where an infinite width or offset drops its factor. */
struct plain_weight {
    double width, offset;
};

double plain_weigh(struct plain_weight weight, const struct plain_terms *terms);

/* Over the sums of uψ in blocks of neighbours. */
struct plain_sums {
    double sum[PLAIN_MOST], gram[PLAIN_MOST * PLAIN_MOST]; /* Nη̂ and NĜ */
    double statistic;
    double share; /* the mean of b/s */
};

void plain_run(const struct plain *plain, struct record record, struct plain_weight weight,
               size_t block_length, struct plain_sums *sums);

/* Inverts a matrix whose leading minors are not singular, and returns log |det|. */
double plain_invert(size_t order, mtgqst_complex *matrix);
/* vᵀM⁻¹v. */
double plain_inverse_form(size_t order, const double *matrix, const double *v);

#endif
