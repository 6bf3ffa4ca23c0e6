#include "server/game/wording/leaders.h"

#include <string.h>

#include "db/side/scores.h"
#include "server/game/side_clock.h"
#include "server/game/wording/side.h"
#include "server/game/wording/text.h"

static void describe_title(struct board *board, const struct side_game *side,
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
    if (side != NULL) {
        buffer_printf(&text, " in %s", side->title);
    }
    board->emoji = "🏆";
    board->title = board_keep(board, &text);
    if (running && unit != LEADERS_ALL) {
        buffer_add(&text, "since ");
        text_add_date(&text, days.first, today);
        board->subtitle = board_keep(board, &text);
    }
}

static void describe_leaders(struct board *board, const struct side_game *side,
                             struct field_totals field, const char *reader)
{
    board_add_column(board, "Player", CELL_PLAYERS, "#");
    board_add_column(board, side != NULL ? "Days won" : "Rounds won", CELL_NUMBER,
                     side != NULL ? "# day(s) won" : "# round(s) won");
    board_add_column(board, "Average", CELL_NUMBER, "average #");
    board_add_column(board, "Games", CELL_NUMBER, " in # game(s)");
    for (const struct leader *each = field.leaders; each < field.leaders + field.count; each++) {
        const struct named_player *player = &field.players[each->player];
        if (each->rank == 0 && (reader == NULL || strcmp(player->user, reader) != 0)) {
            continue;
        }
        struct buffer average = {0};
        int hundredths = each->average_hundredths;
        if (side != NULL) {
            side_add_average(&average, side, hundredths);
            hundredths = side_average_of(side, hundredths);
        } else {
            text_add_hundredths(&average, hundredths);
        }
        board_add_row(board, each->rank)->remark =
            each->rank == 0 ? "too few games for a place" : NULL;
        board_add_player(board, player->user, player->name);
        board_add_number(board, each->rounds_won);
        board_add_figure(board, hundredths / 100.0, board_keep(board, &average));
        board_add_number(board, each->games);
    }
}

static void describe_ranking(struct board *board, const struct side_game *side, int minimum,
                             size_t unranked)
{
    struct buffer note = {0};
    buffer_printf(&note, "Most %ss won comes first, and then the best average. It takes ",
                  side != NULL ? "day" : "round");
    text_add_count(&note, minimum, "game");
    buffer_add(&note, " to get a place");
    if (unranked > 0) {
        buffer_add(&note, ", which leaves out ");
        text_add_count(&note, (int)unranked, "player");
    }
    buffer_add(&note, ".");
    board->note = board_keep(board, &note);
}

bool leaders_describe(struct board *board, const struct game *game, const char *argument,
                      const char *reader)
{
    struct phrase words;
    char period[PHRASE_SIZE];
    if (!phrase_split(&words, argument, strlen(argument))) {
        return false;
    }
    const struct side_game *side = side_game_among(&words, 0, period);
    int today = side_today(game, side);
    struct reading reading =
        period[0] == '\0' ? reading_understood(LEADERS_MONTH) : leaders_period_read(period);
    enum leaders_period unit = (enum leaders_period)reading.value;
    struct period days = {0, today};
    if (reading.outcome == READING_UNDERSTOOD) {
        days.first = leaders_first_day(unit, today);
    } else if (!period_read(period, today, &unit, &days)) {
        return false;
    }
    describe_title(board, side, unit, days, today);
    if (days.first > today) {
        board->if_empty = board_printf(board, "%s has not begun.", period_name(days).text);
        return true;
    }
    board->if_empty = days.last < today ? "Nobody played enough." : "Nobody has played enough yet.";
    if (side != NULL && !side_names_have(&game->channel.options.games, side)) {
        board->if_empty = board_printf(board, "%s is off in this channel.", side->title);
    }
    days.last = days.last < today ? days.last : today;
    struct field_totals field =
        side != NULL ? db_side_totals(game->db, game->channel.key, side, days.first, days.last)
                     : db_field_totals(game->db, game->channel.key, days.first, days.last);
    int minimum = leaders_minimum_games(unit, days.last, field.first_played);
    size_t ranked = leaders_rank(field.leaders, field.count, minimum);
    describe_leaders(board, side, field, reader);
    describe_ranking(board, side, minimum, field.count - ranked);
    return true;
}
