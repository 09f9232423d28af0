/* A model as the caller described it. */
#ifndef MTG_MODEL_MODEL_H
#define MTG_MODEL_MODEL_H

#include "base/arena.h"

#include <mtgqst/model.h>

/* The values are part of the saved form. */
enum mtg_model_kind { MTG_STEERING = 0, MTG_TRANSFORMED = 1, MTG_ELLIPTICAL = 2 };

/* What a built-in array's callback reads. */
struct mtg_geometry {
    const double *positions;   /* x, y, z of each channel */
    const double *wavenumbers; /* radians per unit of length (or of time), for each band */
    bool starts_with_range;
};

struct mtgqst_model {
    struct mtg_arena arena; /* empty in a copy, whose memory is its owner's */
    enum mtg_model_kind kind;
    size_t channels, parameters, bands;
    int derivatives;
    mtgqst_model_fn vector; /* the steering vector or the mean */
    mtgqst_model_fn covariance;
    void *user;
    struct mtg_geometry geometry;              /* in place of `user`, if it has positions */
    const mtgqst_complex *gains, *scatter;     /* NULL if there are none */
    mtgqst_complex *gains_room, *scatter_room; /* where a handle keeps them */
    bool *used;
};

/* Checks the sizes and callbacks of a description, before anything is allocated for it. */
mtgqst_status mtg_model_check(const struct mtgqst_model *description);
/* Makes a handle that owns copies of all that a description points to. */
mtgqst_status mtg_model_create(struct mtgqst_model **model, const struct mtgqst_model *description);
void mtg_model_copy(struct mtg_arena *arena, struct mtgqst_model *copy,
                    const struct mtgqst_model *model);

size_t mtg_channels_in_use(const struct mtgqst_model *model);

#endif
