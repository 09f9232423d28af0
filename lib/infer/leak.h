/* Whether the power in θ₀'s beam leaks in from a source outside its half-power width. */
#ifndef MTG_INFER_LEAK_H
#define MTG_INFER_LEAK_H

#include "infer/detector.h"

/* `result` has the share and the block length. If the bank defers the leak, `record` is what the
 * totals were taken of, and is read again as far as it takes to tell. */
bool mtg_comes_from_elsewhere(struct mtg_detector *detector, const struct mtg_bank *bank,
                              const struct mtg_totals *totals, const struct mtg_view *record,
                              const mtgqst_result *result);

#endif
