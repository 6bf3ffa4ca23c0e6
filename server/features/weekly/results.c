#include "server/features/weekly/results.h"

#include "core/weekly/squad_week.h"
#include "server/features/weekly/weeks.h"

static void add_matches(struct buffer *text, const struct weeks *weeks)
{
    for (size_t i = 0; i < weeks->matches.count; i++) {
        const struct match *match = &weeks->matches.list[i];
        struct match_card card = match_play(&weeks->book, match);
        buffer_printf(text, "%s\"%d %s\": [%d, %d, %s]", text->length > 0 ? "," : "", match->monday,
                      match->players[0], card.won[0], card.won[1],
                      scorebook_is_finished(&weeks->book, match->monday) ? "true" : "false");
    }
}

static void add_squad_week(struct buffer *text, const struct squad_week *week, int monday)
{
    json_t *days_won = json_object();
    json_t *winners = json_array();
    for (int i = 0; i < week->lineup->squad_count; i++) {
        const char *name = week->lineup->names[week->order[i]];
        json_object_set_new(days_won, name, json_integer(week->days_won[week->order[i]]));
        if (week->finished && i < week->leader_count) {
            json_array_append_new(winners, json_string(name));
        }
    }
    json_t *record = json_pack("{s:i, s:o, s:o, s:b}", "first_puzzle", monday, "days_won", days_won,
                               "winners", winners, "finished", week->finished);
    buffer_add(text, text->length > 0 ? "," : "");
    json_write(text, record);
    json_decref(record);
}

struct weekly_results results_work_out(const struct game *game, struct db_rows *span)
{
    struct buffer matches = {0};
    struct buffer squad_weeks = {0};
    struct period mondays = {0, -1};
    int today = game_today(game);
    if (db_weeks_span_read(span, &mondays) && mondays.last < today) {
        mondays.last = today;
    }
    for (int first = mondays.first; first <= mondays.last && !db_failed(game->db);) {
        struct weeks weeks = weeks_load(
            game, (struct period){first, week_run(week_quarter(first)).last}, WEEKS_BOTH);
        add_matches(&matches, &weeks);
        for (; first < weeks.book.sheet.days.last; first += WEEK_DAYS) {
            const struct lineup *lineup = lineups_playing(weeks.lineups, first);
            if (lineup != NULL && first <= today) {
                struct squad_week week = squad_week_play(&weeks.book, lineup, first);
                add_squad_week(&squad_weeks, &week, first);
            }
        }
    }
    struct weekly_results results = {db_printf(game->db, "{%s}", buffer_text(&matches)),
                                     db_printf(game->db, "[%s]", buffer_text(&squad_weeks))};
    buffer_release(&matches);
    buffer_release(&squad_weeks);
    return results;
}
