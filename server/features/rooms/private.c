#include "server/features/rooms/messages.h"

#include <stdio.h>

#include "server/features/rooms/wording.h"
#include "server/game/wording/text.h"
#include "server/slack/message.h"

enum {
    GUESS_INPUT_MAX = 40 /* generous, so that it is we who say what is wrong */
};

static bool has_board(const struct report *report)
{
    const struct room_view *view = &report->view;
    return report->id != 0 && view->own_board >= 0 &&
           (view->state == ROOM_PLAYING || view->ending != ROOM_NOT_ENDED);
}

static bool can_guess(const struct report *report)
{
    const struct room_view *view = &report->view;
    return has_board(report) && view->state == ROOM_PLAYING &&
           view->boards[view->own_board].progress == ROOM_UNFINISHED &&
           report->obstacle != OBSTACLE_EARLIER_GAME;
}

static void add_letters(struct message *message, const struct room_view *view)
{
    static const char *const HEADINGS[] = {
        [MARK_UNTRIED] = "Untried",
        [MARK_MISS] = "Misses",
        [MARK_PRESENT] = "Elsewhere",
        [MARK_HIT] = "In place",
    };
    for (int mark = MARK_HIT; mark >= MARK_UNTRIED; mark--) {
        for (int letter = 0; letter < ALPHABET_SIZE; letter++) {
            if ((int)view->letters[letter] != mark) {
                continue;
            }
            if (message->line.length == 0 && mark != MARK_UNTRIED) {
                buffer_printf(&message->line, "%s %s:", text_shape((enum mark)mark),
                              HEADINGS[mark]);
            } else if (message->line.length == 0) {
                buffer_printf(&message->line, "%s:", HEADINGS[mark]);
            }
            buffer_printf(&message->line, " %c", 'A' + letter);
        }
        if (message->line.length > 0) {
            message_end_line(message, LINE_SMALL);
        }
    }
}

static void add_progress(struct buffer *text, const struct room_view *view,
                         const struct room_board *board)
{
    if (view->answer.letters[0] == '\0' && board->progress == ROOM_GAVE_UP) {
        buffer_add(text, "You have left this game.");
    } else if (view->answer.letters[0] == '\0') {
        buffer_add(text, board->row_count == 0 ? "Find the five-letter word. " : "");
        text_add_guesses(text, view->guess_limit - board->row_count);
        buffer_add(text, view->hard ? " left, in hard mode." : " left.");
    } else {
        if (board->progress == ROOM_WON) {
            buffer_printf(text, "🎉 Solved in %d! ", board->row_count);
        }
        buffer_add(text, board->progress == ROOM_LOST ? "Out of guesses. " : "");
        buffer_add(text, "The word was *");
        text_add_word(text, view->answer);
        buffer_add(text, view->state == ROOM_PLAYING ? "*. Others are still playing: no spoilers."
                                                     : "*.");
        buffer_add(text, view->solo ? " `/wordle play` starts another." : "");
    }
}

static void add_board(struct message *message, const struct report *report)
{
    const struct room_view *view = &report->view;
    const struct room_board *board = &view->boards[view->own_board];
    if (board->row_count > 0) {
        text_add_board(&message->line, board);
        message_end_line(message, LINE_MRKDWN);
    }
    add_progress(&message->line, view, board);
    message_end_line(message, LINE_MRKDWN);
    if (board->row_count > 0 && can_guess(report)) {
        add_letters(message, view);
    } else if (board->row_count > 0 && view->answer.letters[0] != '\0') {
        room_add_caddie_button(message, report->id, view->game);
    }
}

/* Of a move that was accepted. NULL where the board says it all. */
static const char *confirmation(const struct report *report)
{
    static const char *const CONFIRMATIONS[] = {
        [ROOM_JOIN] = "You're in. I'll mention you when the game starts.",
        [ROOM_LEAVE] = "You have left.",
        [ROOM_START] = "You started the game.",
        [ROOM_END] = "You ended the game.",
        [ROOM_REMATCH] = "The room is open again. `/wordle room start` starts the next game.",
    };
    if (report->view.solo) {
        return NULL;
    }
    if (report->verb == ROOM_END && !report->outcome.game_ended) {
        return "You closed the room.";
    }
    return CONFIRMATIONS[report->verb];
}

static bool shows_board(const struct report *report)
{
    bool about_board = report->view.solo || report->verb == ROOM_GUESS || report->verb == ROOM_LOOK;
    bool about_room = report->obstacle == OBSTACLE_NONE ||
                      (report->obstacle == OBSTACLE_BUSY && report->view.solo);
    return about_board && about_room && has_board(report);
}

static void add_answer(struct message *message, const struct report *report)
{
    if (report->id != 0) {
        room_add_title(message, report->view.name, report->view.game);
    }
    if (report_is_refusal(report)) {
        refusal_explain(&message->line, report);
        message_end_line(message, LINE_MRKDWN);
    } else if (confirmation(report) != NULL) {
        message_printf(message, LINE_MRKDWN, "%s", confirmation(report));
    }
    if (shows_board(report)) {
        add_board(message, report);
    }
}

json_t *private_answer(const struct report *report)
{
    struct message message = {0};
    add_answer(&message, report);
    if (shows_board(report) && can_guess(report)) {
        room_add_buttons(&message, BUTTON_GUESS, report->id);
    }
    return message_finish(&message);
}

json_t *private_modal(const struct report *report, const char *metadata)
{
    const struct room_view *view = &report->view;
    struct modal modal = {
        .title = "Wordle", .close = "Close", .callback_id = "room_board", .metadata = metadata};
    struct message message = {0};
    add_answer(&message, report);
    if (can_guess(report)) {
        /* Slack keeps what was typed unless the block has a new id. */
        char id[sizeof "guess_-2147483648"];
        (void)snprintf(id, sizeof id, "guess_%d", view->boards[view->own_board].row_count + 1);
        message_add_block(&message, block_input(id, "Your guess", "word", GUESS_INPUT_MAX));
        modal.submit = "Guess";
    }
    return message_finish_modal(&message, modal);
}

static json_t *notice(const char *name, const char *mrkdwn)
{
    struct message message = {0};
    room_add_title(&message, name, 1);
    message_printf(&message, LINE_MRKDWN, "%s", mrkdwn);
    return message_finish(&message);
}

json_t *private_room_opened(const struct report *report)
{
    return notice(report->view.name,
                  "You're the host. When everyone has joined, press Start on the room's card or "
                  "type `/wordle room start`.");
}

json_t *private_new_host(const char *name)
{
    return notice(name, "The host has left, so you are the host now.");
}

json_t *private_card_refused(const char *name, bool bot_is_absent)
{
    return notice(name, bot_is_absent
                            ? "I can't post here, so I have closed this room. Invite me to the "
                              "channel with `/invite` and open it again, or play alone with "
                              "`/wordle play`."
                            : "Slack would not take the room's card, so I have closed the room. "
                              "Please open it again in a while.");
}

static void add_summary(struct buffer *text, const struct room_view *view)
{
    static const char *const STATES[] = {
        [ROOM_LOBBY] = "open to join",
        [ROOM_PLAYING] = "playing",
        [ROOM_FINISHED] = "finished",
    };
    int members = 0;
    for (int i = 0; i < view->board_count; i++) {
        members += !view->boards[i].left;
    }
    text_add_name(text, view->name, NULL);
    buffer_printf(text, ": %s · ", STATES[view->state]);
    text_add_count(text, members, "player");
    buffer_add(text, " · ");
    text_add_rules(text, view);
    bool is_member = view->own_board >= 0 && !view->boards[view->own_board].left;
    buffer_add(text, is_member ? " · you're in" : "");
}

json_t *private_list(const struct room_list *list, const char *preface)
{
    if (list->count == 0) {
        return message_of_mrkdwn("This channel has no rooms. `/wordle room new` opens one, and "
                                 "`/wordle play` starts a game of your own.");
    }
    struct message message = {0};
    message_printf(&message, LINE_MRKDWN, "%s",
                   preface != NULL ? preface : "*Rooms in this channel*");
    for (size_t i = 0; i < list->count; i++) {
        const struct report *room = list->rooms[i];
        add_summary(&message.line, &room->view);
        message_end_line(&message, LINE_PLAIN);
        if (room->view.state == ROOM_LOBBY && room->view.own_board < 0) {
            message_add_accessory(&message, room_button(BUTTON_JOIN, room->id));
        }
        message_end_block(&message);
    }
    return message_finish(&message);
}
