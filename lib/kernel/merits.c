/* The sums that rate each weight on the adaptive grid. Single precision is ample for a choice. */
#include "kernel/exp.h"
#include "kernel/variant.h"

/* In typical units. With these, fourth powers neither overflow nor become subnormal. */
#define LARGEST 1e12
#define LEAST_LOG (-20)

enum { RESIDUAL = MTG_RATES, CURVATURE, VARIANCE, RATES_AT_ONCE = GROUP };

typedef double doubles __attribute__((vector_size(LANES * sizeof(double))));

/* (values − others − shift)/unit, within the range of floats. */
INLINE vec in_units(const double *values, const double *others, double shift, double unit)
{
    doubles value;
    doubles other = {0};
    memcpy(&value, values, sizeof value);
    if (others)
        memcpy(&other, others, sizeof other);
    const vec scaled = __builtin_convertvector((value - other - shift) * (1 / unit), vec);
    return greater(lesser(scaled, splat((real)LARGEST)), splat(0));
}

static void fill_rows(const struct mtg_grid *grid, real *rows, size_t pitch)
{
    const struct mtg_curvature_law law = grid->law;
    for (size_t n = 0; n < grid->count; n += LANES) {
        const mask live = first_lanes(grid->count - n);
        const vec s = in_units(grid->radius + n, NULL, grid->least_radius, grid->radius_unit);
        const vec b = in_units(grid->radius + n, grid->residual + n, 0, grid->radius_unit);
        const vec q = in_units(grid->residual + n, NULL, 0, grid->residual_unit);
        for (size_t i = 0; i < MTG_RATES; i++)
            store(rows + i * pitch + n,
                  keep(live, power_of_two((real)(-grid->rates[i] / LN_2) * s, LEAST_LOG)));
        store(rows + RESIDUAL * pitch + n, q);
        store(rows + CURVATURE * pitch + n, linear_in(law.curvature, b, q));
        store(rows + VARIANCE * pitch + n, linear_in(law.variance, b, q) * q);
    }
}

static void sum_rates(const struct mtg_grid *grid, const real *rows, size_t pitch, size_t first,
                      size_t j, struct mtg_merit_sums merits[MTG_RATES][MTG_OFFSETS])
{
    const real offset = (real)grid->offsets[j];
    real moving_rates[RATES_AT_ONCE];
    vec sums[RATES_AT_ONCE][4] = {{{0}}};
    for (size_t i = 0; i < RATES_AT_ONCE; i++)
        moving_rates[i] = grid->radius_moves ? (real)grid->rates[first + i] : 0;
    for (size_t n = 0; n < grid->count; n += LANES) {
        const vec h = 1 / (offset + load(rows + RESIDUAL * pitch + n));
        const vec u = (1 + offset) * h; /* near 1 for a typical snapshot */
        const vec variance = u * load(rows + VARIANCE * pitch + n);
        const vec curvature = u * load(rows + CURVATURE * pitch + n) - h * variance;
        UNROLL
        for (size_t i = 0; i < RATES_AT_ONCE; i++) {
            const vec e = load(rows + (first + i) * pitch + n);
            const vec f = e * (curvature - moving_rates[i] * variance);
            const vec g = e * e * (u * variance);
            sums[i][0] += f;
            sums[i][1] += f * f;
            sums[i][2] += g;
            sums[i][3] += g * g;
        }
    }
    UNROLL
    for (size_t i = 0; i < RATES_AT_ONCE; i++)
        merits[first + i][j] = (struct mtg_merit_sums){total(sums[i][0]), total(sums[i][1]),
                                                       total(sums[i][2]), total(sums[i][3])};
}

void KERNEL(merits)(const struct mtg_grid *grid, float *scratch,
                    struct mtg_merit_sums merits[MTG_RATES][MTG_OFFSETS])
{
    const size_t pitch = mtg_round_up(grid->count, LANES);
    fill_rows(grid, scratch, pitch);
    for (size_t first = 0; first < MTG_RATES; first += RATES_AT_ONCE)
        for (size_t j = 0; j < MTG_OFFSETS; j++)
            sum_rates(grid, scratch, pitch, first, j, merits);
}
