/*
 * The line being typed at a terminal. The chat holds it, and not the terminal's driver, so that it
 * can be drawn again below a message that arrives meanwhile.
 */
#pragma once

#include <stddef.h>

enum {
    EDITOR_LINE_SIZE = 4096
};

/* Zeroed to begin with. */
struct editor {
    char line[EDITOR_LINE_SIZE];
    char previous[EDITOR_LINE_SIZE];
    size_t length;
    enum {
        ESCAPE_NONE,
        ESCAPE_BEGUN,
        ESCAPE_SEQUENCE,
    } escape;
};

enum editor_result {
    EDITOR_TYPING,
    EDITOR_ENTERED, /* the line is now in `previous` */
    EDITOR_ENDED,
};

/* Takes over the terminal on standard input, until editor_stop() or a signal that ends us. */
void editor_start(void);
void editor_stop(void);

/* Reads one byte, which must be waiting. Backspace, Ctrl-W, Ctrl-U, Ctrl-D and Up work. */
enum editor_result editor_read(struct editor *editor);

/* Replaces the cursor's row with the prompt and as much of the line's end as fits. */
void editor_draw(const struct editor *editor, const char *prompt);
void editor_erase_row(void);
