#include "server/slack/sheet.h"

#include "core/base/calendar.h"

void sheet_end_line(struct sheet *sheet, enum line_style style)
{
    pages_add(&sheet->pages, style, buffer_text(&sheet->line));
    buffer_clear(&sheet->line);
}

void sheet_printf(struct sheet *sheet, enum line_style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&sheet->line, format, arguments);
    va_end(arguments);
    sheet_end_line(sheet, style);
}

bool sheet_end_item(struct sheet *sheet, size_t bytes)
{
    if (sheet->pages.bytes + sheet->line.length > bytes) {
        buffer_clear(&sheet->line);
        return false;
    }
    sheet_end_line(sheet, LINE_PLAIN);
    return true;
}

void sheet_add_date(struct sheet *sheet, int day, int today)
{
    struct calendar_date date = calendar_date(day);
    buffer_printf(&sheet->line, "%d %s", date.day, calendar_month_name(date.month));
    if (date.year != calendar_date(today).year) {
        buffer_printf(&sheet->line, " %d", date.year);
    }
}

void sheet_add_hundredths(struct sheet *sheet, int hundredths)
{
    buffer_printf(&sheet->line, "%d.%02d", hundredths / 100, hundredths % 100);
}

json_t *sheet_finish_pages(struct sheet *sheet)
{
    buffer_release(&sheet->line);
    return pages_finish(&sheet->pages);
}

/* Should our own words outgrow a page, the blocks go on, and only the top-level text ends. */
json_t *sheet_finish(struct sheet *sheet)
{
    json_t *pages = sheet_finish_pages(sheet);
    json_t *message = json_incref(json_array_get(pages, 0));
    for (size_t i = 1; i < json_array_size(pages); i++) {
        json_array_extend(json_object_get(message, "blocks"),
                          json_object_get(json_array_get(pages, i), "blocks"));
    }
    json_decref(pages);
    return message;
}
