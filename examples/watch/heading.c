#include "heading.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static const struct meaning {
    const char *words; /* each followed by a space */
    enum role role;
    double metres;
} MEANINGS[] = {
    {"x xpos posx east easting ", ROLE_X, 0},
    {"y ypos posy north northing ", ROLE_Y, 0},
    {"z zpos posz up height ", ROLE_Z, 0},
    {"channel chan ch ", ROLE_CHANNEL, 0},
    {"m metre metres meter meters ", ROLE_NONE, 1},
    {"km ", ROLE_NONE, 1000},
    {"cm ", ROLE_NONE, 0.01},
    {"mm ", ROLE_NONE, 0.001},
    {"ft feet ", ROLE_NONE, 0.3048},
    {"inch inches ", ROLE_NONE, 0.0254},
    {"pos position coord coordinate offset sensor mic antenna utm number no ", ROLE_NONE, 0},
};

static const struct meaning *look_up(const char *word, size_t length)
{
    for (size_t i = 0; i < sizeof MEANINGS / sizeof *MEANINGS; i++)
        for (const char *known = MEANINGS[i].words; *known; known = strchr(known, ' ') + 1)
            if (strncasecmp(known, word, length) == 0 && known[length] == ' ')
                return &MEANINGS[i];
    return NULL;
}

/* Bytes beyond ASCII count, so that µm is not taken for m. */
static bool in_word(char c)
{
    return isalnum((unsigned char)c) || (unsigned char)c >= 0x80;
}

struct heading read_heading(const char *cell)
{
    struct heading heading = {.role = ROLE_NONE};
    while (*cell) {
        size_t length = 0;
        while (in_word(cell[length]))
            length++;
        const bool in_before_unit = length == 2 && strncasecmp(cell, "in ", 3) == 0;
        if (length && !in_before_unit) {
            const struct meaning *meaning = look_up(cell, length);
            heading.unknown_word |= !meaning;
            if (meaning && meaning->role < heading.role)
                heading.role = meaning->role;
            if (meaning && meaning->metres > 0)
                heading.metres = meaning->metres;
        }
        cell += length ? length : 1;
    }
    return heading;
}
