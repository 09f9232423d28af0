/* What two streams must share for their sums to mean the same. */
#ifndef MTG_STREAM_IDENTITY_H
#define MTG_STREAM_IDENTITY_H

#include "infer/detector.h"

enum { MTG_LONGEST_IDENTITY = 11 + 2 * MTGQST_MAX_OMEGAS + 4 * MTGQST_MAX_PARAMETERS };

/* The shape of the model, the MT-function, θ₀ and the options, in the order of the saved form. */
struct mtg_identity {
    size_t count;
    double values[MTG_LONGEST_IDENTITY];
    const char *names[MTG_LONGEST_IDENTITY];
};

void mtg_identify(struct mtg_identity *identity, const struct mtg_detector *detector);

/* Both fail with MTGQST_ERROR_STATE, and name the difference. */
mtgqst_status mtg_match_identity(const struct mtg_identity *identity, const double *others);
/* Callbacks cannot be compared, so what they gave is, to within another machine's rounding. */
mtgqst_status mtg_match_signature(const struct mtg_plan *plan, size_t parameters,
                                  const double *other);

#endif
