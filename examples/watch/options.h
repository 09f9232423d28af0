/* The command line. */
#ifndef WATCH_OPTIONS_H
#define WATCH_OPTIONS_H

#include <stdbool.h>

/* In the units that the user gives: metres, seconds, hertz and degrees. What was not given is NULL
 * or NaN. */
struct options {
    const char *recording, *positions, *format, *noise, *plot;
    double rate, carrier, speed;
    double low, high, frame, window, hop;
    double bearing, tolerance, presence, alpha;
    bool compass, remove_dc, csv, help, version;
};

bool options_parse(struct options *options, int argc, char **argv);
extern const char HELP[];

#endif
