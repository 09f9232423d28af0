/* What the kernels read and write. A tile holds a few hundred snapshots as one row per quantity, so
 * that every loop runs across snapshots at full vector width, whatever the number of channels. */
#ifndef MTG_KERNEL_TILE_H
#define MTG_KERNEL_TILE_H

#include "base/arena.h"
#include "base/view.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MTG_WIDEST_VECTOR = 64, /* bytes */
    MTG_SLACK = 32,         /* entries that a kernel may touch past the end of a row of doubles */
    MTG_SHAPES = 2,         /* matrices whose weighted sum models F */
    MTG_DIRECT_VECTORS = 3, /* of a basis, whose projections fit in registers */
    MTG_RATES = 8,          /* the adaptive weight's grid */
    MTG_OFFSETS = 7,
};

/* A snapshot whose power lies outside these has no weight. The margin is for its scores. */
#define MTG_LOUDEST 0x1p900
#define MTG_FAINTEST 0x1p-900

/* The address of a prefetch, and the bytes to the next one. */
struct mtg_fetch {
    uintptr_t next;
    size_t step;
};

/* Where a tile's snapshots are. */
struct mtg_origin {
    const struct mtg_view *view;
    size_t first, channel;
};

/* Rows hold floats or doubles, as the kernels in use do. Lanes past `count` are silent. */
struct mtg_tile {
    struct mtg_origin origin;
    size_t count;
    size_t pitch; /* bytes from one row to the next: the tile's width and one more vector */
    size_t channels;
    bool is_direct;         /* it was projected from the caller's memory, and has no samples */
    struct mtg_fetch fetch; /* what reading it left of the next one to fetch */
    void *samples;          /* the real, then the imaginary part of each channel */
    void *spare;            /* as many rows, to work in */
    void *energy;           /* ‖x‖² */
    void *projections;      /* of x on a steering plan's basis */
    void *radius;           /* s; 0 marks a silent snapshot, which has no say in anything */
    void *residual;         /* q */
    void *terms;            /* the m rows of ψ, then the packed pairs of Γ */
    void *weights;          /* u */
    void *damping;          /* −(∂u/∂q)/u */
    void *scores;           /* the m rows of uψ */
};

/* Takes the rows, each with room for `row_bytes` of snapshots. */
void mtg_tile_init(struct mtg_tile *tile, struct mtg_arena *arena, size_t row_bytes,
                   size_t channels, size_t parameters);
/* Says what the next load is to read. */
void mtg_tile_place(struct mtg_tile *tile, struct mtg_origin origin, size_t count, size_t channels);
/* Packs the samples on the channels in use. The energy is then out of date. */
void mtg_tile_drop_unused(struct mtg_tile *tile, const bool *used);
/* The spare rows become the samples, and those the spare ones. */
void mtg_tile_swap_spare(struct mtg_tile *tile);

static inline void *mtg_row(const struct mtg_tile *tile, void *rows, size_t index)
{
    return (char *)rows + index * tile->pitch;
}

/* Of the entries of a row that lie above a bound. */
struct mtg_extent {
    double least; /* infinite if there are none */
    size_t count;
    double sum; /* of the whole row, so that NaN and infinity show */
};

/* A complex vector v as two real rows of coefficients, which give Re and Im of vᴴx. The basis is
 * the unit steering vector, its m first derivatives and its packed second ones. */
struct mtg_steering_terms {
    const void *basis;
    size_t parameters;
    bool with_gamma;
};

enum mtg_quadratic { MTG_NO_QUADRATIC, MTG_DIAGONAL, MTG_FULL };

/* Real functions c + l·z + zᴴQz of z = x − μ. Form 0 is the squared Mahalanobis distance; ψ and the
 * packed Γ follow. */
struct mtg_forms {
    double *centre;   /* μ, as 2p reals */
    double *constant; /* one per form */
    double *linear;   /* 2p per form */
    double *diagonal; /* p per form */
    double *lower;    /* p(p−1) per form: 2·Qᵢⱼ for j < i, real part then imaginary */
    enum mtg_quadratic *quadratic; /* which parts of each Q are not zero */
};

struct mtg_moment_terms {
    const struct mtg_forms *forms;
    size_t term_count; /* forms wanted besides the distance */
    bool with_distance;
    bool radius_is_distance;
    bool real; /* z has no imaginary part */
    bool zero_is_silent;
};

/* A snapshot's scalar curvature f₁, and its variance g₁ over q, as linear in (1, s − q, q). */
struct mtg_curvature_law {
    double curvature[3], variance[3];
};

/* u = 2^(−rate·(cost − least)) / (offset + slope·q). */
struct mtg_weighing {
    const void *cost; /* the radius, or minus a caller's log weights */
    double least, rate, offset, slope;
    double moving_rate; /* −∂/∂q of the numerator's logarithm */
    size_t parameters;
    size_t shapes; /* laws to sum, which may be 0 */
    const struct mtg_curvature_law *laws;
};

struct mtg_weighed {
    double peak;                  /* the largest |uψ| */
    double curvature[MTG_SHAPES]; /* Σ u·f₁ + (∂u/∂q)·g₁ */
};

/* The sums over the entries wₙ of a few rows. Matrices are packed. */
struct mtg_row_sums {
    double *sum, *absolute; /* Σw and Σ|w| */
    double *gram;           /* Σwwᵀ */
    double *lag;            /* Σ wₙwₙ₋₁ᵀ + wₙ₋₁wₙᵀ; NULL if not wanted */
};

/* The adaptive weight's grid, in units of the typical s and q. */
struct mtg_grid {
    const double *radius, *residual;
    size_t count;
    double least_radius, radius_unit, residual_unit;
    double rates[MTG_RATES], offsets[MTG_OFFSETS];
    struct mtg_curvature_law law;
    bool radius_moves;
};

/* Sums of f = u·f₁ + (∂u/∂q)·g₁ and g = u²·g₁ at one point of the grid. */
struct mtg_merit_sums {
    double f, f_squared, g, g_squared;
};

enum { MTG_GRID_ROWS = MTG_RATES + 3 };

#endif
