#include "db/golf/cups.h"

#include "db/golf/disqualifications.h"
#include "db/golf/leaves.h"

#define WANTED                                                                                     \
    " AND first_day <= until AND last_day >= coalesce((SELECT max(last_day) FROM cups"             \
    " WHERE " IN_THE_CHANNEL " AND last_day < since), since)"
#define CUP_ROWS CHANNEL_ROWS("cups", WANTED)
#define ENTRY_ROWS CHANNEL_ROWS("cup_entries", " AND last_day = c.last_day")
#define TERM_ROWS CHANNEL_ROWS("cup_terms", "")
#define WANTED_CUPS                                                                                \
    " FROM unnest($1::text[], $2::text[], $3::int[], $4::int[])"                                   \
    "  WITH ORDINALITY a (team, channel, since, until, n)," CUP_ROWS " c"

/* Back to the first hole of the Cups that can still take a round. */
#define RECENT                                                                                     \
    " AND last_day >= least(day, (SELECT puzzles[1] FROM rounds WHERE " IN_THE_CHANNEL             \
    " AND number = (SELECT min(rounds[1]) FROM cups WHERE " IN_THE_CHANNEL                         \
    " AND last_day >= day)))"
#define LEAVE_ROWS CHANNEL_ROWS("leaves", RECENT)

struct cups_request db_cups_request(struct db *db, struct channel_key key, struct period days)
{
    /* A row for each round. */
    static const char CUPS[] =
        "SELECT n, c.last_day, first_day, announced, historic, cardinality(rounds), round,"
        " (SELECT puzzles FROM rounds WHERE " IN_THE_CHANNEL
        " AND number = round), amended" WANTED_CUPS
        ", unnest(c.rounds) round ORDER BY n, c.last_day, round";
    static const char ENTRIES[] =
        "SELECT n, c.last_day, player,"
        " (SELECT name FROM shown_names WHERE team = a.team AND player = e.player),"
        " form, games, strokes, aces" WANTED_CUPS "," ENTRY_ROWS
        " e ORDER BY n, c.last_day, player";
    struct db_args args = DB_ARGS(DB_KEY(key), db_int(days.first), db_int(days.last));
    struct cups_request request;
    request.cups = db_gather(db, CUPS, args);
    request.entries = db_gather(db, ENTRIES, args);
    return request;
}

static void read_entries(struct db_rows *rows, struct cup_book *book)
{
    struct cup_entry *entry = db_new(db_of(rows), db_count(rows), sizeof *entry);
    size_t at = 0;
    for (; db_next(rows); entry++) {
        while (at < book->cup_count && book->cups[at].days.last != db_get_int(rows, 0)) {
            at++;
        }
        /* Without the channel's lock, a Cup may have begun between the two statements. */
        if (at == book->cup_count) {
            return;
        }
        struct cup *cup = &book->cups[at];
        *entry =
            (struct cup_entry){db_get_text(rows, 1), db_get_text(rows, 2), db_get_text(rows, 3),
                               db_get_int(rows, 4),  db_get_int(rows, 5),  db_get_int(rows, 6)};
        cup->entries = cup->entry_count++ == 0 ? entry : cup->entries;
    }
}

void db_cups_read(struct cups_request request, struct cup_book *book)
{
    struct db_rows *rows = request.cups;
    struct db *db = db_of(rows);
    book->arena = db_arena(db);
    book->cups = db_new(db, db_count(rows), sizeof *book->cups);
    book->cup_count = 0;
    while (db_next(rows)) {
        int last_day = db_get_int(rows, 0);
        if (book->cup_count == 0 || book->cups[book->cup_count - 1].days.last != last_day) {
            book->cups[book->cup_count++] = (struct cup){
                .days = {db_get_int(rows, 1), last_day},
                .announced = db_get_bool(rows, 2),
                .historic = db_get_bool(rows, 3),
                .amended = db_get_bool(rows, 7),
                .rounds = db_new(db, (size_t)db_get_int(rows, 4), sizeof(struct cup_round)),
            };
        }
        struct cup *cup = &book->cups[book->cup_count - 1];
        struct cup_round *round = &cup->rounds[cup->round_count++];
        round->number = db_get_int(rows, 5);
        round->holes = db_get_ints(rows, 6, &round->hole_count);
    }
    read_entries(request.entries, book);
}

void db_cup_save(struct db *db, struct channel_key key, const struct cup *cup)
{
    static const char CUP[] =
        "INSERT INTO cups SELECT team, channel, last_day, first_day, announced, historic,"
        " rounds::int[], amended FROM unnest($1::text[], $2::text[], $3::int[], $4::int[],"
        "  $5::bool[], $6::bool[], $7::text[], $8::bool[]) a (team, channel, last_day, first_day,"
        "  announced, historic, rounds, amended) ON CONFLICT (team, channel, last_day)"
        " DO UPDATE SET announced = excluded.announced, rounds = excluded.rounds";
    static const char ENTRY[] =
        "INSERT INTO cup_entries SELECT * FROM unnest($1::text[], $2::text[], $3::int[],"
        "  $4::text[], $5::text[], $6::int[], $7::int[], $8::int[], $9::int[], $10::int[],"
        "  $11::bool[]) ON CONFLICT (team, channel, last_day, player)"
        " DO UPDATE SET (form, games, strokes, aces, points, rounds_due, won) = (excluded.form,"
        "  excluded.games, excluded.strokes, excluded.aces, excluded.points, excluded.rounds_due,"
        "  excluded.won)";
    int *numbers = db_new(db, cup->round_count, sizeof *numbers);
    for (size_t i = 0; i < cup->round_count; i++) {
        numbers[i] = cup->rounds[i].number;
    }
    db_gather(db, CUP,
              DB_ARGS(DB_KEY(key), db_int(cup->days.last), db_int(cup->days.first),
                      db_bool(cup->announced), db_bool(cup->historic),
                      db_ints(db, numbers, cup->round_count), db_bool(cup->amended)));
    struct cup_table table = cup_table(db_arena(db), cup, cup->round_count);
    size_t champions = cup_champions(cup, table);
    for (size_t i = 0; i < table.count; i++) {
        const struct cup_line *line = &table.lines[i];
        const struct cup_entry *entry = line->entry;
        db_gather(db, ENTRY,
                  DB_ARGS(DB_KEY(key), db_int(cup->days.last), db_text(entry->user),
                          db_text(entry->form), db_int(entry->games), db_int(entry->strokes),
                          db_int(entry->aces), db_int(line->points), db_int(line->rounds_due),
                          db_bool(i < champions)));
    }
}

void db_cup_delete(struct db *db, struct channel_key key, const struct cup *cup)
{
    db_query(db, "DELETE FROM cups WHERE team = $1 AND channel = $2 AND last_day = $3",
             DB_ARGS(DB_KEY(key), db_int(cup->days.last)));
}

struct db_rows *db_cup_terms_request(struct db *db, struct channel_key key)
{
    static const char SELECT[] =
        "SELECT n, first_day, span FROM unnest($1::text[], $2::text[])"
        " WITH ORDINALITY a (team, channel, n)," TERM_ROWS " t ORDER BY n, first_day";
    return db_gather(db, SELECT, DB_ARGS(DB_KEY(key)));
}

struct cup_terms db_cup_terms_read(struct db_rows *rows, enum cup_span chosen)
{
    struct cup_terms terms = {.chosen = chosen};
    terms.list = db_new(db_of(rows), db_count(rows) + 2, sizeof *terms.list);
    while (db_next(rows)) {
        terms.list[terms.count++] = (struct cup_term){
            db_get_int(rows, 0),
            (enum cup_span)choice_named(CUP_CHOICES, db_get_text(rows, 1), CUP_MONTH)};
    }
    return terms;
}

void db_cup_terms_save(struct db *db, struct channel_key key, const struct cup_terms *terms)
{
    db_query(db, "DELETE FROM cup_terms WHERE team = $1 AND channel = $2", DB_ARGS(DB_KEY(key)));
    for (size_t i = 0; i < terms->count; i++) {
        db_query(db, "INSERT INTO cup_terms VALUES ($1, $2, $3, $4)",
                 DB_ARGS(DB_KEY(key), db_int(terms->list[i].first_day),
                         db_text(choice_name(CUP_CHOICES, (int)terms->list[i].span))));
    }
}

struct cup_players_request db_cup_players_request(struct db *db, struct channel_key key, int day)
{
    /* A round that a disqualification took away has no card, but its scores show it. */
    static const char FIRST_ROUNDS[] =
        "SELECT n, player, least((SELECT number FROM cards c WHERE player = p.player"
        "   AND " IN_THE_CHANNEL " AND (SELECT announced FROM rounds"
        "    WHERE " IN_THE_CHANNEL " AND number = c.number) ORDER BY number LIMIT 1),"
        "  CASE WHEN bool_or(disqualified) THEN (SELECT number FROM rounds r WHERE " IN_THE_CHANNEL
        "   AND announced AND (SELECT true FROM shares WHERE " IN_THE_CHANNEL
        "    AND player = p.player AND puzzle = ANY (r.puzzles) AND outcome = 'played' LIMIT 1)"
        "   ORDER BY number LIMIT 1) END), " DISQUALIFIED_DAYS
        " FROM unnest($1::text[], $2::text[], $3::int[]) WITH ORDINALITY a (team, channel, day, n),"
        " LATERAL ((SELECT player, false AS disqualified FROM shares WHERE " IN_THE_CHANNEL
        "   AND puzzle >= day AND outcome = 'played' ORDER BY puzzle)"
        "  UNION SELECT player, true FROM disqualifications WHERE " IN_THE_CHANNEL ") p"
        " GROUP BY n, team, channel, player ORDER BY n";
    static const char LEAVES[] =
        "SELECT n, player, first_day, last_day, seen, back_day, back_seen"
        " FROM unnest($1::text[], $2::text[], $3::int[])"
        " WITH ORDINALITY a (team, channel, day, n)," LEAVE_ROWS " l ORDER BY n, player, position";
    struct db_args args = DB_ARGS(DB_KEY(key), db_int(day));
    struct cup_players_request request;
    request.first_rounds = db_gather(db, FIRST_ROUNDS, args);
    request.leaves = db_gather(db, LEAVES, args);
    return request;
}

void db_cup_players_read(struct cup_players_request request, struct cup_book *book)
{
    while (db_next(request.first_rounds)) {
        struct cup_player *player = cup_book_player(book, db_get_text(request.first_rounds, 0));
        player->first_round = db_get_int(request.first_rounds, 1);
        player->disqualified = db_get_periods(request.first_rounds, 2);
    }
    const struct player_leaves *away = NULL;
    size_t count = db_leaves_read(db_of(request.leaves), request.leaves, &away);
    for (size_t i = 0; i < count; i++) {
        struct cup_player *player = cup_book_player(book, away[i].player);
        player->leaves = away[i].leaves;
        player->leave_count = away[i].count;
    }
}

static int read_day(struct db_rows *rows)
{
    return db_next(rows) ? db_get_int(rows, 0) : -1;
}

int db_cup_last_day_before(struct db *db, struct channel_key key, int day)
{
    static const char SELECT[] = "SELECT last_day FROM cups WHERE team = $1 AND channel = $2"
                                 " AND last_day < $3 ORDER BY last_day DESC LIMIT 1";
    return read_day(db_query(db, SELECT, DB_ARGS(DB_KEY(key), db_int(day))));
}

int db_cup_of_round(struct db *db, struct channel_key key, int number)
{
    static const char SELECT[] =
        "SELECT c.last_day FROM rounds r JOIN cups c USING (team, channel)"
        " WHERE team = $1 AND channel = $2 AND number = $3 AND c.last_day >= r.last_day"
        " AND (first_day <= r.last_day OR number = ANY (c.rounds))"
        " ORDER BY c.last_day DESC LIMIT 1";
    return read_day(db_query(db, SELECT, DB_ARGS(DB_KEY(key), db_int(number))));
}

int db_cups_won(struct db *db, struct channel_key key, const char *player)
{
    static const char SELECT[] =
        "SELECT count(*) FROM cup_entries WHERE team = $1 AND channel = $2 AND player = $3 AND won";
    return db_get_int(db_query_row(db, SELECT, DB_ARGS(DB_KEY(key), db_text(player))), 0);
}

void db_cups_pass_on(struct db *db, const char *team, const char *player, const char *heir)
{
    static const char UPDATE[] =
        "UPDATE cup_entries SET player = $3::text WHERE team = $1 AND player = $2";
    db_query(db, UPDATE, DB_ARGS(db_text(team), db_text(player), db_text(heir)));
}
