/* A survey sums what a Newton step and R̂ need, snapshot by snapshot: Σuψ, Σu²ψψᵀ and N·F̂. It is
 * apart from the tally because F̂ costs more than a verdict, which does without it. */
#ifndef MTG_INFER_SURVEY_H
#define MTG_INFER_SURVEY_H

#include "base/symmetric.h"
#include "engine/reader.h"

/* For the weight u/2^exponent. */
struct mtg_survey {
    double exponent;
    double sum[MTGQST_MAX_PARAMETERS];
    double gram[MTG_MATRIX], curvature[MTG_MATRIX];
};

/* Doubles that one weight's running sums take. */
size_t mtg_survey_size(size_t parameters);

/* Surveys one band with each of `count` weights in a single pass, well enough to choose one. */
mtgqst_status mtg_survey_weights(struct mtg_reader *reader, const struct mtg_view *view,
                                 const struct mtg_probe *probe, size_t band,
                                 const struct mtg_weight *weights, size_t count, double *sums);
void mtg_survey_read(struct mtg_survey *survey, size_t parameters, const double *sums);

/* Surveys all bands of a probe that is planned for curvatures, on the view that the reader has
 * open. */
mtgqst_status mtg_survey_probe(struct mtg_survey *survey, struct mtg_reader *reader,
                               const struct mtg_probe *probe);

/* F⁻¹·gram·F⁻¹; false if F is singular. */
bool mtg_spread_of_estimate(size_t parameters, const double *curvature, const double *gram,
                            double *spread);

#endif
