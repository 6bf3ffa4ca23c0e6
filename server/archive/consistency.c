#include "server/archive/consistency.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/calendar.h"
#include "core/rooms/room.h"
#include "server/slack/fields.h"

enum {
    MISSED_SCORE = 7
};

static json_t *value_of(const struct record *record, const char *field)
{
    return json_object_get(record->fields, field);
}

static const char *text_of(const struct record *record, const char *field)
{
    return json_text_at(record->fields, field);
}

static int number_of(const struct record *record, const char *field)
{
    return (int)json_int_at(record->fields, field);
}

static int64_t instant_of(const struct record *record, const char *field)
{
    int64_t instant = 0;
    return slack_ts_at(record->fields, field, &instant) ? instant : 0;
}

static bool is_set(const struct record *record, const char *field)
{
    return json_true_at(record->fields, field);
}

static bool is_null(const struct record *record, const char *field)
{
    return json_is_null(value_of(record, field));
}

static int hole_of(const struct record *record, const char *field, size_t index)
{
    return (int)json_integer_value(json_array_get(value_of(record, field), index));
}

static void default_to(const struct record *record, const char *field, json_t *value)
{
    if (is_null(record, field)) {
        json_object_set(record->fields, field, value);
    }
    json_decref(value);
}

static void renew(json_t **set)
{
    json_decref(*set);
    *set = json_object();
}

/* Lasts until the next call. */
__attribute__((format(printf, 2, 3))) static const char *key(struct ledger *ledger,
                                                             const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_clear(&ledger->key);
    buffer_vprintf(&ledger->key, format, arguments);
    va_end(arguments);
    return buffer_text(&ledger->key);
}

/* `identity` is a phrase: "channel C1 of T1". */
static bool is_first(json_t *set, const struct record *record, const char *identity)
{
    if (json_object_get(set, identity) != NULL) {
        return record_refuse(record, NULL, "%s is in the file twice", identity);
    }
    json_object_set_new(set, identity, json_null());
    return true;
}

static bool enter_file(struct ledger *ledger, const struct record *record)
{
    (void)record;
    renew(&ledger->in_file);
    return true;
}

static bool enter_channel(struct ledger *ledger, const struct record *record)
{
    renew(&ledger->in_section);
    renew(&ledger->scores);
    renew(&ledger->uncarded);
    ledger->channel = (struct channel_facts){
        .first_puzzle = -1, .last_puzzle = -1, .last_hole = -1, .announced_through = -1};
    return is_first(
        ledger->in_file, record,
        key(ledger, "channel %s of %s", text_of(record, "channel"), text_of(record, "team")));
}

static bool leave_channel(struct ledger *ledger, const struct record *record)
{
    for (void *each = json_object_iter(ledger->uncarded); each != NULL;
         each = json_object_iter_next(ledger->uncarded, each)) {
        const char *puzzle = json_object_iter_key(each);
        if (json_integer_value(json_object_iter_value(each)) > 0 &&
            strtol(puzzle, NULL, 10) <= ledger->channel.announced_through) {
            return record_refuse(record, "rounds", "no card has a counted submission of puzzle %s",
                                 puzzle);
        }
    }
    return true;
}

static bool enter_format(struct ledger *ledger, const struct record *record)
{
    ledger->channel.format_count++;
    for (size_t i = 0; i < ledger->zones.count; i++) {
        if (strcmp(ledger->zones.names[i], text_of(record, "timezone")) == 0) {
            return true;
        }
    }
    return record_refuse(record, "timezone", "%s is no time zone that this Postgres knows",
                         reader_quote(value_of(record, "timezone")).text);
}

static bool enter_share(struct ledger *ledger, const struct record *record)
{
    default_to(record, "sent_at", json_incref(value_of(record, "ts")));
    int64_t ts = instant_of(record, "ts");
    int64_t sent_at = instant_of(record, "sent_at");
    if (sent_at < ts) {
        return record_refuse(record, "sent_at", "is before `ts`");
    }
    return is_first(ledger->in_section, record,
                    sent_at == ts ? key(ledger, "message %s", ts_format(ts).text)
                                  : key(ledger, "the edit at %s of message %s",
                                        ts_format(sent_at).text, ts_format(ts).text));
}

static void add_uncarded(struct ledger *ledger, int puzzle, int change)
{
    const char *day = key(ledger, "%d", puzzle);
    json_object_set_new(ledger->uncarded, day,
                        json_integer(json_int_at(ledger->uncarded, day) + change));
}

static void note_counted(struct ledger *ledger, const struct record *record)
{
    struct channel_facts *facts = &ledger->channel;
    int puzzle = number_of(record, "puzzle");
    json_object_set(ledger->scores, key(ledger, "%d %s", puzzle, text_of(record, "user")),
                    value_of(record, "score"));
    add_uncarded(ledger, puzzle, 1);
    if (facts->first_puzzle < 0 || puzzle < facts->first_puzzle) {
        facts->first_puzzle = puzzle;
    }
    if (puzzle > facts->last_puzzle) {
        facts->last_puzzle = puzzle;
    }
    if (instant_of(record, "ts") > facts->last_ts) {
        facts->last_ts = instant_of(record, "ts");
    }
}

static bool enter_submission(struct ledger *ledger, const struct record *record)
{
    int puzzle = number_of(record, "puzzle");
    bool counted = is_set(record, "counted");
    default_to(record, "outcome", json_string(counted ? "played" : "late"));
    bool played = json_text_is(record->fields, "outcome", "played");
    if (counted != played && !(played && calendar_is_weekend(puzzle))) {
        return record_refuse(record, "counted", "contradicts the outcome \"%s\"",
                             text_of(record, "outcome"));
    }
    if (counted) {
        note_counted(ledger, record);
    }
    return is_first(
               ledger->in_section, record,
               key(ledger, "a submission of %s for puzzle %d", text_of(record, "user"), puzzle)) &&
           enter_share(ledger, record);
}

static bool enter_refusal(struct ledger *ledger, const struct record *record)
{
    if (json_text_is(record->fields, "outcome", "voided") == is_null(record, "voided_at")) {
        return record_refuse(record, "voided_at", "must be set for a void, and only for that");
    }
    return enter_share(ledger, record);
}

static bool follow_holes(struct channel_facts *facts, const struct record *round)
{
    int holes = (int)json_array_size(value_of(round, "puzzles"));
    for (size_t i = 0; i < (size_t)holes; i++) {
        int puzzle = hole_of(round, "puzzles", i);
        if (puzzle <= facts->last_hole) {
            return record_refuse(round, "puzzles", "%d cannot follow %d", puzzle, facts->last_hole);
        }
        facts->last_hole = puzzle;
    }
    if (is_set(round, "finished")) {
        facts->round_holes = holes;
    } else if (facts->round_holes <= holes) {
        facts->round_holes = holes + 1;
    }
    return true;
}

static bool enter_round(struct ledger *ledger, const struct record *record)
{
    struct channel_facts *facts = &ledger->channel;
    renew(&ledger->in_record);
    ledger->lowest_total = INT64_MAX;
    default_to(record, "announced", json_boolean(is_set(record, "finished")));
    if ((size_t)number_of(record, "number") != record->position + 1) {
        return record_refuse(record, "number", "must be %zu: rounds count from 1, without a gap",
                             record->position + 1);
    }
    if (!follow_holes(facts, record)) {
        return false;
    }
    if (is_set(record, "announced")) {
        if (!is_set(record, "finished") || (size_t)facts->announced_rounds != record->position) {
            return record_refuse(record, "announced",
                                 "needs the round finished, and those before it announced");
        }
        facts->announced_rounds++;
        facts->announced_through = facts->last_hole;
    }
    return true;
}

/* Only an announced card must match: the others are as old as the last tick. */
static bool match_submissions(struct ledger *ledger, const struct record *card)
{
    for (size_t i = 0; i < json_array_size(value_of(card, "scores")); i++) {
        int puzzle = hole_of(card->outer, "puzzles", i);
        int score = hole_of(card, "scores", i);
        int64_t sent =
            json_int_at(ledger->scores, key(ledger, "%d %s", puzzle, text_of(card, "user")));
        if (sent == 0 && score != MISSED_SCORE) {
            return record_refuse(card, "scores", "has %d for puzzle %d, but no counted submission",
                                 score, puzzle);
        }
        if (sent != 0 && score != sent) {
            return record_refuse(card, "scores",
                                 "has %d for puzzle %d, but the submission is %" PRId64, score,
                                 puzzle, sent);
        }
        add_uncarded(ledger, puzzle, sent != 0 ? -1 : 0);
    }
    return true;
}

static bool contains(const json_t *list, const json_t *value)
{
    size_t i = 0;
    while (i < json_array_size(list) && !json_equal(json_array_get(list, i), value)) {
        i++;
    }
    return i < json_array_size(list);
}

static bool enter_card(struct ledger *ledger, const struct record *record)
{
    const struct record *round = record->outer;
    size_t holes = json_array_size(value_of(round, "puzzles"));
    if (json_array_size(value_of(record, "scores")) != holes) {
        return record_refuse(record, "scores", "must have one for each of the round's %zu puzzles",
                             holes);
    }
    int total = 0;
    for (size_t i = 0; i < holes; i++) {
        total += hole_of(record, "scores", i);
    }
    if (total != number_of(record, "total")) {
        return record_refuse(record, "total", "is %d, but the scores add up to %d",
                             number_of(record, "total"), total);
    }
    const char *identity = key(ledger, "the card of %s", text_of(record, "user"));
    if (!is_first(ledger->in_record, record, identity)) {
        return false;
    }
    json_object_set_new(ledger->in_record, identity, json_integer(total));
    ledger->lowest_total = total < ledger->lowest_total ? total : ledger->lowest_total;
    bool won = contains(value_of(round, "winners"), value_of(record, "user"));
    json_object_set_new(record->fields, "won", json_boolean(won));
    return !is_set(round, "announced") || match_submissions(ledger, record);
}

static bool leave_round(struct ledger *ledger, const struct record *record)
{
    const json_t *winners = value_of(record, "winners");
    if (!is_set(record, "finished")) {
        return json_array_size(winners) == 0 ||
               record_refuse(record, "winners", "must be empty until the round is finished");
    }
    bool right = true;
    for (size_t i = 0; right && i < json_array_size(winners); i++) {
        const char *card =
            key(ledger, "the card of %s", json_string_value(json_array_get(winners, i)));
        right = json_int_at(ledger->in_record, card) == ledger->lowest_total;
        json_object_del(ledger->in_record, card);
    }
    for (void *each = json_object_iter(ledger->in_record); right && each != NULL;
         each = json_object_iter_next(ledger->in_record, each)) {
        right = json_integer_value(json_object_iter_value(each)) != ledger->lowest_total;
    }
    return right || record_refuse(record, "winners", "must be the players with the lowest total");
}

static bool enter_reminder(struct ledger *ledger, const struct record *record)
{
    if (is_null(record, "minute") != is_null(record, "due_at")) {
        return record_refuse(record, "due_at", "must be null when `minute` is, and only then");
    }
    return is_first(
        ledger->in_file, record,
        key(ledger, "the reminder of %s in %s", text_of(record, "user"), text_of(record, "team")));
}

static bool is_open(const struct record *room)
{
    return !json_text_is(room->fields, "state", "closed");
}

static bool has_own_name(struct ledger *ledger, const struct record *room)
{
    key(ledger, "an open room named %s", text_of(room, "name"));
    for (char *name = ledger->key.bytes; *name != '\0'; name++) {
        *name = (char)(*name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name);
    }
    return is_first(ledger->in_section, room, ledger->key.bytes) ||
           record_refuse(room, "name", "another open room has it");
}

static bool enter_room(struct ledger *ledger, const struct record *record)
{
    renew(&ledger->in_record);
    ledger->members = 0;
    bool solo = is_set(record, "solo");
    if (solo != json_text_is(record->fields, "name", "")) {
        return record_refuse(record, "name", "must be empty for a solo game, and only for that");
    }
    bool started = json_text_is(record->fields, "state", "playing") ||
                   json_text_is(record->fields, "state", "finished") ||
                   !json_text_is(record->fields, "ending", "none");
    if (started && json_text_is(record->fields, "answer", "")) {
        return record_refuse(record, "answer", "is empty, but the game has started");
    }
    return is_first(ledger->in_file, record,
                    key(ledger, "room %" PRId64 " of %s", json_int_at(record->fields, "id"),
                        text_of(record, "team"))) &&
           (solo || !is_open(record) || has_own_name(ledger, record));
}

static bool enter_board(struct ledger *ledger, const struct record *record)
{
    const char *user = text_of(record, "user");
    bool member = is_open(record->outer) && !is_set(record, "left");
    json_object_set_new(record->fields, "member", json_boolean(member));
    ledger->members += member;
    if (record->position == ROOM_PLAYERS_MAX) {
        return record_refuse(record, NULL, "a room has at most %d players", ROOM_PLAYERS_MAX);
    }
    if (json_string_length(value_of(record, "guesses")) / WORD_LENGTH >
        (size_t)number_of(record->outer, "guess_limit")) {
        return record_refuse(record, "guesses", "are more than the room's `guess_limit`");
    }
    return is_first(ledger->in_record, record, key(ledger, "player %s", user)) &&
           (!member ||
            is_first(ledger->in_section, record, key(ledger, "an open room of %s", user)));
}

static bool leave_room(struct ledger *ledger, const struct record *record)
{
    return ledger->members > 0 || !is_open(record) ||
           record_refuse(record, "players", "an open room needs someone who has not left");
}

static bool enter_workspace(struct ledger *ledger, const struct record *record)
{
    renew(&ledger->in_section);
    bool has_token = !is_null(record, "sealed_token");
    bool ended = !is_null(record, "uninstalled_at");
    if ((has_token && ended) || (has_token || ended) == is_null(record, "installed_at")) {
        return record_refuse(record, "installed_at",
                             "goes with either `sealed_token` or `uninstalled_at`");
    }
    if (is_set(record, "erasing") && !ended) {
        return record_refuse(record, "erasing", "needs `uninstalled_at`");
    }
    return is_first(ledger->in_file, record, key(ledger, "workspace %s", text_of(record, "team")));
}

static bool enter_lane(struct ledger *ledger, const struct record *record)
{
    return is_first(ledger->in_section, record,
                    key(ledger, "%s %s", text_of(record, "channel"), text_of(record, "lane"))) ||
           record_refuse(record, "lane", "is in the file twice");
}

static const struct {
    bool (*enter)(struct ledger *ledger, const struct record *record);
    bool (*leave)(struct ledger *ledger, const struct record *record);
    const char *unique; /* a field that tells such records apart in their channel or workspace */
} RULES[PART_COUNT] = {
    [PART_FILE] = {.enter = enter_file},
    [PART_CHANNEL] = {.enter = enter_channel, .leave = leave_channel},
    [PART_FORMAT] = {.enter = enter_format},
    [PART_SUBMISSION] = {.enter = enter_submission},
    [PART_REFUSAL] = {.enter = enter_refusal},
    [PART_ROUND] = {.enter = enter_round, .leave = leave_round},
    [PART_CARD] = {.enter = enter_card},
    [PART_REMINDER] = {.enter = enter_reminder},
    [PART_ROOM] = {.enter = enter_room, .leave = leave_room},
    [PART_BOARD] = {.enter = enter_board},
    [PART_ROOM_WINS] = {.unique = "user"},
    [PART_WORKSPACE] = {.enter = enter_workspace},
    [PART_PERSON] = {.unique = "user"},
    [PART_ERASURE] = {.unique = "digest"},
    [PART_MOVE] = {.unique = "from"},
    [PART_LANE] = {.enter = enter_lane},
};

bool consistency_enter(void *context, const struct record *record)
{
    struct ledger *ledger = context;
    const char *unique = RULES[record->part].unique;
    if (unique != NULL) {
        return is_first(ledger->in_section, record,
                        key(ledger, "\"%s\": \"%s\"", unique, text_of(record, unique)));
    }
    return RULES[record->part].enter == NULL || RULES[record->part].enter(ledger, record);
}

bool consistency_leave(void *context, const struct record *record)
{
    return RULES[record->part].leave == NULL || RULES[record->part].leave(context, record);
}

void consistency_release(struct ledger *ledger)
{
    json_decref(ledger->in_file);
    json_decref(ledger->in_section);
    json_decref(ledger->in_record);
    json_decref(ledger->scores);
    json_decref(ledger->uncarded);
    buffer_release(&ledger->key);
}
