/* Two densities on an interval, cut into cells that each have a quadrature rule. */
#ifndef MTG_HUBER_MESH_H
#define MTG_HUBER_MESH_H

#include "base/arena.h"
#include "huber/ratio.h"
#include "stats/quadrature.h"

struct mtg_cell {
    double low, high;
    double log_ratio[MTG_NODES];
    double mass[2][MTG_NODES]; /* under each hypothesis */
    double total[2];
    bool rough; /* its parent's masses changed when it was halved */
};

/* The cells are in no order. */
struct mtg_mesh {
    struct mtg_ratio ratio;
    struct mtg_arena *arena;
    struct mtg_cell *cells;
    size_t count, room;
};

typedef bool (*mtg_cell_test)(const struct mtg_cell *cell, const void *context);

/* Cuts the interval until the masses of every cell are accurate. */
mtgqst_status mtg_mesh_init(struct mtg_mesh *mesh, struct mtg_ratio ratio, double low, double high,
                            struct mtg_arena *arena);

/* Halves cells until none is rough or `coarse`, which may be NULL. */
mtgqst_status mtg_mesh_refine(struct mtg_mesh *mesh, mtg_cell_test coarse, const void *context);

#endif
