/* The positions file: where the sensor of each channel stands. */
#ifndef WATCH_POSITIONS_H
#define WATCH_POSITIONS_H

#include <stdbool.h>
#include <stddef.h>

struct positions {
    size_t count;
    double *xyz; /* in metres, three to a sensor */
};

/* Both leave nothing to free if they fail. */
bool positions_parse(struct positions *positions, const char *bytes, size_t size);
bool positions_read(struct positions *positions, const char *path);
void positions_free(struct positions *positions);

#endif
