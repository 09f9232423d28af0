/* Clocks, the two yardsticks' loops, and the table. */
#ifndef TESTS_BENCH_TIMING_H
#define TESTS_BENCH_TIMING_H

#include <mtgqst/mtgqst.h>
#include <stdbool.h>

struct work {
    void (*run)(void *context);
    void *context;
    double items; /* snapshots or samples that one call deals with */
};

/* The library, a plain read of the same bytes, and plain C. */
enum { LIBRARY, READ, PLAIN, RIVALS };

double seconds_now(void);

/* Times the three in turns, prints a row, and returns the library's ns an item. A rival with no
 * function is left out. */
double compare(const char *name, const struct work works[RIVALS], const char *remark);

void print_heading(const char *title);

struct bytes {
    const void *start;
    size_t count;
};

/* Takes a struct bytes. */
void read_bytes(void *bytes);

/* Ends the program unless the status is good. */
void require(mtgqst_status status);

/* Each prints one or more tables. */
void time_formats(void);
void time_sizes(void);
void time_lengths(void);
void time_calls(void);
void time_features(void);
void time_streams(void);
void time_growth(void);
void time_threads(void);
void time_huber(void);
void time_programs(void);

#endif
