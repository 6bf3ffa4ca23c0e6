/* /wordle history and /wordle round. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "core/golf/earlier.h"
#include "core/text/typed_day.h"
#include "db/golf/records.h"
#include "db/golf/rounds.h"
#include "server/features/clubhouse/answers.h"
#include "server/game/wording/standings.h"
#include "server/game/wording/text.h"

enum {
    ROUNDS_LISTED_MAX = 15,
    ROUND_DIGITS_MAX = 6,
};

int history_read_round(const char *text)
{
    /* An earlier round goes by any of its dates, with the year, so today does not matter. */
    if (strspn(text, "0123456789") == strlen("2024") && strlen(text) == strlen("2024-03-01")) {
        struct reading day = typed_day(text, 0, DAY_FUTURE);
        return day.outcome == READING_UNDERSTOOD ? EARLIER_NUMBER_BASE + day.value : 0;
    }
    text += text[0] == '#';
    size_t digits = strspn(text, "0123456789");
    return digits <= ROUND_DIGITS_MAX && text[digits] == '\0' ? (int)strtol(text, NULL, 10) : 0;
}

static const char *describe_remarks(struct board *board, const struct past_round *round)
{
    struct buffer text = {0};
    buffer_add(&text, round->on_countback ? ", on countback" : "");
    if (round->drop > 0) {
        buffer_add(&text, ", ");
        text_add_count(&text, round->drop, "score");
        buffer_add(&text, " dropped");
    }
    bool awaited = !round->announced && !round_is_earlier(round->number);
    buffer_add(&text, awaited ? ", not yet announced" : "");
    buffer_add(&text, round->amended ? ", amended" : "");
    const char *remarks = board_keep(board, &text);
    return remarks + strspn(remarks, ", ");
}

static void describe_round(struct board *board, const struct past_round *round, int today)
{
    board_add_row(board, 0)->in_full =
        round_is_earlier(round->number)
            ? board_printf(board, "round %s", calendar_iso_date(round->first_day).text)
            : board_printf(board, "round %d", round->number);
    if (round_is_earlier(round->number)) {
        board_add_text(board, NULL);
    } else {
        board_add_number(board, round->number);
    }
    struct buffer days = {0};
    if (round->first_day != round->last_day) {
        text_add_date(&days, round->first_day, round->last_day);
        buffer_add(&days, " to ");
    }
    text_add_date(&days, round->last_day, today);
    board_add_text(board, board_keep(board, &days));
    struct board_player winners[PAST_WINNERS_MAX];
    size_t named = 0;
    for (; named < PAST_WINNERS_MAX && named < (size_t)round->winner_count; named++) {
        winners[named] =
            (struct board_player){round->winners[named].user, round->winners[named].name};
    }
    board_add_players(board, winners, named, (size_t)round->winner_count - named);
    board_add_number(board, round->winning_total);
    board_add_number(board, round->player_count);
    board_add_text(board, describe_remarks(board, round));
}

/* Returns the board's rounds, or NULL for a bad argument. */
static const struct past_round *describe(struct board *board, const struct game *game,
                                         const char *argument)
{
    int newest = argument[0] == '\0' ? INT_MAX : history_read_round(argument);
    if (newest == 0) {
        return NULL;
    }
    const struct past_round *rounds = NULL;
    size_t count = db_past_rounds(game->db, game->channel.key, newest, ROUNDS_LISTED_MAX, &rounds);
    board->emoji = "🏆";
    board->title = "Past rounds";
    board->if_empty = round_is_earlier(newest) ? "No imported round had begun by then."
                                               : "No round has finished here yet.";
    board_add_column(board, "Round", CELL_NUMBER, "Round #");
    board_add_column(board, "Days", CELL_TEXT, "#");
    board_add_column(board, "Won by", CELL_PLAYERS, "#");
    board_add_column(board, "Total", CELL_NUMBER, " won with #");
    board_add_column(board, "Players", CELL_NUMBER, "# player(s)");
    board_add_column(board, "Notes", CELL_TEXT, "#");
    for (size_t i = 0; i < count; i++) {
        describe_round(board, &rounds[i], game_today(game));
    }
    if (count == ROUNDS_LISTED_MAX) {
        const struct past_round *last = &rounds[count - 1];
        board->earlier =
            last->number > 1
                ? board_printf(board, "history %d", last->number - 1)
                : board_printf(board, "history %s", calendar_iso_date(last->first_day - 1).text);
    }
    return rounds;
}

bool history_describe(struct board *board, const struct game *game, const char *argument)
{
    return describe(board, game, argument) != NULL;
}

static void add_way_back(struct message *message, const struct game *game, int newest_left)
{
    const struct past_round *next = NULL;
    if (newest_left > 0) {
        buffer_add(&message->line, "…and ");
        text_add_count(&message->line, newest_left, "earlier round");
        message_printf(message, LINE_SMALL, ". `/wordle history %d` goes on from there.",
                       newest_left);
    } else if (db_past_rounds(game->db, game->channel.key, newest_left, 1, &next) > 0) {
        message_printf(message, LINE_SMALL, "`/wordle history %s` goes on from there.",
                       calendar_iso_date(next->first_day).text);
    }
}

bool history_answer(struct message *message, const struct question *question)
{
    struct board board = {.arena = db_arena(question->game->db)};
    const struct past_round *rounds = describe(&board, question->game, question->argument);
    if (rounds == NULL) {
        return false;
    }
    /* With no reader's own row to add, which would be their latest win. */
    struct board_view view = {.reader = question->in_public ? NULL : "",
                              .as_lines = !question->in_public};
    board_draw_title(message, &board);
    size_t listed = board_draw_rows(message, &board, view);
    if (listed > 0) {
        add_way_back(message, question->game, rounds[listed - 1].number - 1);
    } else {
        message_printf(message, LINE_SMALL, "`/wordle standings` shows the live round.");
    }
    return true;
}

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
