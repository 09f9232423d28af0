/* Seeded draws that are the same on every machine. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stddef.h>
#include <stdint.h>

/* Any seed will do: `struct random random = {seed};`. */
struct random {
    uint64_t state;
};

uint64_t random_bits(struct random *random);
size_t random_below(struct random *random, size_t end);
/* Strictly between 0 and 1. */
double random_uniform(struct random *random);
double random_normal(struct random *random);
/* Of scale 1, and so with a mean of `shape`. */
double random_gamma(struct random *random, double shape);

#endif
