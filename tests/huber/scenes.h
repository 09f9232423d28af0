/* Hypotheses that the tests of Huber's test share. */
#ifndef TESTS_HUBER_SCENES_H
#define TESTS_HUBER_SCENES_H

#include "support/suite.h"

#define TEXTBOOK_SIGMA 2.2360679774997898 /* √5 */

/* A density, moved and stretched for each hypothesis. */
struct pair {
    double (*log_density)(double x);
    double location[2], scale[2];
};

double log_normal(double x);
double log_laplace(double x);
double log_cauchy(double x);
double log_uniform(double x);     /* on [0, 1] */
double log_chi_squared(double x); /* one degree of freedom, with a pole at 0 */

/* A mtgqst_density_fn whose `user` is a pair. */
int pair_densities(const mtgqst_density_request *request, void *user);

/* N(0, 5) against N(1, 5). */
mtgqst_huber *textbook(double epsilon, mtgqst_huber_rule rule);

mtgqst_samples real_record(const double *x, size_t count);
double draw_normal(unsigned short state[3]);

#endif
