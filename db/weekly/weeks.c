#include "db/weekly/weeks.h"

#include <stdlib.h>
#include <string.h>

#include "db/golf/honours.h"
#include "db/golf/shares.h"
#include "db/weekly/matches.h"
#include "db/weekly/squads.h"

#define DAYS_OFF_SINCE(day)                                                                        \
    "ARRAY (SELECT unnest(days_off) FROM rounds WHERE " IN_THE_CHANNEL                             \
    " AND announced AND last_day >= " day ")"

static int compare_ids(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* In order of id. */
static struct id_list list_players(struct db *db, const struct weeks *weeks)
{
    size_t room = 2 * weeks->matches.count;
    for (size_t i = 0; i < weeks->lineups.count; i++) {
        room += weeks->lineups.list[i].member_count;
    }
    const char **ids = db_new(db, room, sizeof *ids);
    size_t count = 0;
    for (size_t i = 0; i < weeks->matches.count; i++) {
        for (int side = 0; side < 2 && weeks->matches.list[i].players[side] != NULL; side++) {
            ids[count++] = weeks->matches.list[i].players[side];
        }
    }
    for (size_t i = 0; i < weeks->lineups.count; i++) {
        for (size_t each = 0; each < weeks->lineups.list[i].member_count; each++) {
            ids[count++] = weeks->lineups.list[i].members[each].user;
        }
    }
    qsort(ids, count, sizeof *ids, compare_ids);
    struct id_list players = {ids, 0};
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || strcmp(ids[i], ids[players.count - 1]) != 0) {
            ids[players.count++] = ids[i];
        }
    }
    return players;
}

/* With a blank line for each player. */
static void open_book(struct db *db, struct weeks *weeks, struct period days)
{
    struct id_list players = list_players(db, weeks);
    size_t length = (size_t)(days.last + 1 - days.first);
    struct sheet_line *lines = db_new(db, players.count, sizeof *lines);
    for (size_t i = 0; i < players.count; i++) {
        lines[i] =
            (struct sheet_line){.player.user = players.ids[i], .scores = db_new(db, length, 1)};
    }
    weeks->book =
        (struct scorebook){.sheet = {.days = days, .lines = lines, .line_count = players.count},
                           .off = db_new(db, length, sizeof(bool))};
}

static void read_days_off(const struct db_rows *rows, int column, const struct scorebook *book)
{
    struct day_list off = {0};
    off.days = db_get_ints(rows, column, &off.count);
    for (size_t i = 0; i < off.count; i++) {
        if (off.days[i] >= book->sheet.days.first && off.days[i] <= book->sheet.days.last) {
            book->off[off.days[i] - book->sheet.days.first] = true;
        }
    }
}

/* Of the lines that have none yet. */
static void read_names(struct db *db, const char *team, const struct score_sheet *sheet)
{
    static const char SELECT[] =
        "SELECT id, (SELECT name FROM shown_names WHERE team = $1 AND player = id)"
        " FROM unnest($2::text[]) id";
    struct id_list unnamed = {db_new(db, sheet->line_count, sizeof *unnamed.ids), 0};
    for (size_t i = 0; i < sheet->line_count; i++) {
        if (sheet->lines[i].player.name == NULL) {
            unnamed.ids[unnamed.count++] = sheet->lines[i].player.user;
        }
    }
    if (unnamed.count == 0) {
        return;
    }
    struct db_rows *rows = db_query(db, SELECT, DB_ARGS(db_text(team), db_ids(db, unnamed)));
    while (db_next(rows)) {
        sheet->lines[sheet_find(sheet, db_get_text(rows, 0)) - sheet->lines].player.name =
            db_get_text(rows, 1);
    }
}

struct scorebook db_lineup_names(struct db *db, const char *team, const struct lineup *lineup)
{
    struct weeks weeks = {.lineups = {lineup, 1}};
    open_book(db, &weeks, (struct period){0, -1});
    read_names(db, team, &weeks.book.sheet);
    return weeks.book;
}

struct weeks db_weeks(struct db *db, struct channel_key key, struct period days,
                      enum weeks_part part)
{
    static const char DAYS_OFF[] =
        "SELECT " DAYS_OFF_SINCE("$3") " FROM (VALUES ($1::text, $2::text)) a (team, channel)";
    struct db_rows *off = db_query(db, DAYS_OFF, DB_ARGS(DB_KEY(key), db_int(days.first)));
    struct db_rows *scores = db_score_sheet_request(db, key, days);
    struct weeks weeks = {0};
    if (part != WEEKS_SQUADS) {
        weeks.matches = db_matches(db, key, days);
    }
    if (part != WEEKS_MATCHES) {
        weeks.lineups = db_lineups(db, key, days);
    }
    open_book(db, &weeks, days);
    if (db_next(off)) {
        read_days_off(off, 0, &weeks.book);
    }
    struct score_sheet played = db_score_sheet_read(scores, days);
    struct score_sheet *sheet = &weeks.book.sheet;
    for (size_t i = 0; i < sheet->line_count; i++) {
        const struct sheet_line *line = sheet_find(&played, sheet->lines[i].player.user);
        sheet->lines[i] = line != NULL ? *line : sheet->lines[i];
    }
    read_names(db, key.team, sheet);
    return weeks;
}

#define MATCH_AS(side)                                                                             \
    "SELECT * FROM matches WHERE " IN_THE_CHANNEL " AND first_day = a.monday AND " side " = a.id"
/* OFFSET 0 hides the outcome, whose index would read every player. */
#define WEEK_OF(side)                                                                              \
    "ARRAY (SELECT puzzle * 10 + score"                                                            \
    " FROM (SELECT * FROM shares WHERE " IN_THE_CHANNEL " AND player = m." side                    \
    " AND puzzle BETWEEN a.monday AND a.monday + 6 OFFSET 0) own WHERE " IS_SCORE                  \
    "), (SELECT name FROM shown_names WHERE team = a.team AND player = m." side ")"

struct db_rows *db_own_match_request(struct db *db, struct channel_key key, const char *player,
                                     int monday)
{
    static const char SELECT[] =
        "SELECT n, " MATCH_COLUMNS
        ", " WEEK_OF("player") ", " WEEK_OF("opponent") ", " DAYS_OFF_SINCE(
            "a.monday") " FROM unnest($1::text[], $2::text[], $3::text[], $4::int[])"
                        " WITH ORDINALITY a (team, channel, id, monday, n),"
                        " LATERAL (" MATCH_AS("player") " UNION ALL " MATCH_AS(
                            "opponent") " LIMIT 1) m"
                                        " WHERE opponent IS NOT NULL ORDER BY n";
    return db_gather(db, SELECT, DB_ARGS(DB_KEY(key), db_text(player), db_int(monday)));
}

bool db_own_match_read(struct db_rows *rows, struct weeks *weeks)
{
    if (!db_next(rows)) {
        return false;
    }
    struct match *match = db_new(db_of(rows), 1, sizeof *match);
    *match = db_match_read(rows);
    *weeks = (struct weeks){.matches = {match, 1}};
    open_book(db_of(rows), weeks, week_of(match->monday));
    int column = MATCH_COLUMN_COUNT;
    for (int side = 0; side < 2; side++, column += 2) {
        struct score_sheet *sheet = &weeks->book.sheet;
        struct sheet_line *line =
            &sheet->lines[sheet_find(sheet, match->players[side]) - sheet->lines];
        size_t count = 0;
        const int *packed = db_get_ints(rows, column, &count);
        for (size_t i = 0; i < count; i++) {
            line->scores[packed[i] / 10 - match->monday] = (uint8_t)(packed[i] % 10);
        }
        line->player.name = db_get_text(rows, column + 1);
    }
    read_days_off(rows, column, &weeks->book);
    return true;
}

#define ENDS_OF(table)                                                                             \
    "(SELECT min(first_day), max(first_day) FROM " table " WHERE team = $1 AND channel = $2)"

struct db_rows *db_weeks_span_request(struct db *db, struct channel_key key)
{
    static const char SELECT[] = "SELECT least(m.min, l.min), greatest(m.max, l.max)"
                                 " FROM " ENDS_OF("matches") " m, " ENDS_OF("lineups") " l";
    return db_query(db, SELECT, DB_ARGS(DB_KEY(key)));
}

bool db_weeks_span_read(struct db_rows *rows, struct period *mondays)
{
    if (!db_next(rows) || db_is_null(rows, 0)) {
        return false;
    }
    *mondays = (struct period){db_get_int(rows, 0), db_get_int(rows, 1)};
    return true;
}
