/* Which rows of a table are sensors, and which columns their coordinates. */
#ifndef WATCH_COLUMNS_H
#define WATCH_COLUMNS_H

#include "table.h"

#include <stdint.h>

enum { AXES = 3 };
#define NO_COLUMN SIZE_MAX

struct columns {
    size_t axis[AXES];   /* of x, y and z; z may be NO_COLUMN */
    double metres[AXES]; /* in the unit of each */
    size_t channel;      /* of channel numbers, or NO_COLUMN */
    size_t width;        /* no number may stand beyond it */
};

/* Drops every row but the sensors' from the table. */
bool find_columns(struct table *table, struct columns *columns);

#endif
