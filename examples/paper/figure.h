/* The two-panel figure of power against SNR, drawn by gnuplot. */
#ifndef PAPER_FIGURE_H
#define PAPER_FIGURE_H

#include "experiment.h"

/* Ends the program now, and not after the trials, if figure_draw() would fail. A file that is
 * already there keeps its contents. */
void figure_check(const char *path);

/* Writes a PNG file, or ends the program. */
void figure_draw(const struct rates *rates, const char *path);

#endif
