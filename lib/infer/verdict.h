/* From a tally to a result. Nothing here allocates, or calls back. */
#ifndef MTG_INFER_VERDICT_H
#define MTG_INFER_VERDICT_H

#include "infer/detector.h"

/* `bank` made the tally of `record`, of which a stream can give only whether it is real. Also sets
 * the detector's latest offsets and weight. */
void mtg_judge(struct mtg_detector *detector, const struct mtg_bank *bank,
               const struct mtg_tally *tally, const struct mtg_view *record, mtgqst_result *result);

#endif
