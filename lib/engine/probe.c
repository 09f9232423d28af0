#include "engine/probe.h"

#include "base/error.h"

#include <math.h>

void mtg_bank_init(struct mtg_bank *bank, struct mtg_arena *arena, const struct mtg_layout *layout,
                   const struct mtg_planner *planner, const struct mtgqst_mt *mt,
                   enum mtg_order order)
{
    const size_t bands = layout->bands;
    struct mtg_plan *plans = MTG_TAKE(arena, layout->probes * bands, struct mtg_plan);
    struct mtg_weight *weights = MTG_TAKE(arena, layout->probes * bands, struct mtg_weight);
    double middle[MTGQST_MAX_OMEGAS] = {0};
    *bank = (struct mtg_bank){.layout = *layout, .defers_leak = true};
    bank->probes = MTG_TAKE(arena, layout->probes, struct mtg_probe);
    for (size_t i = 0; i < mt->omega_count; i++)
        middle[i] = mt->low[i] + (mt->high[i] / 2 - mt->low[i] / 2);
    for (size_t i = 0; bank->probes && i < layout->probes * bands; i++) {
        mtg_plan_init(&plans[i], arena, planner, order);
        weights[i] = mtg_weight_at(mt, middle);
        if (i % bands == 0)
            bank->probes[i / bands] =
                (struct mtg_probe){.plans = plans + i, .weights = weights + i};
    }
}

void mtg_bank_copy(struct mtg_bank *bank, const struct mtg_bank *source)
{
    for (size_t i = 0; i < bank->layout.probes; i++) {
        struct mtg_probe *probe = &bank->probes[i];
        const struct mtg_probe *original = &source->probes[i];
        memcpy(probe->theta, original->theta, sizeof probe->theta);
        probe->planned = original->planned;
        for (size_t band = 0; band < bank->layout.bands; band++) {
            probe->weights[band] = original->weights[band];
            mtg_plan_copy(&probe->plans[band], &original->plans[band]);
        }
    }
}

struct mtg_site mtg_probe_site(const struct mtg_probe *probe, const struct mtg_planner *planner,
                               const struct mtgqst_mt *mt, size_t band)
{
    return (struct mtg_site){
        .theta = probe->theta,
        .omega = probe->weights[band].omega,
        .omega_count = planner->model.kind == MTG_TRANSFORMED ? mt->omega_count : 0,
        .band = band,
    };
}

mtgqst_status mtg_probe_plan_band(struct mtg_probe *probe, struct mtg_planner *planner,
                                  const struct mtgqst_mt *mt, size_t band, enum mtg_order order)
{
    const struct mtg_site site = mtg_probe_site(probe, planner, mt, band);
    probe->planned = false;
    return mtg_plan_build(&probe->plans[band], planner, &site, order);
}

mtgqst_status mtg_probe_place(struct mtg_probe *probe, struct mtg_planner *planner,
                              const struct mtgqst_mt *mt, const double *theta, enum mtg_order order)
{
    const size_t bytes = planner->model.parameters * sizeof *theta;
    if (probe->planned && probe->plans[0].facts.order >= order &&
        memcmp(probe->theta, theta, bytes) == 0)
        return MTGQST_OK;
    memmove(probe->theta, theta, bytes);
    for (size_t band = 0; band < planner->model.bands; band++)
        MTG_TRY(mtg_probe_plan_band(probe, planner, mt, band, order));
    probe->planned = true;
    return MTGQST_OK;
}

void mtg_probe_set_weight(struct mtg_probe *probe, const struct mtg_planner *planner, size_t band,
                          const struct mtg_weight *weight)
{
    for (size_t i = 0; planner->model.kind == MTG_TRANSFORMED && i < MTGQST_MAX_OMEGAS; i++)
        probe->planned &= probe->weights[band].omega[i] == weight->omega[i];
    probe->weights[band] = *weight;
}

void mtg_probe_shape(const struct mtg_probe *probe, const struct mtg_layout *layout,
                     const double *factors, double *matrix)
{
    const size_t area = layout->parameters * layout->parameters;
    memset(matrix, 0, area * sizeof *matrix);
    for (size_t band = 0; band < layout->bands; band++)
        for (size_t shape = 0; shape < MTG_SHAPES; shape++) {
            const double factor = factors ? factors[band * MTG_SHAPES + shape] : 1;
            for (size_t i = 0; factor > 0 && i < area; i++)
                matrix[i] += factor * probe->plans[band].shapes[shape][i];
        }
}
