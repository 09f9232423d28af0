#include "offset.h"

#include "block.h"
#include "quantile.h"

#include <math.h>
#include <string.h>

enum { PROBES = 256 };

static double power(const double *snapshot, size_t width)
{
    double sum = 0;
    for (size_t i = 0; i < width; i++)
        sum += snapshot[i] * snapshot[i];
    return sum;
}

/* Three times the amplitude of the upper quartile. */
static double impulse_power(const double *parts, size_t count, size_t width)
{
    double powers[PROBES];
    size_t probes = 0;
    for (size_t n = 0; n < count; n += count / PROBES + 1)
        powers[probes++] = power(parts + n * width, width);
    return 9 * ranked(powers, probes, 3 * probes / 4);
}

/* Impulses are left out of the mean: subtracting them would add an offset, which looks like a
 * source. */
static void subtract_mean(double *parts, size_t count, size_t width)
{
    double mean[2 * MTGQST_MAX_CHANNELS], kept = 0;
    memset(mean, 0, width * sizeof *mean);
    const double limit = impulse_power(parts, count, width);
    for (const double *snapshot = parts; snapshot < parts + count * width; snapshot += width)
        if (power(snapshot, width) <= limit) {
            kept++;
            for (size_t i = 0; i < width; i++)
                mean[i] += snapshot[i];
        }
    for (size_t i = 0; i < width; i++)
        mean[i] /= kept;
    for (double *snapshot = parts; snapshot < parts + count * width; snapshot += width)
        for (size_t i = 0; i < width; i++)
            snapshot[i] -= mean[i];
}

mtgqst_samples remove_offset(const mtgqst_samples *block, const enum health *health,
                             double *centred)
{
    const size_t width = snapshot_parts(block), parts = parts_of(block->format);
    for (size_t n = 0; n < block->count; n++)
        for (size_t i = 0; i < width; i++)
            centred[n * width + i] =
                health[i >> (parts - 1)] == HEALTHY ? part_at(block, n * width + i) : 0;
    /* A large offset hides smaller impulses from the first round. */
    subtract_mean(centred, block->count, width);
    subtract_mean(centred, block->count, width);
    return (mtgqst_samples){.data = centred,
                            .count = block->count,
                            .channels = block->channels,
                            .format = parts == 2 ? MTGQST_CF64 : MTGQST_F64};
}
