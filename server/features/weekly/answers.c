#include "server/features/weekly/answers.h"

#include <string.h>

#include "core/weekly/draw.h"
#include "db/weekly/matches.h"
#include "db/weekly/squads.h"
#include "server/features/weekly/boards.h"
#include "server/features/weekly/weeks.h"
#include "server/features/weekly/wording.h"
#include "server/slack/board_drawing.h"
#include "server/slack/fields.h"

/* Negative for a bad argument. */
static int monday_meant(const struct game *game, const char *argument)
{
    int monday = week_monday(game_today(game));
    if (argument[0] == '\0') {
        return monday;
    }
    return strcmp(argument, ANSWERS_LAST_WEEK) == 0 ? monday - WEEK_DAYS : -1;
}

static struct weeks load_quarter_through(const struct game *game, int monday, enum weeks_part part)
{
    return weeks_load(
        game, (struct period){week_run(week_quarter(monday)).first, week_of(monday).last}, part);
}

static const char *reader_of(const struct question *question)
{
    return question->in_public ? NULL : question->asker;
}

/* For a week without a draw. */
static void explain_draw(struct message *message, const struct game *game)
{
    if (!game->channel.options.matches) {
        message_printf(
            message, LINE_MRKDWN,
            "Matches are off here. With `/wordle set matches on`, an organiser gives each player "
            "one opponent a week, and strokes to make it fair.");
        return;
    }
    message_printf(message, LINE_MRKDWN,
                   "Each Monday's draw takes everyone with %d scores in the %d days before.",
                   DRAW_SCORES_MIN, DRAW_DAYS_BEFORE);
}

bool answers_match(struct message *message, const struct question *question)
{
    const struct game *game = question->game;
    const char *player = question->argument;
    if (!slack_is_id(player)) {
        return false;
    }
    struct weeks week = weeks_load(game, week_of(game_today(game)), WEEKS_MATCHES);
    int side = 0;
    const struct match *match = matches_find(week.matches, player, &side);
    show_add_title(message, question, player, "🤝", "match");
    if (match != NULL) {
        wording_add_match(message, &week.book, match, side);
        return true;
    }
    buffer_add(&message->line, "There is none this week. ");
    if (strcmp(player, question->asker) == 0 && !question->in_public &&
        game->channel.options.matches &&
        db_match_has_opted_out(game->db, game->channel.key, player)) {
        message_printf(message, LINE_MRKDWN,
                       "You are out of the draw until you type `/wordle matches in`.");
    } else {
        explain_draw(message, game);
    }
    return true;
}

bool answers_matches(struct message *message, const struct question *question)
{
    const struct game *game = question->game;
    int monday = monday_meant(game, question->argument);
    if (monday < 0) {
        return false;
    }
    struct weeks weeks = load_quarter_through(game, monday, WEEKS_MATCHES);
    struct board week = {.arena = db_arena(game->db)};
    struct board table = week;
    boards_of_matches(&week, &weeks, monday);
    boards_of_table(&table, &weeks, monday);
    board_draw(message, &week, (struct board_view){reader_of(question), true, BOARD_TOP});
    if (week.row_count == 0) {
        explain_draw(message, game);
    }
    if (weeks.matches.count > 0) {
        board_answer(message, &table, reader_of(question));
    }
    return true;
}

bool answers_match_table(struct message *message, const struct question *question)
{
    struct board table = {.arena = db_arena(question->game->db)};
    if (answers_describe_table(&table, question->game, question->argument)) {
        board_answer(message, &table, reader_of(question));
        return true;
    }
    return answers_matches(message, question);
}

/* The lineup that is chosen, unless it is the one that `playing` has shown. */
static void add_lineup(struct message *message, const struct question *question,
                       const struct lineup *playing)
{
    const struct game *game = question->game;
    struct lineups next =
        db_lineups(game->db, game->channel.key, week_of(game_today(game) + WEEK_DAYS));
    const struct lineup *lineup = next.list;
    if (next.count == 0 || (playing == NULL && lineup->squad_count == 0)) {
        message_printf(
            message, LINE_MRKDWN,
            "There are no teams here. An organiser can make them with `/wordle teams by timezone`, "
            "`/wordle teams draw 2` or `/wordle team add NAME @player`.");
        return;
    }
    if (!lineup->playing) {
        message_printf(
            message, LINE_MRKDWN,
            "Teams are off%s. With `/wordle set teams on`, an organiser brings them back.",
            playing != NULL ? " from next week" : " here");
        return;
    }
    if (playing == NULL || playing->monday != lineup->monday) {
        struct board board = {.arena = db_arena(game->db)};
        struct scorebook names = db_lineup_names(game->db, game->channel.key.team, lineup);
        boards_of_lineup(&board, &names, lineup);
        board.subtitle = lineup->monday > game_today(game) ? "from next Monday" : NULL;
        board.note = lineup->squad_count == 1 ? "It takes a second team to play." : NULL;
        board_answer(message, &board, reader_of(question));
    }
    int own = lineup_squad_of(lineup, question->asker);
    if (!question->in_public && own == SQUAD_NONE && lineup->squad_count > 0) {
        message_printf(message, LINE_SMALL,
                       "You are in no team yet: `/wordle team join NAME` picks one.");
    } else if (!question->in_public && own != SQUAD_NONE) {
        buffer_add(&message->line,
                   lineup->monday > game_today(game) ? "Your team from Monday: " : "Your team: ");
        text_add_escaped(&message->line, lineup->names[own]);
        message_end_line(message, LINE_SMALL_PLAIN);
    }
}

/* False if the squads do not play in that week. */
static bool describe_squads(struct board *board, const struct game *game, int monday,
                            struct squad_week *week)
{
    if (lineups_playing(db_lineups(game->db, game->channel.key, week_of(monday)), monday) == NULL) {
        return false; /* before reading a quarter's scores */
    }
    struct weeks weeks = load_quarter_through(game, monday, WEEKS_SQUADS);
    const struct lineup *lineup = lineups_playing(weeks.lineups, monday);
    if (lineup != NULL) {
        *week = squad_week_play(&weeks.book, lineup, monday);
        boards_of_squads(board, &weeks, week, monday);
    }
    return lineup != NULL;
}

bool answers_squads(struct message *message, const struct question *question)
{
    int monday = monday_meant(question->game, question->argument);
    struct board board = {.arena = db_arena(question->game->db)};
    struct squad_week week = {0};
    if (monday < 0) {
        return false;
    }
    if (describe_squads(&board, question->game, monday, &week)) {
        board_answer(message, &board, reader_of(question));
        wording_add_squad_days(message, &week);
    }
    if (question->argument[0] == '\0') {
        add_lineup(message, question, week.lineup);
    } else if (week.lineup == NULL) {
        message_printf(message, LINE_MRKDWN, "No teams played last week.");
    }
    return true;
}

bool answers_describe_matches(struct board *board, const struct game *game, const char *argument)
{
    int monday = monday_meant(game, argument);
    if (monday < 0 || !weeks_are_kept(game)) {
        return false;
    }
    struct weeks week = weeks_load(game, week_of(monday), WEEKS_MATCHES);
    boards_of_matches(board, &week, monday);
    return board->row_count > 0 || game->channel.options.matches;
}

bool answers_describe_table(struct board *board, const struct game *game, const char *argument)
{
    int monday = monday_meant(game, argument);
    if (monday < 0 || game->channel.next_draw <= week_run(week_quarter(monday)).first) {
        return false;
    }
    struct weeks weeks = load_quarter_through(game, monday, WEEKS_MATCHES);
    boards_of_table(board, &weeks, monday);
    return weeks.matches.count > 0;
}

bool answers_describe_squads(struct board *board, const struct game *game, const char *argument)
{
    int monday = monday_meant(game, argument);
    return monday >= 0 && weeks_are_kept(game) &&
           describe_squads(board, game, monday, &(struct squad_week){0});
}

void answers_add_morning_line(struct message *message, const struct game *game, int today)
{
    int monday = week_monday(today);
    if (today == monday) {
        return;
    }
    struct weeks weeks = weeks_load(game, week_of(today), WEEKS_SQUADS);
    weeks.book.today = today;
    wording_add_squad_week(message, db_arena(game->db), &weeks, monday);
}

struct db_rows *answers_request_for_reply(const struct game *game, const char *player, int puzzle)
{
    /* Matches that were turned off still finish their week. */
    bool drawn = week_monday(puzzle) < game->channel.next_draw && weeks_are_kept(game);
    return drawn && puzzle <= game_today(game)
               ? db_own_match_request(game->db, game->channel.key, player, week_monday(puzzle))
               : NULL;
}

void answers_add_to_reply(struct message *message, const struct game *game,
                          const struct reply_facts *facts)
{
    struct weeks week;
    if (!db_own_match_read(facts->requested, &week)) {
        return;
    }
    weeks_date(game, &week.book);
    for (const struct written_entry *each = facts->written; each != NULL; each = each->next) {
        const struct sheet_line *player = sheet_find(&week.book.sheet, each->player);
        if (player != NULL && outcome_is_submission(each->entry.outcome) &&
            week_monday(each->entry.puzzle) == week.book.sheet.days.first) {
            player->scores[each->entry.puzzle - week.book.sheet.days.first] =
                (uint8_t)each->entry.score;
        }
    }
    int side = 0;
    struct match_card card =
        match_play(&week.book, matches_find(week.matches, facts->player, &side));
    message_end_line(message, LINE_MRKDWN);
    wording_add_match_state(message, &card, side);
}
