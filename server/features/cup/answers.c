#include "server/features/cup/answers.h"

#include <string.h>

#include "db/golf/cups.h"
#include "server/features/cup/keeping.h"
#include "server/features/cup/wording.h"
#include "server/game/wording/text.h"

static bool means_running(const char *argument)
{
    return argument[0] == '\0' || strcmp(argument, "this month") == 0;
}

static bool read_period(const char *argument, int today, struct period *period)
{
    enum leaders_period unit;
    return period_read(argument, today, &unit, period) && unit != LEADERS_WEEK;
}

bool answers_understand(const char *argument)
{
    struct period period;
    return means_running(argument) || strcmp(argument, "last") == 0 ||
           read_period(argument, 0, &period);
}

/* NULL if no round has counted for it. */
static const struct cup *find(const struct game *game, int day)
{
    return keeping_read(game->db, game->channel.key, day, &(struct cup_book){0});
}

/* A day of the Cup that is meant; -1 for the last if there has been none. */
static int day_meant(const struct game *game, const char *argument)
{
    int today = game_today(game);
    struct period period = {today, today};
    if (strcmp(argument, "last") == 0) {
        return db_cup_last_day_before(game->db, game->channel.key, today);
    }
    read_period(argument, today, &period);
    return period.first <= today && today < period.last ? today : period.last;
}

static void describe_title(struct board *board, struct period days, const struct cup *cup,
                           int today)
{
    struct buffer text = {0};
    wording_add_name(&text, days);
    board->emoji = "🏆";
    board->title = board_keep(board, &text);
    if (cup != NULL) {
        buffer_add(&text, days.last < today ? "ended after " : "after ");
        text_add_count(&text, (int)cup->round_count, "round");
    }
    if (days.last >= today) {
        buffer_add(&text, cup != NULL ? " · ends " : "ends ");
        text_add_date(&text, days.last, today);
    } else if (cup != NULL && !cup_is_decided(cup)) {
        buffer_add(&text, cup_is_owed(cup) ? " · not yet announced" : " · too few for a champion");
    }
    buffer_add(&text, cup != NULL && cup->amended ? " · amended" : "");
    board->subtitle = text.length > 0 ? board_keep(board, &text) : NULL;
    buffer_release(&text);
}

static void describe_points(struct board *board)
{
    struct buffer text = {0};
    buffer_printf(&text, "A round's first %d places earn", CUP_PLACES_PAID);
    for (int place = 1; place <= CUP_PLACES_PAID; place++) {
        buffer_printf(&text, "%s %d", place == 1 ? "" : ",", cup_points(place));
    }
    buffer_printf(&text,
                  " points, and any other card %d. Most points a round wins. A round that you miss "
                  "counts as 0, unless you were away or had not joined yet. Your points are always "
                  "spread over at least half of the Cup's rounds.",
                  cup_points(CUP_PLACES_PAID + 1));
    board->note = board_keep(board, &text);
}

bool answers_describe(struct board *board, const struct game *game, const char *argument)
{
    int today = game_today(game);
    int day = answers_understand(argument) ? day_meant(game, argument) : -1;
    if (day < 0 || day > today) {
        return false;
    }
    const struct cup *cup = find(game, day);
    struct cup_terms terms = keeping_read_terms(game);
    struct period days;
    if (cup == NULL && !cup_terms_days(&terms, day, &days)) {
        return false;
    }
    describe_title(board, cup != NULL ? cup->days : days, cup, today);
    describe_points(board);
    board->if_empty = "No round has counted for it. One counts with its result, if it has two "
                      "players or more.";
    if (cup != NULL) {
        struct cup_table table = cup_table(board->arena, cup, cup->round_count);
        wording_describe_table(board, table, table.count, cup_champions(cup, table));
    }
    return true;
}

static void explain_absence(struct message *message, const struct game *game, int day)
{
    int today = game_today(game);
    if (day < 0 || day > today) {
        message_printf(message, LINE_MRKDWN, "%s `/wordle cup` shows the running one.",
                       day < 0 ? "No Cup has ended here yet." : "That Cup lies ahead.");
        return;
    }
    message_printf(message, LINE_MRKDWN, "The Cup %s off here%s. %s", day < today ? "was" : "is",
                   day < today ? " then" : "",
                   game->channel.options.cup == CUP_OFF ? "`/wordle set cup month` starts one."
                   : day < today                        ? "`/wordle cup` shows the running one."
                                                        : "The next begins tomorrow.");
}

/* For a year that has several Cups. */
static void add_if_one_of_several(struct message *message, const struct game *game,
                                  const char *argument)
{
    struct period asked;
    struct period days;
    if (!read_period(argument, game_today(game), &asked)) {
        return;
    }
    struct cup_terms terms = keeping_read_terms(game);
    if (cup_terms_days(&terms, day_meant(game, argument), &days) &&
        calendar_date(days.first).month > calendar_date(asked.first).month &&
        days.first > asked.first) {
        int year = calendar_date(asked.first).year;
        message_printf(message, LINE_MRKDWN,
                       "%d has several Cups, and this is the latest. Name a month for another, as "
                       "in `/wordle cup january %d`.",
                       year, year);
    }
}

bool answers_table(struct message *message, const struct question *question)
{
    if (!answers_understand(question->argument)) {
        return false;
    }
    const struct game *game = question->game;
    struct board board = {.arena = db_arena(game->db)};
    if (answers_describe(&board, game, question->argument)) {
        add_if_one_of_several(message, game, question->argument);
        board_answer(message, &board, question->in_public ? NULL : question->asker);
    } else {
        explain_absence(message, game, day_meant(game, question->argument));
    }
    if (game->channel.recount_days.count > 0) {
        message_printf(message, LINE_SMALL,
                       "I'm recounting some rounds, so this may change shortly.");
    }
    return true;
}

void answers_add_to_stats(struct message *message, const struct game *game, const char *player)
{
    int won = db_cups_won(game->db, game->channel.key, player);
    if (won > 0 || (game->channel.options.cup != CUP_OFF && game->timeline.announced_rounds > 0)) {
        message_printf(message, LINE_MRKDWN, "Cups won *%d*", won);
    }
}
