#include "feed.h"

#include "block.h"
#include "failure.h"
#include "offset.h"

#include <inttypes.h>

bool feed_make(struct feed *feed, struct recording *recording, const struct plan *plan,
               bool remove_dc)
{
    const mtgqst_samples *shape = &recording->shape;
    *feed = (struct feed){.recording = recording, .plan = plan};
    feed->health = malloc(shape->channels * sizeof *feed->health);
    if (remove_dc)
        feed->centred = malloc(plan->window * snapshot_parts(shape) * sizeof *feed->centred);
    return ALLOCATED(feed->health) && (!remove_dc || ALLOCATED(feed->centred)) &&
           window_make(&feed->window, recording, plan->window, plan->hop) &&
           (plan->frame == 1 || stft_make(&feed->stft, plan, shape, plan->window));
}

void feed_free(struct feed *feed)
{
    window_free(&feed->window);
    stft_free(&feed->stft);
    free(feed->health);
    free(feed->centred);
    *feed = (struct feed){0};
}

bool feed_advance(struct feed *feed)
{
    if (!window_advance(&feed->window, feed->recording) ||
        feed->window.block.count < feed->plan->frame)
        return false;
    mtgqst_samples block = feed->window.block;
    check_health(&block, feed->health);
    if (feed->centred)
        block = remove_offset(&block, feed->health, feed->centred);
    feed->snapshots = feed->plan->frame > 1 ? stft_apply(&feed->stft, &block, feed->health) : block;
    return true;
}

bool feed_check_end(const struct feed *feed)
{
    const struct recording *recording = feed->recording;
    return recording_check_whole(recording) &&
           (recording->position >= feed->plan->frame ||
            FAIL("%s: it holds %" PRIu64 " samples a channel, and the least is %zu",
                 recording->name, recording->position, feed->plan->frame));
}
