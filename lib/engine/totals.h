/* The plain sums of a piece of a record, as one array of doubles. Its order is part of the saved
 * form. */
#ifndef MTG_ENGINE_TOTALS_H
#define MTG_ENGINE_TOTALS_H

#include "engine/probe.h"

enum { MTG_MOST_PROBES = 1 + 2 * MTGQST_MAX_PARAMETERS };

struct mtg_totals {
    /* Per probe: all that is weighted is held divided by 2 to this whole number, so that no weight
     * is too small or too large. Minus infinity until something has weight. */
    double *exponents;
    double *curvatures; /* per probe, band and shape: the factor of that shape in F */
    double *live;       /* one number: how many snapshots were not silent, over all bands */
    double *chances;    /* per band: Σ bq/s² */
    double *leaks;      /* per band: Σ x(xᴴa)/s, as 2p reals */
    size_t size;
};

static inline size_t mtg_weighted_size(const struct mtg_layout *layout)
{
    return layout->probes * (1 + layout->bands * MTG_SHAPES);
}

static inline size_t mtg_totals_size(const struct mtg_layout *layout)
{
    return mtg_weighted_size(layout) + 1 +
           (layout->has_source ? layout->bands * (1 + 2 * layout->channels) : 0);
}

static inline struct mtg_totals mtg_totals_in(const struct mtg_layout *layout, double *memory)
{
    double *live = memory + mtg_weighted_size(layout);
    return (struct mtg_totals){
        .exponents = memory,
        .curvatures = memory + layout->probes,
        .live = live,
        .chances = layout->has_source ? live + 1 : NULL,
        .leaks = layout->has_source ? live + 1 + layout->bands : NULL,
        .size = mtg_totals_size(layout),
    };
}

void mtg_totals_clear(const struct mtg_layout *layout, double *memory);

/* Adds `other`. For each probe, the two factors say how to bring either side's weighted sums to
 * the exponent of the total. */
void mtg_totals_add(const struct mtg_layout *layout, double *memory, double *other,
                    double factors[MTG_MOST_PROBES][2]);

/* The exponent for values up to peak·2^log_scale. It moves in large steps, so that it seldom does.
 */
double mtg_exponent_for(double peak, double log_scale);
/* 2^(from − to), which is 0 if `from` is minus infinity. */
double mtg_rescaling(double from, double to);

void mtg_scale_doubles(size_t count, double factor, double *values);

#endif
