/* Powers of two, without the calls that ilogb and scalbn cost in a loop over tiles. */
#ifndef MTG_BASE_BINARY_H
#define MTG_BASE_BINARY_H

#include <stdint.h>
#include <string.h>

enum { MTG_FRACTION_BITS = 52, MTG_EXPONENT_BIAS = 1023 };

/* The floor of log₂ of a positive normal number. */
static inline int mtg_exponent_of(double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return (int)(bits >> MTG_FRACTION_BITS) - MTG_EXPONENT_BIAS;
}

/* For exponents from −1022 to 1023. */
static inline double mtg_two_to(int exponent)
{
    const uint64_t bits = (uint64_t)(exponent + MTG_EXPONENT_BIAS) << MTG_FRACTION_BITS;
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif
