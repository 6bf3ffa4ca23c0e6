/*
 * A button's value is a room's id, and the modal's metadata is "ID:GAME". Neither is trusted: they
 * only say which room the signed sender of the request is asking about.
 */
#include "server/features/rooms/buttons.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "server/features/rooms/messages.h"

enum {
    NO_ROOM = -1
};

static struct move read_move(const struct interaction *interaction, enum room_verb verb)
{
    char *end = NULL;
    long long id = strtoll(interaction->text, &end, 10);
    long game = *end == ':' ? strtol(end + 1, &end, 10) : 0;
    if (id <= 0 || game < 0 || game > INT_MAX || *end != '\0') {
        return (struct move){.verb = verb, .id = NO_ROOM};
    }
    return (struct move){.verb = verb, .id = id, .game = (int)game};
}

static json_t *modal_of(struct db *db, const struct report *report)
{
    return private_modal(report, db_printf(db, "%" PRId64 ":%d", report->id, report->view.game));
}

/* The card shows a move that was accepted, so only a refusal needs an answer. */
static json_t *make_move(struct db *db, const struct interaction *interaction, void *context)
{
    const struct move *move = context;
    const struct report *report = move_make(db, interaction, *move);
    if (report_is_refusal(report) || report->view.solo) {
        interaction_respond(db, interaction, private_answer(report), false);
    }
    return NULL;
}

static json_t *press(const struct interaction *interaction)
{
    static const struct {
        const char *action_id;
        enum room_verb verb;
    } MOVES[] = {
        {"room_join", ROOM_JOIN}, {"room_leave", ROOM_LEAVE},     {"room_start", ROOM_START},
        {"room_end", ROOM_END},   {"room_rematch", ROOM_REMATCH},
    };
    for (size_t i = 0; i < sizeof MOVES / sizeof *MOVES; i++) {
        if (interaction->key.channel != NULL &&
            strcmp(MOVES[i].action_id, interaction->name) == 0) {
            struct move move = read_move(interaction, MOVES[i].verb);
            return interaction_transact(interaction, make_move, &move);
        }
    }
    return NULL;
}

/* Returns the modal. */
static json_t *look_at_board(struct db *db, const struct interaction *interaction, void *context)
{
    (void)context;
    const struct report *report = move_make(db, interaction, read_move(interaction, ROOM_LOOK));
    if (report_is_refusal(report)) {
        interaction_respond(db, interaction, private_answer(report), false);
        return NULL;
    }
    return modal_of(db, report);
}

static json_t *open_modal(const struct interaction *interaction)
{
    interaction_open_modal(interaction, look_at_board,
                           "Slack did not open your board. Press Guess again, or type "
                           "`/wordle guess WORD`.");
    return NULL;
}

static json_t *guess_in_modal(struct db *db, const struct interaction *interaction, void *context)
{
    (void)context;
    const json_t *state = json_object_get(json_object_get(interaction->payload, "view"), "state");
    void *field = json_object_iter(json_object_get(state, "values"));
    const json_t *typed =
        json_object_get(json_object_get(json_object_iter_value(field), "word"), "value");
    struct move move = read_move(interaction, ROOM_GUESS);
    move.text = (struct room_text){json_is_string(typed) ? json_string_value(typed) : "",
                                   json_string_length(typed)};
    const struct report *report = move_make(db, interaction, move);
    if (field == NULL || !refusal_is_about_the_word(report)) {
        return json_pack("{s:s, s:o}", "response_action", "update", "view", modal_of(db, report));
    }
    struct buffer reason = {0};
    refusal_explain(&reason, report);
    json_t *answer = json_pack("{s:s, s:{s:s}}", "response_action", "errors", "errors",
                               json_object_iter_key(field), reason.bytes);
    buffer_release(&reason);
    return answer;
}

static json_t *submit(const struct interaction *interaction)
{
    return interaction_transact(interaction, guess_in_modal, NULL);
}

const struct interaction_route ROOM_INTERACTIONS[] = {
    {"block_actions", "room_guess", open_modal},
    {"block_actions", "room_", press},
    {"view_submission", "room_board", submit},
    {0},
};
