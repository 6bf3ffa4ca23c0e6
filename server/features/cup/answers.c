/* What a player is shown of the Cup when they ask. */
#include "server/features/cup/cup.h"

#include <string.h>

#include "core/text/phrase.h"
#include "db/golf/cups.h"
#include "server/game/wording/text.h"
#include "server/slack/board_drawing.h"

enum {
    QUARTER_DAYS_MAX = 92,
    LEADERS_NAMED_MAX = 5,
};

static bool means_running(const char *argument)
{
    return argument[0] == '\0' ||
           word_is_listed(argument, "this month|standings|table|leaders|points");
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
    board->emoji = "🏆";
    board->title = board_printf(board, "%s Cup", period_name(days).text);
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

static void add_cup_of_year(struct board *board, const struct cup *cup, int today)
{
    struct cup_table table = cup_table(board->arena, cup, cup->round_count);
    size_t leaders = cup_table_top(table, 1);
    size_t named = leaders < LEADERS_NAMED_MAX ? leaders : LEADERS_NAMED_MAX;
    struct board_player *players = arena_new(board->arena, named, sizeof *players);
    for (size_t i = 0; i < named; i++) {
        players[i] = (struct board_player){table.lines[i].entry->user, table.lines[i].entry->name};
    }
    struct board_row *row = board_add_row(board, 0);
    row->won = cup_champions(cup, table) > 0;
    board_add_text(board, board_printf(board, "%s", period_name(cup->days).text));
    board_add_players(board, players, named, leaders - named);
    board_add_text(board, row->won                  ? "won"
                          : cup->days.last >= today ? "leading"
                          : cup_is_owed(cup)        ? "not yet announced"
                                                    : "too few rounds for a champion");
}

static void describe_year(struct board *board, const struct game *game, struct period year)
{
    int today = game_today(game);
    int number = calendar_date(year.last).year;
    board->emoji = "🏆";
    board->title = board_printf(board, "The Cups of %d", number);
    board->if_empty = "No round has counted for one.";
    board->note =
        board_printf(board, "For a Cup's table, name its month: /wordle cup march %d.", number);
    board_add_column(board, "Cup", CELL_TEXT, "#");
    board_add_column(board, "First", CELL_PLAYERS, "#");
    board_add_column(board, "Outcome", CELL_TEXT, "#");
    for (int day = year.first; day <= year.last && day <= today;) {
        struct period month = period_of_months(day, 1);
        const struct cup *cup = find(game, month.last);
        if (cup != NULL && cup->entry_count > 0) {
            add_cup_of_year(board, cup, today);
        }
        day = (cup != NULL ? cup->days : month).last + 1;
    }
}

/* Whether the argument names a year, and `days`, its latest Cup, is only one of that year's. */
static bool means_several(const char *argument, int today, struct period days, struct period *year)
{
    enum leaders_period unit;
    return period_read(argument, today, &unit, year) && unit == LEADERS_YEAR &&
           days.last - days.first < QUARTER_DAYS_MAX;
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
    struct period days = cup != NULL ? cup->days : (struct period){0};
    bool is_on = cup != NULL || cup_terms_days(&terms, day, &days);
    struct period year;
    if (means_several(argument, today, days, &year)) {
        describe_year(board, game, year);
        return true;
    }
    if (!is_on) {
        return false;
    }
    describe_title(board, days, cup, today);
    describe_points(board);
    board->last_day = days.last;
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

bool answers_table(struct message *message, const struct question *question)
{
    if (!answers_understand(question->argument)) {
        return false;
    }
    const struct game *game = question->game;
    struct board board = {.arena = db_arena(game->db)};
    if (answers_describe(&board, game, question->argument)) {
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
