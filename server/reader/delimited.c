/* CSV and its kin, by libcsv. */
#include "server/reader/formats.h"

#include <csv.h>

#include "core/import/census.h"

enum {
    SAMPLE_BYTES = 64 * 1024
};

struct splitting {
    struct table *table;
    size_t column;
    uint32_t row_line; /* where the row began, or 0 between rows */
};

static void end_field(void *text, size_t length, void *context)
{
    struct splitting *parse = context;
    table_put(parse->table, parse->column++, text, length);
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    struct splitting *parse = context;
    table_end_row(parse->table, parse->row_line);
    parse->column = 0;
    parse->row_line = 0;
}

/* Returns the line on which a row with an unclosed quotation mark begins, or 0. */
static uint32_t split(const char *text, size_t length, char delimiter, struct table *table)
{
    struct csv_parser parser;
    struct splitting parse = {.table = table};
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_set_realloc_func(&parser, memory_resize);
    csv_set_blk_size(&parser, SAMPLE_BYTES);
    uint32_t line = 1;
    for (size_t at = 0, end = 0; at < length; at = end, line++) {
        while (end < length && text[end] != '\n' && text[end] != '\r') {
            end++;
        }
        end += end + 1 < length && text[end] == '\r' && text[end + 1] == '\n' ? 2 : end < length;
        parse.row_line = parse.row_line > 0 ? parse.row_line : line;
        csv_parse(&parser, &text[at], end - at, end_field, end_row, &parse);
    }
    /* A stray mark inside a field is text, but one left open would swallow the rest in silence. */
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    bool closed = csv_fini(&parser, end_field, end_row, &parse) == 0;
    csv_free(&parser);
    return closed ? 0 : parse.row_line;
}

/* The one that sets the most scores and days apart, or else the most cells. */
static char choose_delimiter(const char *text, size_t length)
{
    char chosen = ',';
    uint64_t most = 0;
    for (const char *delimiter = "\t;,|"; *delimiter != '\0'; delimiter++) {
        struct table sample = {0};
        struct census cells = {0};
        size_t splits = 0;
        split(text, length < SAMPLE_BYTES ? length : SAMPLE_BYTES, *delimiter, &sample);
        for (size_t row = 0; row < sample.row_count; row++) {
            size_t width = table_width(&sample, row);
            splits += width - 1;
            for (size_t column = 0; width > 1 && column < width; column++) {
                census_count(&cells, table_cell(&sample, row, column));
            }
        }
        uint64_t values = cells.scores + cells.dates + cells.likely_puzzles + cells.shares;
        if (values * SAMPLE_BYTES + splits > most) {
            most = values * SAMPLE_BYTES + splits;
            chosen = *delimiter;
        }
        table_release(&sample);
    }
    return chosen;
}

void delimited_read(struct findings *findings, const char *text, size_t length, struct table *table)
{
    findings->place.line = split(text, length, choose_delimiter(text, length), table);
    if (findings->place.line > 0) {
        findings_refuse(findings, TROUBLE_OPEN_QUOTE, NULL);
    }
}
