#include "model/arrays.h"

#include "model/model.h"

#include <complex.h>
#include <math.h>

enum { MOST = 3 };

/* A real function of θ with its derivatives, so that each array is written as its formula. */
struct smooth {
    double value, first[MOST], second[MOST][MOST];
};

/* Component k of θ, or 0 if the model has no such parameter. */
static struct smooth parameter(const mtgqst_request *request, size_t k)
{
    struct smooth result = {0};
    if (k < request->parameters) {
        result.value = request->theta[k];
        result.first[k] = 1;
    }
    return result;
}

/* f(x), from f and its two derivatives at x. */
static struct smooth compose(struct smooth x, double f, double slope, double bend)
{
    struct smooth result = {.value = f};
    for (int k = 0; k < MOST; k++) {
        result.first[k] = slope * x.first[k];
        for (int l = 0; l < MOST; l++)
            result.second[k][l] = slope * x.second[k][l] + bend * x.first[k] * x.first[l];
    }
    return result;
}

static struct smooth cosine(struct smooth x)
{
    return compose(x, cos(x.value), -sin(x.value), -cos(x.value));
}

static struct smooth sine(struct smooth x)
{
    return compose(x, sin(x.value), cos(x.value), -sin(x.value));
}

static struct smooth power(struct smooth x, double exponent)
{
    const double f = pow(x.value, exponent);
    const double slope = exponent * f / x.value;
    return compose(x, f, slope, (exponent - 1) * slope / x.value);
}

static struct smooth times(struct smooth a, struct smooth b)
{
    struct smooth result = {.value = a.value * b.value};
    for (int k = 0; k < MOST; k++) {
        result.first[k] = a.first[k] * b.value + a.value * b.first[k];
        for (int l = 0; l < MOST; l++)
            result.second[k][l] = a.second[k][l] * b.value + a.value * b.second[k][l] +
                                  a.first[k] * b.first[l] + a.first[l] * b.first[k];
    }
    return result;
}

/* constant + Σ coefficients[i]·terms[i]. */
static struct smooth combine(double constant, const double *coefficients,
                             const struct smooth *terms, int count)
{
    struct smooth result = {.value = constant};
    for (int i = 0; i < count; i++) {
        result.value += coefficients[i] * terms[i].value;
        for (int k = 0; k < MOST; k++) {
            result.first[k] += coefficients[i] * terms[i].first[k];
            for (int l = 0; l < MOST; l++)
                result.second[k][l] += coefficients[i] * terms[i].second[k][l];
        }
    }
    return result;
}

/* The unit vector towards the source. */
static void direction(struct smooth bearing, struct smooth elevation, struct smooth *toward)
{
    toward[0] = times(cosine(bearing), cosine(elevation));
    toward[1] = times(sine(bearing), cosine(elevation));
    toward[2] = sine(elevation);
}

/* Writes amplitude·exp(j·wavenumber·lead) as a channel's entry; `lead` is how much nearer the
 * source it is. */
static void write_channel(const mtgqst_request *request, size_t channel, double wavenumber,
                          const struct smooth *lead, const struct smooth *amplitude)
{
    const size_t p = request->channels;
    const size_t m = request->parameters;
    const mtgqst_complex jk = I * wavenumber;
    const mtgqst_complex turn = cos(wavenumber * lead->value) + I * sin(wavenumber * lead->value);
    request->value[channel] = amplitude->value * turn;
    for (size_t k = 0; request->first && k < m; k++) {
        const mtgqst_complex slope = amplitude->first[k] + jk * lead->first[k] * amplitude->value;
        request->first[k * p + channel] = slope * turn;
        for (size_t l = 0; request->second && l < m; l++)
            request->second[(k * m + l) * p + channel] =
                turn * (amplitude->second[k][l] +
                        jk * (lead->second[k][l] * amplitude->value +
                              lead->first[k] * amplitude->first[l] + lead->first[l] * slope));
    }
}

static const struct smooth ONE = {.value = 1};

static int plane_wave(const mtgqst_request *request, const struct mtg_geometry *geometry,
                      const struct smooth *toward)
{
    for (size_t i = 0; i < request->channels; i++) {
        const struct smooth lead = combine(0, geometry->positions + 3 * i, toward, 3);
        write_channel(request, i, geometry->wavenumbers[request->band], &lead, &ONE);
    }
    return 0;
}

int mtg_far_field(const mtgqst_request *request, void *geometry)
{
    struct smooth toward[3];
    direction(parameter(request, 0), parameter(request, 1), toward);
    return plane_wave(request, geometry, toward);
}

int mtg_slowness(const mtgqst_request *request, void *geometry)
{
    const struct smooth bearing = parameter(request, 0);
    const struct smooth slowness = parameter(request, 1);
    const struct smooth toward[3] = {times(slowness, cosine(bearing)),
                                     times(slowness, sine(bearing))};
    return plane_wave(request, geometry, toward);
}

int mtg_near_field_line(const mtgqst_request *request, void *geometry)
{
    const struct mtg_geometry *line = geometry;
    const struct smooth bearing = parameter(request, 1);
    const struct smooth terms[] = {
        sine(bearing),
        times(times(cosine(bearing), cosine(bearing)), power(parameter(request, 0), -1)),
    };
    for (size_t i = 0; i < request->channels; i++) {
        const double x = line->positions[3 * i];
        const struct smooth lead = combine(0, (const double[]){-x, x * x / 2}, terms, 2);
        write_channel(request, i, line->wavenumbers[0], &lead, &ONE);
    }
    return 0;
}

/* With ρ the distance over the range r, and w = |p|²/r − 2p·e: ρ² = 1 + w/r, and r − rρ is
 * −w/(1 + ρ), which does not cancel far away. */
int mtg_spherical(const mtgqst_request *request, void *geometry)
{
    const struct mtg_geometry *array = geometry;
    struct smooth terms[4] = {[3] = power(parameter(request, 0), -1)};
    direction(parameter(request, 1), parameter(request, 2), terms);
    for (size_t i = 0; i < request->channels; i++) {
        const double *p = array->positions + 3 * i;
        const double factors[] = {2 * p[0], 2 * p[1], 2 * p[2],
                                  -(p[0] * p[0] + p[1] * p[1] + p[2] * p[2])};
        const struct smooth minus_w = combine(0, factors, terms, 4);
        const struct smooth ratio = times(minus_w, terms[3]);
        const struct smooth rho = power(combine(1, (const double[]){-1}, &ratio, 1), 0.5);
        const struct smooth lead =
            times(minus_w, power(combine(1, (const double[]){1}, &rho, 1), -1));
        const struct smooth amplitude = power(rho, -1);
        write_channel(request, i, array->wavenumbers[request->band], &lead, &amplitude);
    }
    return 0;
}
