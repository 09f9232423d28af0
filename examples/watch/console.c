#include "console.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

static bool progress_shown;

void note(const char *format, ...)
{
    hide_progress();
    va_list arguments;
    va_start(arguments, format);
    (void)fputs("mtgqst-watch: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
}

void show_progress(double done, double total)
{
    if (!isatty(STDERR_FILENO))
        return;
    if (total > 0)
        (void)fprintf(stderr, "\r%3.0f%% of %.4g s\033[K", 100 * done / total, total);
    else
        (void)fprintf(stderr, "\r%.1f s\033[K", done);
    progress_shown = true;
}

void hide_progress(void)
{
    if (progress_shown)
        (void)fputs("\r\033[K", stderr);
    progress_shown = false;
}
