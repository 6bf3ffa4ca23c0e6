#include "server/features/caddie/buttons.h"

#include <stdlib.h>

#include "core/rooms/room_view.h"
#include "db/rooms/rooms.h"
#include "server/features/caddie/wording.h"
#include "server/outbox/lanes.h"
#include "server/outbox/simple.h"

/* Beside the message with the button, or in place of the modal. Empties `message`. */
static void respond(struct db *db, const struct interaction *interaction, struct message *message)
{
    const char *view = json_text_at(json_object_get(interaction->payload, "view"), "id");
    if (view == NULL) {
        interaction_respond(db, interaction, message_finish(message), false);
        return;
    }
    json_t *modal =
        message_finish_modal(message, (struct modal){.title = CADDIE_TITLE, .close = "Close"});
    simple_enqueue_call(
        db, lane_of_person(db, interaction->key.team, LANE_RESPONSE, interaction->user),
        "views.update", json_pack("{s:s, s:o}", "view_id", view, "view", modal), interaction->now);
}

/* Returns why not, or NULL. Only the presser's own view is read, so nothing secret comes out. */
static const char *load_game(struct db *db, const struct interaction *interaction,
                             struct played_game *game)
{
    char *end = NULL;
    struct room_key key = {interaction->key.team, strtoll(interaction->text, &end, 10)};
    const struct stored_room *stored = key.id > 0 ? db_room_load(db, key, ROOM_READ_ONLY) : NULL;
    if (stored == NULL || *end != ':' || strtol(end + 1, NULL, 10) != stored->room.game) {
        return "I no longer have that game's guesses, so the caddie can't review it.";
    }
    struct room_view *view = db_new(db, 1, sizeof *view);
    room_view_for(&stored->room, interaction->user, view);
    const struct room_board *board = view->own_board >= 0 ? &view->boards[view->own_board] : NULL;
    if (board == NULL || board->row_count == 0 || view->answer.letters[0] == '\0') {
        return "The caddie reviews your own finished game, and you have none in this room.";
    }
    *game =
        (struct played_game){.count = board->row_count, .answer = view->answer, .hard = view->hard};
    for (int i = 0; i < board->row_count; i++) {
        game->guesses[i] = board->rows[i].word;
    }
    return NULL;
}

static json_t *check(struct db *db, const struct interaction *interaction, void *context)
{
    struct caddie_request *request = context;
    const char *refusal = load_game(db, interaction, &request->game);
    request->state = refusal == NULL ? REQUEST_READY : REQUEST_NO_SHARE;
    if (refusal != NULL) {
        struct message message = {0};
        buffer_add(&message.line, refusal);
        respond(db, interaction, &message);
    }
    return NULL;
}

static json_t *answer(struct db *db, const struct interaction *interaction, void *context)
{
    (void)context;
    const struct caddie_request *request = interaction_computed(interaction);
    struct message message = {0};
    if (request->state == REQUEST_REVIEWED) {
        caddie_add_review(&message, request);
    } else {
        caddie_explain(&message.line, request);
    }
    respond(db, interaction, &message);
    return NULL;
}

json_t *room_review_press(const struct interaction *interaction)
{
    if (interaction_computed(interaction) != NULL) {
        return interaction_transact(interaction, answer, NULL);
    }
    struct caddie_request request = {.in_room = true};
    interaction_transact(interaction, check, &request);
    if (request.state == REQUEST_READY) {
        request_review(interaction, &request);
    }
    return NULL;
}
