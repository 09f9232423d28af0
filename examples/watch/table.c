#include "table.h"

#include "failure.h"
#include "number.h"

#include <csv.h>
#include <string.h>

const char *row_cell(const struct table_row *row, size_t column)
{
    return column < row->width ? row->cells[column] : "";
}

size_t row_numbers(const struct table_row *row)
{
    size_t count = 0;
    for (size_t column = 0; column < row->width; column++)
        count += read_number(row->cells[column]).valid;
    return count;
}

/* Also gives every line the same ending, so that lines can be counted. */
static void make_plain(char *text)
{
    static const struct {
        const char *typeset;
        char plain;
    } forms[] = {{"\r\n", '\n'},  {"\r", '\n'},    {"\u00a0", ' '}, {"\u202f", ' '},
                 {"\u2009", ' '}, {"\u2212", '-'}, {"\u2013", '-'}};
    char *out = text;
    while (*text) {
        char plain = *text;
        size_t length = 1;
        for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
            if (strncmp(text, forms[i].typeset, strlen(forms[i].typeset)) == 0) {
                plain = forms[i].plain;
                length = strlen(forms[i].typeset);
                break;
            }
        *out++ = plain;
        text += length;
    }
    *out = '\0';
}

struct builder {
    struct table *table;
    struct table_row row;
    size_t cells, line;
    char *free_text;
};

static void add_cell(void *bytes, size_t size, void *user)
{
    struct builder *builder = user;
    const char *cell = bytes;
    if (builder->table->separator == ' ' && size == 0)
        return; /* a run of spaces is one separator */
    for (size_t i = 0; i < size; i++)
        builder->line += cell[i] == '\n';
    for (; size && *cell == ' '; size--)
        cell++;
    while (size && cell[size - 1] == ' ')
        size--;
    builder->row.cells[builder->cells++] = builder->free_text;
    if (size) {
        memcpy(builder->free_text, cell, size);
        builder->row.width = builder->cells;
    }
    builder->free_text[size] = '\0';
    builder->free_text += size + 1;
}

static void end_row(int terminator, void *user)
{
    (void)terminator;
    struct builder *builder = user;
    if (builder->row.width)
        builder->table->rows[builder->table->count++] = builder->row;
    builder->row = (struct table_row){builder->row.cells + builder->row.width, 0, ++builder->line};
    builder->cells = 0;
}

static bool split_at(struct table *table, const char *text, char separator)
{
    table->separator = separator;
    table->count = 0;
    struct builder builder = {table, {table->cells, 0, 1}, 0, 1, table->text};
    struct csv_parser parser;
    (void)csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)separator);
    const size_t size = strlen(text);
    csv_set_blk_size(&parser, size + 1);
    bool ok = csv_parse(&parser, text, size, add_cell, end_row, &builder) == size ||
              FAIL("%s", csv_strerror(csv_error(&parser)));
    /* Stray quotes are harmless, but for one that swallows the rest of the file. */
    (void)csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    ok = ok && (csv_fini(&parser, add_cell, end_row, &builder) == 0 ||
                FAIL("line %zu: a quotation mark is never closed", builder.line));
    csv_free(&parser);
    return ok;
}

/* The right separator gives the most rows with two numbers and, on a tie, leaves the least text
 * in them. */
static double fit(const struct table *table)
{
    double rows = 0, texts = 0;
    for (const struct table_row *row = table->rows; row < table->rows + table->count; row++) {
        const size_t numbers = row_numbers(row);
        if (numbers >= 2) {
            rows++;
            texts += (double)(row->width - numbers);
        }
    }
    return rows > 0 ? rows + 1 / (2 + texts) : 0;
}

bool table_split(struct table *table, char *text)
{
    make_plain(text);
    const size_t most = strlen(text) + 1; /* every cell but the last ends at a character */
    *table = (struct table){.rows = malloc(most * sizeof *table->rows),
                            .cells = malloc(most * sizeof *table->cells),
                            .text = malloc(most)};
    if (!ALLOCATED(table->rows) || !ALLOCATED(table->cells) || !ALLOCATED(table->text))
        return false;
    char best = ',';
    double best_fit = 0;
    for (const char *separator = "\t;,| "; *separator; separator++) {
        (void)split_at(table, text, *separator); /* a failure of the winner is reported below */
        const double this_fit = fit(table);
        if (this_fit > best_fit) {
            best = *separator;
            best_fit = this_fit;
        }
    }
    return split_at(table, text, best);
}

void table_free(struct table *table)
{
    free(table->rows);
    free(table->cells);
    free(table->text);
    *table = (struct table){0};
}
