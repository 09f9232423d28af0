#include "support/random.h"

#include <math.h>

/* SplitMix64. */
uint64_t random_bits(struct random *random)
{
    uint64_t z = random->state += UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ (z >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ (z >> 27)) * UINT64_C(0x94d049bb133111eb);
    return z ^ (z >> 31);
}

size_t random_below(struct random *random, size_t end)
{
    return (size_t)(random_bits(random) % end);
}

double random_uniform(struct random *random)
{
    return ((double)(int64_t)(random_bits(random) >> 12) + 0.5) * 0x1p-52;
}

/* The ratio of uniforms, where two tangents of the logarithm settle most draws. */
double random_normal(struct random *random)
{
    for (;;) {
        const double u = random_uniform(random);
        const double x = sqrt(8 / M_E) * (random_uniform(random) - 0.5) / u;
        if (x * x <= 5 - 4 * exp(0.25) * u)
            return x;
        if (x * x < 4 * exp(-1.35) / u + 1.4 && x * x <= -4 * log(u))
            return x;
    }
}

/* Marsaglia and Tsang's method. A shape below 1 is reached from the one above it. */
double random_gamma(struct random *random, double shape)
{
    const double shrink = shape < 1 ? pow(random_uniform(random), 1 / shape) : 1;
    const double d = shape + (shape < 1) - 1.0 / 3;
    for (;;) {
        const double x = random_normal(random);
        const double root = 1 + x / sqrt(9 * d);
        const double v = root * root * root;
        if (v > 0 && log(random_uniform(random)) < x * x / 2 + d * (1 - v + log(v)))
            return shrink * d * v;
    }
}
