/* What is reported of one window. */
#ifndef WATCH_ROW_H
#define WATCH_ROW_H

#include <mtgqst/test.h>
#include <stdbool.h>

/* Without --bearing, a source that is seen. */
enum { TRACKED = MTGQST_NO_SOURCE + 1 };

/* A figure that does not exist is NaN. */
struct row {
    double start, end; /* seconds */
    mtgqst_verdict verdict;
    double statistic, p_value;
    double bearing, bearing_error; /* degrees, in the user's convention */
};

void print_heading(bool csv);

/* Flushes, so that a reader of a live stream gets each row at once. */
bool print_row(const struct row *row, bool csv);

#endif
