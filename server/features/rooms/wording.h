/* The pieces that messages about a room share. */
#pragma once

#include "core/rooms/room_view.h"
#include "server/slack/sheet.h"

/* The room's name, which is a person's text, on a line of its own. "" stands for a solo game. */
void sheet_add_title(struct sheet *sheet, const char *name, int game);

/* "6 guesses · hard mode · the host's words" */
void text_add_rules(struct buffer *text, const struct room_view *view);
void text_add_guesses(struct buffer *text, int count);
void text_add_word(struct buffer *text, struct word word);
void text_add_squares(struct buffer *text, struct marks marks);

/* The same marks for those who cannot tell the colours apart. */
void text_add_shapes(struct buffer *text, struct marks marks);
const char *text_shape(enum mark mark);

/* A line for each row, with its squares, word and shapes. */
void text_add_board(struct buffer *text, const struct room_board *board);

/* A plain_text object. */
json_t *label_new(const char *text);

enum room_button {
    BUTTON_JOIN = 1U << 0U,
    BUTTON_LEAVE = 1U << 1U,
    BUTTON_START = 1U << 2U,
    BUTTON_GUESS = 1U << 3U,
    BUTTON_QUIT = 1U << 4U, /* Leave, when there is no way back */
    BUTTON_END = 1U << 5U,
    BUTTON_REMATCH = 1U << 6U,
};

/* An array of the buttons in the set. The value of each is the room's id. */
json_t *buttons_new(unsigned set, int64_t id);

/* Does nothing for an empty set. */
void message_add_buttons(json_t *message, unsigned set, int64_t id);
