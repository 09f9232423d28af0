/* The terms of a steering model: with y = aᴴx, the derivatives of the beam's power b = |y|². */
#include "kernel/fetch.h"

/* Below this share of s, q = s − b has lost too many digits. */
#define CANCELS (MTG_BITS == 32 ? (real)0x1p-12 : (real)0x1p-20)
/* Below this share, what is left of a snapshot is rounding. */
#define ON_THE_BEAM ((real)1e-12)

static struct product projection_of(const struct mtg_steering_terms *plan,
                                    const struct mtg_tile *tile, size_t first, size_t vectors)
{
    const size_t span = 2 * tile->channels;
    return (struct product){
        .coefficients = (const real *)plan->basis + 2 * first * span,
        .in = tile->samples,
        .out = (real *)tile->projections + 2 * first * pitch_of(tile),
        .outputs = 2 * vectors,
        .span = span,
        .step = 1,
        .pitch = pitch_of(tile),
    };
}

/* Takes q and the derivatives' projections again, from x − a·y, for one group of snapshots. */
static void refine(const struct mtg_steering_terms *plan, const struct mtg_tile *tile, size_t first,
                   size_t end)
{
    const size_t pitch = pitch_of(tile);
    const size_t span = 2 * tile->channels;
    const real *a = plan->basis;
    const real *samples = tile->samples;
    real *rest = tile->spare;
    real *y = tile->projections;
    struct product product = projection_of(plan, tile, 1, plan->parameters);
    for (size_t n = first; n < end; n += LANES) {
        const vec y_re = load(y + n);
        const vec y_im = load(y + pitch + n);
        vec q_re = {0};
        vec q_im = {0};
        for (size_t i = 0, at = n; i < span; i += 2, at += 2 * pitch) {
            const vec re = load(samples + at) - a[i] * y_re + a[i + 1] * y_im;
            const vec im = load(samples + at + pitch) - a[i] * y_im - a[i + 1] * y_re;
            store(rest + at, re);
            store(rest + at + pitch, im);
            q_re += re * re;
            q_im += im * im;
        }
        const vec q = q_re + q_im;
        store((real *)tile->residual + n,
              keep(q > ON_THE_BEAM * load((const real *)tile->radius + n), q));
    }
    product.in = rest;
    KERNEL(multiply)(&product, first, end);
    for (size_t n = first; n < end; n += LANES) {
        const mask off_the_beam = load((const real *)tile->residual + n) > 0;
        for (size_t i = 0; i < product.outputs; i++)
            store(product.out + i * pitch + n,
                  keep(off_the_beam, load(product.out + i * pitch + n)));
    }
}

/* Re(conj(a)·b) of the complex rows at a and b. */
INLINE vec real_product(const real *a, const real *b, size_t pitch)
{
    return load(a) * load(b) + load(a + pitch) * load(b + pitch);
}

/* A direct tile gets the samples of just these snapshots. */
static void fetch_samples(const struct mtg_tile *tile, size_t first, size_t end)
{
    struct mtg_tile part = *tile;
    part.count = end - first;
    part.samples = (real *)tile->samples + first;
    part.energy = (real *)tile->energy + first;
    part.origin.first += first;
    KERNEL(load)(1, &part);
}

INLINE vec margin_at(const struct mtg_tile *tile, size_t n)
{
    return load((const real *)tile->residual + n) - CANCELS * load((const real *)tile->radius + n);
}

/* From the first vector that needs it to the last. Returns how many snapshots that is. */
static size_t refine_group(const struct mtg_steering_terms *plan, const struct mtg_tile *tile,
                           size_t first, size_t end)
{
    while (first + LANES < end && !any(margin_at(tile, first) < 0))
        first += LANES;
    while (first + LANES < end && !any(margin_at(tile, (end - 1) / LANES * LANES) < 0))
        end = (end - 1) / LANES * LANES;
    if (tile->is_direct)
        fetch_samples(tile, first, end);
    refine(plan, tile, first, end);
    return end - first;
}

static size_t find_residuals(const struct mtg_steering_terms *plan, const struct mtg_tile *tile)
{
    const size_t pitch = pitch_of(tile);
    const size_t count = tile->count;
    const real *y = tile->projections;
    const real *energy = tile->energy;
    real *radius = tile->radius;
    real *residual = tile->residual;
    struct mtg_fetch fetch = fetch_from(tile, STEER_TURNS);
    size_t refined = 0;
    for (size_t first = 0; first < count; first += GROUP * LANES) {
        const size_t end = mtg_min(first + GROUP * LANES, count);
        vec margin = {0};
        for (size_t n = first; n < end; n += LANES) {
            const vec s = load(energy + n);
            const vec q = s - real_product(y + n, y + n, pitch);
            fetch_turns(&fetch, PRESENCE_TURNS - STEER_TURNS);
            store(radius + n, s);
            store(residual + n, q);
            margin = lesser(margin, q - CANCELS * s);
        }
        if (any(margin < 0))
            refined += refine_group(plan, tile, first, end);
    }
    return refined;
}

size_t KERNEL(steer)(const struct mtg_steering_terms *plan, const struct mtg_tile *tile)
{
    const size_t m = plan->parameters;
    const size_t pitch = pitch_of(tile);
    const size_t count = tile->count;
    const struct product product = projection_of(plan, tile, 0, vectors_of(plan));
    if (!tile->is_direct)
        KERNEL(multiply)(&product, 0, count);
    const size_t refined = find_residuals(plan, tile);

    const real *y = tile->projections;
    const real *first = y + 2 * pitch;
    const real *next = first;
    real *term = tile->terms;
    for (size_t k = 0; k < m; k++, next += 2 * pitch, term += pitch)
        for (size_t n = 0; n < count; n += LANES)
            store(term + n, 2 * real_product(y + n, next + n, pitch));
    for (size_t k = 0; plan->with_gamma && k < m; k++)
        for (size_t l = 0; l <= k; l++, next += 2 * pitch, term += pitch)
            for (size_t n = 0; n < count; n += LANES)
                store(term + n, 2 * (real_product(y + n, next + n, pitch) +
                                     real_product(first + 2 * k * pitch + n,
                                                  first + 2 * l * pitch + n, pitch)));
    return refined;
}
