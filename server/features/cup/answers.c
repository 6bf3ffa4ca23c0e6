#include "server/features/cup/answers.h"

#include <string.h>

#include "db/golf/cups.h"
#include "server/features/cup/keeping.h"
#include "server/features/cup/wording.h"
#include "server/game/wording/standings.h"
#include "server/game/wording/text.h"

enum {
    FOOT_BYTES = 500
};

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

static void add_title(struct message *message, struct period days, const struct cup *cup, int today)
{
    buffer_add(&message->line, "🏆 *");
    wording_add_name(&message->line, days);
    buffer_add(&message->line, "*");
    if (cup != NULL) {
        buffer_add(&message->line, days.last < today ? " · ended after " : " · after ");
        text_add_count(&message->line, (int)cup->round_count, "round");
    }
    if (days.last >= today) {
        buffer_add(&message->line, " · ends ");
        text_add_date(&message->line, days.last, today);
    } else if (cup != NULL && !cup_is_decided(cup)) {
        buffer_add(&message->line,
                   cup_is_owed(cup) ? " · not yet announced" : " · too few for a champion");
    }
    buffer_add(&message->line, cup != NULL && cup->amended ? " · amended" : "");
    message_end_line(message, LINE_MRKDWN);
}

static void add_place(struct buffer *text, const struct cup_line *own, size_t count)
{
    buffer_printf(text, "place *%d* of %zu · ", own->rank, count);
    wording_add_figures(text, own);
}

static void add_line(struct message *message, struct cup_table table, size_t index,
                     size_t champions)
{
    wording_add_line(message, &table.lines[index]);
    buffer_add(&message->line, index < champions ? " · champion" : "");
}

static void add_in_private(struct message *message, struct cup_table table, size_t champions,
                           const char *asker)
{
    size_t listed = 0;
    for (; listed < table.count; listed++) {
        add_line(message, table, listed, champions);
        if (!message_end_item(message, PAGE_LIST_BYTES_MAX - FOOT_BYTES)) {
            break;
        }
    }
    const struct cup_line *own = cup_table_find(table, asker);
    if (own != NULL) {
        buffer_add(&message->line, "You: ");
        add_place(&message->line, own, table.count);
        message_end_line(message, LINE_MRKDWN);
    } else {
        message_printf(message, LINE_MRKDWN, "You have no card in this Cup.");
    }
    if (listed < table.count) {
        buffer_printf(&message->line,
                      "The first %zu of %zu. Shown to the channel, the list is whole. ", listed,
                      table.count);
    }
}

static void add_table(struct message *message, const struct question *question,
                      const struct cup *cup)
{
    struct cup_table table = cup_table(db_arena(question->game->db), cup, cup->round_count);
    size_t champions = cup_champions(cup, table);
    if (!question->in_public) {
        add_in_private(message, table, champions, question->asker);
        return;
    }
    for (size_t i = 0; i < table.count; i++) {
        struct message *place = standings_place_of(message, i);
        add_line(place, table, i, champions);
        message_end_line(place, LINE_PLAIN);
    }
    standings_end_list(message, table.count);
}

static void add_how_points_are_earned(struct message *message)
{
    buffer_printf(&message->line, "A round's first %d places earn", CUP_PLACES_PAID);
    for (int place = 1; place <= CUP_PLACES_PAID; place++) {
        buffer_printf(&message->line, "%s %d", place == 1 ? "" : ",", cup_points(place));
    }
    message_printf(message, LINE_SMALL,
                   " points, and any other card %d. The best average wins. Every round is due, "
                   "but for those before your first card and those that you sit out while `away`. "
                   "At least half are always due.",
                   cup_points(CUP_PLACES_PAID + 1));
}

bool answers_table(struct message *message, const struct question *question)
{
    if (!answers_understand(question->argument)) {
        return false;
    }
    const struct game *game = question->game;
    struct cup_terms terms = keeping_read_terms(game);
    int today = game_today(game);
    int day = day_meant(game, question->argument);
    const struct cup *cup = find(game, day);
    struct period days;
    if (day < 0 || day > today) {
        message_printf(message, LINE_MRKDWN, "%s `/wordle cup` shows the running one.",
                       day < 0 ? "No Cup has ended here yet." : "That Cup lies ahead.");
    } else if (cup == NULL && !cup_terms_days(&terms, day, &days)) {
        message_printf(message, LINE_MRKDWN, "The Cup %s off here%s. %s",
                       day < today ? "was" : "is", day < today ? " then" : "",
                       terms.chosen == CUP_OFF ? "`/wordle set cup month` starts one."
                       : day < today           ? "`/wordle cup` shows the running one."
                                               : "The next begins tomorrow.");
    } else {
        add_title(message, cup != NULL ? cup->days : days, cup, today);
        if (cup != NULL) {
            add_table(message, question, cup);
        } else {
            message_printf(message, LINE_MRKDWN,
                           "No round has counted for it. One counts with its result, if it has two "
                           "players or more.");
        }
        add_how_points_are_earned(message);
    }
    if (game->channel.recount_days.count > 0) {
        message_printf(message, LINE_SMALL,
                       "I'm recounting some rounds, so this may change shortly.");
    }
    return true;
}

void answers_add_to_home(struct message *message, const struct game *game, const char *player)
{
    const struct cup *cup = find(game, game_today(game));
    if (cup == NULL) {
        return;
    }
    struct cup_table table = cup_table(db_arena(game->db), cup, cup->round_count);
    const struct cup_line *own = cup_table_find(table, player);
    if (own != NULL) {
        wording_add_name(&message->line, cup->days);
        buffer_add(&message->line, ": ");
        add_place(&message->line, own, table.count);
        message_end_line(message, LINE_MRKDWN);
    }
}

void answers_add_to_stats(struct message *message, const struct game *game, const char *player)
{
    int won = db_cups_won(game->db, game->channel.key, player);
    if (won > 0 || (game->channel.options.cup != CUP_OFF && game->timeline.announced_rounds > 0)) {
        message_printf(message, LINE_MRKDWN, "Cups won *%d*", won);
    }
}
