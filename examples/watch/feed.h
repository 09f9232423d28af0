/* From a recording to the snapshots of each window, ready for the library. */
#ifndef WATCH_FEED_H
#define WATCH_FEED_H

#include "stft.h"
#include "window.h"

struct feed {
    struct recording *recording;
    const struct plan *plan;
    struct window window;
    enum health *health;      /* of each channel in the window */
    mtgqst_samples snapshots; /* of the window; those of unhealthy channels mean nothing */
    double *centred;          /* NULL if the offset stays */
    struct stft stft;
};

/* Free the feed in any case. */
bool feed_make(struct feed *feed, struct recording *recording, const struct plan *plan,
               bool remove_dc);
void feed_free(struct feed *feed);

/* Moves to the first or next window. False once not even a frame is left. */
bool feed_advance(struct feed *feed);

/* After the last window: fails if the recording was damaged, or too short for any. */
bool feed_check_end(const struct feed *feed);

#endif
