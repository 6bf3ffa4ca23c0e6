#include "server/archive/consistency.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/calendar.h"
#include "core/base/memory.h"
#include "core/golf/earlier.h"
#include "core/shares/share.h"

static bool check_organisers(struct ledger *ledger, const struct record *record)
{
    if (record_is_null(record, "organisers")) {
        json_t *only =
            record_is_null(record, "organiser") ? NULL : record_value(record, "organiser");
        record_default(record, "organisers", json_pack("[O*]", only));
    }
    json_t *organisers = record_value(record, "organisers");
    json_t *first = json_array_size(organisers) > 0 ? json_array_get(organisers, 0) : json_null();
    record_default(record, "organiser", json_incref(first));
    if (!json_equal(record_value(record, "organiser"), first)) {
        return record_refuse(record, "organiser", "must be the first of `organisers`");
    }
    bool distinct = true;
    for (size_t i = 0; distinct && i < json_array_size(organisers); i++) {
        const char *id = json_string_value(json_array_get(organisers, i));
        distinct = ledger_is_first(ledger->in_section, record, "organiser %s", id);
    }
    return distinct;
}

bool golf_enter_channel(struct ledger *ledger, const struct record *record)
{
    ledger_renew(&ledger->in_section);
    ledger_renew(&ledger->scores);
    ledger_renew(&ledger->uncarded);
    ledger_renew(&ledger->unexplained);
    ledger->channel = (struct channel_facts){
        .first_puzzle = -1, .last_puzzle = -1, .last_hole = -1, .announced_through = -1};
    return ledger_is_first(ledger->in_file, record, "channel %s of %s",
                           record_text(record, "channel"), record_text(record, "team")) &&
           check_organisers(ledger, record);
}

static void explain_days_off(struct ledger *ledger, const struct record *record)
{
    for (size_t i = 0; i < json_array_size(record_value(record, "days_off")); i++) {
        json_object_del(ledger->unexplained,
                        ledger_key(ledger, "%d", record_hole(record, "days_off", i)));
    }
}

/* Its announced cards may then differ from its scores. */
static bool awaits_recount(const struct record *channel)
{
    return json_array_size(record_value(channel, "recount_days")) > 0;
}

bool golf_leave_channel(struct ledger *ledger, const struct record *record)
{
    explain_days_off(ledger, record);
    void *unexplained = json_object_iter(ledger->unexplained);
    if (unexplained != NULL) {
        return record_refuse(record, "submissions",
                             "one of puzzle %s is played and not counted, but that is no day off",
                             json_object_iter_key(unexplained));
    }
    for (void *each = json_object_iter(ledger->uncarded); each != NULL && !awaits_recount(record);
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

bool golf_enter_format(struct ledger *ledger, const struct record *record)
{
    ledger->channel.format_count++;
    if (record_is_true(record, "weekly") && record_number(record, "holes") != 7) {
        return record_refuse(record, "weekly", "needs 7 `holes`");
    }
    for (size_t i = 0; i < ledger->zones.count; i++) {
        if (strcmp(ledger->zones.names[i], record_text(record, "timezone")) == 0) {
            return true;
        }
    }
    return record_refuse(record, "timezone", "%s is no time zone that this Postgres knows",
                         reader_quote(record_value(record, "timezone")).text);
}

static const char *disqualified_key(struct ledger *ledger, const struct record *record)
{
    return ledger_key(ledger, "disqualified %s", record_text(record, "user"));
}

bool golf_enter_disqualification(struct ledger *ledger, const struct record *record)
{
    int first = record_number(record, "first_day");
    if (!record_is_null(record, "last_day") && record_number(record, "last_day") < first) {
        return record_refuse(record, "last_day", "is before `first_day`");
    }
    ledger->channel.may_lack_cards = true;
    json_object_set_new(ledger->in_section, disqualified_key(ledger, record), json_true());
    return ledger_is_first(ledger->in_section, record, "a disqualification of %s from day %d",
                           record_text(record, "user"), first);
}

static bool enter_share(struct ledger *ledger, const struct record *record)
{
    record_default(record, "sent_at", json_incref(record_value(record, "ts")));
    int64_t ts = record_instant(record, "ts");
    int64_t sent_at = record_instant(record, "sent_at");
    if (sent_at < ts) {
        return record_refuse(record, "sent_at", "is before `ts`");
    }
    int puzzle = record_number(record, "puzzle");
    if (sent_at == ts) {
        return ledger_is_first(ledger->in_section, record, "puzzle %d in message %s", puzzle,
                               ts_format(ts).text);
    }
    return ledger_is_first(ledger->in_section, record, "puzzle %d in the edit at %s of message %s",
                           puzzle, ts_format(sent_at).text, ts_format(ts).text);
}

static void add_uncarded(struct ledger *ledger, int puzzle, int change)
{
    const char *day = ledger_key(ledger, "%d", puzzle);
    json_object_set_new(ledger->uncarded, day,
                        json_integer(json_int_at(ledger->uncarded, day) + change));
}

static void note_counted(struct ledger *ledger, const struct record *record)
{
    struct channel_facts *facts = &ledger->channel;
    int puzzle = record_number(record, "puzzle");
    ledger_note_score(ledger, record_text(record, "user"), puzzle, record_number(record, "score"));
    add_uncarded(ledger, puzzle, 1);
    if (facts->first_puzzle < 0 || puzzle < facts->first_puzzle) {
        facts->first_puzzle = puzzle;
    }
    if (puzzle > facts->last_puzzle) {
        facts->last_puzzle = puzzle;
    }
    if (record_instant(record, "ts") > facts->last_ts) {
        facts->last_ts = record_instant(record, "ts");
    }
}

bool golf_enter_submission(struct ledger *ledger, const struct record *record)
{
    int puzzle = record_number(record, "puzzle");
    bool counted = record_is_true(record, "counted");
    record_default(record, "outcome", json_string(counted ? "played" : "late"));
    bool played = json_text_is(record->fields, "outcome", "played");
    if (counted && !played) {
        return record_refuse(record, "counted", "contradicts the outcome \"%s\"",
                             record_text(record, "outcome"));
    }
    if (counted) {
        note_counted(ledger, record);
    } else if (played && !calendar_is_weekend(puzzle) &&
               json_object_get(ledger->in_section, disqualified_key(ledger, record)) == NULL) {
        json_object_set_new(ledger->unexplained, ledger_key(ledger, "%d", puzzle), json_true());
    }
    return ledger_is_first(ledger->in_section, record, "a submission of %s for puzzle %d",
                           record_text(record, "user"), puzzle) &&
           enter_share(ledger, record);
}

bool golf_enter_refusal(struct ledger *ledger, const struct record *record)
{
    if (json_text_is(record->fields, "outcome", "voided") == record_is_null(record, "voided_at")) {
        return record_refuse(record, "voided_at", "must be set for a void, and only for that");
    }
    return enter_share(ledger, record);
}

static bool follow_holes(struct channel_facts *facts, const struct record *round)
{
    int holes = (int)json_array_size(record_value(round, "puzzles"));
    for (size_t i = 0; i < (size_t)holes; i++) {
        int puzzle = record_hole(round, "puzzles", i);
        if (puzzle <= facts->last_hole) {
            return record_refuse(round, "puzzles", "%d cannot follow %d", puzzle, facts->last_hole);
        }
        facts->last_hole = puzzle;
    }
    if (record_is_true(round, "finished")) {
        record_default(round, "last_day", json_integer(facts->last_hole));
        if (record_number(round, "last_day") < facts->last_hole) {
            return record_refuse(round, "last_day", "is before its last hole");
        }
        facts->last_hole = record_number(round, "last_day");
        facts->round_holes = holes;
    } else if (!record_is_null(round, "last_day")) {
        return record_refuse(round, "last_day", "must be null until the round is finished");
    } else if (facts->round_holes <= holes) {
        facts->round_holes = holes + 1;
    }
    return true;
}

bool golf_enter_round(struct ledger *ledger, const struct record *record)
{
    struct channel_facts *facts = &ledger->channel;
    ledger_renew(&ledger->in_record);
    ledger->card_count = 0;
    record_default(record, "announced", json_boolean(record_is_true(record, "finished")));
    record_default(record, "excuses_cards", json_boolean(record_is_true(record, "announced")));
    if ((size_t)record_number(record, "number") != record->position + 1) {
        return record_refuse(record, "number", "must be %zu: rounds count from 1, without a gap",
                             record->position + 1);
    }
    facts->may_lack_cards |= record_is_true(record, "amended");
    explain_days_off(ledger, record);
    if (!follow_holes(facts, record)) {
        return false;
    }
    if (record_is_true(record, "announced")) {
        if (!record_is_true(record, "finished") ||
            (size_t)facts->announced_rounds != record->position) {
            return record_refuse(record, "announced",
                                 "needs the round finished, and those before it announced");
        }
        facts->announced_rounds++;
        facts->announced_through = facts->last_hole;
    }
    return true;
}

bool golf_enter_earlier_round(struct ledger *ledger, const struct record *record)
{
    ledger_renew(&ledger->in_record);
    ledger->card_count = 0;
    json_object_set_new(record->fields, "finished", json_true());
    json_object_set_new(record->fields, "announced", json_false());
    int number = EARLIER_NUMBER_BASE + record_hole(record, "puzzles", 0);
    record_default(record, "number", json_integer(number));
    if (record_number(record, "number") != number) {
        return record_refuse(record, "number", "must be %d, which its first puzzle gives", number);
    }
    struct channel_facts facts = {.last_hole = ledger->channel.earlier_until - 1};
    bool sound = follow_holes(&facts, record);
    ledger->channel.earlier_until = facts.last_hole + 1;
    return sound;
}

/* Only an announced card must match: the others are as old as the last tick. */
static bool match_submissions(struct ledger *ledger, const struct record *card)
{
    for (size_t i = 0; i < json_array_size(record_value(card, "scores")); i++) {
        int puzzle = record_hole(card->outer, "puzzles", i);
        int score = record_hole(card, "scores", i);
        int sent = ledger_score(ledger, record_text(card, "user"), puzzle);
        if (sent == 0 && score != SCORE_FAILED) {
            return record_refuse(card, "scores", "has %d for puzzle %d, but no counted submission",
                                 score, puzzle);
        }
        if (sent != 0 && score != sent) {
            return record_refuse(card, "scores", "has %d for puzzle %d, but the submission is %d",
                                 score, puzzle, sent);
        }
        add_uncarded(ledger, puzzle, sent != 0 ? -1 : 0);
    }
    return true;
}

bool golf_names_winner(const struct record *round, const char *user)
{
    const json_t *winners = record_value(round, "winners");
    size_t i = 0;
    while (i < json_array_size(winners) &&
           strcmp(json_string_value(json_array_get(winners, i)), user) != 0) {
        i++;
    }
    return i < json_array_size(winners);
}

static void keep_card(struct ledger *ledger, const struct card *card)
{
    if (ledger->card_count == ledger->card_capacity) {
        ledger->card_capacity = ledger->card_capacity * 2 + 1;
        ledger->cards = memory_resize(ledger->cards, ledger->card_capacity * sizeof *card);
    }
    ledger->cards[ledger->card_count++] = *card;
}

bool golf_enter_card(struct ledger *ledger, const struct record *record)
{
    const struct record *round = record->outer;
    size_t holes = json_array_size(record_value(round, "puzzles"));
    if (json_array_size(record_value(record, "scores")) != holes) {
        return record_refuse(record, "scores", "must have one for each of the round's %zu puzzles",
                             holes);
    }
    struct card card = {.user = record_text(record, "user"), .hole_count = (int)holes};
    card.scoring = (struct scoring){
        record_number(round, "drop"),
        (enum ties)choice_named(TIES_CHOICES, record_text(round, "ties"), TIES_SHARE)};
    for (size_t i = 0; i < holes; i++) {
        card.scores[i] = record_hole(record, "scores", i);
    }
    tally_add_up(&card);
    if (card.total != record_number(record, "total")) {
        return record_refuse(record, "total", "is %d, but the scores add up to %d",
                             record_number(record, "total"), card.total);
    }
    record_default(record, "net", json_integer(card.net));
    bool drop_waits =
        !record_is_true(round, "finished") && record_number(record, "net") == card.total;
    if (card.net != record_number(record, "net") && !drop_waits) {
        return record_refuse(record, "net", "is %d, but the round's `drop` leaves %d",
                             record_number(record, "net"), card.net);
    }
    const char *identity = ledger_key(ledger, "the card of %s", card.user);
    if (!ledger_is_first(ledger->in_record, record, "%s", identity)) {
        return false;
    }
    /* This keeps `card.user` until the round is left. */
    json_object_set(ledger->in_record, identity, record_value(record, "user"));
    keep_card(ledger, &card);
    json_object_set_new(record->fields, "won", json_boolean(golf_names_winner(round, card.user)));
    return !record_is_true(round, "announced") || awaits_recount(round->outer) ||
           match_submissions(ledger, record);
}

bool golf_leave_round(struct ledger *ledger, const struct record *record)
{
    const json_t *winners = record_value(record, "winners");
    if (!record_is_true(record, "finished")) {
        return json_array_size(winners) == 0 ||
               record_refuse(record, "winners", "must be empty until the round is finished");
    }
    tally_rank(ledger->cards, ledger->card_count, true);
    size_t won = 0;
    bool right = true;
    for (; right && won < ledger->card_count && ledger->cards[won].won; won++) {
        right = golf_names_winner(record, ledger->cards[won].user);
    }
    right = right && won == json_array_size(winners);
    return right || record_refuse(record, "winners", "must be the players with the lowest total");
}

bool golf_enter_leave(struct ledger *ledger, const struct record *record)
{
    (void)ledger;
    if (record_number(record, "last_day") < record_number(record, "first_day")) {
        return record_refuse(record, "last_day", "is before `first_day`");
    }
    return record_is_null(record, "back_day") == record_is_null(record, "back_seen") ||
           record_refuse(record, "back_seen", "must be null when `back_day` is, and only then");
}
