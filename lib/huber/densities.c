#include "huber/densities.h"

#include "base/error.h"
#include "base/sizes.h"
#include "huber/mesh.h"

#include <float.h>
#include <math.h>

#define MASS_TOLERANCE 1e-6
#define NEGLIGIBLE_MASS 1e-20

/* The mesh as one hypothesis sees it: the log ratio is that of the other over itself. */
struct side {
    const struct mtg_mesh *mesh;
    int own;
};

/* Where the log ratio is clipped, or else where it ends. */
struct span {
    double low, high;
};

static double ratio_at(struct side side, const struct mtg_cell *cell, int node)
{
    return side.own ? -cell->log_ratio[node] : cell->log_ratio[node];
}

static struct mtg_tails tails_above(double level, const void *context)
{
    const struct side *side = context;
    struct mtg_tails tails = {0};
    for (const struct mtg_cell *cell = side->mesh->cells;
         cell < side->mesh->cells + side->mesh->count; cell++)
        for (int i = 0; i < MTG_NODES; i++)
            if (ratio_at(*side, cell, i) > level) {
                tails.null += cell->mass[side->own][i];
                tails.alternative += cell->mass[!side->own][i];
            }
    return tails;
}

static double total_mass(const struct mtg_mesh *mesh, int hypothesis)
{
    double mass = 0;
    for (size_t i = 0; i < mesh->count; i++)
        mass += mesh->cells[i].total[hypothesis];
    return mass;
}

static mtgqst_status check_masses(const struct mtg_mesh *mesh, double low, double high)
{
    for (int hypothesis = 0; hypothesis < 2; hypothesis++) {
        const double mass = total_mass(mesh, hypothesis);
        if (!(fabs(mass - 1) <= MASS_TOLERANCE))
            return MTG_FAIL(MTGQST_ERROR_CALLBACK,
                            "the density p%d integrates to %.9g from %g to %g, not 1; it must be "
                            "normalised, and the interval must cover it without dwarfing its peaks",
                            hypothesis, mass, low, high);
    }
    return MTGQST_OK;
}

/* Of the nodes that have some mass. Empty, with low > high, if none has. */
static struct span span_of(const struct mtg_cell *cells, size_t count)
{
    struct span span = {INFINITY, -INFINITY};
    for (const struct mtg_cell *cell = cells; cell < cells + count; cell++)
        for (int i = 0; i < MTG_NODES; i++)
            if (cell->mass[0][i] + cell->mass[1][i] > NEGLIGIBLE_MASS)
                span = (struct span){fmin(span.low, cell->log_ratio[i]),
                                     fmax(span.high, cell->log_ratio[i])};
    return span;
}

static double clip(double value, struct span span)
{
    return fmin(fmax(value, span.low), span.high);
}

/* Where the densities cross decides how far apart they are. */
static bool hides_crossing(const struct mtg_cell *cell, const void *context)
{
    (void)context;
    const struct span own = span_of(cell, 1);
    return fmin(-own.low, own.high) * (cell->total[0] + cell->total[1]) > 1e-13;
}

/* A cell is too coarse if a level cuts through it, or if a law would not resolve it. */
static bool is_coarse(const struct mtg_cell *cell, const void *context)
{
    const struct span *all = context, own = span_of(cell, 1);
    const double swing = clip(own.high, *all) - clip(own.low, *all), width = all->high - all->low;
    const bool cut = (own.low < all->low || own.high > all->high) && swing > 1e-9 * width;
    return cell->total[0] + cell->total[1] > 1e-12 &&
           (cut || swing > 5 * width / MTG_LAW_RESOLUTION);
}

static mtgqst_status set_levels(struct mtg_densities *densities, const struct mtg_mesh *mesh,
                                struct mtg_contamination contamination, struct span *span)
{
    const struct side null = {mesh, 0}, alternative = {mesh, 1};
    const struct mtg_tails favouring = tails_above(0, &null);
    const double distance = favouring.alternative - favouring.null;
    densities->high_level = mtg_upper_level(contamination, tails_above, &null, distance);
    densities->low_level = -mtg_upper_level(contamination, tails_above, &alternative, distance);
    *span = (struct span){densities->low_level, densities->high_level};
    if (!(span->low < 0 && span->high > 0))
        return mtg_refuse_overlap(contamination.epsilon, distance);
    if (contamination.epsilon == 0)
        *span = span_of(mesh->cells, mesh->count);
    if (!(span->high - span->low < sqrt(DBL_MAX)))
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT,
                        "one density is 0 where the other is not, and the levels are infinite; use "
                        "the minimax rule with a positive epsilon");
    return MTGQST_OK;
}

/* Nodes of equal value in a row, as where the densities are flat, share an atom. */
static void add_atom(struct mtg_law *law, double value, double mass)
{
    struct mtg_atom *atoms = law->atoms;
    if (value >= atoms[0].value)
        atoms[0].mass += mass;
    else if (value <= atoms[1].value)
        atoms[1].mass += mass;
    else if (value == atoms[law->count - 1].value)
        atoms[law->count - 1].mass += mass;
    else if (mass > NEGLIGIBLE_MASS)
        atoms[law->count++] = (struct mtg_atom){value, mass};
}

static mtgqst_status make_law(struct mtg_law *law, struct side side, struct span span,
                              double epsilon, struct mtg_arena *arena)
{
    const struct mtg_mesh *mesh = side.mesh;
    *law = (struct mtg_law){MTG_TAKE(arena, 2 + mesh->count * MTG_NODES, struct mtg_atom), 2};
    MTG_TRY(mtg_arena_status(arena));
    const double outside = fmax(1 - total_mass(mesh, side.own), NEGLIGIBLE_MASS);
    law->atoms[0] =
        (struct mtg_atom){side.own ? -span.low : span.high, epsilon + (1 - epsilon) * outside};
    law->atoms[1] = (struct mtg_atom){side.own ? -span.high : span.low, 0};
    for (const struct mtg_cell *cell = mesh->cells; cell < mesh->cells + mesh->count; cell++)
        for (int i = 0; i < MTG_NODES; i++)
            add_atom(law, ratio_at(side, cell, i), (1 - epsilon) * cell->mass[side.own][i]);
    return MTGQST_OK;
}

/* The levels come from the mesh, and the mesh is refined around the levels, until both settle. */
static mtgqst_status settle(struct mtg_densities *densities, struct mtg_mesh *mesh,
                            struct mtg_contamination contamination, struct mtg_arena *arena)
{
    MTG_TRY(mtg_mesh_refine(mesh, hides_crossing, NULL));
    struct span span = {0};
    for (size_t before = 0; mesh->count > before;) {
        before = mesh->count;
        MTG_TRY(set_levels(densities, mesh, contamination, &span));
        MTG_TRY(mtg_mesh_refine(mesh, is_coarse, &span));
    }
    for (int own = 0; own < 2; own++)
        MTG_TRY(make_law(&densities->laws[own], (struct side){mesh, own}, span,
                         contamination.epsilon, arena));
    return MTGQST_OK;
}

mtgqst_status mtg_densities_init(struct mtg_densities *densities, double low, double high,
                                 struct mtg_contamination contamination, struct mtg_arena *arena)
{
    struct mtg_arena scratch = {0};
    struct mtg_mesh mesh;
    mtgqst_status status = mtg_mesh_init(&mesh, densities->ratio, low, high, &scratch);
    if (status == MTGQST_OK)
        status = check_masses(&mesh, low, high);
    if (status == MTGQST_OK)
        status = settle(densities, &mesh, contamination, arena);
    mtg_arena_free(&scratch);
    return status;
}

mtgqst_status mtg_densities_statistic(const struct mtg_densities *densities,
                                      const struct mtg_clip_kernels *kernels,
                                      const struct mtg_view *view, double *statistic)
{
    enum { BLOCK = 256 };
    double x[BLOCK], log_p0[BLOCK], log_p1[BLOCK], log_ratios[BLOCK];
    const struct mtg_clip levels = {0, 1, densities->low_level, densities->high_level};
    struct mtg_view block = {.data = (const char *)log_ratios,
                             .channels = 1,
                             .snapshot_step = sizeof(double),
                             .parts = 1,
                             .scalar = MTG_DOUBLE};
    *statistic = 0;
    for (size_t first = 0; first < view->count; first += BLOCK) {
        block.count = mtg_min(BLOCK, view->count - first);
        const char *samples = mtg_view_at(view, first, 0);
        for (size_t i = 0; i < block.count; i++) {
            x[i] = mtg_scalar_read(samples + i * view->snapshot_step, 0, view->scalar);
            if (!isfinite(x[i]))
                return mtg_view_check_finite(view, first + i, 1, NULL, 1);
        }
        const mtgqst_density_request request = {block.count, x, log_p0, log_p1};
        MTG_TRY(mtg_ratio_evaluate(&densities->ratio, &request, log_ratios));
        *statistic += kernels->steady(&block, &levels);
    }
    return MTGQST_OK;
}
