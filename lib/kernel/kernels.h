/* The loops over snapshots, written once and compiled for each instruction set and precision. */
#ifndef MTG_KERNEL_KERNELS_H
#define MTG_KERNEL_KERNELS_H

#include "base/view.h"
#include "kernel/tile.h"

/* Fills the tile's samples and energy. Floats are multiplied by `gain`, a power of two. */
typedef void mtg_load_fn(double gain, const struct mtg_tile *tile);
/* Computes the energy again, after the samples have changed. */
typedef void mtg_energy_fn(const struct mtg_tile *tile);
typedef struct mtg_extent mtg_extent_fn(const void *row, size_t count, double above);
/* Whether a snapshot that is not zero has an energy of zero. */
typedef bool mtg_underflowed_fn(const struct mtg_tile *tile);
/* Puts a block lower triangular real matrix times the samples into the spare rows. */
typedef void mtg_whiten_fn(const void *whitener, const struct mtg_tile *tile);

/* In place of load and of steer's own projection, for complex samples that are interleaved, or
 * packed in planes: fills the energy and the projections, and stores no samples. The tile has at
 * least a vector of snapshots. If they are interleaved, the record has MTG_WIDEST_VECTOR bytes
 * after the start of the last. */
typedef void mtg_project_fn(const struct mtg_steering_terms *plan, struct mtg_tile *tile);

/* Both fill the radius, residual and terms. Steer returns how many snapshots it had to take again,
 * because they lay so near the beam. */
typedef size_t mtg_steer_fn(const struct mtg_steering_terms *plan, const struct mtg_tile *tile);
typedef void mtg_moments_fn(const struct mtg_moment_terms *plan, const struct mtg_tile *tile);

/* After steer: puts b/s − floor into the weights' row, and returns Σ bq/s². */
typedef double mtg_presence_fn(const struct mtg_tile *tile, double floor, bool for_leak);
/* After presence: adds Σ x(xᴴa)/s to `sums`, as 2p reals. A direct tile needs direct_leak, and
 * interleaved samples. */
typedef void mtg_leak_fn(const struct mtg_tile *tile, double *sums);

/* Fills the weights, damping and scores. */
typedef void mtg_weigh_fn(const struct mtg_weighing *weighing, const struct mtg_tile *tile,
                          struct mtg_weighed *weighed);
/* After terms with Γ, in place of weigh: sets `sums` to Σuψ, then the packed Σ (∂u/∂q)ψψᵀ − uΓ,
 * then the packed Σu²ψψᵀ, for u times 2 to the number that it returns. */
typedef int mtg_survey_fn(const struct mtg_weighing *weighing, const struct mtg_tile *tile,
                          double *sums);
/* Sets `out` to factor·row, or adds that to it. */
typedef void mtg_deposit_fn(const void *row, size_t count, double factor, bool add, double *out);

/* These two need zeros before each row and for two vectors after it. halve keeps them so. */
typedef void mtg_sum_rows_fn(double *const *rows, size_t row_count, size_t count,
                             const struct mtg_row_sums *out);
/* Sums neighbouring pairs in place. With an odd start, the first entry stands alone. */
typedef void mtg_halve_fn(double *row, size_t count, bool odd_start);

/* Scales each snapshot so that its largest part is near 1. The energy is then out of date. */
typedef void mtg_level_snapshots_fn(const struct mtg_tile *tile);
/* Sets the weights to 1/‖x‖², or 0 where that is silent. */
typedef void mtg_invert_energy_fn(const struct mtg_tile *tile);
/* Adds Σ u·x to `sums`, as 2p reals. */
typedef void mtg_weighted_sum_fn(const struct mtg_tile *tile, double *sums);
/* Adds Σ u·zzᴴ, where z = x − centre, to the lower triangle of a complex matrix. A NULL centre is
 * zero. The samples become z. */
typedef void mtg_scatter_fn(const struct mtg_tile *tile, const double *centre, double *matrix);

/* `scratch` holds MTG_GRID_ROWS rows of count + MTG_SLACK entries. */
typedef void mtg_merits_fn(const struct mtg_grid *grid, float *scratch,
                           struct mtg_merit_sums merits[MTG_RATES][MTG_OFFSETS]);

/* The kernels of one instruction set in one precision. */
struct mtg_kernels {
    size_t real_size;
    const struct mtg_clip_kernels *clip;
    mtg_load_fn *load;
    mtg_energy_fn *energy;
    mtg_extent_fn *extent;
    mtg_underflowed_fn *underflowed;
    mtg_whiten_fn *whiten;
    mtg_project_fn *project;
    mtg_steer_fn *steer;
    mtg_presence_fn *presence;
    mtg_leak_fn *leak;
    mtg_leak_fn *direct_leak;
    mtg_weigh_fn *weigh;
    mtg_survey_fn *survey;
    mtg_deposit_fn *deposit;
    mtg_deposit_fn *deposit_live; /* takes each positive entry as 1 */
    /* Only in double precision: */
    mtg_moments_fn *moments;
    mtg_sum_rows_fn *sum_rows;
    mtg_halve_fn *halve;
    mtg_level_snapshots_fn *level_snapshots;
    mtg_invert_energy_fn *invert_energy;
    mtg_weighted_sum_fn *weighted_sum;
    mtg_scatter_fn *scatter;
    /* Only in single precision: */
    mtg_merits_fn *merits;
};

struct mtg_isa {
    const struct mtg_kernels *floats, *doubles;
};

/* Fails if the set, or the one that the environment names, cannot run here. */
mtgqst_status mtg_isa_select(struct mtg_isa *selected, mtgqst_isa isa);
bool mtg_isa_available(mtgqst_isa isa);
const char *mtg_isa_name(mtgqst_isa isa);

#endif
