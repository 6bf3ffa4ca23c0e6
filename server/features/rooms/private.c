#include "server/features/rooms/private.h"

#include "server/features/rooms/refusal.h"
#include "server/features/rooms/wording.h"
#include "server/slack/blocks.h"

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

static void add_letters(struct sheet *sheet, const struct room_view *view)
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
            if (sheet->line.length == 0 && mark != MARK_UNTRIED) {
                buffer_printf(&sheet->line, "%s %s:", text_shape((enum mark)mark), HEADINGS[mark]);
            } else if (sheet->line.length == 0) {
                buffer_printf(&sheet->line, "%s:", HEADINGS[mark]);
            }
            buffer_printf(&sheet->line, " %c", 'A' + letter);
        }
        if (sheet->line.length > 0) {
            sheet_end_line(sheet, LINE_SMALL);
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

static void add_board(struct sheet *sheet, const struct report *report)
{
    const struct room_view *view = &report->view;
    const struct room_board *board = &view->boards[view->own_board];
    if (board->row_count > 0) {
        text_add_board(&sheet->line, board);
        sheet_end_line(sheet, LINE_MRKDWN);
    }
    add_progress(&sheet->line, view, board);
    sheet_end_line(sheet, LINE_MRKDWN);
    if (board->row_count > 0 && can_guess(report)) {
        add_letters(sheet, view);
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

static json_t *draw_answer(const struct report *report)
{
    struct sheet sheet = {0};
    if (report->id != 0) {
        sheet_add_title(&sheet, report->view.name, report->view.game);
    }
    if (report_is_refusal(report)) {
        refusal_explain(&sheet.line, report);
        sheet_end_line(&sheet, LINE_MRKDWN);
    } else if (confirmation(report) != NULL) {
        sheet_printf(&sheet, LINE_MRKDWN, "%s", confirmation(report));
    }
    if (shows_board(report)) {
        add_board(&sheet, report);
    }
    return sheet_finish(&sheet);
}

json_t *private_answer(const struct report *report)
{
    json_t *message = draw_answer(report);
    message_add_buttons(message, shows_board(report) && can_guess(report) ? BUTTON_GUESS : 0,
                        report->id);
    return message;
}

/* Slack keeps what was typed unless the block has a new id. */
static json_t *guess_input(int number)
{
    return json_pack("{s:s, s:o, s:o, s:{s:s, s:s, s:i, s:b}}", "type", "input", "block_id",
                     json_sprintf("guess_%d", number), "label", label_new("Your guess"), "element",
                     "type", "plain_text_input", "action_id", "word", "max_length", GUESS_INPUT_MAX,
                     "focus_on_load", true);
}

json_t *private_modal(const struct report *report, const char *metadata)
{
    const struct room_view *view = &report->view;
    json_t *message = draw_answer(report);
    json_t *modal =
        json_pack("{s:s, s:s, s:s, s:o, s:o, s:O}", "type", "modal", "callback_id", "room_board",
                  "private_metadata", metadata, "title", label_new("Wordle"), "close",
                  label_new("Close"), "blocks", json_object_get(message, "blocks"));
    if (can_guess(report)) {
        message_add_block(modal, guess_input(view->boards[view->own_board].row_count + 1));
        json_object_set_new(modal, "submit", label_new("Guess"));
    }
    json_decref(message);
    return modal;
}

static json_t *notice(const char *name, const char *mrkdwn)
{
    struct sheet sheet = {0};
    sheet_add_title(&sheet, name, 1);
    sheet_printf(&sheet, LINE_MRKDWN, "%s", mrkdwn);
    return sheet_finish(&sheet);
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
    struct sheet sheet = {0};
    const char *heading = preface != NULL ? preface : "*Rooms in this channel*";
    json_t *blocks = json_pack("[o]", block_mrkdwn(heading));
    sheet_printf(&sheet, LINE_MRKDWN, "%s", heading);
    for (size_t i = 0; i < list->count; i++) {
        const struct report *room = list->rooms[i];
        add_summary(&sheet.line, &room->view);
        json_t *block = block_plain(sheet.line.bytes);
        if (room->view.state == ROOM_LOBBY && room->view.own_board < 0) {
            json_t *buttons = buttons_new(BUTTON_JOIN, room->id);
            json_object_set(block, "accessory", json_array_get(buttons, 0));
            json_decref(buttons);
        }
        json_array_append_new(blocks, block);
        sheet_end_line(&sheet, LINE_PLAIN);
    }
    json_t *message = sheet_finish(&sheet);
    json_object_set_new(message, "blocks", blocks);
    return message;
}
