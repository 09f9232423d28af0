#include "window.h"

#include "block.h"
#include "failure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool window_make(struct window *window, const struct recording *recording, size_t length,
                 double hop)
{
    *window = (struct window){.block = recording->shape, .length = length, .hop = hop};
    window->block.data = window->data = malloc(length * snapshot_size(&window->block));
    return ALLOCATED(window->data);
}

void window_free(struct window *window)
{
    free(window->data);
    *window = (struct window){0};
}

/* By reading, since a pipe cannot seek. */
static void skip_to(struct window *window, struct recording *recording, uint64_t start)
{
    while (recording->position < start && !recording->ended) {
        const uint64_t gap = start - recording->position;
        (void)recording_read(recording, window->data,
                             gap < window->length ? (size_t)gap : window->length);
    }
}

bool window_advance(struct window *window, struct recording *recording)
{
    const size_t size = snapshot_size(&window->block);
    window->start = (uint64_t)llround((double)window->number++ * window->hop);
    const size_t kept =
        recording->position > window->start ? (size_t)(recording->position - window->start) : 0;
    memmove(window->data, window->data + (window->block.count - kept) * size, kept * size);
    skip_to(window, recording, window->start);
    const size_t fresh =
        recording_read(recording, window->data + kept * size, window->length - kept);
    window->block.count = kept + fresh;
    return fresh > 0;
}
