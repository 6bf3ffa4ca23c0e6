#include "server/archive/consistency.h"

#include "core/side/scores.h"
#include "core/text/typed_day.h"

/* Only as it is exported, since Postgres reads it next. */
static bool is_date(const char *text)
{
    struct reading reading = typed_day(text, 0, DAY_FUTURE);
    return reading.outcome == READING_UNDERSTOOD && reading.value >= 0 &&
           strcmp(calendar_iso_date(reading.value).text, text) == 0;
}

bool side_check_games(const struct record *record)
{
    struct side_names names;
    if (side_names_read(record_text(record, "games"), &names).outcome != READING_UNDERSTOOD) {
        return record_refuse(record, "games", "must be names of side games, or \"none\"");
    }
    json_set_text(record->fields, "games", names.text);
    return true;
}

bool side_enter_score(struct ledger *ledger, const struct record *record)
{
    const struct side_game *game = side_game_named(record_text(record, "game"));
    const char *date = record_text(record, "date");
    if (game == NULL) {
        return record_refuse(record, "game", "must be the name of a side game");
    }
    if (!is_date(date)) {
        return record_refuse(record, "date", "must be a date such as \"2026-12-25\"");
    }
    int score = record_number(record, "score");
    if (!side_score_fits(game, score) && (score != 0 || record->part != PART_SIDE_STRIKE)) {
        return record_refuse(record, "score", "must be from %d to %d in %s", game->best,
                             game->worst, game->title);
    }
    record_default(record, "sent_at", json_incref(record_value(record, "ts")));
    json_object_set_new(record->fields, "struck", json_boolean(record->part == PART_SIDE_STRIKE));
    return ledger_is_first(ledger->in_section, record, "the %s of %s on %s", game->name,
                           record_text(record, "user"), date);
}
