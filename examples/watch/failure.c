#include "failure.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static char message[2048];

void set_failure(const char *format, ...)
{
    char next[sizeof message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(next, sizeof next, format, arguments);
    va_end(arguments);
    /* Messages quote files, whose control characters must not reach the terminal. */
    for (char *c = next; *c; c++)
        if (iscntrl((unsigned char)*c))
            *c = '?';
    memcpy(message, next, strlen(next) + 1);
}

const char *failure(void)
{
    return message;
}
