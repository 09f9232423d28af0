#include "model/calibration.h"

#include "base/error.h"
#include "base/hermitian.h"

#include <math.h>

static mtgqst_status check_steering(const mtgqst_model *model)
{
    MTG_REQUIRE(model);
    if (model->kind != MTG_STEERING)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT,
                        "only a steering model can be calibrated; a moment model's callbacks say "
                        "all there is to say of its channels");
    return MTGQST_OK;
}

static mtgqst_status check_scatter(const struct mtgqst_model *model)
{
    struct mtg_arena arena = {0};
    struct mtg_whiteners whiteners;
    const mtgqst_status status = mtg_whiteners_init(&whiteners, &arena, model);
    mtg_arena_free(&arena);
    return status;
}

/* The model keeps its room from one call to the next. */
static mtgqst_status store(mtgqst_model *model, mtgqst_complex **kept, const mtgqst_complex *values,
                           size_t count)
{
    if (!*kept)
        *kept = MTG_TAKE(&model->arena, count, mtgqst_complex);
    if (!*kept)
        return mtg_arena_status(&model->arena);
    memcpy(*kept, values, count * sizeof *values);
    return MTGQST_OK;
}

mtgqst_status mtgqst_model_set_gains(mtgqst_model *model, const mtgqst_complex *gains)
{
    MTG_TRY(check_steering(model));
    const size_t count = model->bands * model->channels;
    for (size_t i = 0; gains && i < count; i++)
        if (!isfinite(mtg_largest_part(1, gains + i)))
            return MTG_FAIL(MTGQST_ERROR_NOT_FINITE, "gains[%zu] is not finite", i);
    if (gains)
        MTG_TRY(store(model, &model->gains_room, gains, count));
    model->gains = gains ? model->gains_room : NULL;
    return MTGQST_OK;
}

mtgqst_status mtgqst_model_set_channel_used(mtgqst_model *model, size_t channel, int used)
{
    MTG_TRY(check_steering(model));
    if (channel >= model->channels)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "channel is %zu, but the model has only 0 to %zu",
                        channel, model->channels - 1);
    const bool before = model->used[channel];
    if (before && !used && mtg_channels_in_use(model) == 2)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "without channel %zu, only one would remain",
                        channel);
    model->used[channel] = used != 0;
    const mtgqst_status status = used ? check_scatter(model) : MTGQST_OK;
    if (status != MTGQST_OK)
        model->used[channel] = before;
    return status;
}

static mtgqst_status check_scatter_size(const mtgqst_model *model)
{
    return mtg_check_size("bands * channels^2",
                          (uint64_t)model->bands * model->channels * model->channels, 1,
                          MTGQST_MAX_MODEL_SIZE);
}

mtgqst_status mtgqst_model_set_noise_scatter(mtgqst_model *model, const mtgqst_complex *scatter)
{
    MTG_TRY(check_steering(model));
    if (scatter) {
        MTG_TRY(check_scatter_size(model));
        struct mtgqst_model trial = *model;
        trial.scatter = scatter;
        MTG_TRY(check_scatter(&trial));
        MTG_TRY(store(model, &model->scatter_room, scatter,
                      model->bands * model->channels * model->channels));
    }
    model->scatter = scatter ? model->scatter_room : NULL;
    return MTGQST_OK;
}

static mtgqst_status learn(mtgqst_model *model, const struct mtg_view *noise,
                           struct mtg_arena *arena)
{
    const size_t area = model->channels * model->channels;
    mtgqst_complex *scatter = MTG_TAKE(arena, model->bands * area, mtgqst_complex);
    MTG_TRY(mtg_arena_status(arena));
    for (size_t band = 0; band < model->bands; band++)
        MTG_TRY(mtg_tyler_scatter(model, noise, band, scatter + band * area));
    return mtgqst_model_set_noise_scatter(model, scatter);
}

mtgqst_status mtgqst_model_learn_noise(mtgqst_model *model, const mtgqst_samples *noise)
{
    struct mtg_view view;
    struct mtg_arena arena = {0};
    MTG_TRY(check_steering(model));
    MTG_TRY(check_scatter_size(model));
    MTG_TRY(mtg_view_open(&view, "noise", noise, model->bands * model->channels));
    const mtgqst_status status = learn(model, &view, &arena);
    mtg_arena_free(&arena);
    return status;
}
