#include "server/game/earlier.h"

#include "core/golf/earlier.h"
#include "db/golf/cups.h"
#include "db/golf/earlier.h"
#include "db/golf/rounds.h"
#include "server/game/configure.h"
#include "server/game/recount.h"

struct playing {
    struct game *game;
    struct cup_book book;
    size_t rounds;
};

/* Its first hole, and its last day if it is announced. Both are today while there is none. */
static struct period first_round(const struct game *game)
{
    const struct timeline *timeline = &game->timeline;
    struct announced_round first;
    if (timeline->announced_rounds > 0 &&
        db_announced_round(game->db, game->channel.key, 1, &first)) {
        return (struct period){first.round.holes[0], first.round.last_day};
    }
    int day = timeline->round_count > 0 ? timeline->rounds[0].holes[0] : game_today(game);
    return (struct period){day, day};
}

int earlier_end(const struct game *game)
{
    return first_round(game).first;
}

void earlier_request(struct game *game)
{
    if (game->channel.earlier_until == 0) {
        game->channel.earlier_until = 1;
    }
    game_review_days(game, (struct period){0, 0});
}

static void store_round(const struct tallied_round *result, void *context)
{
    struct playing *playing = context;
    if (result->card_count > 1) {
        struct tallied_round unannounced = *result;
        unannounced.announcement = NULL;
        db_round_add(playing->game->db, playing->game->channel.key, &unannounced);
        cup_book_enter(&playing->book, result);
        playing->rounds++;
    }
}

/* Those that end before the channel's own Cup of `day` begins. */
static void store_cups(struct game *game, struct cup_book *book, int day)
{
    struct cup_terms terms = db_cup_terms_read(db_cup_terms_request(game->db, game->channel.key),
                                               game->channel.options.cup);
    struct period own = {day, day};
    cup_terms_days(&terms, day, &own);
    for (size_t i = 0; db_batch(game->db, i, book->cup_count); i++) {
        book->cups[i].historic = true;
        if (book->cups[i].days.last < own.first) {
            db_cup_save(game->db, game->channel.key, &book->cups[i]);
        }
    }
}

void earlier_play_out(struct game *game)
{
    struct db *db = game->db;
    struct channel_key key = game->channel.key;
    struct period first = first_round(game);
    struct settings settings = configure_chosen(game);
    bool had_any = db_earlier_settings(db, key, &settings);
    struct day_list days = db_earlier_days(db, key, first.first);
    struct announced_round *rounds = db_new(db, days.count, sizeof *rounds);
    size_t count = earlier_plan(days, &settings.format, first.first, rounds);

    struct playing playing = {game, {db_arena(db), .terms.chosen = settings.options.cup}, 0};
    db_earlier_clear(db, key);
    recount_tally(game, rounds, count, store_round, &playing);
    store_cups(game, &playing.book, first.last);
    if (!had_any && playing.rounds > 0) {
        db_earlier_settings_add(db, key, &settings);
    }
    game->channel.earlier_until = had_any || playing.rounds > 0 ? first.first : 0;
    game->changed = true;
}
