/* Channel gains, left-out channels and whitening, as they act on steering vectors and samples. */
#ifndef MTG_MODEL_CALIBRATION_H
#define MTG_MODEL_CALIBRATION_H

#include "base/view.h"
#include "model/model.h"

/* For each band, on the channels in use. All NULL if the noise is spherical. */
struct mtg_whiteners {
    mtgqst_complex *lower;
    double *doubles; /* the same as real matrices of twice the order, for the kernels */
    float *floats;
};

/* Fails if the scatter is not positive definite, or memory runs out. */
mtgqst_status mtg_whiteners_init(struct mtg_whiteners *whiteners, struct mtg_arena *arena,
                                 const struct mtgqst_model *model);

/* Calibrates `count` steering vectors in place. They end up packed on the channels in use. */
void mtg_calibrate(const struct mtgqst_model *model, const struct mtg_whiteners *whiteners,
                   size_t band, size_t count, mtgqst_complex *vectors);

/* The real rows that give Re and Im of Σ vᵢxᵢ, or with `conjugate` of Σ conj(vᵢ)xᵢ. `floats` may be
 * NULL. */
void mtg_real_rows(size_t count, const mtgqst_complex *v, bool conjugate, double *doubles,
                   float *floats);

/* Tyler's estimate of one band's scatter, with zeros for unused channels. */
mtgqst_status mtg_tyler_scatter(const struct mtgqst_model *model, const struct mtg_view *noise,
                                size_t band, mtgqst_complex *scatter);

#endif
