#include "core/import/table.h"

#include <string.h>

#include "core/import/terms.h"

struct table_row {
    uint32_t first_cell;
    uint32_t width;
    uint32_t line;
};

static struct table_row *rows_of(const struct table *table)
{
    return (struct table_row *)table->rows.bytes;
}

static size_t cell_count(const struct table *table)
{
    return table->cells.length / sizeof(uint32_t);
}

void table_put(struct table *table, size_t column, const char *text, size_t length)
{
    for (; length > 0 && (unsigned char)text[0] <= ' '; length--) {
        text++;
    }
    while (length > 0 && (unsigned char)text[length - 1] <= ' ') {
        length--;
    }
    if (length == 0) {
        return;
    }
    size_t cell = table->row_start + column;
    if (column >= TABLE_COLUMNS_MAX || cell >= TABLE_CELLS_MAX ||
        table->text.length + length > IMPORT_READ_BYTES_MAX) {
        table->overflowed = true;
        return;
    }
    while (cell_count(table) <= cell) {
        buffer_add_bytes(&table->cells, &(uint32_t){0}, sizeof(uint32_t));
    }
    ((uint32_t *)table->cells.bytes)[cell] = (uint32_t)table->text.length + 1;
    for (const char *nul = NULL; (nul = memchr(text, '\0', length)) != NULL; text = nul + 1) {
        buffer_add_bytes(&table->text, text, (size_t)(nul - text));
        length -= (size_t)(nul - text) + 1;
    }
    buffer_add_bytes(&table->text, text, length);
    buffer_add_bytes(&table->text, "", 1);
}

void table_end_row(struct table *table, uint32_t line)
{
    struct table_row row = {(uint32_t)table->row_start,
                            (uint32_t)(cell_count(table) - table->row_start), line};
    if (row.width > 0) {
        buffer_add_bytes(&table->rows, &row, sizeof row);
        table->row_count++;
        table->row_start += row.width;
    }
}

void table_move_last_row_to_top(struct table *table)
{
    if (table->row_count > 0) {
        struct table_row *rows = rows_of(table);
        struct table_row last = rows[table->row_count - 1];
        memmove(&rows[1], rows, (table->row_count - 1) * sizeof last);
        rows[0] = last;
    }
}

const char *table_cell(const struct table *table, size_t row, size_t column)
{
    const struct table_row *cells = &rows_of(table)[row];
    uint32_t start =
        column < cells->width ? ((uint32_t *)table->cells.bytes)[cells->first_cell + column] : 0;
    return start > 0 ? &table->text.bytes[start - 1] : "";
}

size_t table_width(const struct table *table, size_t row)
{
    return rows_of(table)[row].width;
}

uint32_t table_line(const struct table *table, size_t row)
{
    return rows_of(table)[row].line;
}

void table_release(struct table *table)
{
    buffer_release(&table->text);
    buffer_release(&table->cells);
    buffer_release(&table->rows);
    *table = (struct table){0};
}
