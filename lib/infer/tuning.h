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

#endif
