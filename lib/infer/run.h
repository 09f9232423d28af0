/* A batch run: fit any nuisance, tune, accumulate, judge. */
#ifndef MTG_INFER_RUN_H
#define MTG_INFER_RUN_H

#include "infer/detector.h"

/* Places and tunes the detector's own bank, or its lone probe, for these samples. */
mtgqst_status mtg_prepare(struct mtg_detector *detector, struct mtg_bank *bank,
                          const struct mtg_view *view, enum mtg_order order);

/* Makes the detector's tally the whole view. */
mtgqst_status mtg_tally_view(struct mtg_detector *detector, const struct mtg_bank *bank,
                             const struct mtg_view *view);

mtgqst_status mtg_run(struct mtg_detector *detector, const struct mtg_view *view,
                      mtgqst_result *result);

#endif
