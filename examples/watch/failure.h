/* Failures. A function that fails returns false, and leaves a message for main() to print. */
#ifndef WATCH_FAILURE_H
#define WATCH_FAILURE_H

#include <mtgqst/base.h>
#include <stdbool.h>

/* The arguments may include failure(), to add to it. */
void set_failure(const char *format, ...) __attribute__((format(printf, 1, 2)));
const char *failure(void);

/* Macros, so that analysers see the false. */
#define FAIL(...) (set_failure(__VA_ARGS__), false)
#define FAIL_IN(place) FAIL("%s: %s", place, failure())
#define ALLOCATED(pointer) ((pointer) != NULL || FAIL("out of memory"))
#define SUCCEEDS(library_call) ((library_call) == MTGQST_OK || FAIL("%s", mtgqst_last_error()))

#endif
