#include "server/features/side/side.h"

#include "db/side/scores.h"
#include "server/game/days_off.h"
#include "server/game/side_clock.h"
#include "server/game/wording/side.h"
#include "server/game/wording/text.h"
#include "server/slack/board_drawing.h"
#include "server/slack/fields.h"

enum {
    ROWS_OF_ALL_GAMES = 36
};

/* The open puzzle's scores. */
static struct board describe_day(const struct game *game, const struct side_game *side,
                                 struct side_scores scores)
{
    struct board board = {db_arena(game->db), side->emoji, side->title,
                          .if_empty = "Nobody has played it yet."};
    struct buffer text = {0};
    buffer_add(&text, "for ");
    text_add_date(&text, side_today(game, side), game_today(game));
    board.subtitle = board_keep(&board, &text);
    board_add_column(&board, "Player", CELL_PLAYERS, "#");
    board_add_column(&board, "Result", CELL_NUMBER, "#");
    for (size_t i = 0; i < scores.count; i++) {
        const struct side_score *each = &scores.list[i];
        bool tied = i > 0 && each->score == each[-1].score;
        board_add_row(&board, tied ? board.rows[i - 1].place : (int)i + 1);
        board_add_player(&board, each->player, each->name);
        side_add_score(&text, side, each->score);
        board_add_figure(&board, each->score, board_keep(&board, &text));
    }
    return board;
}

static void add_those_off(struct message *message, const struct side_names *on)
{
    size_t off = 0;
    for (const struct side_game *side = SIDE_GAMES; side < SIDE_GAMES + SIDE_GAME_COUNT; side++) {
        if (!side_names_have(on, side)) {
            buffer_printf(&message->line, "%s `%s`", off++ > 0 ? "," : "Off here:", side->name);
        }
    }
    if (off > 0) {
        message_printf(message, LINE_MRKDWN,
                       ". Name all that you want, as in `/wordle set games connections strands`.");
    }
}

bool side_games_answer(struct message *message, const struct question *question)
{
    const struct game *game = question->game;
    const struct side_names *on = &game->channel.options.games;
    const struct side_game *only = side_game_named(question->argument);
    const struct side_game *shown[SIDE_GAME_COUNT];
    struct db_rows *rows[SIDE_GAME_COUNT];
    size_t count = 0;
    for (const struct side_game *side = SIDE_GAMES; side < SIDE_GAMES + SIDE_GAME_COUNT; side++) {
        if (side_names_have(on, side) && (only == NULL || side == only)) {
            rows[count] =
                db_side_day_request(game->db, game->channel.key, side, side_today(game, side));
            shown[count++] = side;
        }
    }
    for (size_t i = 0; i < count; i++) {
        struct board board = describe_day(game, shown[i], db_side_read_all(rows[i]));
        if (count == 1) {
            board_answer(message, &board, question->in_public ? NULL : question->asker);
        } else {
            /* With a reader, who here is nobody, they all keep to one page. */
            board_draw(message, &board, (struct board_view){"", true, ROWS_OF_ALL_GAMES / count});
        }
    }
    if (count == 0 && only == NULL) {
        message_printf(message, LINE_MRKDWN, "🎲 I can keep the scores of other daily games too.");
    }
    if (only != NULL) {
        side_add_if_off(message, on, only);
    } else {
        add_those_off(message, on);
    }
    if (count > 0) {
        message_printf(message, LINE_SMALL,
                       "Paste a share to play. `stats`, `leaders`, `void` and `correct` take a "
                       "game too, as in `/wordle stats %s`.",
                       shown[0]->name);
    }
    return true;
}

/* "Played *12* · Median *1:37* · Best *0:54* · Streak *3*". False if there is nothing to say. */
static bool add_record(struct buffer *line, const struct game *game, const struct side_game *side,
                       struct side_scores scores, const bool *excused)
{
    int *strokes = db_new(game->db, scores.count, sizeof *strokes);
    struct stats_score *days = db_new(game->db, scores.count, sizeof *days);
    int today = side_today(game, side);
    size_t played = 0;
    bool waits = false;
    for (const struct side_score *each = scores.list; each < scores.list + scores.count; each++) {
        waits |= each->game == side && each->day > today;
        if (each->game == side && each->day <= today) {
            bool lost = side_is_loss(side, each->score);
            days[played] =
                (struct stats_score){.puzzle = each->day, .score = lost ? SCORE_FAILED : 1};
            strokes[played++] = side_strokes(side, each->score);
        }
    }
    if (played > 0) {
        struct side_summary summary = side_summarise(strokes, played);
        int lag = side->on_linkedin ? side_linkedin_lag(game) : 0;
        struct stats streaks = stats_compute(days, played, today, excused + lag);
        bool timed = side->unit == NULL;
        buffer_printf(line, "Played *%zu* · %s *", played, timed ? "Median" : "Average");
        side_add_average(line, side, timed ? 100 * summary.median : summary.average_hundredths);
        buffer_printf(line, "%s%s* · Best *", timed ? "" : " ", timed ? "" : side->units);
        side_add_score(line, side, side_score_of(side, summary.best));
        buffer_printf(line, "* · Streak *%d* (longest %d)%s", streaks.current_streak,
                      streaks.best_streak, waits ? " · " : "");
    }
    buffer_add(line, waits ? "Tomorrow's is in, and counts once its day begins" : "");
    return played > 0 || waits;
}

bool side_stats_answer(struct message *message, const struct question *question)
{
    const struct game *game = question->game;
    int length = (int)strcspn(question->argument, " ");
    const char *player = question->argument + length + (question->argument[length] == ' ');
    const struct side_game *side =
        side_game_named(db_printf(game->db, "%.*s", length, question->argument));
    if (side == NULL || !slack_is_id(player)) {
        return false;
    }
    struct side_scores scores = db_side_scores_of(game->db, game->channel.key, player);
    show_add_title(message, question, player, side->emoji,
                   db_printf(game->db, "statistics in %s", side->title));
    if (!add_record(&message->line, game, side, scores, days_off_excused(game, player))) {
        buffer_add(&message->line, "No scores in this channel yet.");
    }
    message_end_line(message, LINE_MRKDWN);
    side_add_if_off(message, &game->channel.options.games, side);
    return true;
}

void side_add_player_lines(struct message *message, const struct game *game, const char *player)
{
    const struct side_names *on = &game->channel.options.games;
    if (!side_names_have_any(on)) {
        return;
    }
    struct side_scores scores = db_side_scores_of(game->db, game->channel.key, player);
    const bool *excused = scores.count > 0 ? days_off_excused(game, player) : NULL;
    for (const struct side_game *side = SIDE_GAMES; side < SIDE_GAMES + SIDE_GAME_COUNT; side++) {
        struct buffer record = {0};
        if (side_names_have(on, side) && add_record(&record, game, side, scores, excused)) {
            message_printf(message, LINE_MRKDWN, "%s %s: %s", side->emoji, side->title,
                           buffer_text(&record));
        }
        buffer_release(&record);
    }
}
