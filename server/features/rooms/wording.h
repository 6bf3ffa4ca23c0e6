/* The pieces that messages about a room share. */
#pragma once

#include "core/rooms/room_view.h"
#include "server/slack/message.h"

/* The room's name, which is a person's text, on a line of its own. "" stands for a solo game. */
void room_add_title(struct message *message, const char *name, int game);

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

enum room_button {
    BUTTON_JOIN = 1U << 0U,
    BUTTON_LEAVE = 1U << 1U,
    BUTTON_START = 1U << 2U,
    BUTTON_GUESS = 1U << 3U,
    BUTTON_QUIT = 1U << 4U, /* Leave, when there is no way back */
    BUTTON_END = 1U << 5U,
    BUTTON_REMATCH = 1U << 6U,
};

/* The value of each button is the room's id. */
json_t *room_button(enum room_button which, int64_t id);
void room_add_buttons(struct message *message, unsigned set, int64_t id);

/* The caddie answers it, so its value names the game as well. */
void room_add_caddie_button(struct message *message, int64_t id, int game);
