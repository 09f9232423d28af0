/* A callback's value at one θ with its derivatives, supplied or differenced. */
#ifndef MTG_MODEL_JET_H
#define MTG_MODEL_JET_H

#include "model/model.h"

/* Where to evaluate a model. */
struct mtg_site {
    const double *theta, *omega;
    size_t omega_count, band;
};

struct mtg_jet {
    const struct mtgqst_model *model;
    mtgqst_model_fn callback; /* NULL: the jet stays zero */
    const char *name;
    bool of_covariance;
    int supplied; /* orders of derivatives taken from the callback */
    size_t block; /* entries of the value */
    /* One array: a block, then m blocks, then m·m blocks. */
    mtgqst_complex *value, *first, *second;
    mtgqst_complex *scratch; /* for differences */
};

void mtg_jet_init(struct mtg_jet *jet, struct mtg_arena *arena, const struct mtgqst_model *model,
                  bool of_covariance, int supplied);

/* Fills the jet up to `order`. Any failure but MTGQST_ERROR_CALLBACK means that the site lies
 * outside the model's domain. */
mtgqst_status mtg_jet_evaluate(struct mtg_jet *jet, const struct mtg_site *site, int order);

/* Blocks up to an order of derivatives. */
size_t mtg_jet_blocks(size_t parameters, int order);

/* One checked call, for up to the supplied order. `out` is laid out like the jet. */
mtgqst_status mtg_jet_call(const struct mtg_jet *jet, const struct mtg_site *site, int order,
                           mtgqst_complex *out);

/* Fills the orders above the supplied ones, given those. */
mtgqst_status mtg_jet_difference(struct mtg_jet *jet, const struct mtg_site *site);

/* Writes a name such as "first derivative in theta[1], entry (2, 0)". */
void mtg_jet_name_entry(const struct mtg_jet *jet, size_t index, char *text, size_t capacity);

#endif
