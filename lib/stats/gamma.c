/* The incomplete gamma function Q(shape, x). Formulas are numbered as in the NIST DLMF. */
#include "stats/gamma.h"

#include "stats/laws.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>

#define POLYNOMIAL(coefficients, x)                                                                \
    polynomial(coefficients, sizeof(coefficients) / sizeof(double), x)

/* The constant comes first. */
static double polynomial(const double *coefficients, size_t count, double x)
{
    double sum = 0;
    while (count--)
        sum = sum * x + coefficients[count];
    return sum;
}

/* x − a − a·log(x/a) */
static double deviance(double a, double x)
{
    const double gap = x - a, v = gap / 2 / (x / 2 + a / 2);
    if (fabs(v) > 0.1)
        return gap - a * (x / a > DBL_MIN ? log(x / a) : log(x) - log(a));
    static const double atanh_rest[] = {1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9,
                                        1.0 / 11, 1.0 / 13, 1.0 / 15, 1.0 / 17};
    return gap * v - a * v * v * v * 2 * POLYNOMIAL(atanh_rest, v * v);
}

/* log Γ(1 + a) for small a. Not lgamma, which writes to a global. */
static double log_factorial(double a)
{
    static const double taylor[] = {-0.57721566490153286, 0.82246703342411322, -0.40068563438653143,
                                    0.27058080842778455, -0.20738555102867399};
    return a < 1e-3 ? a * POLYNOMIAL(taylor, a) : log(tgamma(1 + a));
}

double mtg_poisson_log_mass(double count, double mean)
{
    if (count < 16)
        return count * log(mean) - mean - log_factorial(count);
    static const double stirling[] = {1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680, 1.0 / 1188};
    return -deviance(count, mean) - (log(2 * M_PI) + log(count)) / 2 -
           POLYNOMIAL(stirling, 1 / (count * count)) / count;
}

/* Q for whole and half shapes, which are those of the χ² laws (8.8.6). */
static double finite_sum(double x, int twice_shape)
{
    const bool half = twice_shape % 2;
    double sum = 0, term = half ? M_2_SQRTPI * sqrt(x) : 1;
    for (int twice = half ? 3 : 2; twice <= twice_shape; twice += 2) {
        sum += term;
        term *= 2 * x / twice;
    }
    return (half ? erfc(sqrt(x)) : 0) + (sum > 0 ? sum * exp(-x) : 0);
}

/* Q for a shape below 1, where 1 − P would cancel (8.7.1). */
static double small_shape_series(double x, double shape)
{
    double sum = 0, term = 1;
    for (int n = 1; fabs(term) > DBL_EPSILON * fabs(sum); n++) {
        term *= -x / n;
        sum += term / (shape + n);
    }
    const double log_lead = shape * log(x) - log_factorial(shape);
    return -expm1(log_lead) - shape * exp(log_lead) * sum;
}

/* P = 1 − Q, below the mean (8.7.1). */
static double lower_series(double x, double shape)
{
    double sum = 1, term = 1;
    for (int n = 1; term > DBL_EPSILON / 4 * sum; n++) {
        term *= x / (shape + n);
        sum += term;
    }
    return sum * exp(mtg_poisson_log_mass(shape, x));
}

/* log Q above the mean: Legendre's continued fraction by Lentz's method, scaled by 1/x. */
static double log_continued_fraction(double x, double shape)
{
    const double unit = 1 / x;
    double fraction = (x - shape + 1) * unit, upper = fraction, lower = 0, change = 0;
    for (int n = 1; fabs(change - 1) > 2 * DBL_EPSILON; n++) {
        const double a = n * (shape - n) * unit * unit, b = (x - shape + 2 * n + 1) * unit;
        upper = b + a / upper;
        lower = 1 / (b + a * lower);
        change = upper * lower;
        fraction *= change;
    }
    return mtg_poisson_log_mass(shape, x) + log(shape) - log(x) - log(fraction);
}

/* log Q near the mean of a large shape, where the others converge slowly (Temme; 8.12.8). */
static double log_uniform_expansion(double x, double shape, double exponent)
{
    static const double c0[] = {-1.0 / 3,   1.0 / 12,        -2.0 / 135,  1.0 / 864,
                                1.0 / 2835, -139.0 / 777600, 1.0 / 25515, -571.0 / 261273600};
    static const double c1[] = {-1.0 / 540, -1.0 / 288, 1.0 / 378, -77.0 / 77760, 1.0 / 4860};
    static const double c2[] = {25.0 / 6048, -139.0 / 51840, 1.0 / 1296};
    const double eta = copysign(sqrt(2 * exponent / shape), x - shape);
    const double series =
        POLYNOMIAL(c0, eta) + (POLYNOMIAL(c1, eta) + POLYNOMIAL(c2, eta) / shape) / shape;
    const double rest = series * exp(-exponent) / sqrt(2 * M_PI * shape);
    const double lead = erfc(sqrt(exponent)) / 2;
    return x < shape ? log1p(rest - lead) : log(lead + rest);
}

double mtg_gamma_log_tail(double x, double shape)
{
    if (isnan(x) || !(shape > 0) || isinf(shape))
        return NAN;
    if (x <= 0)
        return 0;
    if (shape == 1 || isinf(x))
        return -x;
    if (shape <= 32 && x < 600 && (int)(2 * shape) == 2 * shape) {
        const double tail = finite_sum(x, (int)(2 * shape));
        if (tail < 0.999) /* nearer 1, its logarithm has few digits */
            return log(tail);
    }
    if (shape < 1 && x < 2) {
        const double tail = small_shape_series(x, shape);
        if (tail < 0.5)
            return log(tail);
    }
    if (shape > 2000 && fabs(x - shape) < 0.1 * shape) {
        const double exponent = deviance(shape, x);
        if (exponent < 600 || x < shape)
            return log_uniform_expansion(x, shape, exponent);
    }
    return x - shape < 1 ? log1p(-lower_series(x, shape)) : log_continued_fraction(x, shape);
}
