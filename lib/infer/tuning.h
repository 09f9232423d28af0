/* Chooses a probe's weights from data. */
#ifndef MTG_INFER_TUNING_H
#define MTG_INFER_TUNING_H

#include "infer/detector.h"

/* Whether tuning reads the data at all. Gains put weights from different bands, or from different
 * times of a stream, on one scale. */
bool mtg_tuning_needs_data(const struct mtg_detector *detector);

/* The probe is planned, and stays so. Only a search over transformed moments calls the model. */
mtgqst_status mtg_tune_probe(struct mtg_detector *detector, struct mtg_probe *probe,
                             const struct mtg_view *view);

/* Fails if the view is so silent that a tuning on it would be arbitrary. */
mtgqst_status mtg_check_tunable(struct mtg_detector *detector, const struct mtg_probe *probe,
                                const struct mtg_view *view);

/* About the median q of the first band, or 1 if all is silent. */
mtgqst_status mtg_typical_residual(struct mtg_detector *detector, const struct mtg_probe *probe,
                                   const struct mtg_view *view, double *typical);

#endif
