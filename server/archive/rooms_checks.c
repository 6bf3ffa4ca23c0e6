#include "server/archive/consistency.h"

#include <inttypes.h>

#include "core/rooms/room.h"
#include "core/rooms/room_text.h"

static bool is_open(const struct record *room)
{
    return !json_text_is(room->fields, "state", "closed");
}

static bool has_own_name(struct ledger *ledger, const struct record *room)
{
    ledger_key(ledger, "an open room named %s", record_text(room, "name"));
    for (char *name = ledger->key.bytes; *name != '\0'; name++) {
        *name = room_text_lower(*name);
    }
    return ledger_is_first(ledger->in_section, room, "%s", ledger->key.bytes) ||
           record_refuse(room, "name", "another open room has it");
}

bool rooms_enter_room(struct ledger *ledger, const struct record *record)
{
    ledger_renew(&ledger->in_record);
    ledger->members = 0;
    bool solo = record_is_true(record, "solo");
    if (solo != json_text_is(record->fields, "name", "")) {
        return record_refuse(record, "name", "must be empty for a solo game, and only for that");
    }
    bool started = json_text_is(record->fields, "state", "playing") ||
                   json_text_is(record->fields, "state", "finished") ||
                   !json_text_is(record->fields, "ending", "none");
    if (started && json_text_is(record->fields, "answer", "")) {
        return record_refuse(record, "answer", "is empty, but the game has started");
    }
    return ledger_is_first(ledger->in_file, record, "room %" PRId64 " of %s",
                           json_int_at(record->fields, "id"), record_text(record, "team")) &&
           (solo || !is_open(record) || has_own_name(ledger, record));
}

bool rooms_enter_board(struct ledger *ledger, const struct record *record)
{
    const char *user = record_text(record, "user");
    bool member = is_open(record->outer) && !record_is_true(record, "left");
    json_object_set_new(record->fields, "member", json_boolean(member));
    ledger->members += member;
    if (record->position == ROOM_PLAYERS_MAX) {
        return record_refuse(record, NULL, "a room has at most %d players", ROOM_PLAYERS_MAX);
    }
    if (json_string_length(record_value(record, "guesses")) / WORD_LENGTH >
        (size_t)record_number(record->outer, "guess_limit")) {
        return record_refuse(record, "guesses", "are more than the room's `guess_limit`");
    }
    return ledger_is_first(ledger->in_record, record, "player %s", user) &&
           (!member || ledger_is_first(ledger->in_section, record, "an open room of %s", user));
}

bool rooms_leave_room(struct ledger *ledger, const struct record *record)
{
    return ledger->members > 0 || !is_open(record) ||
           record_refuse(record, "players", "an open room needs someone who has not left");
}
