#include "stft.h"

#include "block.h"
#include "failure.h"

#include <math.h>
#include <string.h>

enum { MAIN_LOBE = 2 }; /* bins on each side, for a Hann taper */

/* Over the channels, so that no direction is favoured. */
struct bin_sums {
    double power;
    double moment; /* power times the bins from the centre to where that power lies */
    double frames; /* that have been kept so far in the block */
};

bool stft_make(struct stft *stft, const struct plan *plan, const mtgqst_samples *shape,
               size_t length)
{
    const size_t frame = plan->frame;
    *stft = (struct stft){
        .plan = plan,
        .input = calloc(frame, sizeof *stft->input),
        .spectrum = malloc(frame * sizeof *stft->spectrum),
        .sums = malloc(plan->bands * sizeof *stft->sums),
        .shifts = malloc(plan->bands * sizeof *stft->shifts),
        .frames = calloc(length / frame * plan->bands * shape->channels, sizeof *stft->frames)};
    if (!is_complex(shape->format) && frame % 2 == 0) /* the real transform takes no odd length */
        stft->real_fft = kiss_fftr_alloc((int)frame, 0, NULL, NULL);
    else
        stft->complex_fft = kiss_fft_alloc((int)frame, 0, NULL, NULL);
    if (!stft->input || !stft->spectrum || !stft->sums || !stft->shifts || !stft->frames ||
        !(stft->real_fft || stft->complex_fft))
        return FAIL("out of memory");
    return true;
}

void stft_free(struct stft *stft)
{
    kiss_fftr_free(stft->real_fft);
    kiss_fft_free(stft->complex_fft);
    free(stft->input);
    free(stft->spectrum);
    free(stft->sums);
    free(stft->shifts);
    free(stft->frames);
    *stft = (struct stft){0};
}

/* `first` is the index of the frame's first part in this channel. */
static void transform(struct stft *stft, const mtgqst_samples *block, size_t first)
{
    const size_t width = snapshot_parts(block), frame = stft->plan->frame;
    const size_t parts = parts_of(block->format), step = stft->real_fft ? 1 : 2;
    const float scale = 0.25F / (float)frame; /* so that no sum can overflow */
    float *input = (float *)stft->input;
    for (size_t part = 0; part < parts; part++)
        for (size_t i = 0; i < frame; i++)
            input[i * step + part] = scale * (float)part_at(block, first + i * width + part);
    if (stft->real_fft)
        kiss_fftr(stft->real_fft, input, stft->spectrum);
    else
        kiss_fft(stft->complex_fft, stft->input, stft->spectrum);
}

static kiss_fft_cpx bin_at(const struct stft *stft, long bin)
{
    const long frame = (long)stft->plan->frame;
    return stft->spectrum[bin < 0 ? bin + frame : bin];
}

/* The Hann taper and its slope are each a sum of neighbouring bins. The ratio of the two transforms
 * is the distance to the true frequency (reassignment). */
static void keep_bands(struct stft *stft, kiss_fft_cpx *out, size_t channels)
{
    for (size_t band = 0; band < stft->plan->bands; band++) {
        const long bin = stft->plan->first_bin + (long)band;
        const kiss_fft_cpx below = bin_at(stft, bin - 1), above = bin_at(stft, bin + 1);
        const kiss_fft_cpx centre = bin_at(stft, bin);
        const kiss_fft_cpx hann = {centre.r / 2 - (below.r + above.r) / 4,
                                   centre.i / 2 - (below.i + above.i) / 4};
        const double re = hann.r, im = hann.i;
        out[band * channels] = hann;
        stft->sums[band].power += re * re + im * im;
        stft->sums[band].moment +=
            (((double)below.r - above.r) * re + ((double)below.i - above.i) * im) / 4;
    }
}

/* Each frame counts alike in a band's shift, so that impulses cannot rule it. One that is beyond
 * single precision is dropped with the leakage; it would have had no weight. */
static void finish_frame(struct stft *stft, kiss_fft_cpx *out, size_t channels)
{
    for (size_t band = 0; band < stft->plan->bands; band++) {
        struct bin_sums *sums = &stft->sums[band];
        const double shift = sums->moment / sums->power;
        if (fabs(shift) <= MAIN_LOBE)
            stft->shifts[band] += (shift - stft->shifts[band]) / ++sums->frames;
        else
            memset(out + band * channels, 0, channels * sizeof *out);
        sums->power = sums->moment = 0;
    }
}

mtgqst_samples stft_apply(struct stft *stft, const mtgqst_samples *block, const enum health *health)
{
    const size_t frame = stft->plan->frame, channels = block->channels;
    const mtgqst_samples frames = {.data = stft->frames,
                                   .count = block->count / frame,
                                   .channels = stft->plan->bands * channels,
                                   .format = MTGQST_CF32};
    memset(stft->sums, 0, stft->plan->bands * sizeof *stft->sums);
    memset(stft->shifts, 0, stft->plan->bands * sizeof *stft->shifts);
    for (size_t n = 0; n < frames.count; n++) {
        kiss_fft_cpx *out = stft->frames + n * frames.channels;
        for (size_t k = 0; k < channels; k++)
            if (health[k] == HEALTHY) {
                transform(stft, block, (n * frame * channels + k) * parts_of(block->format));
                keep_bands(stft, out + k, channels);
            }
        finish_frame(stft, out, channels);
    }
    return frames;
}
