/* Nothing in the experiment can be recovered from, so every failure ends the program. */
#ifndef PAPER_FAIL_H
#define PAPER_FAIL_H

#include <mtgqst/base.h>

_Noreturn void fail(const char *what, const char *cause);

/* Fails with the library's message unless the status is MTGQST_OK. */
void check(mtgqst_status status);

void *allocate(size_t count, size_t size);

#endif
