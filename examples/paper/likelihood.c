#include "likelihood.h"

#include <complex.h>
#include <math.h>

#define LEAST_LOG_POWER (-40.0)
#define LOG_POWER_STEP (48.0 / LIKELIHOOD_POINTS)

/* K noise is Gaussian noise averaged over its power τ. In log τ the integrand is smooth and dies
 * off fast on both sides of its peak, so a plain sum is accurate. */
static struct radial integrate_k_noise(double r)
{
    const double order = CHANNELS - K_SHAPE;
    const double peak = 2 * r / (order + sqrt(order * order + 4 * K_SHAPE * r));
    double density = 0, decay = 0;
    for (int i = -40; i <= 60; i++) {
        const double tau = peak * exp(0.07 * i);
        const double term = exp(-order * log(tau) - K_SHAPE * tau - r / tau);
        density += term;
        decay += term * r / tau;
    }
    return (struct radial){log(density), decay / density};
}

void likelihood_init(struct likelihood *likelihood)
{
    likelihood->steering = steering_at(UNMOVED);
    for (int i = 0; i < LIKELIHOOD_POINTS; i++)
        likelihood->k_noise[i] = integrate_k_noise(exp(LEAST_LOG_POWER + i * LOG_POWER_STEP));
}

static struct radial radial_at(const struct likelihood *likelihood, enum noise noise, double r)
{
    if (noise == GAUSSIAN_NOISE)
        return (struct radial){-r, r};
    const double place =
        fmin(fmax((log(r) - LEAST_LOG_POWER) / LOG_POWER_STEP, 0), LIKELIHOOD_POINTS - 2);
    const struct radial *below = &likelihood->k_noise[(int)place], *above = below + 1;
    const double part = place - (int)place;
    return (struct radial){below->log_density + part * (above->log_density - below->log_density),
                           below->decay + part * (above->decay - below->decay)};
}

static double real_product(const mtgqst_complex *a, const mtgqst_complex *b)
{
    double sum = 0;
    for (int k = 0; k < CHANNELS; k++)
        sum += creal(a[k]) * creal(b[k]) + cimag(a[k]) * cimag(b[k]);
    return sum;
}

/* The density of x is the mean of g(‖x ∓ amplitude·a‖²) over the two symbols. */
void likelihood_gradient(const struct likelihood *likelihood, enum noise noise, double amplitude,
                         const mtgqst_complex *x, double gradient[PARAMETERS])
{
    const struct steering *a = &likelihood->steering;
    double log_density[2], pull[2];
    for (int i = 0; i < 2; i++) {
        const double signal = i ? amplitude : -amplitude;
        mtgqst_complex rest[CHANNELS];
        for (int k = 0; k < CHANNELS; k++)
            rest[k] = x[k] - signal * a->value[k];
        const double r = real_product(rest, rest);
        const struct radial radial = radial_at(likelihood, noise, r);
        log_density[i] = radial.log_density;
        pull[i] = 2 * signal * radial.decay / r;
    }
    const double chance = 1 / (1 + exp(log_density[0] - log_density[1]));
    for (int i = 0; i < PARAMETERS; i++)
        gradient[i] = (pull[0] + chance * (pull[1] - pull[0])) * real_product(a->first[i], x);
}
