#include "model/model.h"

#include "base/error.h"

mtgqst_status mtg_model_check(const struct mtgqst_model *description)
{
    const bool steering = description->kind == MTG_STEERING;
    const size_t p = description->channels;
    const size_t m = description->parameters;
    MTG_TRY(mtg_check_size("channels", p, steering ? 2 : 1, MTGQST_MAX_CHANNELS));
    MTG_TRY(mtg_check_size("parameters", m, 1, MTGQST_MAX_PARAMETERS));
    MTG_TRY(mtg_check_size("bands", description->bands, 1, MTGQST_MAX_BANDS));
    if (description->derivatives < 0 || description->derivatives > 2)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "derivatives is %d; it must be 0, 1 or 2",
                        description->derivatives);
    if (!description->vector && !description->covariance)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "%s",
                        steering
                            ? "the argument 'steering' is NULL"
                            : "mean and covariance are both NULL, so nothing depends on theta");
    if (description->covariance)
        return mtg_check_size("channels^2 * parameters^2", (uint64_t)p * p * m * m, 1,
                              MTGQST_MAX_MODEL_SIZE);
    return mtg_check_size("bands * channels * parameters^2",
                          (uint64_t)description->bands * p * m * m, 1, MTGQST_MAX_MODEL_SIZE);
}

void mtg_model_copy(struct mtg_arena *arena, struct mtgqst_model *copy,
                    const struct mtgqst_model *model)
{
    const size_t p = model->channels;
    const size_t entries = model->bands * p;
    const struct mtg_geometry *geometry = &model->geometry;
    *copy = *model;
    copy->arena = (struct mtg_arena){0};
    copy->gains_room = copy->scatter_room = NULL;
    copy->geometry.positions = mtg_arena_copy(arena, geometry->positions, 3 * p, sizeof(double));
    copy->geometry.wavenumbers =
        mtg_arena_copy(arena, geometry->wavenumbers, model->bands, sizeof(double));
    copy->gains = mtg_arena_copy(arena, model->gains, entries, sizeof *model->gains);
    copy->scatter = mtg_arena_copy(arena, model->scatter, entries * p, sizeof *model->scatter);
    copy->used = MTG_TAKE(arena, p, bool);
    for (size_t i = 0; copy->used && i < p; i++)
        copy->used[i] = !model->used || model->used[i];
}

mtgqst_status mtg_model_create(struct mtgqst_model **model, const struct mtgqst_model *description)
{
    MTG_TRY(mtg_model_check(description));
    struct mtg_arena arena = {0};
    struct mtgqst_model *made = MTG_TAKE(&arena, 1, struct mtgqst_model);
    if (made)
        mtg_model_copy(&arena, made, description);
    const mtgqst_status status = mtg_arena_status(&arena);
    if (status != MTGQST_OK || !made) {
        mtg_arena_free(&arena);
        return status;
    }
    made->arena = arena;
    *model = made;
    return MTGQST_OK;
}

size_t mtg_channels_in_use(const struct mtgqst_model *model)
{
    size_t count = 0;
    for (size_t i = 0; i < model->channels; i++)
        count += model->used[i];
    return count;
}
