/* A message, written line by line. A zeroed sheet is empty. */
#pragma once

#include "server/slack/pages.h"

/* Where a list stops, to leave room for saying what it left out. */
enum {
    SHEET_LIST_BYTES_MAX = PAGE_BYTES_MAX - 400
};

struct sheet {
    struct pages pages;
    struct buffer line; /* the line being written */
};

void sheet_end_line(struct sheet *sheet, enum line_style style);

/* Adds to the line, and ends it. */
void sheet_printf(struct sheet *sheet, enum line_style style, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Ends a plain line of a list. False, and the line is dropped, if the sheet would pass `bytes`. */
bool sheet_end_item(struct sheet *sheet, size_t bytes);

/* These add to the line: "21 Dec", with the year unless it is that of `today`; and "3.67". */
void sheet_add_date(struct sheet *sheet, int day, int today);
void sheet_add_hundredths(struct sheet *sheet, int hundredths);

/* These release the sheet. The first returns one message, and the second an array of them. */
json_t *sheet_finish(struct sheet *sheet);
json_t *sheet_finish_pages(struct sheet *sheet);
