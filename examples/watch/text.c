#include "text.h"

#include "failure.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unicode/ucnv.h>

static bool read_all(FILE *file, char *bytes, size_t limit, size_t *size)
{
    *size = fread(bytes, 1, limit + 1, file);
    if (ferror(file))
        return FAIL("%s", strerror(errno));
    return *size <= limit || FAIL("the file is larger than the limit of %zu bytes", limit);
}

char *read_file(const char *path, size_t limit, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        set_failure("%s", strerror(errno));
        return NULL;
    }
    char *bytes = malloc(limit + 1);
    const bool ok = ALLOCATED(bytes) && read_all(file, bytes, limit, size);
    (void)fclose(file);
    if (ok)
        return bytes;
    free(bytes);
    return NULL;
}

static bool convert(const char *bytes, int32_t size, char *text, int32_t capacity)
{
    UErrorCode error = U_ZERO_ERROR;
    int32_t mark = 0;
    const char *marked = ucnv_detectUnicodeSignature(bytes, size, &mark, &error);
    const int32_t length = ucnv_convert("UTF-8", marked ? marked : "UTF-8", text, capacity,
                                        bytes + mark, size - mark, &error);
    if (U_FAILURE(error))
        return FAIL("the text cannot be decoded (%s); save it as UTF-8", u_errorName(error));
    return strlen(text) == (size_t)length || FAIL("this is not text; save it as plain UTF-8 text");
}

char *decode_text(const char *bytes, size_t size)
{
    enum { MOST_GROWTH = 4 }; /* bytes of UTF-8 from one byte of anything */
    const size_t capacity = MOST_GROWTH * size + 1;
    char *text = size < INT32_MAX / MOST_GROWTH ? malloc(capacity) : NULL;
    if (ALLOCATED(text) && convert(bytes, (int32_t)size, text, (int32_t)capacity))
        return text;
    free(text);
    return NULL;
}

bool ends_with(const char *text, const char *ending)
{
    const size_t length = strlen(text), tail = strlen(ending);
    return length >= tail && strcasecmp(text + length - tail, ending) == 0;
}
