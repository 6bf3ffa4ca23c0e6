/* /wordle leaders. */
#include "server/game/wording/leaders.h"
#include "server/features/clubhouse/answers.h"
#include "server/game/wording/text.h"

bool leaders_answer(struct message *message, const struct question *question)
{
    struct reading reading = leaders_period_read(question->argument);
    if (reading.outcome != READING_UNDERSTOOD) {
        return false;
    }
    const struct game *game = question->game;
    struct leaderboard board = {
        .period = (enum leaders_period)reading.value,
        .today = game_today(game),
        .prize = "round",
        .add_average = text_add_hundredths,
        .asker = question->in_public ? NULL : question->asker,
    };
    board.field = db_field_totals(game->db, game->channel.key,
                                  leaders_first_day(board.period, board.today), board.today);
    leaderboard_add(message, &board);
    return true;
}
