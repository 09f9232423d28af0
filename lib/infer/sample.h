/* A bounded sample of a record's s and q, to choose weights and scales on. */
#ifndef MTG_INFER_SAMPLE_H
#define MTG_INFER_SAMPLE_H

#include "infer/detector.h"

/* Fills the detector's sample with snapshots that are not silent, from all over the view. */
mtgqst_status mtg_take_sample(struct mtg_detector *detector, const struct mtg_probe *probe,
                              const struct mtg_view *view, size_t band);

/* Fails if the view is so silent that a tuning on it would be arbitrary. */
mtgqst_status mtg_check_tunable(struct mtg_detector *detector, const struct mtg_probe *probe,
                                const struct mtg_view *view);

/* About the median q of the first band, or 1 if all is silent. */
mtgqst_status mtg_typical_residual(struct mtg_detector *detector, const struct mtg_probe *probe,
                                   const struct mtg_view *view, double *typical);

#endif
