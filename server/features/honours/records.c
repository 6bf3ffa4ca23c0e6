/* /wordle records. */
#include <string.h>

#include "db/golf/honours.h"
#include "server/features/honours/honours.h"
#include "server/game/days_off.h"
#include "server/game/wording/text.h"

enum {
    HOLDERS_NAMED_MAX = 3
};

/* The highest figure, and who has reached it. */
struct channel_record {
    int figure;
    struct board_player *holders;
    size_t holder_count;
};

static struct channel_record new_record(struct board *board, size_t candidates, int least)
{
    return (struct channel_record){
        least, arena_new(board->arena, candidates, sizeof(struct board_player)), 0};
}

static void consider(struct channel_record *record, struct board_player player, int figure)
{
    if (figure < record->figure) {
        return;
    }
    record->holder_count = figure > record->figure ? 0 : record->holder_count;
    record->figure = figure;
    for (size_t i = 0; i < record->holder_count; i++) {
        if (strcmp(record->holders[i].user, player.user) == 0) {
            return;
        }
    }
    record->holders[record->holder_count++] = player;
}

static void add_record(struct board *board, const char *name, const struct channel_record *record,
                       const char *figure)
{
    size_t count = record->holder_count;
    size_t named = count < HOLDERS_NAMED_MAX ? count : HOLDERS_NAMED_MAX;
    if (count > 0) {
        board_add_row(board, 0);
        board_add_text(board, name);
        board_add_text(board, figure);
        board_add_players(board, record->holders, named, count - named);
    }
}

static struct board_player winner_of(const struct score_sheet *sheet, const struct win *win)
{
    const struct sheet_line *line = sheet_find(sheet, win->user);
    return line != NULL ? line->player : (struct board_player){win->user, NULL};
}

/* Among rounds like the latest. */
static void add_best_round(struct board *board, const struct score_sheet *sheet, struct wins wins)
{
    const struct win *latest = &wins.list[wins.count - 1];
    const struct win *best = latest;
    struct channel_record record = new_record(board, wins.count, -latest->net);
    for (const struct win *win = wins.list; win <= latest; win++) {
        if (win_is_like(win, latest->holes, latest->drop)) {
            best = win->net < best->net || (win->net == best->net && win < best) ? win : best;
            consider(&record, winner_of(sheet, win), -win->net);
        }
    }
    struct buffer text = {0};
    buffer_printf(&text, "%d over ", best->net);
    text_add_count(&text, best->holes, "hole");
    if (best->drop > 0) {
        buffer_printf(&text, " with %d dropped", best->drop);
    }
    buffer_add(&text, ", set on ");
    text_add_date(&text, best->days.last, sheet->days.last);
    add_record(board, "Best round", &record, board_keep(board, &text));
}

static void add_longest_run(struct board *board, const struct score_sheet *sheet, struct wins wins)
{
    struct channel_record record = new_record(board, wins.count, 2);
    for (size_t i = 0; i < wins.count; i++) {
        const struct win *win = &wins.list[i];
        consider(&record, winner_of(sheet, win),
                 wins_run((struct wins){wins.list, i + 1}, win->user));
    }
    add_record(board, "Most wins in a row", &record,
               board_printf(board, "%d rounds", record.figure));
}

static void add_records_of_days(struct board *board, const struct score_sheet *sheet)
{
    struct channel_record streak = new_record(board, sheet->line_count, 2);
    struct channel_record aces = new_record(board, sheet->line_count, 1);
    int all_aces = 0;
    for (size_t i = 0; i < sheet->line_count; i++) {
        const struct sheet_line *line = &sheet->lines[i];
        struct stats stats = sheet_stats(sheet, line, sheet->days.last);
        consider(&streak, line->player, stats.best_streak);
        consider(&aces, line->player, stats.distribution[0]);
        all_aces += stats.distribution[0];
    }
    add_record(board, "Longest streak", &streak, board_printf(board, "%d days", streak.figure));
    add_record(board, "Most holes in one", &aces,
               board_printf(board, "%d of the channel's %d", aces.figure, all_aces));
}

bool records_describe(struct board *board, const struct game *game, const char *argument)
{
    board->emoji = "📣";
    board->title = "Records";
    board->if_empty = "The best round, the longest streak and the holes in one will be listed "
                      "here, once there are some.";
    board_add_column(board, "Record", CELL_TEXT, "#");
    board_add_column(board, "Mark", CELL_TEXT, "#");
    board_add_column(board, "Held by", CELL_PLAYERS, "#");
    struct period days = {0, game_today(game)};
    struct db_rows *scores = db_score_sheet_request(game->db, game->channel.key, days);
    struct wins wins = db_wins_read(db_wins_request(game->db, game->channel.key, INT_MIN, INT_MAX));
    struct score_sheet sheet = db_score_sheet_read(scores, days);
    days_off_excuse(game, &sheet);
    if (wins.count > 0) {
        add_best_round(board, &sheet, wins);
        add_longest_run(board, &sheet, wins);
    }
    add_records_of_days(board, &sheet);
    return argument[0] == '\0';
}
