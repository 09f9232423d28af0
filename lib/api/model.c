#include "model/model.h"

#include "base/error.h"

mtgqst_status mtgqst_model_create_moments(mtgqst_model **model, size_t channels, size_t parameters,
                                          mtgqst_moments kind, mtgqst_model_fn mean,
                                          mtgqst_model_fn covariance, int derivatives, void *user)
{
    MTG_REQUIRE(model);
    *model = NULL;
    if (kind != MTGQST_TRANSFORMED && kind != MTGQST_ELLIPTICAL)
        return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "kind is %d, which is no mtgqst_moments", (int)kind);
    const struct mtgqst_model description = {
        .kind = kind == MTGQST_TRANSFORMED ? MTG_TRANSFORMED : MTG_ELLIPTICAL,
        .channels = channels,
        .parameters = parameters,
        .bands = 1,
        .derivatives = derivatives,
        .vector = mean,
        .covariance = covariance,
        .user = user,
    };
    return mtg_model_create(model, &description);
}

mtgqst_status mtgqst_model_create_steering(mtgqst_model **model, size_t channels, size_t parameters,
                                           mtgqst_model_fn steering, int derivatives, void *user)
{
    return mtgqst_model_create_wideband(model, channels, parameters, 1, steering, derivatives,
                                        user);
}

mtgqst_status mtgqst_model_create_wideband(mtgqst_model **model, size_t channels, size_t parameters,
                                           size_t bands, mtgqst_model_fn steering, int derivatives,
                                           void *user)
{
    MTG_REQUIRE(model);
    *model = NULL;
    const struct mtgqst_model description = {
        .kind = MTG_STEERING,
        .channels = channels,
        .parameters = parameters,
        .bands = bands,
        .derivatives = derivatives,
        .vector = steering,
        .user = user,
    };
    return mtg_model_create(model, &description);
}

void mtgqst_model_destroy(mtgqst_model *model)
{
    if (model)
        mtg_arena_free(&model->arena);
}
