#include "huber/sum.h"

#include <math.h>
#include <string.h>

/* Atoms that turn side by side. */
enum { ABREAST = 16 };
/* No later factor can make a value of the spectrum larger. */
#define NEGLIGIBLE 1e-12

static struct mtg_law law_of(const struct mtg_sum *sum, size_t kind, double rate)
{
    return sum->gaussians ? mtg_gaussian_law(sum->gaussians[kind], sum->epsilon, rate, sum->room)
                          : sum->fixed;
}

/* Relative to the greatest value, so that it cannot overflow. */
static double tilted_mass(struct mtg_law law, size_t atom, double tilt)
{
    return law.atoms[atom].mass * exp(tilt * (law.atoms[atom].value - law.atoms[0].value));
}

struct mtg_span mtg_sum_extent(const struct mtg_sum *sum)
{
    struct mtg_span extent = {0};
    for (size_t kind = 0; kind < sum->kinds; kind++) {
        const struct mtg_atom *ends = law_of(sum, kind, 0).atoms;
        extent.ceiling += (double)sum->repeats[kind] * ends[0].value;
        extent.span = fmax(extent.span, ends[0].value - ends[1].value);
        extent.count += (double)sum->repeats[kind];
    }
    return extent;
}

static struct mtg_tilted tilt_term(struct mtg_law law, double tilt)
{
    double plain = 0, total = 0, mean = 0, squares = 0;
    for (size_t atom = 0; atom < law.count; atom++) { /* Welford's update */
        const double mass = tilted_mass(law, atom, tilt), gap = law.atoms[atom].value - mean;
        if (mass > 0) {
            squares += gap * gap * mass * (total / (total + mass));
            total += mass;
            mean += gap * (mass / total);
        }
        plain += law.atoms[atom].mass;
    }
    return (struct mtg_tilted){tilt, tilt * law.atoms[0].value + log(total / plain), mean,
                               squares / total};
}

struct mtg_tilted mtg_sum_tilt(const struct mtg_sum *sum, double tilt)
{
    struct mtg_tilted all = {.tilt = tilt};
    for (size_t kind = 0; kind < sum->kinds; kind++) {
        const struct mtg_tilted term = tilt_term(law_of(sum, kind, tilt), tilt);
        const double repeats = (double)sum->repeats[kind];
        all.log_scale += repeats * term.log_scale;
        all.mean += repeats * term.mean;
        all.variance += repeats * term.variance;
    }
    return all;
}

static void multiply(double *re, double *im, double by_re, double by_im)
{
    const double product_re = *re * by_re - *im * by_im;
    *im = *re * by_im + *im * by_re;
    *re = product_re;
}

static double add_up(const double values[ABREAST])
{
    double sums[2] = {0};
    for (size_t i = 0; i < ABREAST; i += 4)
        for (size_t lane = 0; lane < 2; lane++)
            sums[lane] += values[i + lane] + values[i + 2 + lane];
    return sums[0] + sums[1];
}

/* From one frequency to the next, each atom turns by a fixed angle. */
static void add_atoms(struct mtg_law law, size_t first, double tilt, struct mtg_spectrum *term)
{
    double re[ABREAST] = {0}, im[ABREAST] = {0}, cosine[ABREAST] = {0}, sine[ABREAST] = {0};
    for (size_t i = 0; i < ABREAST && first + i < law.count; i++) {
        re[i] = tilted_mass(law, first + i, tilt);
        cosine[i] = cos(term->step * law.atoms[first + i].value);
        sine[i] = sin(term->step * law.atoms[first + i].value);
    }
    for (size_t j = 0; j < term->count; j++) {
        term->re[j] += add_up(re);
        term->im[j] += add_up(im);
        for (size_t i = 0; i < ABREAST; i++)
            multiply(&re[i], &im[i], cosine[i], sine[i]);
    }
}

static void multiply_by_power(struct mtg_spectrum *product, const struct mtg_spectrum *term,
                              uint64_t power)
{
    for (size_t j = 0; j < product->count; j++) {
        double re = term->re[j] / term->re[0], im = term->im[j] / term->re[0];
        for (uint64_t bits = power; bits; bits /= 2) {
            if (bits % 2)
                multiply(&product->re[j], &product->im[j], re, im);
            multiply(&re, &im, re, im);
        }
    }
    while (product->count > 1 &&
           fabs(product->re[product->count - 1]) + fabs(product->im[product->count - 1]) <
               NEGLIGIBLE)
        product->count--;
}

void mtg_sum_spectrum(const struct mtg_sum *sum, double tilt, struct mtg_spectrum *spectrum,
                      struct mtg_spectrum *scratch)
{
    for (size_t j = 0; j < spectrum->count; j++) {
        spectrum->re[j] = 1;
        spectrum->im[j] = 0;
    }
    scratch->step = spectrum->step;
    for (size_t kind = 0; kind < sum->kinds; kind++) {
        scratch->count = spectrum->count;
        memset(scratch->re, 0, scratch->count * sizeof(double));
        memset(scratch->im, 0, scratch->count * sizeof(double));
        const struct mtg_law law =
            law_of(sum, kind, tilt + spectrum->step * (double)spectrum->count);
        for (size_t first = 0; first < law.count; first += ABREAST)
            add_atoms(law, first, tilt, scratch);
        multiply_by_power(spectrum, scratch, sum->repeats[kind]);
    }
}
