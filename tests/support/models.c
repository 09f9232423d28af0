#include "support/models.h"

#include <math.h>
#include <stdlib.h>

mtgqst_status design_model(mtgqst_model **model, const struct design *design, int derivatives)
{
    if (design->kind != STEERING)
        return mtgqst_model_create_moments(model, design->channels, design->parameters,
                                           (mtgqst_moments)design->kind, design->vector,
                                           design->covariance, derivatives, design->user);
    if (design->bands == 1)
        return mtgqst_model_create_steering(model, design->channels, design->parameters,
                                            design->vector, derivatives, design->user);
    return mtgqst_model_create_wideband(model, design->channels, design->parameters, design->bands,
                                        design->vector, derivatives, design->user);
}

struct record design_vector(const struct design *design, const double *theta)
{
    const size_t p = design->channels;
    const struct record vector = record_new(1, design->bands * p);
    for (size_t band = 0; design->vector && band < design->bands; band++) {
        const mtgqst_request request = {p, design->parameters, .theta = theta,
                                        .value = vector.x + band * p, .band = band};
        if (design->vector(&request, design->user))
            abort();
    }
    return vector;
}

/* The logarithm of one entry, as a function of two parameters. */
struct exponent {
    mtgqst_complex value, first[2], second[2][2];
};

static void write_entry(const mtgqst_request *request, size_t block, size_t entry,
                        struct exponent exponent)
{
    const mtgqst_complex value = request->value[entry] = cexp(exponent.value);
    for (size_t k = 0; request->first && k < 2; k++) {
        request->first[k * block + entry] = exponent.first[k] * value;
        for (size_t l = 0; request->second && l < 2; l++)
            request->second[(request->parameters * k + l) * block + entry] =
                (exponent.first[k] * exponent.first[l] + exponent.second[k][l]) * value;
    }
}

/* θ₀^power·exp(rate·θ₁). */
static struct exponent power_and_rate(const double *theta, double power, mtgqst_complex rate)
{
    return (struct exponent){power * log(theta[0]) + rate * theta[1],
                             {power / theta[0], rate},
                             {{-power / (theta[0] * theta[0])}}};
}

int paper_line(const mtgqst_request *request, void *user)
{
    const double r = request->theta[0];
    const double s = sin(request->theta[1]);
    const double c = cos(request->theta[1]);
    const mtgqst_complex jk = 2 * M_PI * I * (1 + 0.25 * (double)request->band);
    (void)user;
    for (size_t i = 0; r > 0 && i < request->channels; i++) {
        const double x = 0.25 * (double)i;
        const mtgqst_complex tilt = -jk * x;
        const mtgqst_complex bow = jk * x * x / (2 * r);
        write_entry(
            request, request->channels, i,
            (struct exponent){tilt * s + bow * c * c,
                              {-bow * c * c / r, tilt * c - 2 * bow * c * s},
                              {{2 * bow * c * c / (r * r), 2 * bow * c * s / r},
                               {2 * bow * c * s / r, 2 * bow * (s * s - c * c) - tilt * s}}});
    }
    return 0;
}

static mtgqst_complex ripple(const mtgqst_request *request, bool is_real, size_t k, size_t i)
{
    return (is_real ? 1 : I) * (1 + 0.25 * (double)request->band) *
           cos(M_PI * (double)(k + 1) * ((double)i + 0.5) / (double)request->channels);
}

static int rippled(const mtgqst_request *request, bool is_real)
{
    const size_t p = request->channels;
    const size_t m = request->parameters;
    for (size_t i = 0; i < p; i++) {
        mtgqst_complex phase = is_real ? 0 : I * (double)(i * i);
        for (size_t k = 0; k < m; k++)
            phase += request->theta[k] * ripple(request, is_real, k, i);
        request->value[i] = (double)(2 + i % 3) * cexp(phase);
        for (size_t k = 0; request->first && k < m; k++) {
            request->first[k * p + i] = ripple(request, is_real, k, i) * request->value[i];
            for (size_t l = 0; request->second && l < m; l++)
                request->second[(k * m + l) * p + i] =
                    ripple(request, is_real, l, i) * request->first[k * p + i];
        }
    }
    return 0;
}

int rippled_phases(const mtgqst_request *request, void *user)
{
    (void)user;
    return rippled(request, false);
}

int rippled_gains(const mtgqst_request *request, void *user)
{
    (void)user;
    return rippled(request, true);
}

static int exponential_mean(const mtgqst_request *request, mtgqst_complex rate, double factor)
{
    for (size_t i = 0; i < request->channels; i++) {
        struct exponent exponent = power_and_rate(request->theta, 1, rate * (double)i);
        exponent.value += log(factor);
        write_entry(request, request->channels, i, exponent);
    }
    return 0;
}

int decaying_mean(const mtgqst_request *request, void *user)
{
    (void)user;
    return exponential_mean(request, -1 / (double)request->channels, 1);
}

int turning_mean(const mtgqst_request *request, void *user)
{
    (void)user;
    return exponential_mean(request, I, 1);
}

static double shrinkage(const mtgqst_request *request)
{
    return request->omega_count ? 1 / (1 + pow(request->omega[0], -2)) : 1;
}

int shrunken_mean(const mtgqst_request *request, void *user)
{
    (void)user;
    return exponential_mean(request, I, shrinkage(request));
}

int shrunken_covariance(const mtgqst_request *request, void *user)
{
    (void)user;
    for (size_t i = 0; i < request->channels * request->channels; i++)
        request->value[i] = i % (request->channels + 1) ? 0 : shrinkage(request);
    return 0;
}

int pole_covariance(const mtgqst_request *request, void *user)
{
    const size_t p = request->channels;
    (void)user;
    for (size_t i = 0; i < p; i++)
        for (size_t j = 0; j < p; j++) {
            const double lag = (double)i - (double)j;
            write_entry(request, p * p, i * p + j,
                        power_and_rate(request->theta, fabs(lag), I * lag));
        }
    return 0;
}

int fixed_covariance(const mtgqst_request *request, void *user)
{
    mtgqst_request fixed = *request;
    fixed.theta = (const double[]){FIXED_POLE, 0};
    fixed.first = fixed.second = NULL;
    return pole_covariance(&fixed, user);
}

int sloping_variances(const mtgqst_request *request, void *user)
{
    const size_t p = request->channels;
    const double *theta = request->theta;
    (void)user;
    for (size_t i = 0; i < p * p; i++)
        request->value[i] = 0;
    for (size_t i = 0; i < p; i++) {
        const double x = (double)i / (double)p;
        write_entry(request, p * p, i * (p + 1),
                    (struct exponent){theta[0] * x + theta[1] * x * x, .first = {x, x * x}});
    }
    return 0;
}

int gaussian_log_weight(const mtgqst_weight_request *request, void *user)
{
    const mtgqst_complex *x = request->snapshots;
    (void)user;
    for (size_t n = 0; n < request->count; n++) {
        double s = 0;
        for (size_t i = 0; i < request->channels; i++, x++)
            s += creal(*x) * creal(*x) + cimag(*x) * cimag(*x);
        request->log_weights[n] = -s / (request->omega[0] * request->omega[0]);
    }
    return 0;
}
