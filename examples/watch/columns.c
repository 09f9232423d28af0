#include "columns.h"

#include "failure.h"
#include "heading.h"
#include "number.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#define ASK_FOR_HEADER "name the columns in a header, such as name,x,y,z"

static bool names(const struct table_row *row, enum role role)
{
    for (size_t column = 0; column < row->width; column++) {
        const struct heading heading = read_heading(row->cells[column]);
        if (heading.role == role && !heading.unknown_word)
            return true;
    }
    return false;
}

static bool is_header(const struct table_row *row)
{
    return names(row, ROLE_X) && names(row, ROLE_Y);
}

/* "#3" is a sensor's name, and "#DIV/0!" a spreadsheet's failure to give a number. */
static bool is_comment(const struct table_row *row)
{
    const char *first = row->cells[0];
    if (first[0] != '#')
        return false;
    const bool is_name = first[1] && first[1 + strspn(first + 1, "0123456789")] == '\0';
    const bool is_error = isupper((unsigned char)first[1]) && strpbrk(first, "/!?");
    return row->width == 1 || !(is_name || is_error);
}

static void drop_first(struct table *table, size_t count)
{
    table->count -= count;
    memmove(table->rows, table->rows + count, table->count * sizeof *table->rows);
}

static void drop_comments(struct table *table)
{
    size_t kept = 0;
    for (size_t i = 0; i < table->count; i++)
        if (!is_comment(&table->rows[i]))
            table->rows[kept++] = table->rows[i];
    table->count = kept;
}

/* One cell that starts with two words, such as "Surveyed in 2020", and so is no mistyped sensor. */
static bool is_prose(const struct table_row *row)
{
    const char *cell = row->cells[0], *space = strchr(cell, ' ');
    return row->width == 1 && space && isalpha((unsigned char)space[1]) &&
           cell + strcspn(cell, "0123456789") > space;
}

static bool is_summary(const struct table_row *row)
{
    static const char *const names[] = {"total", "sum", "mean", "average"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcasecmp(row->cells[0], names[i]) == 0)
            return true;
    return false;
}

static void drop_footer(struct table *table)
{
    while (table->count &&
           (is_prose(&table->rows[table->count - 1]) || is_summary(&table->rows[table->count - 1])))
        table->count--;
}

static bool read_header(const struct table_row *header, struct columns *columns)
{
    columns->width = header->width;
    for (size_t column = 0; column < header->width; column++) {
        const struct heading heading = read_heading(header->cells[column]);
        if (heading.unknown_word || heading.role == ROLE_NONE)
            continue;
        size_t *place =
            heading.role == ROLE_CHANNEL ? &columns->channel : &columns->axis[heading.role];
        if (*place != NO_COLUMN)
            return FAIL("line %zu: '%s' and '%s' name the same thing; keep one of them",
                        header->line, header->cells[*place], header->cells[column]);
        *place = column;
        if (heading.role != ROLE_CHANNEL && heading.metres > 0)
            columns->metres[heading.role] = heading.metres;
    }
    return true;
}

/* Some programs put the units in a row of their own. */
static bool read_units(const struct table_row *row, struct columns *columns)
{
    bool found = false;
    for (int axis = 0; axis < AXES && row_numbers(row) == 0; axis++) {
        const struct heading heading = read_heading(row_cell(row, columns->axis[axis]));
        if (heading.metres > 0 && !heading.unknown_word) {
            columns->metres[axis] = heading.metres;
            found = true;
        }
    }
    return found;
}

static bool columns_by_header(struct table *table, size_t index, struct columns *columns)
{
    struct table_row header = table->rows[index];
    if (table->separator == ' ' && strcmp(header.cells[0], "#") == 0) { /* as NumPy writes it */
        header.cells++;
        header.width--;
    }
    if (!read_header(&header, columns))
        return false;
    drop_first(table, index + 1);
    if (table->count && read_units(&table->rows[0], columns))
        drop_first(table, 1);
    drop_comments(table);
    drop_footer(table);
    return true;
}

/* Whether a column runs through consecutive whole numbers, as sensor numbers do. */
static bool counts_rows(const struct table *table, size_t column)
{
    double least = INFINITY, most = -INFINITY, sum = 0;
    for (size_t i = 0; i < table->count; i++) {
        const struct number number = read_number(row_cell(&table->rows[i], column));
        if (!number.valid || number.mark || number.value < 0)
            return false;
        least = fmin(least, number.value);
        most = fmax(most, number.value);
        sum += number.value;
    }
    const double count = (double)table->count;
    return most - least == count - 1 && 2 * sum == count * (least + most);
}

static bool columns_by_order(const struct table *table, struct columns *columns)
{
    const struct table_row *first = &table->rows[0];
    const size_t numbers = row_numbers(first);
    columns->width = first->width;
    size_t axes = 0;
    for (size_t column = 0; column < first->width; column++) {
        if (!read_number(first->cells[column]).valid)
            continue;
        const bool counts = numbers > 2 && counts_rows(table, column);
        if (counts && numbers == AXES)
            return FAIL("column %zu may hold sensor numbers or a coordinate; " ASK_FOR_HEADER,
                        column + 1);
        if (counts && columns->channel == NO_COLUMN)
            columns->channel = column;
        else if (axes < AXES)
            columns->axis[axes++] = column;
        else
            return FAIL("line %zu has %zu numbers; " ASK_FOR_HEADER
                        ", and separate decimal commas by semicolons",
                        first->line, numbers);
    }
    return true;
}

/* A line above the sensors must not be a header that is not understood, or a mistyped sensor. */
static bool check_title(const struct table_row *title, const struct table_row *first)
{
    if (title->width < first->width && row_numbers(title) == 0)
        return true;
    return FAIL("line %zu ('%s', '%s') is neither a sensor nor a header with x and y; give "
                "positions in m, cm, mm, km, ft or inches, and " ASK_FOR_HEADER,
                title->line, row_cell(title, 0), row_cell(title, 1));
}

static bool columns_without_header(struct table *table, struct columns *columns)
{
    drop_comments(table);
    drop_footer(table);
    size_t titles = 0;
    while (titles < table->count && row_numbers(&table->rows[titles]) < 2)
        titles++;
    if (titles == table->count)
        return FAIL("no line holds the two numbers x and y of a sensor");
    if (titles && !check_title(&table->rows[titles - 1], &table->rows[titles]))
        return false;
    drop_first(table, titles);
    return columns_by_order(table, columns);
}

bool find_columns(struct table *table, struct columns *columns)
{
    *columns = (struct columns){{NO_COLUMN, NO_COLUMN, NO_COLUMN}, {1, 1, 1}, NO_COLUMN, 0};
    for (size_t i = 0; i < table->count; i++)
        if (is_header(&table->rows[i]))
            return columns_by_header(table, i, columns);
    return columns_without_header(table, columns);
}
