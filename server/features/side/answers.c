#include "server/features/side/side.h"

#include "db/side/scores.h"
#include "server/game/days_off.h"
#include "server/game/wording/text.h"
#include "server/inbound/leaders_command.h"
#include "server/slack/fields.h"

enum {
    BOARDS_BYTES = PAGE_LIST_BYTES_MAX - 200
};

/* Stops short of `bytes` on the page. */
static void add_board(struct message *message, const struct side_game *side,
                      struct side_scores scores, size_t bytes)
{
    size_t played = 0;
    size_t listed = 0;
    size_t rank = 0;
    const struct side_score *above = NULL;
    for (const struct side_score *each = scores.list; each < scores.list + scores.count; each++) {
        if (each->game != side || played++ > listed) {
            continue;
        }
        rank = above != NULL && above->score == each->score ? rank : played;
        above = each;
        buffer_printf(&message->line, "%zu. ", rank);
        message_add_name(message, each->name, each->player);
        buffer_add(&message->line, " · ");
        side_add_score(&message->line, side, each->score);
        listed += message_end_item(message, bytes);
    }
    if (played == 0) {
        message_printf(message, LINE_PLAIN, "Nobody has played today.");
    } else if (listed < played) {
        message_printf(message, LINE_PLAIN, "…and %zu more.", played - listed);
    }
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
    int today = game_today(game);
    struct side_scores scores = db_side_latest_day(game->db, game->channel.key, on, today, today);
    const struct side_game *shown[SIDE_GAME_COUNT];
    size_t count = 0;
    for (const struct side_game *side = SIDE_GAMES; side < SIDE_GAMES + SIDE_GAME_COUNT; side++) {
        if (side_names_have(on, side) && (only == NULL || side == only)) {
            shown[count++] = side;
        }
    }
    buffer_add(&message->line, "🎲 *Side games*, ");
    text_add_date(&message->line, today, today);
    message_end_line(message, LINE_MRKDWN);
    for (size_t i = 0; i < count; i++) {
        message_printf(message, LINE_MRKDWN, "%s *%s*", shown[i]->emoji, shown[i]->title);
        add_board(message, shown[i], scores, BOARDS_BYTES * (i + 1) / count);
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

/* Moves `argument` past the game. NULL if it does not start with one. */
static const struct side_game *take_game(struct db *db, const char **argument)
{
    int length = (int)strcspn(*argument, " ");
    const struct side_game *side = side_game_named(db_printf(db, "%.*s", length, *argument));
    *argument += length + ((*argument)[length] == ' ');
    return side;
}

/* "Played *12* · Median *1:37* · Best *0:54* · Streak *3*". False if there is nothing to say. */
static bool add_record(struct buffer *line, const struct game *game, const struct side_game *side,
                       struct side_scores scores, const bool *excused)
{
    int *values = db_new(game->db, scores.count, sizeof *values);
    struct stats_score *days = db_new(game->db, scores.count, sizeof *days);
    size_t played = 0;
    for (const struct side_score *each = scores.list; each < scores.list + scores.count; each++) {
        if (each->game == side) {
            bool lost = side_is_loss(side, each->score);
            days[played] =
                (struct stats_score){.puzzle = each->day, .score = lost ? SCORE_FAILED : 1};
            values[played++] = each->score;
        }
    }
    if (played == 0) {
        return false;
    }
    struct side_summary summary = side_summarise(values, played);
    struct stats streaks = stats_compute(days, played, game_today(game), excused);
    buffer_printf(line, "Played *%zu* · %s *", played, side->unit != NULL ? "Average" : "Median");
    if (side->unit != NULL) {
        text_add_hundredths(line, summary.average_hundredths);
        buffer_printf(line, " %ss", side->unit);
    } else {
        side_add_time(line, summary.median);
    }
    buffer_add(line, "* · Best *");
    side_add_score(line, side, summary.best);
    buffer_printf(line, "* · Streak *%d* (longest %d)", streaks.current_streak,
                  streaks.best_streak);
    return true;
}

bool side_stats_answer(struct message *message, const struct question *question)
{
    const struct game *game = question->game;
    const char *player = question->argument;
    const struct side_game *side = take_game(game->db, &player);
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

static void add_average_time(struct buffer *text, int hundredths)
{
    side_add_time(text, hundredths / 100);
}

static struct field_totals add_up_field(const struct game *game, const void *which,
                                        struct period days)
{
    const struct side_game *side = which;
    int first_day = days.first;
    int today = days.last;
    struct side_field field = db_side_field(game->db, game->channel.key, side, first_day, today);
    struct leader *leaders = db_new(game->db, field.count, sizeof *leaders);
    int *lowest = db_new(game->db, (size_t)(today - first_day) + 1, sizeof *lowest);
    side_add_up(side, field.histories, field.count, first_day, today, lowest, leaders);
    return (struct field_totals){leaders, field.players, field.count, field.first_played};
}

bool side_leaders_answer(struct message *message, const struct question *question)
{
    const struct game *game = question->game;
    const char *typed = question->argument;
    const struct side_game *side = take_game(game->db, &typed);
    if (side == NULL) {
        return false;
    }
    struct contest contest = {side->title, "day",
                              side->unit != NULL ? text_add_hundredths : add_average_time,
                              add_up_field, side};
    if (!leaders_answer_for(message, question, &contest, typed)) {
        return false;
    }
    side_add_if_off(message, &game->channel.options.games, side);
    return true;
}
