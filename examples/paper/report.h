/* The rates as text. */
#ifndef PAPER_REPORT_H
#define PAPER_REPORT_H

#include "experiment.h"

#include <stdio.h>

void report_csv(const struct rates *rates, FILE *out);

/* The powers, a row for each SNR, and then the range of each detector's sizes. */
void report_tables(const struct rates *rates, FILE *out);

#endif
