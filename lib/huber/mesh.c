#include "huber/mesh.h"

#include "base/error.h"

#include <math.h>
#include <string.h>

enum { FIRST_CELLS = 128, MOST_CELLS = 16384 };

static mtgqst_status fill(const struct mtg_mesh *mesh, struct mtg_cell *cell, double low,
                          double high)
{
    double x[MTG_NODES], weights[MTG_NODES];
    *cell = (struct mtg_cell){.low = low, .high = high, .rough = true};
    mtg_quadrature(low, high, x, weights);
    const mtgqst_density_request request = {MTG_NODES, x, cell->mass[0], cell->mass[1]};
    MTG_TRY(mtg_ratio_evaluate(&mesh->ratio, &request, cell->log_ratio));
    for (int hypothesis = 0; hypothesis < 2; hypothesis++)
        for (int i = 0; i < MTG_NODES; i++) {
            const double mass = weights[i] * exp(cell->mass[hypothesis][i]);
            /* The very point of a pole has no mass; halving finds what lies beside it. */
            cell->mass[hypothesis][i] = isfinite(mass) ? mass : 0;
            cell->total[hypothesis] += cell->mass[hypothesis][i];
        }
    return MTGQST_OK;
}

static mtgqst_status make_room(struct mtg_mesh *mesh, const struct mtg_cell *next)
{
    if (mesh->count < mesh->room)
        return MTGQST_OK;
    if (mesh->count >= MOST_CELLS)
        return MTG_FAIL(MTGQST_ERROR_LIMIT,
                        "the densities are too rough to integrate in %d pieces, as near x = %g",
                        MOST_CELLS, next->low);
    struct mtg_cell *cells = MTG_TAKE(mesh->arena, 2 * mesh->room, struct mtg_cell);
    MTG_TRY(mtg_arena_status(mesh->arena));
    mesh->cells = memcpy(cells, mesh->cells, mesh->count * sizeof *cells);
    mesh->room *= 2;
    return MTGQST_OK;
}

static mtgqst_status halve(struct mtg_mesh *mesh, size_t index, double middle)
{
    const struct mtg_cell whole = mesh->cells[index];
    MTG_TRY(make_room(mesh, &whole));
    struct mtg_cell *left = &mesh->cells[index], *right = &mesh->cells[mesh->count++];
    MTG_TRY(fill(mesh, left, whole.low, middle));
    MTG_TRY(fill(mesh, right, middle, whole.high));
    bool rough = false;
    for (int hypothesis = 0; hypothesis < 2; hypothesis++) {
        const double mass = left->total[hypothesis] + right->total[hypothesis];
        /* Smooth halves are far better than their parent, so the relative part can be loose. */
        rough |= fabs(mass - whole.total[hypothesis]) > 1e-14 + 1e-6 * fmin(mass, 1e-3);
    }
    left->rough = right->rough = rough;
    return MTGQST_OK;
}

mtgqst_status mtg_mesh_refine(struct mtg_mesh *mesh, mtg_cell_test coarse, const void *context)
{
    for (size_t i = 0; i < mesh->count;) {
        const struct mtg_cell *cell = &mesh->cells[i];
        const double middle = cell->low / 2 + cell->high / 2;
        const bool divisible = cell->low < middle && middle < cell->high;
        if (divisible && (cell->rough || (coarse && coarse(cell, context))))
            MTG_TRY(halve(mesh, i, middle));
        else
            i++;
    }
    return MTGQST_OK;
}

mtgqst_status mtg_mesh_init(struct mtg_mesh *mesh, struct mtg_ratio ratio, double low, double high,
                            struct mtg_arena *arena)
{
    *mesh = (struct mtg_mesh){ratio, arena, MTG_TAKE(arena, FIRST_CELLS, struct mtg_cell),
                              FIRST_CELLS, FIRST_CELLS};
    MTG_TRY(mtg_arena_status(arena));
    const double width = high / FIRST_CELLS - low / FIRST_CELLS;
    for (int i = 0; i < FIRST_CELLS; i++)
        MTG_TRY(fill(mesh, &mesh->cells[i], low + i * width,
                     i + 1 < FIRST_CELLS ? low + (i + 1) * width : high));
    return mtg_mesh_refine(mesh, NULL, NULL);
}
