#include "huber/waveform.h"

#include "base/error.h"
#include "base/sizes.h"

#include <math.h>
#include <stdlib.h>

/* A threshold costs a little for each kind. */
enum { MOST_KINDS = 8192 };
/* A short period is stored many times over, to keep the vector loop long. */
enum { SHORTEST_RUN = 1024 };
#define LARGEST_SHIFT 1e100

static double null_mean(const struct mtg_means *means, size_t index)
{
    return means->null ? means->null[index] : 0;
}

/* In units of sigma. */
static double signed_shift(const struct mtg_means *means, size_t index)
{
    return (means->alternative[index] - null_mean(means, index)) / means->sigma;
}

/* The shift, or 0 if the hypotheses overlap at it. */
static double useful_shift(const struct mtg_means *means, size_t index, double epsilon)
{
    const double shift = fabs(signed_shift(means, index));
    return mtg_gaussian_distance(shift) > epsilon / (1 - epsilon) ? shift : 0;
}

static mtgqst_status check_shifts(const struct mtg_means *means,
                                  struct mtg_contamination contamination, double *widest_level)
{
    double largest = 0;
    for (size_t i = 0; i < means->length; i++)
        largest = fmax(largest, fabs(signed_shift(means, i)));
    if (largest > LARGEST_SHIFT || isinf(largest / means->sigma))
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT,
                        "sigma is %g, too small for means that lie %g of it apart", means->sigma,
                        largest);
    const double distance = mtg_gaussian_distance(largest), epsilon = contamination.epsilon;
    *widest_level =
        distance > epsilon / (1 - epsilon) ? mtg_gaussian_clip(largest, contamination).level : 0;
    return *widest_level > 0 ? MTGQST_OK : mtg_refuse_overlap(epsilon, distance);
}

static int compare(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

/* Counts the shifts that exceed the last one counted by more than this share, and copies them to
 * `kinds` unless that is NULL. */
static size_t thin(const double *sorted, size_t count, double share, struct mtg_gaussian *kinds)
{
    size_t kept = 0;
    double last = 0;
    for (size_t i = 0; i < count; i++)
        if (sorted[i] > last * (1 + share)) {
            last = sorted[i];
            if (kinds)
                kinds[kept].shift = last;
            kept++;
        }
    return kept;
}

static mtgqst_status find_kinds(struct mtg_waveform *waveform, const struct mtg_means *means,
                                struct mtg_contamination contamination, struct mtg_arena *arena)
{
    double *shifts = waveform->clips.level; /* not yet in use */
    size_t count = 0;
    for (size_t i = 0; i < means->length; i++) {
        shifts[count] = useful_shift(means, i, contamination.epsilon);
        count += shifts[count] > 0;
    }
    qsort(shifts, count, sizeof *shifts, compare);
    double share = 0;
    while ((waveform->kind_count = 1 + thin(shifts, count, share, NULL)) > 1 + MOST_KINDS)
        share = share < 1e-6 ? 1e3 * share + 1e-12 : 2 * share;
    waveform->kinds = MTG_TAKE_ZEROED(arena, waveform->kind_count, struct mtg_gaussian);
    waveform->kind_of = MTG_TAKE(arena, waveform->length, uint16_t);
    MTG_TRY(mtg_arena_status(arena));
    thin(shifts, count, share, waveform->kinds + 1);
    for (size_t kind = 1; kind < waveform->kind_count; kind++)
        waveform->kinds[kind] = mtg_gaussian_clip(waveform->kinds[kind].shift, contamination);
    waveform->widest_level = waveform->kinds[waveform->kind_count - 1].level;
    return MTGQST_OK;
}

/* The last kind whose shift is no larger. A sample that is tested for less than its true shift has
 * exactly that kind's law under H₀, and does better under H₁. */
static size_t kind_below(const struct mtg_waveform *waveform, double shift)
{
    size_t kind = 0;
    for (size_t count = waveform->kind_count; count > 1; count -= count / 2)
        kind += waveform->kinds[kind + count / 2].shift <= shift ? count / 2 : 0;
    return kind;
}

static void set_clips(struct mtg_waveform *waveform, const struct mtg_means *means)
{
    for (size_t i = 0; i < waveform->length; i++) {
        const double shift = signed_shift(means, i % means->length);
        struct mtg_gaussian term = {fabs(shift), shift == 0 ? 0 : INFINITY};
        if (waveform->kinds) {
            waveform->kind_of[i] = (uint16_t)kind_below(waveform, term.shift);
            term = waveform->kinds[waveform->kind_of[i]];
        }
        const double tested = copysign(term.shift, shift);
        waveform->clips.centre[i] = null_mean(means, i % means->length) + tested * means->sigma / 2;
        waveform->clips.slope[i] = tested / means->sigma;
        waveform->clips.level[i] = term.level;
    }
}

mtgqst_status mtg_waveform_init(struct mtg_waveform *waveform, const struct mtg_means *means,
                                struct mtg_contamination contamination, struct mtg_arena *arena)
{
    *waveform = (struct mtg_waveform){
        .length = means->length == 1 ? 1 : mtg_round_up(SHORTEST_RUN, means->length),
        .sigma = means->sigma,
        .epsilon = contamination.epsilon,
    };
    MTG_TRY(check_shifts(means, contamination, &waveform->widest_level));
    waveform->clips.centre = MTG_TAKE(arena, waveform->length, double);
    waveform->clips.slope = MTG_TAKE(arena, waveform->length, double);
    waveform->clips.level = MTG_TAKE(arena, waveform->length, double);
    MTG_TRY(mtg_arena_status(arena));
    if (contamination.epsilon > 0)
        MTG_TRY(find_kinds(waveform, means, contamination, arena));
    set_clips(waveform, means);
    return MTGQST_OK;
}

double mtg_waveform_statistic(const struct mtg_waveform *waveform,
                              const struct mtg_clip_kernels *kernels, uint64_t start,
                              const struct mtg_view *view)
{
    const struct mtg_clips all = waveform->clips;
    if (waveform->length == 1)
        return kernels->steady(
            view, &(struct mtg_clip){*all.centre, *all.slope, -*all.level, *all.level});
    double sum = 0;
    for (size_t first = 0, phase = start % waveform->length; first < view->count; phase = 0) {
        const size_t count = mtg_min(view->count - first, waveform->length - phase);
        const struct mtg_clips clips = {all.centre + phase, all.slope + phase, all.level + phase};
        sum += kernels->varying(view, first, count, &clips);
        first += count;
    }
    return sum;
}

/* How often the stored sample `index` comes up among the first `count`. */
static uint64_t repeats_of(const struct mtg_waveform *waveform, size_t index, uint64_t count)
{
    return count / waveform->length + (index < count % waveform->length);
}

mtgqst_status mtg_waveform_sum(const struct mtg_waveform *waveform, uint64_t count,
                               struct mtg_arena *scratch, struct mtg_sum *sum)
{
    uint64_t *repeats = MTG_TAKE_ZEROED(scratch, waveform->kind_count, uint64_t);
    struct mtg_gaussian *present = MTG_TAKE(scratch, waveform->kind_count, struct mtg_gaussian);
    struct mtg_atom *room = MTG_TAKE(scratch, MTG_GAUSSIAN_ATOMS, struct mtg_atom);
    MTG_TRY(mtg_arena_status(scratch));
    for (size_t i = 0; i < waveform->length && i < count; i++)
        repeats[waveform->kind_of[i]] += repeats_of(waveform, i, count);
    *sum = (struct mtg_sum){
        .repeats = repeats + 1, .gaussians = present, .epsilon = waveform->epsilon, .room = room};
    for (size_t kind = 1; kind < waveform->kind_count; kind++)
        if (repeats[kind] > 0) {
            present[sum->kinds] = waveform->kinds[kind];
            repeats[++sum->kinds] = repeats[kind];
        }
    return MTGQST_OK;
}

double mtg_waveform_plain_variance(const struct mtg_waveform *waveform, uint64_t count)
{
    double variance = 0;
    for (size_t i = 0; i < waveform->length && i < count; i++) {
        const double shift = waveform->clips.slope[i] * waveform->sigma;
        variance += (double)repeats_of(waveform, i, count) * shift * shift;
    }
    return variance;
}
