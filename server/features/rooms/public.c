#include "server/features/rooms/messages.h"

#include <inttypes.h>

#include "server/features/rooms/wording.h"

enum {
    /* Shared among the players, whose older rows give way: as shortcodes, more would not fit. */
    CARD_ROWS_MAX = 72
};

/* Of members alone: someone who has left is not called back. */
static void add_members(struct buffer *text, const struct room_view *view)
{
    const char *separator = "";
    for (int i = 0; i < view->board_count; i++) {
        if (!view->boards[i].left) {
            buffer_printf(text, "%s<@%s>", separator, view->boards[i].user);
            separator = ", ";
        }
    }
}

static void add_deadline(struct buffer *text, const struct room_view *view)
{
    buffer_printf(text, "<!date^%" PRId64 "^{date_short_pretty} at {time}|within 24 hours>",
                  view->deadline / INSTANT_SECOND);
}

/* "1. @alice solved it in 3" */
static void add_standing(struct buffer *text, const struct room_view *view,
                         const struct room_board *board)
{
    if (board->rank != ROOM_UNRANKED) {
        buffer_printf(text, "%d. ", board->rank);
    }
    buffer_printf(text, "<@%s> ", board->user);
    if (board->progress == ROOM_WON) {
        buffer_printf(text, "solved it in %d", board->row_count);
    } else if (board->progress == ROOM_LOST) {
        buffer_add(text, "ran out of guesses");
    } else if (board->progress == ROOM_GAVE_UP) {
        buffer_add(text, "left");
    } else if (view->ending != ROOM_NOT_ENDED) {
        buffer_add(text, "did not finish");
    } else {
        buffer_printf(text, "%d/%d", board->row_count, view->guess_limit);
    }
}

static void add_colours(struct buffer *text, const struct room_board *board, int rows_max)
{
    int first = board->row_count > rows_max ? board->row_count - rows_max : 0;
    buffer_add(text, first > 0 ? " …" : "");
    for (int i = first; i < board->row_count; i++) {
        buffer_add(text, "  ");
        text_add_squares(text, board->rows[i].marks);
    }
    if (board->row_count > 0 && board->progress != ROOM_WON) {
        buffer_add(text, " `");
        text_add_shapes(text, board->rows[board->row_count - 1].marks);
        buffer_add(text, "`");
    }
}

static void add_players(struct message *message, const struct room_view *view)
{
    for (int i = 0; i < view->board_count; i++) {
        add_standing(&message->line, view, &view->boards[i]);
        add_colours(&message->line, &view->boards[i], CARD_ROWS_MAX / view->board_count);
        message_end_line(message, LINE_MRKDWN);
    }
}

static void add_answer(struct buffer *text, const struct room_view *view)
{
    static const char *const ENDINGS[] = {
        [ROOM_ENDED_ALL_DONE] = "Game over.",
        [ROOM_ENDED_BY_HOST] = "The host ended the game.",
        [ROOM_ENDED_BY_DEADLINE] = "Time is up.",
    };
    buffer_printf(text, "%s The word was *", ENDINGS[view->ending]);
    text_add_word(text, view->answer);
    buffer_add(text, "*.");
}

static void draw_lobby(struct message *message, const struct room_view *view)
{
    buffer_printf(&message->line, "*Waiting for players* (%d of %d): ", view->board_count,
                  ROOM_PLAYERS_MAX);
    add_members(&message->line, view);
    message_end_line(message, LINE_MRKDWN);
    text_add_rules(&message->line, view);
    message_printf(message, LINE_SMALL, " · <@%s> starts the game · chat in this thread",
                   view->host);
}

static void draw_game(struct message *message, const struct room_view *view)
{
    message_printf(message, LINE_MRKDWN, "*Playing*");
    add_players(message, view);
    text_add_rules(&message->line, view);
    buffer_printf(&message->line, " · host <@%s> · ends ", view->host);
    add_deadline(&message->line, view);
    message_end_line(message, LINE_SMALL);
}

static void draw_past(struct message *message, const struct room_view *view)
{
    if (view->ending != ROOM_NOT_ENDED) {
        add_answer(&message->line, view);
        message_end_line(message, LINE_MRKDWN);
        add_players(message, view);
    }
    if (view->state == ROOM_CLOSED) {
        message_printf(message, LINE_SMALL,
                       "This room has closed. `/wordle room new` opens another.");
    } else {
        message_printf(message, LINE_SMALL, "<@%s> can call a rematch.", view->host);
    }
}

static const struct {
    void (*draw)(struct message *message, const struct room_view *view);
    unsigned buttons;
} CARDS[] = {
    [ROOM_LOBBY] = {draw_lobby, BUTTON_JOIN | BUTTON_LEAVE | BUTTON_START | BUTTON_GUESS},
    [ROOM_PLAYING] = {draw_game, BUTTON_GUESS | BUTTON_QUIT | BUTTON_END},
    [ROOM_FINISHED] = {draw_past, BUTTON_REMATCH | BUTTON_LEAVE},
    [ROOM_CLOSED] = {draw_past, 0},
};

json_t *public_card(const struct room_view *view, int64_t id)
{
    struct message message = {0};
    room_add_title(&message, view->name, view->game);
    CARDS[view->state].draw(&message, view);
    room_add_buttons(&message, CARDS[view->state].buttons, id);
    if (view->state == ROOM_FINISHED) {
        room_add_caddie_button(&message, id, view->game);
    }
    return message_finish(&message);
}

json_t *public_start(const struct room_view *view, int64_t id)
{
    struct message message = {0};
    room_add_title(&message, view->name, view->game);
    buffer_add(&message.line, "*The game is on*, ");
    add_members(&message.line, view);
    message_printf(&message, LINE_MRKDWN, "! Press Guess, or type `/wordle guess WORD`.");
    room_add_buttons(&message, BUTTON_GUESS, id);
    return message_finish_pages(&message);
}

json_t *public_rematch(const struct room_view *view, int64_t id)
{
    struct message message = {0};
    room_add_title(&message, view->name, view->game);
    message_printf(&message, LINE_MRKDWN,
                   "*Rematch!* The players stay, and others can join until <@%s> starts the game.",
                   view->host);
    room_add_buttons(&message, BUTTON_JOIN | BUTTON_LEAVE | BUTTON_START, id);
    return message_finish_pages(&message);
}

static void add_winners(struct message *message, const struct room_view *view)
{
    int count = 0;
    for (; count < view->board_count && view->boards[count].rank == 1; count++) {
        buffer_printf(&message->line, "%s<@%s>", count > 0 ? ", " : "🏆 ", view->boards[count].user);
    }
    if (count == 0) {
        message_printf(message, LINE_MRKDWN, "Nobody found it.");
    } else {
        message_printf(message, LINE_MRKDWN, count == 1 ? " is first." : " share first place.");
    }
}

json_t *public_result(const struct room_view *view, int64_t id)
{
    struct message message = {.continued = "The other boards are in the thread."};
    room_add_title(&message, view->name, view->game);
    add_answer(&message.line, view);
    message_end_line(&message, LINE_MRKDWN);
    add_winners(&message, view);
    for (int i = 0; i < view->board_count; i++) {
        buffer_add(&message.line, "\n");
        add_standing(&message.line, view, &view->boards[i]);
        text_add_board(&message.line, &view->boards[i]);
        message_end_line(&message, LINE_MRKDWN);
    }
    room_add_buttons(&message, view->state == ROOM_FINISHED ? BUTTON_REMATCH : 0, id);
    room_add_caddie_button(&message, id, view->game);
    return message_finish_pages(&message);
}
