#include "server/archive/consistency.h"

#include "core/golf/period.h"
#include "core/weekly/squad_order.h"

static bool check_monday(const struct record *record)
{
    return calendar_weekday(record_number(record, "first_puzzle")) == 0 ||
           record_refuse(record, "first_puzzle", "must be the puzzle of a Monday");
}

static bool plays_once(struct ledger *ledger, const struct record *record, const char *user)
{
    return ledger_is_first(ledger->in_section, record, "a match or bye of %s in the week of %d",
                           user, record_number(record, "first_puzzle"));
}

bool weekly_enter_match(struct ledger *ledger, const struct record *record)
{
    static const char *const PAIRS[] = {"players", "strokes", "away"};
    for (size_t i = 0; i < sizeof PAIRS / sizeof *PAIRS; i++) {
        if (json_array_size(record_value(record, PAIRS[i])) != 2) {
            return record_refuse(record, PAIRS[i], "must be a list of two");
        }
    }
    json_t *players = record_value(record, "players");
    json_object_set(record->fields, "opponent", json_array_get(players, 1));
    return check_monday(record) &&
           plays_once(ledger, record, json_string_value(json_array_get(players, 0))) &&
           plays_once(ledger, record, json_string_value(json_array_get(players, 1)));
}

bool weekly_enter_bye(struct ledger *ledger, const struct record *record)
{
    return check_monday(record) && plays_once(ledger, record, record_text(record, "user"));
}

static bool check_names(const struct record *record)
{
    const json_t *names = record_value(record, "squads");
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (squad_name_check(name) != SQUAD_ORDER_SOUND) {
            return record_refuse(record, "squads", "must be names of 1 to %d printable characters",
                                 SQUAD_NAME_CHARACTERS_MAX);
        }
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (squad_names_agree(name, json_string_value(json_array_get(names, earlier)))) {
                return record_refuse(record, "squads", "has %s twice",
                                     reader_quote(json_array_get(names, i)).text);
            }
        }
    }
    return true;
}

bool weekly_enter_lineup(struct ledger *ledger, const struct record *record)
{
    ledger_renew(&ledger->in_record);
    return check_monday(record) && check_names(record) &&
           ledger_is_first(ledger->in_section, record, "a lineup from day %d",
                           record_number(record, "first_puzzle"));
}

bool weekly_enter_member(struct ledger *ledger, const struct record *record)
{
    if ((size_t)record_number(record, "squad") >=
        json_array_size(record_value(record->outer, "squads"))) {
        return record_refuse(record, "squad",
                             "must be the place of one of the lineup's `squads`, from 0");
    }
    return ledger_is_first(ledger->in_record, record, "the member %s", record_text(record, "user"));
}

bool weekly_enter_quarter(struct ledger *ledger, const struct record *record)
{
    int last = record_number(record, "last_puzzle");
    if (period_of_months(last, 3).last != last) {
        return record_refuse(record, "last_puzzle", "must be the puzzle of a quarter's last day");
    }
    return check_names(record) &&
           ledger_is_first(ledger->in_section, record, "the quarter that ends on day %d", last);
}
