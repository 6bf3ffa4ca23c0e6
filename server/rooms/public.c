#include "server/rooms/public.h"

#include <inttypes.h>

#include "server/rooms/draft.h"

enum {
    CARD_ROWS_MAX = 120 /* shared among the players, whose older rows give way */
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
                  view->deadline);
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

static void add_players(struct draft *draft, const struct room_view *view)
{
    for (int i = 0; i < view->board_count; i++) {
        add_standing(&draft->line, view, &view->boards[i]);
        add_colours(&draft->line, &view->boards[i], CARD_ROWS_MAX / view->board_count);
        draft_end_line(draft, LINE_MRKDWN);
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

static void draw_lobby(struct draft *draft, const struct room_view *view)
{
    buffer_printf(&draft->line, "*Waiting for players* (%d of %d): ", view->board_count,
                  ROOM_PLAYERS_MAX);
    add_members(&draft->line, view);
    draft_end_line(draft, LINE_MRKDWN);
    text_add_rules(&draft->line, view);
    draft_printf(draft, LINE_SMALL, " · <@%s> starts the game · chat in this thread", view->host);
}

static void draw_game(struct draft *draft, const struct room_view *view)
{
    draft_printf(draft, LINE_MRKDWN, "*Playing*");
    add_players(draft, view);
    text_add_rules(&draft->line, view);
    buffer_printf(&draft->line, " · host <@%s> · ends ", view->host);
    add_deadline(&draft->line, view);
    draft_end_line(draft, LINE_SMALL);
}

static void draw_past(struct draft *draft, const struct room_view *view)
{
    if (view->ending != ROOM_NOT_ENDED) {
        add_answer(&draft->line, view);
        draft_end_line(draft, LINE_MRKDWN);
        add_players(draft, view);
    }
    if (view->state == ROOM_CLOSED) {
        draft_printf(draft, LINE_SMALL, "This room has closed. `/wordle room new` opens another.");
    } else {
        draft_printf(draft, LINE_SMALL, "<@%s> can call a rematch.", view->host);
    }
}

static const struct {
    void (*draw)(struct draft *draft, const struct room_view *view);
    unsigned buttons;
} CARDS[] = {
    [ROOM_LOBBY] = {draw_lobby, BUTTON_JOIN | BUTTON_LEAVE | BUTTON_START | BUTTON_GUESS},
    [ROOM_PLAYING] = {draw_game, BUTTON_GUESS | BUTTON_QUIT | BUTTON_END},
    [ROOM_FINISHED] = {draw_past, BUTTON_REMATCH | BUTTON_LEAVE},
    [ROOM_CLOSED] = {draw_past, 0},
};

json_t *public_card(const struct room_view *view, int64_t id)
{
    struct draft draft = {0};
    draft_add_title(&draft, view->name, view->game);
    CARDS[view->state].draw(&draft, view);
    json_t *message = draft_finish(&draft);
    message_add_buttons(message, CARDS[view->state].buttons, id);
    return message;
}

static json_t *finish_post(struct draft *draft, unsigned buttons, int64_t id)
{
    json_t *pages = draft_finish_pages(draft);
    message_add_buttons(json_array_get(pages, 0), buttons, id);
    return pages;
}

json_t *public_start(const struct room_view *view, int64_t id)
{
    struct draft draft = {0};
    draft_add_title(&draft, view->name, view->game);
    buffer_add(&draft.line, "*The game is on*, ");
    add_members(&draft.line, view);
    draft_printf(&draft, LINE_MRKDWN, "! Press Guess, or type `/wordle guess WORD`.");
    return finish_post(&draft, BUTTON_GUESS, id);
}

json_t *public_rematch(const struct room_view *view, int64_t id)
{
    struct draft draft = {0};
    draft_add_title(&draft, view->name, view->game);
    draft_printf(&draft, LINE_MRKDWN,
                 "*Rematch!* The players stay, and others can join until <@%s> starts the game.",
                 view->host);
    return finish_post(&draft, BUTTON_JOIN | BUTTON_LEAVE | BUTTON_START, id);
}

static void add_winners(struct draft *draft, const struct room_view *view)
{
    int count = 0;
    for (; count < view->board_count && view->boards[count].rank == 1; count++) {
        buffer_printf(&draft->line, "%s<@%s>", count > 0 ? ", " : "🏆 ", view->boards[count].user);
    }
    if (count == 0) {
        draft_printf(draft, LINE_MRKDWN, "Nobody found it.");
    } else {
        draft_printf(draft, LINE_MRKDWN, count == 1 ? " is first." : " share first place.");
    }
}

json_t *public_result(const struct room_view *view, int64_t id)
{
    struct draft draft = {.pages.continued = "The other boards are in the thread."};
    draft_add_title(&draft, view->name, view->game);
    add_answer(&draft.line, view);
    draft_end_line(&draft, LINE_MRKDWN);
    add_winners(&draft, view);
    for (int i = 0; i < view->board_count; i++) {
        buffer_add(&draft.line, "\n");
        add_standing(&draft.line, view, &view->boards[i]);
        text_add_board(&draft.line, &view->boards[i]);
        draft_end_line(&draft, LINE_MRKDWN);
    }
    return finish_post(&draft, view->state == ROOM_FINISHED ? BUTTON_REMATCH : 0, id);
}
