#include "health.h"

#include "block.h"
#include "quantile.h"

#include <math.h>
#include <string.h>

enum { PROBES = 256 };
static const double QUIET = 1e-3;

static void find_not_finite(const mtgqst_samples *block, enum health *health)
{
    if (part_size(block->format) == sizeof(int16_t))
        return;
    const size_t width = snapshot_parts(block), total = block->count * width;
    for (size_t i = 0; i < total; i++)
        if (!isfinite(part_at(block, i)))
            health[i % width / parts_of(block->format)] = NOT_FINITE;
}

/* How much a channel changes from a snapshot to the next; a stuck one does not, at any level. */
static double change(const mtgqst_samples *block, size_t snapshot, size_t channel)
{
    const size_t parts = parts_of(block->format), width = snapshot_parts(block);
    double sum = 0;
    for (size_t part = 0; part < parts; part++) {
        const size_t i = snapshot * width + channel * parts + part;
        sum += fabs(part_at(block, i + width) - part_at(block, i));
    }
    return sum;
}

/* Sums each channel's share of the change, so that an impulse counts as any other snapshot. */
static void measure(const mtgqst_samples *block, const enum health *health, size_t step,
                    double *activity)
{
    memset(activity, 0, block->channels * sizeof *activity);
    for (size_t n = 0; n + 1 < block->count; n += step) {
        double total = 0;
        for (size_t k = 0; k < block->channels; k++)
            total += health[k] == HEALTHY ? change(block, n, k) : 0;
        for (size_t k = 0; total > 0 && isfinite(total) && k < block->channels; k++) {
            const double share = health[k] == HEALTHY ? change(block, n, k) / total : 0;
            activity[k] += share * share;
        }
    }
}

/* Compares with the median channel, but never with the liveliest, which may be the faulty one. */
static bool find_dead(const mtgqst_samples *block, enum health *health, size_t step, bool mark)
{
    double activity[MTGQST_MAX_CHANNELS], sorted[MTGQST_MAX_CHANNELS];
    const size_t channels = block->channels;
    measure(block, health, step, activity);
    memcpy(sorted, activity, channels * sizeof *sorted);
    const double least = QUIET * ranked(sorted, channels, channels > 2 ? channels / 2 : 0);
    bool found = false;
    for (size_t k = 0; k < channels; k++)
        if (health[k] == HEALTHY && activity[k] <= least && sorted[channels - 1] > 0) {
            found = true;
            health[k] = mark ? DEAD : HEALTHY;
        }
    return found;
}

void check_health(const mtgqst_samples *block, enum health *health)
{
    for (size_t k = 0; k < block->channels; k++)
        health[k] = HEALTHY;
    find_not_finite(block, health);
    /* A few probes clear most blocks, and only the whole block condemns a channel. */
    if (find_dead(block, health, block->count / PROBES + 1, false))
        (void)find_dead(block, health, 1, true);
}
