/* Two known, repeating waveforms in Gaussian noise. Two constant means are the shortest case. */
#ifndef MTG_HUBER_WAVEFORM_H
#define MTG_HUBER_WAVEFORM_H

#include "base/arena.h"
#include "huber/sum.h"
#include "kernel/clip.h"

struct mtg_means {
    size_t length;
    const double *null; /* NULL for silence */
    const double *alternative;
    double sigma;
};

struct mtg_waveform {
    size_t length; /* a whole number of periods */
    struct mtg_clips clips;
    double sigma, epsilon, widest_level;
    /* Samples of one kind have the same law. Kind 0 adds nothing. With ε = 0 there are none. */
    size_t kind_count;
    struct mtg_gaussian *kinds;
    uint16_t *kind_of;
};

mtgqst_status mtg_waveform_init(struct mtg_waveform *waveform, const struct mtg_means *means,
                                struct mtg_contamination contamination, struct mtg_arena *arena);

/* NaN if a sample is not finite. The view is not empty. */
double mtg_waveform_statistic(const struct mtg_waveform *waveform,
                              const struct mtg_clip_kernels *kernels, uint64_t start,
                              const struct mtg_view *view);

/* With ε > 0: the worst case of the first `count` samples under H₀. */
mtgqst_status mtg_waveform_sum(const struct mtg_waveform *waveform, uint64_t count,
                               struct mtg_arena *scratch, struct mtg_sum *sum);

/* With ε = 0: the variance of their sum, which is normal with a mean of ∓variance/2. */
double mtg_waveform_plain_variance(const struct mtg_waveform *waveform, uint64_t count);

#endif
