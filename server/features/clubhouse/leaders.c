/* /wordle leaders. */
#include "server/game/wording/leaders.h"
#include "server/features/clubhouse/answers.h"
#include "server/game/wording/text.h"

bool leaders_answer(struct message *message, const struct question *question)
{
    const struct game *game = question->game;
    struct reading reading = leaders_period_read(question->argument);
    struct leaderboard board = {
        .period = (enum leaders_period)reading.value,
        .today = game_today(game),
        .prize = "round",
        .add_average = text_add_hundredths,
        .asker = question->in_public ? NULL : question->asker,
    };
    struct period days = {0, board.today};
    if (reading.outcome == READING_UNDERSTOOD) {
        days.first = leaders_first_day(board.period, board.today);
    } else if (!period_read(question->argument, board.today, &board.period, &days)) {
        return false;
    }
    if (days.first > board.today) {
        message_printf(message, LINE_MRKDWN, "%s has not begun.", period_name(days).text);
        return true;
    }
    board.past = days.last < board.today ? &days : NULL;
    board.field = db_field_totals(game->db, game->channel.key, days.first,
                                  board.past != NULL ? days.last : board.today);
    leaderboard_add(message, &board);
    return true;
}
