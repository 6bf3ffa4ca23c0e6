/* /wordle round. */
#include "core/golf/earlier.h"
#include "db/golf/records.h"
#include "db/golf/rounds.h"
#include "server/features/clubhouse/answers.h"
#include "server/game/wording/standings.h"
#include "server/game/wording/text.h"

/* The number of the earlier round that has the day which `number` stands for, or else `number`. */
static int find_earlier(const struct game *game, int number)
{
    const struct past_round *round = NULL;
    return db_past_rounds(game->db, game->channel.key, number, 1, &round) > 0 &&
                   number <= EARLIER_NUMBER_BASE + round->last_day
               ? round->number
               : number;
}

static const char *explain_absence(struct board *board, int number, int announced)
{
    if (round_is_earlier(number)) {
        return "No imported round has that day.";
    }
    if (number > 0 && number <= announced) {
        return board_printf(board, "No card is left in round %d.", number);
    }
    return announced > 0 ? board_printf(board, "Results go up to round %d.", announced)
                         : "No round has had its result yet.";
}

bool round_describe(struct board *board, const struct game *game, const char *argument)
{
    int announced = game->timeline.announced_rounds;
    int number = argument[0] == '\0' ? announced : history_read_round(argument);
    number = round_is_earlier(number) ? find_earlier(game, number) : number;
    board->emoji = "⛳";
    struct result result;
    if (!db_result_read(game->db, game->channel.key, number, &result)) {
        board->title = "Results";
        board->if_empty = explain_absence(board, number, announced);
        return true;
    }
    board->title =
        round_is_earlier(number) ? "Imported round" : board_printf(board, "Round %d", number);
    int last_hole = round_last_hole(&result.round);
    struct buffer days = {0};
    buffer_add(&days, result.round.hole_count > 1 ? "from " : "on ");
    if (result.round.hole_count > 1) {
        text_add_date(&days, result.round.holes[0], last_hole);
        buffer_add(&days, " to ");
    }
    text_add_date(&days, last_hole, game_today(game));
    buffer_add(&days, result.announcement.amended ? " · amended" : "");
    board->subtitle = board_keep(board, &days);
    standings_describe_cards(board, result.cards, result.card_count, true);
    return true;
}

bool round_answer(struct message *message, const struct question *question)
{
    struct board board = {.arena = db_arena(question->game->db)};
    round_describe(&board, question->game, question->argument);
    /* The cards are to be whole, and a table has only the latest holes. */
    board_draw(message, &board,
               (struct board_view){.reader = question->in_public ? NULL : question->asker,
                                   .as_lines = !question->in_public || !board_fits_table(&board)});
    if (board.row_count == 0) {
        message_printf(message, LINE_SMALL, "`/wordle standings` shows the live round.");
    }
    return true;
}
