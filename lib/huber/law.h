/* The law of one clipped term under the worst contamination, as a quadrature rule. */
#ifndef MTG_HUBER_LAW_H
#define MTG_HUBER_LAW_H

#include <stddef.h>

/* A law is accurate for E exp(rate·term), with a complex rate, while |rate| times the span of the
 * term stays below this. */
#define MTG_LAW_RESOLUTION 2560.0

struct mtg_atom {
    double value, mass;
};

/* The first atom has the greatest value, and the second the least. */
struct mtg_law {
    struct mtg_atom *atoms;
    size_t count;
};

#endif
