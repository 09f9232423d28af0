#include "model/calibration.h"

#include "base/error.h"
#include "base/hermitian.h"

#include <math.h>

static void drop_unused(const struct mtgqst_model *model, size_t count, mtgqst_complex *vectors)
{
    const mtgqst_complex *in = vectors;
    for (size_t n = 0; n < count; n++)
        for (size_t i = 0; i < model->channels; i++, in++)
            if (model->used[i])
                *vectors++ = *in;
}

void mtg_real_rows(size_t count, const mtgqst_complex *v, bool conjugate, double *doubles,
                   float *floats)
{
    double *imaginary_row = doubles + 2 * count;
    for (size_t i = 0; i < count; i++) {
        const double im = conjugate ? -cimag(v[i]) : cimag(v[i]);
        doubles[2 * i] = imaginary_row[2 * i + 1] = creal(v[i]);
        doubles[2 * i + 1] = -im;
        imaginary_row[2 * i] = im;
    }
    for (size_t i = 0; floats && i < 4 * count; i++)
        floats[i] = (float)doubles[i];
}

/* Scaled so that whitening keeps the power of the noise, and a width keeps its meaning. */
static mtgqst_status find_whitener(const struct mtgqst_model *model, size_t band, size_t order,
                                   mtgqst_complex *whitener)
{
    const size_t p = model->channels;
    const mtgqst_complex *scatter = model->scatter + band * p * p;
    mtgqst_complex *out = whitener;
    double trace = 0;
    for (size_t i = 0; i < p; i++) {
        for (size_t j = 0; model->used[i] && j < p; j++)
            if (model->used[j])
                *out++ = scatter[i * p + j];
        trace += model->used[i] ? creal(scatter[i * p + i]) : 0;
    }
    if (!isfinite(mtg_largest_part(order * order, whitener)))
        return MTG_FAIL(MTGQST_ERROR_NOT_FINITE, "the noise scatter of band %zu is not finite",
                        band);
    const size_t asymmetry = mtg_find_asymmetry(order, whitener);
    if (asymmetry != SIZE_MAX)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT,
                        "the noise scatter of band %zu is not Hermitian at entry (%zu, %zu) of the "
                        "channels in use",
                        band, asymmetry / order, asymmetry % order);
    const size_t row = mtg_cholesky(order, whitener);
    if (row < order)
        return MTG_FAIL(MTGQST_ERROR_SINGULAR,
                        "the noise scatter of band %zu is not positive definite at row %zu of the "
                        "channels in use",
                        band, row);
    mtg_invert_factor(order, whitener);
    mtg_scale(order * order, sqrt(trace / (double)order), whitener);
    return MTGQST_OK;
}

mtgqst_status mtg_whiteners_init(struct mtg_whiteners *whiteners, struct mtg_arena *arena,
                                 const struct mtgqst_model *model)
{
    *whiteners = (struct mtg_whiteners){0};
    if (!model->scatter)
        return MTGQST_OK;
    const size_t p = mtg_channels_in_use(model);
    whiteners->lower = MTG_TAKE(arena, model->bands * p * p, mtgqst_complex);
    whiteners->doubles = MTG_TAKE(arena, 4 * model->bands * p * p, double);
    whiteners->floats = MTG_TAKE(arena, 4 * model->bands * p * p, float);
    MTG_TRY(mtg_arena_status(arena));
    for (size_t band = 0; band < model->bands; band++)
        MTG_TRY(find_whitener(model, band, p, whiteners->lower + band * p * p));
    for (size_t row = 0; row < model->bands * p; row++)
        mtg_real_rows(p, whiteners->lower + row * p, false, whiteners->doubles + 4 * row * p,
                      whiteners->floats + 4 * row * p);
    return MTGQST_OK;
}

void mtg_calibrate(const struct mtgqst_model *model, const struct mtg_whiteners *whiteners,
                   size_t band, size_t count, mtgqst_complex *vectors)
{
    const size_t used = mtg_channels_in_use(model);
    for (size_t i = 0; model->gains && i < count * model->channels; i++)
        vectors[i] *= model->gains[band * model->channels + i % model->channels];
    if (used < model->channels)
        drop_unused(model, count, vectors);
    if (whiteners->lower)
        mtg_apply_lower(used, whiteners->lower + band * used * used, count, vectors);
}
