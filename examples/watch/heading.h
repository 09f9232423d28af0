/* What a cell in the header of a positions file means. */
#ifndef WATCH_HEADING_H
#define WATCH_HEADING_H

#include <stdbool.h>

enum role { ROLE_X, ROLE_Y, ROLE_Z, ROLE_CHANNEL, ROLE_NONE };

struct heading {
    enum role role;
    double metres;     /* in the unit that it names, or 0 */
    bool unknown_word; /* as in "x error" or "x (furlongs)" */
};

struct heading read_heading(const char *cell);

#endif
