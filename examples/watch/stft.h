/* The short-time Fourier transform: Hann frames that do not overlap, and so are independent.
 *
 * A tone is seldom at the centre of a bin, and a wrong wavelength gives a wrong bearing. So each
 * band also gets the frequency at which its power really lies, and what leaks into it from beyond
 * its main lobe is zeroed. */
#ifndef WATCH_STFT_H
#define WATCH_STFT_H

#include "health.h"
#include "plan.h"

#include <kiss_fftr.h>

struct stft {
    const struct plan *plan;
    kiss_fftr_cfg real_fft; /* one of these two */
    kiss_fft_cfg complex_fft;
    kiss_fft_cpx *input, *spectrum; /* of one frame of one channel, with no taper */
    struct bin_sums *sums;          /* of each band of one frame */
    kiss_fft_cpx *frames;
    double *shifts; /* bins from the centre of each band to its power, in the latest block */
};

/* For blocks of up to `length` samples. Free it in any case. */
bool stft_make(struct stft *stft, const struct plan *plan, const mtgqst_samples *shape,
               size_t length);
void stft_free(struct stft *stft);

/* Returns the plan's bands of each whole frame, which last until the next call. */
mtgqst_samples stft_apply(struct stft *stft, const mtgqst_samples *block,
                          const enum health *health);

#endif
