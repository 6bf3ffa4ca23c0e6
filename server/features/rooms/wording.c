#include "server/features/rooms/wording.h"

#include <inttypes.h>
#include <stdio.h>

static const struct {
    const char *square;
    const char *shape;
} MARKS[] = {
    [MARK_MISS] = {"⬛", "×"},
    [MARK_PRESENT] = {"🟨", "○"},
    [MARK_HIT] = {"🟩", "●"},
};

static const struct button {
    enum room_button which;
    const char *label;
    const char *action_id;
    const char *warning; /* or NULL to act without asking */
} BUTTONS[] = {
    {BUTTON_JOIN, "Join", "room_join", NULL},
    {BUTTON_REMATCH, "Rematch", "room_rematch", NULL},
    {BUTTON_LEAVE, "Leave", "room_leave", NULL},
    {BUTTON_START, "Start", "room_start", NULL},
    {BUTTON_GUESS, "Guess", "room_guess", NULL},
    {BUTTON_QUIT, "Leave", "room_leave", "You can't come back into a game that has started."},
    {BUTTON_END, "End", "room_end", "This ends the game for everyone, and shows the word."},
};

void room_add_title(struct message *message, const char *name, int game)
{
    buffer_add(&message->line, "🎲 ");
    text_add_name(&message->line, name[0] != '\0' ? name : NULL, "Solo game");
    if (game > 1) {
        buffer_printf(&message->line, " · game %d", game);
    }
    message_end_line(message, LINE_PLAIN);
}

void text_add_guesses(struct buffer *text, int count)
{
    buffer_printf(text, "%d %s", count, count == 1 ? "guess" : "guesses");
}

void text_add_rules(struct buffer *text, const struct room_view *view)
{
    text_add_guesses(text, view->guess_limit);
    buffer_add(text, view->hard ? " · hard mode" : "");
    buffer_add(text, view->own_words ? " · the host's words" : "");
}

void text_add_word(struct buffer *text, struct word word)
{
    for (const char *letter = word.letters; *letter != '\0'; letter++) {
        buffer_printf(text, "%c", *letter - 'a' + 'A');
    }
}

void text_add_squares(struct buffer *text, struct marks marks)
{
    for (int i = 0; i < WORD_LENGTH; i++) {
        buffer_add(text, MARKS[marks.at[i]].square);
    }
}

const char *text_shape(enum mark mark)
{
    return MARKS[mark].shape;
}

void text_add_shapes(struct buffer *text, struct marks marks)
{
    for (int i = 0; i < WORD_LENGTH; i++) {
        buffer_add(text, text_shape(marks.at[i]));
    }
}

void text_add_board(struct buffer *text, const struct room_board *board)
{
    for (int i = 0; i < board->row_count; i++) {
        buffer_add(text, text->length > 0 ? "\n" : "");
        text_add_squares(text, board->rows[i].marks);
        buffer_add(text, " `");
        text_add_word(text, board->rows[i].word);
        buffer_add(text, " ");
        text_add_shapes(text, board->rows[i].marks);
        buffer_add(text, "`");
    }
}

json_t *room_button(enum room_button which, int64_t id)
{
    const struct button *button = BUTTONS;
    while (button->which != which) {
        button++;
    }
    char value[sizeof "-9223372036854775808"];
    (void)snprintf(value, sizeof value, "%" PRId64, id);
    json_t *element = block_button(button->label, button->action_id, value);
    return button->warning != NULL ? block_button_asking(element, button->warning, "Play on")
                                   : element;
}

void room_add_buttons(struct message *message, unsigned set, int64_t id)
{
    for (size_t i = 0; i < sizeof BUTTONS / sizeof *BUTTONS; i++) {
        if ((set & BUTTONS[i].which) != 0) {
            message_add_button(message, room_button(BUTTONS[i].which, id));
        }
    }
}

void room_add_caddie_button(struct message *message, int64_t id, int game)
{
    char value[sizeof "-9223372036854775808:-2147483648"];
    (void)snprintf(value, sizeof value, "%" PRId64 ":%d", id, game);
    message_add_button(message, block_button("Ask the caddie", "caddie_room", value));
}
