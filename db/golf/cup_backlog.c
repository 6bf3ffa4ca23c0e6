#include "db/golf/cup_backlog.h"

#include <string.h>

#include "core/shares/share.h"
#include "db/golf/rounds.h"

#define WANTED_ROUNDS                                                                              \
    "(SELECT * FROM rounds WHERE team = $1 AND channel = $2 AND number <= $3 AND announced"        \
    " AND last_day BETWEEN $4 AND $5 OFFSET 0) r"
#define ITS_CARDS                                                                                  \
    "LATERAL (SELECT player, scores FROM cards"                                                    \
    " WHERE team = $1 AND channel = $2 AND number = r.number OFFSET 0) c"

bool db_backlog_lock_channel(struct db *db, int skip, struct channel_key *key)
{
    static const char SELECT[] =
        "SELECT team, channel FROM channels WHERE backlog > 0"
        " ORDER BY team, channel OFFSET $1 LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED";
    struct db_rows *rows = db_query(db, SELECT, DB_ARGS(db_int(skip)));
    if (!db_next(rows)) {
        return false;
    }
    *key = (struct channel_key){db_get_text(rows, 0), db_get_text(rows, 1)};
    return true;
}

struct backlog_round db_backlog_before(struct db *db, struct channel_key key, int backlog, int day)
{
    static const char SELECT[] =
        "SELECT number, last_day FROM rounds WHERE team = $1 AND channel = $2 AND number <= $3"
        " AND announced AND last_day < $4 ORDER BY number DESC LIMIT 1";
    struct db_rows *rows = db_query(
        db, SELECT, DB_ARGS(db_text(key.team), db_text(key.channel), db_int(backlog), db_int(day)));
    return db_next(rows) ? (struct backlog_round){db_get_int(rows, 0), db_get_int(rows, 1)}
                         : (struct backlog_round){0, -1};
}

static void read_players(struct db_rows *rows, struct cup_book *book)
{
    while (db_next(rows)) {
        struct cup_player *player =
            cup_book_player(book, arena_copy_text(book->arena, db_get_text(rows, 0)));
        player->first_round = db_get_int(rows, 1);
        player->name =
            db_is_null(rows, 2) ? NULL : arena_copy_text(book->arena, db_get_text(rows, 2));
    }
}

static struct card read_card(const struct db_rows *rows, const struct round *round,
                             struct scoring scoring, struct cup_book *book)
{
    const struct cup_player *player = cup_book_player(book, db_get_text(rows, 0));
    struct card card = {.user = player->user,
                        .name = player->name,
                        .hole_count = round->hole_count,
                        .scoring = scoring};
    size_t count = 0;
    const int *scores = db_get_ints(rows, 1, &count);
    for (size_t hole = 0; hole < count && hole < ROUND_HOLES_MAX; hole++) {
        card.scores[hole] = scores[hole];
        card.played[hole] = scores[hole] != SCORE_FAILED;
    }
    const int *failed = db_get_ints(rows, 2, &count);
    for (size_t i = 0; i < count; i++) {
        card.played[round_hole_index(round, failed[i])] = true;
    }
    tally_add_up(&card);
    return card;
}

void db_backlog_enter(struct db *db, struct channel_key key, int backlog, struct period days,
                      struct cup_book *book)
{
    static const char PLAYERS[] =
        "SELECT player, (SELECT min(number) FROM cards"
        "  WHERE player = p.player AND team = $1 AND channel = $2),"
        " (SELECT name FROM shown_names WHERE team = $1 AND player = p.player)"
        " FROM (SELECT DISTINCT player FROM " WANTED_ROUNDS ", " ITS_CARDS ") p";
    static const char ROUNDS[] =
        "SELECT number, puzzles, last_day, drop, ties, (SELECT count(*) FROM cards"
        "  WHERE team = $1 AND channel = $2 AND number = r.number)"
        " FROM " WANTED_ROUNDS " ORDER BY number";
    /* Only a share tells an X from a missed hole. */
    static const char CARDS[] =
        "SELECT player, scores, CASE WHEN 7 = ANY (scores) THEN ARRAY (SELECT puzzle FROM shares"
        "  WHERE team = $1 AND player = c.player AND channel = $2 AND puzzle = ANY (puzzles)"
        "  AND outcome = 'played') END"
        " FROM " WANTED_ROUNDS ", " ITS_CARDS " ORDER BY number";
    struct db_args args = DB_ARGS(db_text(key.team), db_text(key.channel), db_int(backlog),
                                  db_int(days.first), db_int(days.last));
    struct db_rows *players = db_query(db, PLAYERS, args);
    struct db_rows *rounds = db_query(db, ROUNDS, args);
    struct db_rows *rows = db_query(db, CARDS, args);
    read_players(players, book);
    struct card *cards = arena_new(book->arena, book->player_count, sizeof *cards);
    while (db_next(rounds)) {
        size_t holes = 0;
        const int *puzzles = db_get_ints(rounds, 1, &holes);
        struct round round = {.number = db_get_int(rounds, 0),
                              .hole_count = (int)holes,
                              .last_day = db_get_int(rounds, 2)};
        memcpy(round.holes, puzzles, holes * sizeof *puzzles);
        size_t count = 0;
        while (count < (size_t)db_get_int(rounds, 5) && db_next(rows)) {
            cards[count++] = read_card(rows, &round, db_scoring_read(rounds, 3), book);
        }
        tally_rank(cards, count, true);
        cup_book_enter(book, &round, cards, count);
    }
}
