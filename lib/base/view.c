#include "base/view.h"

#include "base/error.h"

#include <math.h>

static mtgqst_status check_codes(const char *name, const mtgqst_samples *samples)
{
    if (samples->format < MTGQST_CF64 || samples->format > MTGQST_I16)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "%s->format is %d, which is no mtgqst_format", name,
                        (int)samples->format);
    if (samples->layout < MTGQST_INTERLEAVED || samples->layout > MTGQST_POINTERS)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "%s->layout is %d, which is no mtgqst_layout", name,
                        (int)samples->layout);
    return MTGQST_OK;
}

static mtgqst_status check_shape(const char *name, const mtgqst_samples *samples, size_t channels)
{
    if (channels && samples->channels != channels)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT,
                        "%s has %zu channels and %zu snapshots, but %zu %s expected%s", name,
                        samples->channels, samples->count, channels,
                        channels == 1 ? "channel is" : "channels are",
                        samples->count == channels ? "; is it transposed (MTGQST_PLANAR)?" : "");
    MTG_TRY(mtg_check_size("the number of channels", samples->channels, 1, MTGQST_MAX_MODEL_SIZE));
    return mtg_check_size("the count of snapshots", samples->count, 0, MTGQST_MAX_SNAPSHOTS);
}

static mtgqst_status set_steps(struct mtg_view *view, const char *name,
                               const mtgqst_samples *samples)
{
    const bool planar = samples->layout == MTGQST_PLANAR;
    const size_t packed = planar                                  ? view->count
                          : samples->layout == MTGQST_INTERLEAVED ? view->channels
                                                                  : 1;
    const size_t stride = samples->stride ? samples->stride : packed;
    const size_t sample_size = view->parts * mtg_scalar_size(view->scalar);
    if (stride < packed)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "%s->stride is %zu, less than the %zu %s it spans",
                        name, stride, packed, planar ? "snapshots" : "channels");
    if ((double)stride * (double)sample_size * (double)(planar ? view->channels : view->count) >=
        (double)PTRDIFF_MAX)
        return MTG_FAIL(MTGQST_ERROR_LIMIT,
                        "%s with count %zu and stride %zu would not fit in memory", name,
                        view->count, stride);
    view->snapshot_step = planar ? sample_size : stride * sample_size;
    view->channel_step = planar ? stride * sample_size : sample_size;
    return MTGQST_OK;
}

mtgqst_status mtg_view_open(struct mtg_view *view, const char *name, const mtgqst_samples *samples,
                            size_t channels)
{
    if (!samples)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "the argument '%s' is NULL", name);
    MTG_TRY(check_codes(name, samples));
    MTG_TRY(check_shape(name, samples, channels));
    *view = (struct mtg_view){
        .data = samples->data,
        .count = samples->count,
        .channels = samples->channels,
        .parts = samples->format <= MTGQST_CI16 ? 2 : 1,
        .scalar = (enum mtg_scalar)((samples->format - MTGQST_CF64) % 3),
    };
    view->is_real = view->parts == 1;
    view->is_integer = view->scalar == MTG_INT16;
    MTG_TRY(set_steps(view, name, samples));
    if (view->count == 0)
        return MTGQST_OK;
    if (!samples->data)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "%s->data is NULL", name);
    if (samples->layout == MTGQST_POINTERS) {
        view->pointers = samples->data;
        for (size_t channel = 0; channel < view->channels; channel++)
            if (!view->pointers[channel])
                return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "the pointer to channel %zu of %s is NULL",
                                channel, name);
    }
    return MTGQST_OK;
}

struct mtg_view mtg_view_packed(const mtgqst_complex *data, size_t count, size_t channels)
{
    return (struct mtg_view){
        .data = (const char *)data,
        .count = count,
        .channels = channels,
        .snapshot_step = channels * sizeof *data,
        .channel_step = sizeof *data,
        .parts = 2,
        .scalar = MTG_DOUBLE,
    };
}

/* A loop for each type, which the compiler can vectorise. */
static void widen(const char *restrict numbers, enum mtg_scalar scalar, size_t count,
                  double *restrict out)
{
    if (scalar == MTG_DOUBLE)
        memcpy(out, numbers, count * sizeof *out);
    for (size_t i = 0; scalar == MTG_FLOAT && i < count; i++)
        out[i] = mtg_scalar_read(numbers, i, MTG_FLOAT);
    for (size_t i = 0; scalar == MTG_INT16 && i < count; i++)
        out[i] = mtg_scalar_read(numbers, i, MTG_INT16);
}

void mtg_view_copy(const struct mtg_view *view, size_t first, size_t count, size_t first_channel,
                   size_t channels, mtgqst_complex *out)
{
    const struct mtg_view source = *view; /* a copy cannot alias the output */
    double *parts = (double *)out;
    if (source.parts == 2 && mtg_view_is_interleaved(&source)) {
        const bool packed = source.snapshot_step == channels * source.channel_step;
        for (size_t n = 0; n < count; n += packed ? count : 1)
            widen(mtg_view_at(&source, first + n, first_channel), source.scalar,
                  2 * channels * (packed ? count : 1), parts + 2 * n * channels);
        return;
    }
    for (size_t n = first; n < first + count; n++)
        for (size_t channel = first_channel; channel < first_channel + channels; channel++) {
            const char *sample = mtg_view_at(&source, n, channel);
            *parts++ = mtg_scalar_read(sample, 0, source.scalar);
            *parts++ = source.parts == 2 ? mtg_scalar_read(sample, 1, source.scalar) : 0;
        }
}

mtgqst_status mtg_view_check_finite(const struct mtg_view *view, size_t first, size_t count,
                                    const bool *used, size_t period)
{
    if (view->scalar == MTG_INT16)
        return MTGQST_OK;
    for (size_t n = first; n < first + count; n++)
        for (size_t channel = 0; channel < view->channels; channel++)
            for (size_t part = 0; part < view->parts; part++) {
                const double value =
                    mtg_scalar_read(mtg_view_at(view, n, channel), part, view->scalar);
                if (!isfinite(value) && (!used || used[channel % period]))
                    return MTG_FAIL(MTGQST_ERROR_NOT_FINITE,
                                    "snapshot %zu, channel %zu is %s (counting from 0)", n, channel,
                                    isnan(value) ? "NaN" : "infinite");
            }
    return MTGQST_OK;
}
