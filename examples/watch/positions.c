#include "positions.h"

#include "columns.h"
#include "failure.h"
#include "number.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>

enum { LARGEST_FILE = 1 << 20 };
static const double FARTHEST = 1e12; /* metres; keeps every square and phase in range */

/* Evidence on whether a point or a comma is the decimal mark. */
struct mark_use {
    const char *example;
    size_t line;
    bool surely_decimal;
};

struct reader {
    struct columns columns;
    struct mark_use point, comma;
    double last_channel;
};

static bool read_coordinate(struct reader *reader, const struct table_row *row, int axis,
                            double *metres)
{
    const char *cell = row_cell(row, reader->columns.axis[axis]);
    if (axis == 2 && !*cell)
        return true;
    const struct number number = read_number(cell);
    *metres = number.value * reader->columns.metres[axis];
    if (!number.valid || fabs(*metres) > FARTHEST)
        return FAIL("line %zu: %c is '%s', which is %s", row->line, "xyz"[axis], cell,
                    number.valid ? "too far away" : "not a plain number");
    if (number.mark) {
        struct mark_use *use = number.mark == '.' ? &reader->point : &reader->comma;
        *use = (struct mark_use){cell, row->line, use->surely_decimal || !number.may_be_group};
    }
    return true;
}

static bool check_order(struct reader *reader, const struct table_row *row)
{
    const struct number channel = read_number(row_cell(row, reader->columns.channel));
    if (!channel.valid)
        return true;
    if (channel.value <= reader->last_channel)
        return FAIL("line %zu: channel %g follows channel %g; list the sensors in the order of "
                    "the recording's channels",
                    row->line, channel.value, reader->last_channel);
    reader->last_channel = channel.value;
    return true;
}

static bool read_sensor(struct reader *reader, const struct table_row *row, double *xyz)
{
    for (size_t column = reader->columns.width; column < row->width; column++)
        if (read_number(row->cells[column]).valid)
            return FAIL("line %zu has %zu cells, but the table has %zu columns; separate decimal "
                        "commas by semicolons",
                        row->line, row->width, reader->columns.width);
    for (int axis = 0; axis < AXES; axis++)
        if (!read_coordinate(reader, row, axis, &xyz[axis]))
            return false;
    return check_order(reader, row);
}

/* Semicolons go with decimal commas, and the other separators with points. The other mark is
 * taken only where it cannot be setting off thousands. */
static bool check_marks(const struct reader *reader, char separator)
{
    const struct mark_use *usual = separator == ';' ? &reader->comma : &reader->point;
    const struct mark_use *other = separator == ';' ? &reader->point : &reader->comma;
    if (other->example && usual->example)
        return FAIL("line %zu has '%s' but line %zu has '%s'; use one decimal mark, and none for "
                    "thousands",
                    usual->line, usual->example, other->line, other->example);
    if (other->example && !other->surely_decimal)
        return FAIL("line %zu: the mark in '%s' may set off decimals or thousands; add a decimal "
                    "place, or remove the mark",
                    other->line, other->example);
    return true;
}

static bool read_sensors(struct positions *positions, struct table *table)
{
    struct reader reader = {.last_channel = -INFINITY};
    if (!find_columns(table, &reader.columns))
        return false;
    if (table->count < 2 || table->count > MTGQST_MAX_CHANNELS)
        return FAIL("an array has 2 to %d sensors, but the file lists %zu", MTGQST_MAX_CHANNELS,
                    table->count);
    positions->count = table->count;
    positions->xyz = calloc(table->count, AXES * sizeof *positions->xyz);
    if (!ALLOCATED(positions->xyz))
        return false;
    bool apart = false;
    for (size_t i = 0; i < table->count; i++) {
        double *xyz = positions->xyz + AXES * i;
        if (!read_sensor(&reader, &table->rows[i], xyz))
            return false;
        apart |= xyz[0] != positions->xyz[0] || xyz[1] != positions->xyz[1];
    }
    return check_marks(&reader, table->separator) &&
           (apart || FAIL("every sensor has the same x and y, so no bearing can be told"));
}

bool positions_parse(struct positions *positions, const char *bytes, size_t size)
{
    *positions = (struct positions){0};
    struct table table = {0};
    char *text = decode_text(bytes, size);
    const bool ok = text && table_split(&table, text) && read_sensors(positions, &table);
    table_free(&table);
    free(text);
    if (!ok)
        positions_free(positions);
    return ok;
}

bool positions_read(struct positions *positions, const char *path)
{
    size_t size = 0;
    char *bytes = read_file(path, LARGEST_FILE, &size);
    const bool ok = bytes && positions_parse(positions, bytes, size);
    free(bytes);
    return ok || FAIL_IN(path);
}

void positions_free(struct positions *positions)
{
    free(positions->xyz);
    *positions = (struct positions){0};
}
