/* The one formula that weighs snapshots, for every MT-function. */
#ifndef MTG_KERNEL_WEIGHTS_H
#define MTG_KERNEL_WEIGHTS_H

#include "kernel/exp.h"
#include "kernel/variant.h"

/* Keeps its reciprocal a normal number. */
#define LARGEST_DIVISOR (MTG_BITS == 32 ? (real)0x1p100 : (real)0x1p1000)

struct weights {
    vec u, damping; /* −(∂u/∂q)/u */
};

/* A weighing and its rows, where no store can seem to change them. */
struct scales {
    real least, rate, offset, slope, moving_rate;
    const real *cost, *radius, *residual;
};

INLINE struct scales scales_of(const struct mtg_weighing *weighing, const struct mtg_tile *tile)
{
    return (struct scales){
        (real)weighing->least,
        (real)weighing->rate,
        (real)weighing->offset,
        (real)weighing->slope,
        (real)weighing->moving_rate,
        weighing->cost,
        tile->radius,
        tile->residual,
    };
}

enum form { CONSTANT, DECAYING, DIVIDED };

INLINE enum form form_of(const struct mtg_weighing *weighing)
{
    return weighing->slope > 0 ? DIVIDED : weighing->rate > 0 ? DECAYING : CONSTANT;
}

INLINE struct weights weights_at(const struct scales *scales, size_t n, enum form form)
{
    vec u = splat(1);
    vec damping = splat(scales->moving_rate);
    if (form != CONSTANT)
        u = power_of_two(-scales->rate * greater(load(scales->cost + n) - scales->least, splat(0)),
                         LEAST_LOG_WEIGHT);
    if (form == DIVIDED) {
        const vec h = reciprocal(lesser(scales->offset + scales->slope * load(scales->residual + n),
                                        splat(LARGEST_DIVISOR)));
        u *= h;
        damping += scales->slope * h;
    }
    return (struct weights){keep_above(load(scales->radius + n), 0, u), damping};
}

#endif
