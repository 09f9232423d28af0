/* Numbers as they stand in the cells of a table. */
#ifndef WATCH_NUMBER_H
#define WATCH_NUMBER_H

#include <stdbool.h>

struct number {
    bool valid;
    double value;
    char mark;         /* the decimal mark: '.', ',' or 0 */
    bool may_be_group; /* as in 1,250, where the mark could also set off thousands */
};

/* Takes a finite decimal number with either mark, and nothing else. */
struct number read_number(const char *cell);

#endif
