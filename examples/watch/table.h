/* Text split into rows and cells, at whichever separator fits it. */
#ifndef WATCH_TABLE_H
#define WATCH_TABLE_H

#include <stdbool.h>
#include <stddef.h>

struct table_row {
    char **cells;
    size_t width; /* up to the last cell that is not empty, and at least 1 */
    size_t line;
};

struct table {
    struct table_row *rows; /* without the empty ones */
    size_t count;
    char separator;
    char **cells;
    char *text;
};

/* Rewrites typeset spaces and minus signs in `text` as plain ones. Free the table in any case. */
bool table_split(struct table *table, char *text);
void table_free(struct table *table);

/* Empty past the end of the row. */
const char *row_cell(const struct table_row *row, size_t column);
size_t row_numbers(const struct table_row *row);

#endif
