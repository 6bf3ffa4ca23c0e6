#include "server/features/rooms/messages.h"

#include "server/features/rooms/wording.h"
#include "server/slack/message.h"

enum {
    EXCERPT_CHARACTERS_MAX = 40
};

static const char *const FLAWS[] = {
    [WORD_EMPTY] = "Type a five-letter word.",
    [WORD_NOT_LETTERS] = "A word takes only the letters A to Z.",
    [WORD_TOO_SHORT] = "That is too short: a word has five letters.",
    [WORD_TOO_LONG] = "That is too long: a word has five letters.",
    [WORD_UNKNOWN] = "That word is not in my dictionary.",
    [WORD_SLUR] = "That word is used as a slur, so I keep it off the boards.",
};

static const char CLOSED[] = "That room has closed. `/wordle room new` opens another.";

bool refusal_is_about_the_word(const struct report *report)
{
    enum room_refusal refusal = report->outcome.refusal;
    return refusal == ROOM_REFUSED_BAD_WORD || refusal == ROOM_REFUSED_REPEATED_GUESS ||
           refusal == ROOM_REFUSED_HARD_MODE;
}

static void explain_word(struct buffer *text, const struct room_outcome *outcome)
{
    const struct hard_breach *breach = &outcome->breach;
    int letter = breach->letter - 'a' + 'A';
    if (outcome->refusal == ROOM_REFUSED_REPEATED_GUESS) {
        text_add_word(text, outcome->guess);
        buffer_add(text, " was your last guess.");
    } else if (outcome->flaw == WORD_UNKNOWN) {
        text_add_word(text, outcome->guess);
        buffer_add(text, " is not in my dictionary.");
    } else if (outcome->flaw != WORD_SOUND) {
        buffer_add(text, FLAWS[outcome->flaw]);
    } else if (breach->rule == HARD_HIT_MOVED) {
        buffer_printf(text, "Hard mode: letter %d must be %c.", breach->position, letter);
    } else if (breach->count > 1) {
        buffer_printf(text, "Hard mode: your guess must use %c at least %d times.", letter,
                      breach->count);
    } else {
        buffer_printf(text, "Hard mode: your guess must use %c.", letter);
    }
    buffer_add(text, " That cost no guess.");
}

static void explain_obstacle(struct buffer *text, const struct report *report)
{
    static const char *const OBSTACLES[] = {
        [OBSTACLE_NOT_IN_A_ROOM] =
            "You have no game under way here. `/wordle play` starts one of your own, and "
            "`/wordle room list` shows a channel's rooms.",
        [OBSTACLE_SEVERAL_GAMES] = "You're in more than one game, so I haven't used that guess. "
                                   "Press Guess on the room's card, or guess in its channel.",
        [OBSTACLE_ROOM_GONE] = CLOSED,
        [OBSTACLE_EARLIER_GAME] = "That board was from an earlier game. Close it and press Guess.",
        [OBSTACLE_BUSY] = "You're in this one already, and it is one game at a time in a channel. "
                          "`/wordle room leave` takes you out of it.",
        [OBSTACLE_NAME_TAKEN] = "This channel has a room of that name already. Choose another.",
        [OBSTACLE_TOO_MANY_ROOMS] =
            "This channel has all the rooms it can hold. `/wordle room list` shows them.",
    };
    buffer_add(text, OBSTACLES[report->obstacle]);
    if (report->obstacle == OBSTACLE_NAME_TAKEN && report->view.state == ROOM_FINISHED) {
        buffer_printf(text,
                      " Its host, <@%s>, can call a rematch, or close it with "
                      "`/wordle room end`.",
                      report->view.host);
    }
}

static void explain_rule(struct buffer *text, const struct report *report)
{
    static const char *const HOSTS_MOVES[] = {
        [ROOM_START] = "start the game",
        [ROOM_END] = "end the game or close the room",
        [ROOM_REMATCH] = "call a rematch",
    };
    const char *host = report->view.host;
    switch (report->outcome.refusal) {
    case ROOM_REFUSED_NOT_HOST:
        buffer_printf(text, "Only the host, <@%s>, can %s.", host, HOSTS_MOVES[report->verb]);
        break;
    case ROOM_REFUSED_NOT_STARTED:
        buffer_printf(text, "The game has not started yet. The host, <@%s>, starts it.", host);
        break;
    case ROOM_REFUSED_RUNNING:
        buffer_add(text, report->verb == ROOM_JOIN
                             ? "The game has started, so nobody can join it. Wait for a rematch, "
                               "or open a room with `/wordle room new`."
                             : "The game is under way.");
        break;
    case ROOM_REFUSED_GAME_OVER:
        buffer_printf(text, "The game is over. The host, <@%s>, can call a rematch.", host);
        break;
    case ROOM_REFUSED_ALREADY_MEMBER:
        buffer_add(text, "You're in this room already.");
        break;
    case ROOM_REFUSED_FULL:
        buffer_printf(text, "The room is full at %d players. `/wordle room new` opens another.",
                      ROOM_PLAYERS_MAX);
        break;
    case ROOM_REFUSED_BOARD_DONE:
        buffer_add(text, "You have finished this game.");
        break;
    case ROOM_REFUSED_CLOSED:
        buffer_add(text, report->view.solo ? "That game is over." : CLOSED);
        break;
    default:
        buffer_add(text, "You're not in this room.");
        buffer_add(text, report->view.state == ROOM_LOBBY ? " Press Join to play." : "");
    }
}

void refusal_explain(struct buffer *text, const struct report *report)
{
    if (report->obstacle != OBSTACLE_NONE) {
        explain_obstacle(text, report);
    } else if (refusal_is_about_the_word(report)) {
        explain_word(text, &report->outcome);
    } else {
        explain_rule(text, report);
    }
}

static void explain_mistake(struct buffer *text, struct room_mistake mistake)
{
    static const char *const MISTAKES[] = {
        [ROOM_MISTAKE_UNKNOWN_OPTION] = "The options are `guesses=N`, `hard` and `words=`.",
        [ROOM_MISTAKE_REPEATED_OPTION] = "Give each option once.",
        [ROOM_MISTAKE_MISSING_EQUALS] = "That looks like an option without its `=`.",
        [ROOM_MISTAKE_MISSING_VALUE] = "That option needs `=` and a value.",
        [ROOM_MISTAKE_HARD_HAS_VALUE] = "`hard` takes no value: leave it out for the usual game.",
        [ROOM_MISTAKE_TEXT_AFTER_WORDS] = "Put commas between the words, and the name first.",
        [ROOM_MISTAKE_SECOND_NAME] = "Keep the name in one piece, before the options.",
        [ROOM_MISTAKE_NAME_CHARACTER] = "A name can't hold `,`, `:`, `=` or control characters.",
    };
    if (mistake.kind == ROOM_MISTAKE_BAD_WORD) {
        buffer_add(text, FLAWS[mistake.flaw]);
    } else if (mistake.kind == ROOM_MISTAKE_GUESS_LIMIT) {
        buffer_printf(text, "`guesses` is a number from 1 to %d.", ROOM_GUESSES_MAX);
    } else if (mistake.kind == ROOM_MISTAKE_TOO_MANY_WORDS) {
        buffer_printf(text, "A room takes at most %d words.", ROOM_WORDS_MAX);
    } else if (mistake.kind == ROOM_MISTAKE_NAME_TOO_LONG) {
        buffer_printf(text, "A name has at most %d characters.", ROOM_NAME_CHARACTERS_MAX);
    } else {
        buffer_add(text, MISTAKES[mistake.kind]);
    }
}

static void add_excerpt(struct buffer *text, struct room_text excerpt)
{
    struct buffer clean = {0};
    for (int count = 0; excerpt.length > 0 && count < EXCERPT_CHARACTERS_MAX; count++) {
        const char *start = excerpt.start;
        uint32_t character = room_text_take(&excerpt);
        if (character_is_printable(character)) {
            buffer_add_bytes(&clean, start, (size_t)(excerpt.start - start));
        } else {
            buffer_add(&clean, "\uFFFD");
        }
    }
    text_add_escaped(text, buffer_text(&clean));
    buffer_add(text, excerpt.length > 0 ? "…" : "");
    buffer_release(&clean);
}

json_t *refusal_of_options(struct room_mistake mistake, const char *typed)
{
    struct message message = {0};
    buffer_add(&message.line, "I opened no room, because of “");
    add_excerpt(&message.line, (struct room_text){typed + mistake.offset, mistake.length});
    message_printf(&message, LINE_PLAIN, "”.");
    explain_mistake(&message.line, mistake);
    message_end_line(&message, LINE_MRKDWN);
    message_printf(&message, LINE_SMALL,
                   "For example: `/wordle room new Lunch club guesses=8 hard words=crane,slate`");
    return message_finish(&message);
}
