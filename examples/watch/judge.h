/* The library's verdict and bearing for each window. */
#ifndef WATCH_JUDGE_H
#define WATCH_JUDGE_H

#include "array.h"
#include "row.h"

struct judge {
    const struct options *options;
    const struct plan *plan;
    const struct array *array;
    unsigned array_version; /* that the tests were made for */
    mtgqst_test *tracker;   /* finds the bearing; NULL if too few channels are left */
    mtgqst_test *test;      /* of --bearing; NULL without it, or if the channels left cannot */
    bool stalled;           /* the tests could not be made */
    bool told_of_mirror, told_of_lobes;
};

/* Free the judge in any case. */
bool judge_make(struct judge *judge, const struct options *options, const struct plan *plan,
                const struct array *array);
void judge_free(struct judge *judge);

/* Fills in all of the row but its times. */
bool judge_window(struct judge *judge, const mtgqst_samples *snapshots, struct row *row);

#endif
