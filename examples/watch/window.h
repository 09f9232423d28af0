/* A window that slides along a recording. */
#ifndef WATCH_WINDOW_H
#define WATCH_WINDOW_H

#include "recording.h"

struct window {
    mtgqst_samples block; /* shorter than `length` only at the end of the recording */
    uint64_t start;       /* of the block in the recording */
    size_t length;
    double hop;
    uint64_t number; /* of the next window */
    char *data;
};

/* Free the window in any case. */
bool window_make(struct window *window, const struct recording *recording, size_t length,
                 double hop);
void window_free(struct window *window);

/* Moves to the first or next window. False if that holds nothing new. */
bool window_advance(struct window *window, struct recording *recording);

#endif
