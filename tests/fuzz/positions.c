/* A positions file gives a usable array, or a message. */
#include "positions.h"
#include "failure.h"
#include "fuzz.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct positions positions;
    set_failure("%s", "");
    if (!positions_parse(&positions, (const char *)bytes, size)) {
        EXPECT(*failure() && !positions.xyz);
        return 0;
    }
    EXPECT(positions.count >= 2 && positions.count <= MTGQST_MAX_CHANNELS);
    for (size_t i = 0; i < 3 * positions.count; i++)
        EXPECT(isfinite(positions.xyz[i]));
    positions_free(&positions);
    return 0;
}
