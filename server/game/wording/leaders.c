#include "server/game/wording/leaders.h"

#include <ctype.h>
#include <string.h>

#include "server/game/wording/text.h"

static void describe_title(struct board *board, const struct contest *contest,
                           enum leaders_period unit, struct period days, int today)
{
    struct buffer text = {0};
    bool running = days.first <= today && today <= days.last;
    if (!running && unit == LEADERS_WEEK) {
        buffer_add(&text, "Last week's leaders");
    } else if (!running) {
        buffer_printf(&text, "The leaders of %s", period_name(days).text);
    } else if (unit == LEADERS_ALL) {
        buffer_add(&text, "All-time leaders");
    } else {
        buffer_printf(&text, "This %s's leaders", leaders_period_name(unit));
    }
    if (contest->title != NULL) {
        buffer_printf(&text, " in %s", contest->title);
    }
    board->emoji = "🏆";
    board->title = board_keep(board, &text);
    if (running && unit != LEADERS_ALL) {
        buffer_add(&text, "since ");
        text_add_date(&text, days.first, today);
        board->subtitle = board_keep(board, &text);
    }
}

static void describe_leaders(struct board *board, const struct contest *contest,
                             struct field_totals field, const char *reader)
{
    const char *prize = contest->prize;
    board_add_column(board, "Player", CELL_PLAYERS, "#");
    board_add_column(board, board_printf(board, "%c%ss won", toupper(prize[0]), prize + 1),
                     CELL_NUMBER, board_printf(board, "# %s(s) won", prize));
    board_add_column(board, "Average", CELL_NUMBER, "average #");
    board_add_column(board, "Games", CELL_NUMBER, " in # game(s)");
    for (const struct leader *each = field.leaders; each < field.leaders + field.count; each++) {
        const struct named_player *player = &field.players[each->player];
        if (each->rank == 0 && (reader == NULL || strcmp(player->user, reader) != 0)) {
            continue;
        }
        struct buffer average = {0};
        contest->add_average(&average, each->average_hundredths);
        board_add_row(board, each->rank)->remark =
            each->rank == 0 ? "too few games for a place" : NULL;
        board_add_player(board, player->user, player->name);
        board_add_number(board, each->rounds_won);
        board_add_figure(board, each->average_hundredths / 100.0, board_keep(board, &average));
        board_add_number(board, each->games);
    }
}

static void describe_ranking(struct board *board, const struct contest *contest, int minimum,
                             size_t unranked)
{
    struct buffer note = {0};
    buffer_printf(&note, "Most %ss won comes first, and then the best average. It takes ",
                  contest->prize);
    text_add_count(&note, minimum, "game");
    buffer_add(&note, " to get a place");
    if (unranked > 0) {
        buffer_add(&note, ", which leaves out ");
        text_add_count(&note, (int)unranked, "player");
    }
    buffer_add(&note, ".");
    board->note = board_keep(board, &note);
}

bool leaders_describe(struct board *board, const struct game *game, const struct contest *contest,
                      const char *period, const char *reader)
{
    int today = game_today(game);
    struct reading reading =
        period[0] == '\0' ? reading_understood(LEADERS_MONTH) : leaders_period_read(period);
    enum leaders_period unit = (enum leaders_period)reading.value;
    struct period days = {0, today};
    if (reading.outcome == READING_UNDERSTOOD) {
        days.first = leaders_first_day(unit, today);
    } else if (!period_read(period, today, &unit, &days)) {
        return false;
    }
    describe_title(board, contest, unit, days, today);
    if (days.first > today) {
        board->if_empty = board_printf(board, "%s has not begun.", period_name(days).text);
        return true;
    }
    board->if_empty = days.last < today ? "Nobody played enough." : "Nobody has played enough yet.";
    days.last = days.last < today ? days.last : today;
    struct field_totals field = contest->load(game, contest->which, days);
    int minimum = leaders_minimum_games(unit, days.last, field.first_played);
    size_t ranked = leaders_rank(field.leaders, field.count, minimum);
    describe_leaders(board, contest, field, reader);
    describe_ranking(board, contest, minimum, field.count - ranked);
    return true;
}
