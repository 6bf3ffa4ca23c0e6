/* /wordle standings. */
#include <string.h>

#include "db/golf/shares.h"
#include "server/features/clubhouse/answers.h"
#include "server/game/wording/standings.h"
#include "server/game/wording/text.h"

enum {
    EARLY_NAMED_MAX = 10
};

bool standings_load(const struct game *game, struct live *live)
{
    const struct round *round = live_round(&game->timeline, game->now);
    if (round == NULL) {
        return false;
    }
    struct db *db = game->db;
    const struct submission *submissions = NULL;
    size_t count = db_submissions_read(db_arena(db), db_submissions_request(db, game->channel.key),
                                       &submissions);
    struct card *cards = db_new(db, tally_player_count(submissions, count), sizeof *cards);
    *live = live_tally(&game->timeline, round, game->now, submissions, count, cards);
    return true;
}

size_t standings_load_early(const struct game *game, const char *player,
                            const struct submission **early)
{
    const struct timeline *timeline = &game->timeline;
    int today = game_today(game);
    if (timeline->day_count == 0 || timeline->days[timeline->day_count - 1] <= today) {
        return 0;
    }
    const struct submission *all = NULL;
    size_t count = db_submissions_read(db_arena(game->db),
                                       db_submissions_request(game->db, game->channel.key), &all);
    struct submission *chosen = db_new(game->db, count, sizeof *chosen);
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        if (all[i].puzzle > today && !periods_have(all[i].disqualified, all[i].puzzle) &&
            (player == NULL || strcmp(all[i].user, player) == 0)) {
            chosen[found++] = all[i];
        }
    }
    *early = chosen;
    return found;
}

static void add_early(struct message *message, const struct game *game)
{
    const struct submission *early = NULL;
    size_t count = standings_load_early(game, NULL, &early);
    if (count == 0) {
        return;
    }
    buffer_add(&message->line, "Waiting for ");
    text_add_puzzle(&message->line, early[0].puzzle);
    buffer_add(&message->line, " to open here:");
    for (size_t i = 0; i < count && i < EARLY_NAMED_MAX; i++) {
        buffer_add(&message->line, i > 0 ? ", " : " ");
        message_add_name(message, early[i].name, early[i].user);
        buffer_printf(&message->line, " %s/6", text_score(early[i].score));
    }
    if (count > EARLY_NAMED_MAX) {
        buffer_printf(&message->line, " and %zu more", count - EARLY_NAMED_MAX);
    }
    message_end_line(message, LINE_PLAIN);
}

static void describe_progress(struct board *board, const struct game *game, const struct live *live)
{
    int number = live->round->number;
    if (live->finished) {
        board->title = board_printf(board, "Round %d is over", number);
        board->subtitle = "and its result is still to come";
        board->note = board_printf(board, "The next hole played starts round %d.", number + 1);
        return;
    }
    board->title = board_printf(board, "Round %d, live", number);
    board->subtitle = board_printf(board, "%s hole %d of %d", live->today_is_hole ? "on" : "after",
                                   live->closed_holes + live->today_is_hole, live->round->length);
    if (timeline_is_day_off(&game->timeline, game_today(game))) {
        board->note = "Today is a day off here, so it is no hole.";
    } else if (!live->today_is_hole) {
        board->note = "Everyone is yet to play today.";
    }
    const char *drop =
        live->count > 0 ? standings_note_drop(board, live->round, live->cards) : NULL;
    if (drop != NULL) {
        board->note = board->note != NULL ? board_printf(board, "%s %s", board->note, drop) : drop;
    }
}

bool standings_describe(struct board *board, const struct game *game, const char *argument)
{
    (void)argument;
    struct live live;
    board->emoji = "⛳";
    if (standings_load(game, &live)) {
        describe_progress(board, game, &live);
        standings_describe_cards(board, live.cards, live.count, false);
    } else {
        board->title = "Standings";
        board->if_empty =
            board_printf(board, "No round is open. The next hole played starts round %d.",
                         game->timeline.announced_rounds + 1);
    }
    return true;
}

bool standings_answer(struct message *message, const struct question *question)
{
    const struct game *game = question->game;
    struct board board = {.arena = db_arena(game->db)};
    standings_describe(&board, game, "");
    board_answer(message, &board, question->in_public ? NULL : question->asker);
    add_early(message, game);
    if (board.row_count == 0 && game->timeline.announced_rounds > 0) {
        message_printf(message, LINE_SMALL, "`/wordle history` has the results so far.");
    }
    return true;
}
