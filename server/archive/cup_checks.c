#include "server/archive/consistency.h"

#include <string.h>

#include "core/golf/cup.h"
#include "core/golf/earlier.h"

static size_t count_rounds(const struct record *cup)
{
    return json_array_size(record_value(cup, "rounds"));
}

bool cup_enter_term(struct ledger *ledger, const struct record *record)
{
    return ledger_is_first(ledger->in_section, record, "a choice of Cup from day %d",
                           record_number(record, "first_day"));
}

/* A Cup has earlier rounds or announced ones, never both. */
static bool has_known_rounds(const struct channel_facts *facts, const struct record *cup,
                             size_t count)
{
    int first = record_hole(cup, "rounds", 0);
    int last = record_hole(cup, "rounds", count - 1);
    return round_is_earlier(last) ? last - EARLIER_NUMBER_BASE < facts->earlier_until
                                  : first >= 1 && last <= facts->announced_rounds;
}

bool cup_enter_cup(struct ledger *ledger, const struct record *record)
{
    int first = record_number(record, "first_puzzle");
    int last = record_number(record, "last_puzzle");
    size_t rounds = count_rounds(record);
    if (first < ledger->channel.cups_until || first > last) {
        return record_refuse(record, "first_puzzle",
                             "must follow the Cup before, and not `last_puzzle`");
    }
    if (rounds == 0 || !has_known_rounds(&ledger->channel, record, rounds)) {
        return record_refuse(record, "rounds", "must be one or more of the announced rounds");
    }
    ledger->channel.cups_until = last + 1;
    ledger_renew(&ledger->in_record);
    return true;
}

bool cup_enter_entry(struct ledger *ledger, const struct record *record)
{
    const char *user = record_text(record, "user");
    const char *form = record_text(record, "form");
    size_t rounds = count_rounds(record->outer);
    if (strlen(form) != rounds || strspn(form, FORM_CHARACTERS) != rounds) {
        return record_refuse(record, "form", "must have one of %s for each of the Cup's %zu rounds",
                             FORM_CHARACTERS, rounds);
    }
    struct cup_line line = cup_add_up(form, rounds);
    if (line.points != record_number(record, "points") ||
        line.rounds_due != record_number(record, "rounds_due")) {
        return record_refuse(record, "form", "makes %d `points` in %d `rounds_due`", line.points,
                             line.rounds_due);
    }
    const char *identity = ledger_key(ledger, "the standing of %s", user);
    if (!ledger_is_first(ledger->in_record, record, "%s", identity)) {
        return false;
    }
    json_object_set_new(ledger->in_record, identity,
                        json_pack("{s:s, s:s}", "user", user, "form", form));
    json_object_set_new(record->fields, "won",
                        json_boolean(golf_names_winner(record->outer, user)));
    return true;
}

bool cup_leave_cup(struct ledger *ledger, const struct record *record)
{
    struct arena arena = {0};
    struct cup cup = {
        .announced = record_is_true(record, "announced"),
        .historic = record_is_true(record, "historic"),
        .round_count = count_rounds(record),
        .entries = arena_new(&arena, json_object_size(ledger->in_record), sizeof *cup.entries),
    };
    for (void *each = json_object_iter(ledger->in_record); each != NULL;
         each = json_object_iter_next(ledger->in_record, each)) {
        const json_t *entry = json_object_iter_value(each);
        cup.entries[cup.entry_count++] = (struct cup_entry){.user = json_text_at(entry, "user"),
                                                            .form = json_text_at(entry, "form")};
    }
    struct cup_table table = cup_table(&arena, &cup, cup.round_count);
    size_t champions = cup_champions(&cup, table);
    bool right = champions == json_array_size(record_value(record, "winners"));
    for (size_t i = 0; right && i < champions; i++) {
        right = golf_names_winner(record, table.lines[i].entry->user);
    }
    arena_release(&arena);
    if (table.count == 0 && !ledger->channel.may_lack_cards) {
        return record_refuse(record, "standings", "must have a player who played");
    }
    return right || record_refuse(record, "winners", "must be those who lead a decided Cup");
}
