#include "server/game/days_off.h"

#include "db/golf/leaves.h"
#include "db/golf/rounds.h"

/* Of the days before a channel's first round, only the skipped ones are known. */
static int first_known_day(const struct game *game)
{
    const struct timeline *timeline = &game->timeline;
    if (timeline->announced_rounds > 0) {
        return timeline->announced_through + 1;
    }
    return timeline->round_count > 0 ? timeline->rounds[0].holes[0] : game_today(game);
}

struct day_list days_off_through(const struct game *game, int last)
{
    const struct timeline *timeline = &game->timeline;
    struct day_list skipped = timeline->days_off;
    int known = first_known_day(game);
    int first = skipped.count > 0 && skipped.days[0] < known ? skipped.days[0] : known;
    size_t room = last >= first ? (size_t)(last - first + 1) : 0;
    struct day_list off = {db_new(game->db, room, sizeof(int)), 0};
    for (int day = first; day <= last; day++) {
        if (day < known ? day_list_has(skipped, day) : timeline_is_day_off(timeline, day)) {
            off.days[off.count++] = day;
        }
    }
    return off;
}

static void mark(bool *excused, int today, const struct recorded_days *days)
{
    for (int day = days->first > 0 ? days->first : 0; day <= days->last && day <= today; day++) {
        excused[day] = false;
    }
    for (size_t i = 0; i < days->off.count && days->off.days[i] <= today; i++) {
        excused[days->off.days[i]] = true;
    }
}

static const bool *with_leaves(const struct game *game, const bool *off, struct player_leaves own)
{
    int today = game_today(game);
    bool *excused = db_new(game->db, (size_t)today + 1, sizeof *excused);
    for (int day = 0; day <= today; day++) {
        excused[day] = off[day] || away_on(own.leaves, own.count, day);
    }
    return excused;
}

const bool *days_off_excused(const struct game *game, const char *player)
{
    int today = game_today(game);
    bool *excused = db_new(game->db, (size_t)today + 1, sizeof *excused);
    /* Where nothing is recorded, today's setting is the best guess. */
    const struct format *format = game_format(game);
    for (int day = 0; day <= today; day++) {
        excused[day] = !format_plays_on(format, day);
    }
    const struct recorded_days *recorded = NULL;
    size_t count = db_recorded_days(game->db, game->channel.key, &recorded);
    for (size_t i = 0; i < count; i++) {
        mark(excused, today, &recorded[i]);
    }
    mark(excused, today,
         &(struct recorded_days){first_known_day(game), today, days_off_through(game, today)});
    if (player != NULL) {
        return with_leaves(game, excused, db_leaves_of(game->db, game->channel.key, player));
    }
    return excused;
}

void days_off_excuse(const struct game *game, struct score_sheet *sheet)
{
    const bool *off = days_off_excused(game, NULL);
    const struct player_leaves *away = NULL;
    size_t away_count = db_leaves_within(game->db, game->channel.key, sheet->days, &away);
    for (size_t i = 0; i < sheet->line_count; i++) {
        sheet->lines[i].excused = off;
    }
    for (size_t i = 0; i < away_count; i++) {
        const struct sheet_line *line = sheet_find(sheet, away[i].player);
        if (line != NULL) {
            sheet->lines[line - sheet->lines].excused = with_leaves(game, off, away[i]);
        }
    }
}

bool days_off_include(const struct game *game, const char *player, int day)
{
    if (timeline_is_day_off(&game->timeline, day)) {
        return true;
    }
    struct player_leaves own = db_leaves_of(game->db, game->channel.key, player);
    return away_on(own.leaves, own.count, day);
}
