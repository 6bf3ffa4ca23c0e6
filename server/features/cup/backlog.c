#include "server/features/cup/backlog.h"

#include <stdio.h>

#include "db/golf/cup_backlog.h"
#include "db/golf/cups.h"

enum {
    CUPS_STORED_AT_ONCE = 2
};

struct cup_terms backlog_read_terms(const struct game *game)
{
    return db_cup_terms_read(db_cup_terms_request(game->db, game->channel.key),
                             game->channel.options.cup);
}

static struct backlog_round round_before(const struct game *game, int day)
{
    return db_backlog_before(game->db, game->channel.key, game->channel.backlog, day);
}

/* Where the Cup of that day begins. */
static int first_day(const struct cup_terms *terms, int day)
{
    struct period days;
    return cup_terms_days(terms, day, &days) ? days.first : period_of_months(day, 1).first;
}

struct cup *backlog_work_out(const struct game *game, const struct cup_terms *terms, int day)
{
    struct cup_book book = {.arena = db_arena(game->db), .terms = *terms};
    struct period days;
    if (game->channel.backlog > 0 && cup_terms_days(terms, day, &days)) {
        db_backlog_enter(game->db, game->channel.key, game->channel.backlog, days, &book);
    }
    if (book.cups != NULL) {
        book.cups->historic = book.cups->days.last < game_today(game);
    }
    return book.cups;
}

void backlog_store_newest(struct game *game)
{
    struct cup_terms terms = backlog_read_terms(game);
    struct backlog_round newest = round_before(game, INT_MAX);
    for (int i = 0; i < CUPS_STORED_AT_ONCE && newest.number > 0; i++) {
        const struct cup *cup = backlog_work_out(game, &terms, newest.last_day);
        if (cup != NULL) {
            db_cup_save(game->db, game->channel.key, cup);
        }
        if (cup != NULL && cup_is_owed(cup)) {
            game->channel.owed_after = cup->days.last;
            game_make_due(game);
        }
        newest = round_before(game, first_day(&terms, newest.last_day));
    }
    game->channel.backlog = newest.number;
    game->changed = true;
}

bool backlog_sweep_one(struct db *db, int64_t now, struct sweep_item *item)
{
    struct channel_key key;
    if (!db_backlog_lock_channel(db, item->skip, &key)) {
        return false;
    }
    snprintf(item->name, sizeof item->name, "the past Cups of %s/%s", key.team, key.channel);
    struct game game;
    if (!game_open(&game, db, key, now)) {
        return false;
    }
    backlog_store_newest(&game);
    game_save(&game);
    return true;
}

bool backlog_sweep(struct db *db, const struct config *config, int64_t now)
{
    (void)config;
    return backlog_sweep_one(db, now, &(struct sweep_item){0});
}
