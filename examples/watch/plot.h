/* Draws the rows through gnuplot. */
#ifndef WATCH_PLOT_H
#define WATCH_PLOT_H

#include "options.h"
#include "row.h"

#include <stdio.h>
#include <sys/types.h>

/* Starts as zeros. */
struct plot {
    FILE *rows;
    pid_t gnuplot;
};

/* Fails if the name of --plot asks for no known kind of picture. */
bool plot_check_name(const char *path);

/* The first row starts gnuplot and creates the file. */
bool plot_add(struct plot *plot, const struct options *options, const struct row *row);

/* Waits for the picture, if there were rows. */
bool plot_finish(struct plot *plot);

#endif
