#include "db/golf/guests.h"

#include "core/golf/guest.h"
#include "db/golf/disqualifications.h"
#include "db/golf/shares.h"

#define IS_FORGOTTEN(id)                                                                           \
    "(SELECT true FROM erasures WHERE team = a.team AND digest = erasure_digest(a.team, " id "))"

/* The ORDER BY picks the index that begins with the player. */
#define GUEST_IN(table, order)                                                                     \
    "(SELECT true FROM " table " WHERE " IN_THE_CHANNEL " AND player = g.guest"                    \
    " ORDER BY " order " LIMIT 1)"
#define GUEST_HAS_PLAYED GUEST_IN("shares", "puzzle") " OR " GUEST_IN("side_scores", "game, day")

struct db_rows *db_name_request(struct db *db, struct channel_key key, const char *name,
                                const char *plain_name, const char *id)
{
    /* clang-format off */
    static const char SELECT[] =
        "SELECT n, guest, " GUEST_HAS_PLAYED
        ", " IS_FORGOTTEN("guest") " OR " IS_FORGOTTEN("'name:' || guest")
        " OR " IS_FORGOTTEN("'name:' || guest_id(a.team, plain)") ","
        " (SELECT player FROM aliases WHERE " IN_THE_CHANNEL " AND guest = g.guest),"
        " (SELECT true FROM people WHERE team = a.team AND player = a.id), " IS_FORGOTTEN("a.id")
        " FROM unnest($1::text[], $2::text[], $3::text[], $4::text[], $5::text[])"
        " WITH ORDINALITY a (team, channel, name, plain, id, n), guest_id(team, name) g (guest)"
        " ORDER BY n";
    /* clang-format on */
    return db_gather(db, SELECT,
                     DB_ARGS(DB_KEY(key), db_text(name), db_text(plain_name), db_text(id)));
}

struct name_record db_name_read(struct db_rows *rows)
{
    if (!db_next(rows)) {
        return (struct name_record){.guest = GUEST_ID_PREFIX};
    }
    return (struct name_record){db_get_text(rows, 0), db_get_bool(rows, 1), db_get_bool(rows, 2),
                                db_get_text(rows, 3), db_get_bool(rows, 4), db_get_bool(rows, 5)};
}

struct db_rows *db_named_members(struct db *db, const char *team)
{
    /* Nobody asks Slack about a guest or an anonymous player. */
    static const char SELECT[] = "SELECT player, name, full_name FROM people"
                                 " WHERE team = $1 AND name IS NOT NULL AND asked_at <> 0";
    return db_query(db, SELECT, DB_ARGS(db_text(team)));
}

struct db_rows *db_names_of(struct db *db, const char *team, const char *player)
{
    static const char SELECT[] = "SELECT name, CASE WHEN asked_at <> 0 THEN full_name END"
                                 " FROM people WHERE team = $1 AND player = $2";
    return db_query_row(db, SELECT, DB_ARGS(db_text(team), db_text(player)));
}

size_t db_guests(struct db *db, struct channel_key key, const struct named_player **guests)
{
    static const char SELECT[] =
        "SELECT guest, name FROM (SELECT $1::text, $2::text) a (team, channel),"
        " LATERAL (SELECT player, name FROM people WHERE team = a.team"
        "  AND starts_with(player, '" GUEST_ID_PREFIX "')) g (guest, name)"
        " WHERE " GUEST_HAS_PLAYED " ORDER BY name";
    return db_players_read(db_query(db, SELECT, DB_ARGS(DB_KEY(key))), guests);
}

void db_guest_add(struct db *db, const char *team, const char *guest, const char *name)
{
    /* Lists add the full name to tell namesakes apart. */
    static const char INSERT[] =
        "INSERT INTO people (team, player, name, full_name, asked_at) SELECT *, 'guest', 0"
        " FROM unnest($1::text[], $2::text[], $3::text[]) ORDER BY 2 ON CONFLICT DO NOTHING";
    db_gather(db, INSERT, DB_ARGS(db_text(team), db_text(guest), db_text(name)));
}

void db_member_add(struct db *db, const char *team, const char *player, const char *name,
                   const char *full_name)
{
    static const char INSERT[] =
        "INSERT INTO people (team, player, name, full_name, asked_at, stale) SELECT *, 1, true"
        " FROM unnest($1::text[], $2::text[], $3::text[], $4::text[]) ORDER BY 2"
        " ON CONFLICT DO NOTHING";
    db_gather(db, INSERT,
              DB_ARGS(db_text(team), db_text(player), db_text(name), db_text(full_name)));
}

void db_alias_set(struct db *db, struct channel_key key, const char *guest, const char *player,
                  int64_t imported_at)
{
    static const char UPSERT[] =
        "INSERT INTO aliases SELECT DISTINCT ON (1, 2, 3) *"
        " FROM unnest($1::text[], $2::text[], $3::text[], $4::text[], $5::int8[])"
        " ON CONFLICT (team, channel, guest) DO UPDATE SET player = excluded.player,"
        "  imported_at = excluded.imported_at WHERE aliases.player <> excluded.player";
    db_gather(
        db, UPSERT,
        DB_ARGS(DB_KEY(key), db_text(guest), db_text(player), db_int_or_null(imported_at, 0)));
}

#define OF(player) " WHERE team = $1 AND channel = $2 AND player = " player

struct day_list db_days_of_player(struct db *db, struct channel_key key, const char *player)
{
    static const char SELECT[] = "SELECT ARRAY (SELECT puzzle FROM shares" OF(
        "$3") " UNION SELECT day FROM side_scores" OF("$3") " ORDER BY 1)";
    return db_get_days(db_query_row(db, SELECT, DB_ARGS(DB_KEY(key), db_text(player))), 0);
}

/* The guest's rows of the table become the player's, but for those that would clash with theirs. */
#define PASS(table, rest_of_key, which_count)                                                      \
    "UPDATE " table " SET player = $4::text" OF("$3") " AND (" rest_of_key ") NOT IN"              \
                                                      " (SELECT " rest_of_key                      \
                                                      " FROM " table OF("$4") which_count ")"
#define DROP(table) "DELETE FROM " table OF("$3") " AND player <> $4"

void db_guest_merge(struct db *db, struct channel_key key, const char *guest, const char *player)
{
    /* With the cards passed on too, the recount finds only the results that really change. */
    static const char *const STEPS[] = {
        PASS("shares", "puzzle", " AND (" IS_SUBMISSION " OR outcome = 'voided')"),
        DROP("shares"),
        PASS("side_scores", "game, day", ""),
        DROP("side_scores"),
        PASS("disqualifications", "first_day", ""),
        DROP("disqualifications"),
        PASS("squad_members", "first_day", ""),
        DROP("squad_members"),
        PASS("leaves", "position", ""),
        DROP("leaves"),
        ("UPDATE aliases SET player = $4::text" OF("$3")),
        PASS("cards", "number", ""),
        PASS("cup_entries", "last_day", ""),
        NULL};
    db_query_each(db, STEPS, DB_ARGS(DB_KEY(key), db_text(guest), db_text(player)));
    db_disqualified_shares_mark(db, key);
}

#define IS_NOT_IN(table)                                                                           \
    " AND (SELECT true FROM " table " WHERE team = $1 AND player = p.player"                       \
    " ORDER BY channel LIMIT 1) IS NULL"

void db_guests_prune(struct db *db, const char *team)
{
    /* clang-format off */
    static const char DELETE[] =
        "DELETE FROM people p WHERE team = $1 AND starts_with(player, '" GUEST_ID_PREFIX "')"
        IS_NOT_IN("shares") IS_NOT_IN("side_scores") IS_NOT_IN("disqualifications")
        IS_NOT_IN("squad_members");
    /* clang-format on */
    db_query(db, DELETE, DB_ARGS(db_text(team)));
}

void db_names_bar(struct db *db, const char *team, const char *player,
                  const char *const plain_names[3], int64_t now)
{
    /* Not under the guest's own id: a guest of that name in another channel is not erased. */
    static const char BAR[] =
        "WITH gone AS (DELETE FROM aliases WHERE team = $1 AND player = $2 RETURNING guest)"
        " INSERT INTO erasures (team, digest, erased_at)"
        " SELECT $1::text, erasure_digest($1, 'name:' || guest), $3::int8 FROM (TABLE gone"
        "  UNION SELECT guest_id($1, name) FROM unnest(ARRAY[$4, $5, $6]::text[]) name WHERE name "
        "<> '') barred"
        " ORDER BY 2 ON CONFLICT DO NOTHING";
    db_query(db, BAR,
             DB_ARGS(db_text(team), db_text(player), db_int(now), db_text(plain_names[0]),
                     db_text(plain_names[1]), db_text(plain_names[2])));
}
