#include "huber/scenes.h"

#include <stdlib.h>

double log_normal(double x)
{
    return -x * x / 2 - log(2 * M_PI) / 2;
}

double log_laplace(double x)
{
    return -fabs(x) - M_LN2;
}

double log_cauchy(double x)
{
    return -log(M_PI * (1 + x * x));
}

double log_uniform(double x)
{
    return x >= 0 && x <= 1 ? 0 : -INFINITY;
}

double log_chi_squared(double x)
{
    return x < 0 ? -INFINITY : -(x + log(2 * M_PI * x)) / 2;
}

int pair_densities(const mtgqst_density_request *request, void *user)
{
    const struct pair *pair = user;
    double *out[] = {request->log_p0, request->log_p1};
    for (int h = 0; h < 2; h++)
        for (size_t i = 0; i < request->count; i++)
            out[h][i] = pair->log_density((request->x[i] - pair->location[h]) / pair->scale[h]) -
                        log(pair->scale[h]);
    return 0;
}

mtgqst_huber *textbook(double epsilon, mtgqst_huber_rule rule)
{
    mtgqst_huber *huber = NULL;
    ASSERT_OK(mtgqst_huber_create_gaussian(&huber, 0, 1, TEXTBOOK_SIGMA, epsilon, rule));
    return huber;
}

mtgqst_samples real_record(const double *x, size_t count)
{
    return (mtgqst_samples){.data = x, .count = count, .channels = 1, .format = MTGQST_F64};
}

double draw_normal(unsigned short state[3])
{
    const double radius = sqrt(-2 * log1p(-erand48(state)));
    return radius * cos(2 * M_PI * erand48(state));
}
