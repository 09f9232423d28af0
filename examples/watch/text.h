/* Small text files, and their names. */
#ifndef WATCH_TEXT_H
#define WATCH_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/* Reads a whole file of at most `limit` bytes. The caller frees it; NULL on failure. */
char *read_file(const char *path, size_t limit, size_t *size);

/* Returns the bytes as a UTF-8 string with no byte-order mark. The caller frees it; NULL on
 * failure. */
char *decode_text(const char *bytes, size_t size);

/* Ignores case. */
bool ends_with(const char *text, const char *ending);

#endif
