/* The terms of a moment model, each a quadratic form in z = x − μ. The product of two channels is
 * formed once for several forms, and parts of a form that are zero cost nothing. */
#include "kernel/variant.h"

enum { MOST_FORMS = 4 };

/* Below this, a snapshot that has a say would look silent. */
#define LEAST_RADIUS MTG_FAINTEST

struct quadratic {
    const real *z, *diagonal, *lower;
    real *out;
    size_t channels, pitch;
    bool full;
};

/* Adds coefficient·(a·b + sign·c·d) of four rows to each form's sums. */
INLINE void add_product(vec sums[MOST_FORMS][GROUP], const real *coefficients, size_t form_step,
                        const real *const rows[4], real sign, size_t forms, size_t vectors)
{
    UNROLL
    for (size_t v = 0; v < vectors; v++) {
        vec product = load(rows[0] + v * LANES) * load(rows[1] + v * LANES);
        if (sign != 0)
            product += sign * (load(rows[2] + v * LANES) * load(rows[3] + v * LANES));
        UNROLL
        for (size_t f = 0; f < forms; f++)
            sums[f][v] += coefficients[f * form_step] * product;
    }
}

INLINE void add_block(const struct quadratic *form, size_t n, size_t forms, size_t vectors,
                      bool is_real)
{
    const size_t p = form->channels;
    const size_t pitch = form->pitch;
    const real *lower = form->lower;
    vec sums[MOST_FORMS][GROUP];
    UNROLL
    for (size_t f = 0; f < forms; f++) {
        UNROLL
        for (size_t v = 0; v < vectors; v++)
            sums[f][v] = load(form->out + f * pitch + n + v * LANES);
    }
    for (size_t i = 0; i < p; i++) {
        const real *a = form->z + 2 * i * pitch + n;
        add_product(sums, form->diagonal + i, p, (const real *[]){a, a, a + pitch, a + pitch},
                    is_real ? 0 : 1, forms, vectors);
        for (const real *b = form->z + n; form->full && b < a; b += 2 * pitch, lower += 2) {
            add_product(sums, lower, p * (p - 1), (const real *[]){a, b, a + pitch, b + pitch},
                        is_real ? 0 : 1, forms, vectors);
            if (!is_real)
                add_product(sums, lower + 1, p * (p - 1),
                            (const real *[]){a + pitch, b, a, b + pitch}, -1, forms, vectors);
        }
    }
    UNROLL
    for (size_t f = 0; f < forms; f++) {
        UNROLL
        for (size_t v = 0; v < vectors; v++)
            store(form->out + f * pitch + n + v * LANES, sums[f][v]);
    }
}

INLINE void add_forms(const struct quadratic *form, size_t count, size_t forms, bool is_real)
{
    size_t n = 0;
    for (; n + (GROUP - 1) * LANES < count; n += GROUP * LANES)
        if (is_real)
            add_block(form, n, forms, GROUP, true);
        else
            add_block(form, n, forms, GROUP, false);
    for (; n < count; n += LANES)
        add_block(form, n, forms, 1, false);
}

/* Adds the quadratic parts of `count` forms, from `first`, to as many rows. */
static void add_quadratics(const struct mtg_moment_terms *plan, const struct mtg_tile *tile,
                           size_t first, size_t count, real *out)
{
    const size_t p = tile->channels;
    const enum mtg_quadratic *kinds = plan->forms->quadratic;
    for (size_t f = first, forms = 1; f < first + count; f += forms) {
        for (forms = 1; forms < MOST_FORMS && f + forms < first + count; forms++)
            if (kinds[f + forms] != kinds[f])
                break;
        if (kinds[f] == MTG_NO_QUADRATIC)
            continue;
        real *rows = out + (f - first) * pitch_of(tile);
        const struct quadratic form = {
            .z = tile->spare,
            .diagonal = plan->forms->diagonal + f * p,
            .lower = kinds[f] == MTG_FULL ? plan->forms->lower + f * p * (p - 1) : NULL,
            .out = rows,
            .channels = p,
            .pitch = pitch_of(tile),
            .full = kinds[f] == MTG_FULL,
        };
        if (forms == 1)
            add_forms(&form, tile->count, 1, plan->real);
        else if (forms == 2)
            add_forms(&form, tile->count, 2, plan->real);
        else if (forms == 3)
            add_forms(&form, tile->count, 3, plan->real);
        else
            add_forms(&form, tile->count, MOST_FORMS, plan->real);
    }
}

static void centre(const double *mean, const struct mtg_tile *tile)
{
    const size_t pitch = pitch_of(tile);
    const size_t count = tile->count;
    const real *x = tile->samples;
    real *z = tile->spare;
    for (size_t i = 0; i < 2 * tile->channels; i++, x += pitch, z += pitch) {
        const real shift = mean[i];
        for (size_t n = 0; n < count; n += LANES)
            store(z + n, load(x + n) - shift);
    }
}

/* Adds the constants, and silences what lies past the end or is too large to square. */
static void finish(const struct mtg_moment_terms *plan, const struct mtg_tile *tile)
{
    const size_t pitch = pitch_of(tile);
    const size_t count = tile->count;
    const size_t term_count = plan->term_count;
    const real *constants = plan->forms->constant + 1;
    real *terms = tile->terms;
    for (size_t n = 0; n < count; n += LANES) {
        const vec energy = load((const real *)tile->energy + n);
        const vec distance = load((const real *)tile->residual + n);
        vec size = energy + absolute(distance);
        for (size_t f = 0; f < term_count; f++)
            size += absolute(load(terms + f * pitch + n));
        mask live = (size < MTG_LOUDEST) & first_lanes(count - n);
        if (plan->zero_is_silent)
            live &= energy > 0;
        for (size_t f = 0; f < term_count; f++)
            store(terms + f * pitch + n, keep(live, load(terms + f * pitch + n) + constants[f]));
        const vec q = keep(live, greater(distance, splat(LEAST_RADIUS)));
        store((real *)tile->residual + n, q);
        store((real *)tile->radius + n,
              plan->radius_is_distance ? q : keep(live, greater(energy, splat(LEAST_RADIUS))));
    }
}

void KERNEL(moments)(const struct mtg_moment_terms *plan, const struct mtg_tile *tile)
{
    const struct product linear = {
        .coefficients = plan->forms->linear + 2 * tile->channels,
        .in = tile->spare,
        .out = tile->terms,
        .outputs = plan->term_count,
        .span = 2 * tile->channels,
        .step = plan->real ? 2 : 1,
        .pitch = pitch_of(tile),
    };
    centre(plan->forms->centre, tile);
    KERNEL(multiply)(&linear, 0, tile->count);
    add_quadratics(plan, tile, 1, plan->term_count, tile->terms);
    memset(tile->residual, 0, mtg_round_up(tile->count, LANES) * sizeof(real));
    if (plan->with_distance)
        add_quadratics(plan, tile, 0, 1, tile->residual);
    finish(plan, tile);
}
