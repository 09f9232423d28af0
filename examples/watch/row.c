#include "row.h"

#include "failure.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 13 };

void print_heading(bool csv)
{
    if (csv)
        printf("start,verdict,statistic,p_value,bearing,bearing_error\n");
    else
        printf("%*s  %-*s %*s %*s %*s %*s\n", WIDTH, "start", WIDTH, "verdict", WIDTH, "statistic",
               WIDTH, "p_value", WIDTH, "bearing", WIDTH, "bearing_error");
}

static void print_figure(double value, int digits, bool csv)
{
    if (isnan(value))
        printf(csv ? "," : " %*s", WIDTH, "-");
    else
        printf("%c%*.*g", csv ? ',' : ' ', csv ? 0 : WIDTH, digits, value);
}

bool print_row(const struct row *row, bool csv)
{
    const char *verdict = row->verdict == TRACKED ? "tracked" : mtgqst_verdict_string(row->verdict);
    if (csv)
        printf("%.12g,%s", row->start, verdict);
    else
        printf("%*.10g  %-*s", WIDTH, row->start, WIDTH, verdict);
    print_figure(row->statistic, csv ? 6 : 3, csv);
    print_figure(row->p_value, csv ? 6 : 2, csv);
    /* Rounded first, so that 360 is never printed. */
    const double unit = csv ? 1e4 : 1e2;
    print_figure(fmod(round(row->bearing * unit) / unit, 360), 7, csv);
    print_figure(row->bearing_error, csv ? 4 : 2, csv);
    printf("\n");
    return fflush(stdout) == 0 || FAIL("cannot write the rows: %s", strerror(errno));
}
