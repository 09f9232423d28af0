/* SigMF metadata give usable fields, or a message. */
#include "sigmf.h"
#include "failure.h"
#include "fuzz.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct sigmf sigmf;
    set_failure("%s", "");
    if (!sigmf_parse(&sigmf, (const char *)bytes, size)) {
        EXPECT(*failure());
        return 0;
    }
    EXPECT(sigmf.channels >= 1 && sigmf.channels <= MTGQST_MAX_CHANNELS);
    EXPECT(isnan(sigmf.rate) || (sigmf.rate > 0 && isfinite(sigmf.rate)));
    EXPECT(isnan(sigmf.carrier) || (sigmf.carrier >= 0 && isfinite(sigmf.carrier)));
    return 0;
}
