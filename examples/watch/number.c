#include "number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

static bool may_be_group(const char *plain)
{
    plain += strspn(plain, "+-");
    const size_t lead = strspn(plain, DIGITS);
    return lead >= 1 && lead <= 3 && plain[0] != '0' && plain[lead] == '.' &&
           strspn(plain + lead + 1, DIGITS) == 3 && plain[lead + 4] == '\0';
}

/* Takes the thousands marks out of 1,250.5 or 1 250,5, where a different decimal mark follows. */
static void drop_group_marks(char *text)
{
    text += strspn(text, "+-");
    const size_t lead = strspn(text, DIGITS);
    const char mark = text[lead], *rest = text + lead;
    if (lead < 1 || lead > 3 || text[0] == '0' || !mark || !strchr(".,' ", mark))
        return;
    while (*rest == mark && strspn(rest + 1, DIGITS) == 3)
        rest += 4;
    if (*rest == mark || (*rest != '.' && *rest != ','))
        return;
    char *out = text;
    for (; text < rest; text++)
        if (*text != mark)
            *out++ = *text;
    memmove(out, rest, strlen(rest) + 1);
}

struct number read_number(const char *cell)
{
    struct number number = {0};
    char plain[64];
    const size_t length = strlen(cell);
    if (length == 0 || length >= sizeof plain)
        return number;
    memcpy(plain, cell, length + 1);
    drop_group_marks(plain);
    if (plain[strspn(plain, "0123456789+-.,eE")] != '\0')
        return number;
    char *mark = strpbrk(plain, ".,");
    if (mark) {
        if (*mark == ',' && strspn(mark + 1, DIGITS) == 0)
            return number; /* that comma is a separator */
        number.mark = *mark;
        *mark = '.';
    }
    char *end = NULL;
    number.value = strtod(plain, &end);
    number.valid = *end == '\0' && isfinite(number.value);
    number.may_be_group = strlen(plain) == length && may_be_group(plain);
    return number;
}
