#include "stats/laws.h"

#include "stats/gamma.h"
#include "stats/root.h"

#include <float.h>
#include <math.h>

double mtg_normal_tail(double z)
{
    return erfc(z * M_SQRT1_2) / 2;
}

double mtg_normal_upper_point(double tail)
{
    return copysign(sqrt(mtg_chi2_upper_point(2 * fmin(tail, 1 - tail), 1)), 0.5 - tail);
}

/* The Poisson mixture of gamma tails, summed outwards from near its largest term. The terms form
 * a smooth bell, so where it is wide a few evenly spaced ones give the same sum. */
static double poisson_mixture(double x, double shape, double mean)
{
    const double peak = fmax(mean, 2 * mean * x / (shape + sqrt(shape * shape + 4 * mean * x)));
    const double stride = peak < 100 ? 1 : exp2(logb(sqrt(peak) / 2.5));
    const double start = floor(peak / stride) * stride;
    const double log_first =
        mtg_poisson_log_mass(start, mean) + mtg_gamma_log_tail(x, shape + start);
    double sum = 1;
    for (int side = -1; side <= 1; side += 2) {
        double term = 1;
        for (int n = side; term > DBL_EPSILON * sum && start + n * stride >= 0; n += side) {
            const double count = start + n * stride;
            term = exp(mtg_poisson_log_mass(count, mean) + mtg_gamma_log_tail(x, shape + count) -
                       log_first);
            sum += term;
        }
    }
    return fmin(exp(log_first + log(sum * stride)), 1);
}

double mtg_chi2_tail(double x, double degrees, double noncentrality)
{
    if (isnan(x) || !(degrees > 0) || isinf(degrees) || !(noncentrality >= 0))
        return NAN;
    if (noncentrality < DBL_MIN || x <= 0 || isinf(x))
        return exp(mtg_gamma_log_tail(x / 2, degrees / 2));
    /* The root of a χ² variable is at least as concentrated as a standard normal one. */
    const double distance = sqrt(x) - sqrt(degrees + noncentrality);
    if (fabs(distance) > 40)
        return distance < 0;
    /* Here the skewness matters less than the rounding of x. */
    if (degrees + noncentrality > 1e28)
        return mtg_normal_tail((x - noncentrality - degrees) / 2 /
                               sqrt(degrees / 2 + noncentrality));
    return poisson_mixture(x / 2, degrees / 2, noncentrality / 2);
}

struct wanted {
    double x, degrees, level;
};

/* log(−log tail) is close to linear in log x at both ends. */
static double past_upper_point(double log_ratio, void *context)
{
    const struct wanted *wanted = context;
    const double x = wanted->x * exp(log_ratio);
    return log(fabs(mtg_gamma_log_tail(x / 2, wanted->degrees / 2) / wanted->level));
}

double mtg_chi2_upper_point(double tail, double degrees)
{
    if (!(tail >= 0 && tail <= 1 && degrees > 0) || isinf(degrees))
        return NAN;
    if (tail == 0 || tail == 1)
        return tail == 0 ? INFINITY : 0;
    struct wanted wanted = {.x = degrees - 2 * log(tail), .degrees = degrees, .level = log(tail)};
    return wanted.x * exp(mtg_root(past_upper_point, &wanted, 0, 0.5));
}

static double past_noncentrality(double root, void *context)
{
    const struct wanted *wanted = context;
    const double noncentrality = root > 0 ? root * root : 0;
    return log(mtg_chi2_tail(wanted->x, wanted->degrees, noncentrality) / wanted->level);
}

double mtg_chi2_noncentrality(double x, double degrees, double tail)
{
    const double central = mtg_chi2_tail(x, degrees, 0);
    if (isnan(central) || !(tail >= 0 && tail <= 1))
        return NAN;
    if (central >= tail)
        return 0;
    if (tail == 1 || isinf(x))
        return INFINITY;
    struct wanted wanted = {.x = x, .degrees = degrees, .level = tail};
    const double root = mtg_root(past_noncentrality, &wanted, sqrt(fmax(x - degrees, 0)), 1);
    return root * root;
}
