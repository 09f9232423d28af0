/* Failures: a status for the program, and a message for the person. */
#ifndef MTG_BASE_ERROR_H
#define MTG_BASE_ERROR_H

#include <mtgqst/base.h>

enum { MTG_MESSAGE_SIZE = 320 };

void mtg_set_message(const char *format, ...) __attribute__((format(printf, 1, 2), cold));
const char *mtg_message(void);

/* Sets this thread's message and yields the status. A macro, so that analysers see the status. */
#define MTG_FAIL(status, ...) (mtg_set_message(__VA_ARGS__), (mtgqst_status)(status))

/* Passes a failure on. Only for functions that hold nothing to release. */
#define MTG_TRY(call)                                                                              \
    do {                                                                                           \
        const mtgqst_status tried = (call);                                                        \
        if (tried != MTGQST_OK)                                                                    \
            return tried;                                                                          \
    } while (0)

#define MTG_REQUIRE(pointer)                                                                       \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return MTG_FAIL(MTGQST_ERROR_ARGUMENT, "the argument '%s' is NULL", #pointer);         \
    } while (0)

mtgqst_status mtg_check_finite(const char *name, const double *values, size_t count);
mtgqst_status mtg_check_positive(const char *name, double value);
/* Strictly between 0 and 1. */
mtgqst_status mtg_check_probability(const char *name, double value);
/* Finite, and in order. */
mtgqst_status mtg_check_box(const double *low, const double *high, size_t count);
/* Too few is a bad argument; too many is past a limit. */
mtgqst_status mtg_check_size(const char *name, uint64_t size, uint64_t least, uint64_t most);

#endif
