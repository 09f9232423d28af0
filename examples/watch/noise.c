#include "noise.h"

#include "console.h"
#include "failure.h"
#include "feed.h"

#include <math.h>

enum {
    MOST_SAMPLES = 1 << 25, /* of all channels; bounds the memory */
    FEW_WINDOWS = 5         /* with less noise than this, its error adds to the false alarms */
};

static bool check_alike(const struct recording *noise, const struct recording *watched)
{
    return (noise->rate == watched->rate && noise->carrier == watched->carrier) ||
           FAIL("%s has a rate of %.12g and a carrier of %.12g Hz, but %s has %.12g and %.12g",
                noise->name, noise->rate, noise->carrier, watched->name, watched->rate,
                watched->carrier);
}

static bool learn_from(struct array *array, struct feed *feed, size_t window)
{
    const char *name = feed->recording->name;
    (void)feed_advance(feed); /* a recording with no window fails the check */
    if (!feed_check_end(feed) || !array_use_healthy(array, feed->health, name))
        return false;
    array_bar_unused(array);
    if (array->geometry.count < 2)
        return FAIL("%s: fewer than two channels are alive", name);
    if (!SUCCEEDS(mtgqst_model_learn_noise(array->model, &feed->snapshots)))
        return FAIL_IN(name);
    const double windows = (double)feed->window.block.count / (double)window;
    if (windows < FEW_WINDOWS)
        note("%s: only %.2g windows of noise are used; under %d, false alarms rise", name, windows,
             FEW_WINDOWS);
    return true;
}

/* The plan for taking the noise as one long window. */
static struct plan in_one_window(struct plan plan, const struct recording *noise)
{
    const size_t most = MOST_SAMPLES / noise->shape.channels;
    const size_t wanted = noise->length && noise->length < most ? (size_t)noise->length + 1 : most;
    plan.window = wanted > plan.window ? wanted : plan.window;
    return plan;
}

bool learn_noise(struct array *array, const struct options *options,
                 const struct recording *watched, const struct plan *plan)
{
    struct recording noise;
    bool ok = recording_open(&noise, options->noise, options, watched->shape.channels) &&
              check_alike(&noise, watched);
    if (ok) {
        const struct plan whole = in_one_window(*plan, &noise);
        struct feed feed;
        ok = feed_make(&feed, &noise, &whole, options->remove_dc) &&
             learn_from(array, &feed, plan->window);
        feed_free(&feed);
    }
    recording_close(&noise);
    return ok;
}
