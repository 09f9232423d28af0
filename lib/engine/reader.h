/* A reader takes one tile at a time from a view to weighted scores: load, terms, weigh. */
#ifndef MTG_ENGINE_READER_H
#define MTG_ENGINE_READER_H

#include "engine/probe.h"
#include "kernel/kernels.h"

struct mtg_reader {
    const struct mtg_planner *planner;
    const struct mtgqst_mt *mt;
    const struct mtg_isa *isa;
    mtgqst_complex *block; /* what a custom function is shown */
    double *costs;         /* and minus its answers */

    const struct mtg_view *view;
    bool may_use_floats;
    bool wants_leak; /* false until the caller says so */
    /* After a faster path fails, so many tiles go without trying it. */
    size_t tiles_of_doubles, tiles_to_store, latest_wait;
    int float_gain; /* floats are scaled by 2 to this, which keeps their squares in range */
    struct mtg_curvature_law laws[MTG_SHAPES];
    size_t shapes;

    /* The loaded tile. Its s, q and terms are the true ones over 2^unit. */
    struct mtg_tile tile;
    const struct mtg_kernels *kernels;
    size_t first, band;
    int unit;
    enum mtg_order order;   /* of its terms */
    struct mtg_extent live; /* of the radius */
};

void mtg_reader_init(struct mtg_reader *reader, struct mtg_arena *arena,
                     const struct mtg_planner *planner, const struct mtgqst_mt *mt,
                     const struct mtg_isa *isa);

/* Starts a pass. Tiles hold doubles, unless `floats_for` is a probe whose scores floats can serve
 * and the samples are no wider. */
void mtg_reader_open(struct mtg_reader *reader, const struct mtg_view *view,
                     const struct mtg_probe *floats_for);

/* The same for a pass that only makes a choice, so that floats may serve doubles too. */
void mtg_reader_open_rough(struct mtg_reader *reader, const struct mtg_view *view,
                           const struct mtg_probe *probe);

/* Loads as many snapshots from `first` to `end` as fit; tile.count says how many. Fails on a sample
 * that is not finite. */
mtgqst_status mtg_reader_load(struct mtg_reader *reader, size_t band, size_t first, size_t end);

void mtg_reader_terms(struct mtg_reader *reader, const struct mtg_plan *plan, enum mtg_order order);

/* Load and terms in one, which is faster, but may leave the tile without its samples. */
mtgqst_status mtg_reader_read(struct mtg_reader *reader, const struct mtg_plan *plan,
                              enum mtg_order order, size_t band, size_t first, size_t end);

/* For the two ways to read a tile: whether its powers suit its precision, and a plan in that. */
bool mtg_reader_in_range(const struct mtg_reader *reader);
struct mtg_steering_terms mtg_reader_steering(const struct mtg_reader *reader,
                                              const struct mtg_plan *plan, enum mtg_order order);

/* After the presence kernel, with wants_leak set. */
void mtg_reader_leak(const struct mtg_reader *reader, double *sums);

/* Fits a weight to the loaded tile. The true weighted scores are the kernels' times 2^log_scale.
 * Only a custom function can fail. */
mtgqst_status mtg_reader_weighing(struct mtg_reader *reader, const struct mtg_weight *weight,
                                  struct mtg_weighing *weighing, double *log_scale);
/* The same, and runs the kernel. */
mtgqst_status mtg_reader_weigh(struct mtg_reader *reader, const struct mtg_weight *weight,
                               struct mtg_weighed *weighed, double *log_scale);

/* Fills `costs` from a custom function. */
mtgqst_status mtg_reader_call_weight(struct mtg_reader *reader, const struct mtg_weight *weight);

/* As mtg_view_check_finite on the channels in use, at the speed of the loader. */
mtgqst_status mtg_reader_check_finite(struct mtg_reader *reader, const struct mtg_view *view);

#endif
