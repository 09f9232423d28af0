#include "fail.h"

#include <stdio.h>
#include <stdlib.h>

void fail(const char *what, const char *cause)
{
    fprintf(stderr, "mtgqst-paper: %s: %s\n", what, cause);
    _Exit(EXIT_FAILURE); /* other threads may be at work */
}

void check(mtgqst_status status)
{
    if (status != MTGQST_OK)
        fail(mtgqst_status_string(status), mtgqst_last_error());
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory)
        fail("cannot hold the records", "out of memory");
    return memory;
}
