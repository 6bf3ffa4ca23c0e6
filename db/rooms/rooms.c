#include "db/rooms/rooms.h"

#include <stdio.h>
#include <string.h>

#define KEY_ARGS(key) db_text((key).team), db_int((key).id)

static const char *const STATES[] = {
    [ROOM_LOBBY] = "lobby",
    [ROOM_PLAYING] = "playing",
    [ROOM_FINISHED] = "finished",
    [ROOM_CLOSED] = "closed",
    NULL,
};

static const char *const ENDINGS[] = {
    [ROOM_NOT_ENDED] = "none",
    [ROOM_ENDED_ALL_DONE] = "all_done",
    [ROOM_ENDED_BY_HOST] = "host",
    [ROOM_ENDED_BY_DEADLINE] = "deadline",
    NULL,
};

/* A name that only a newer version knows reads as the last. */
static unsigned index_of(const char *const *names, const char *name)
{
    unsigned index = 0;
    while (names[index + 1] != NULL && strcmp(names[index], name) != 0) {
        index++;
    }
    return index;
}

static struct db_value word_run(struct db *db, const struct word *words, int count)
{
    char *run = db_new(db, (size_t)count * WORD_LENGTH + 1, 1);
    for (size_t i = 0; i < (size_t)count; i++) {
        memcpy(&run[i * WORD_LENGTH], words[i].letters, WORD_LENGTH);
    }
    return db_text(run);
}

/* Fills in at most `limit` zeroed words, and returns how many. */
static int read_word_run(const char *run, struct word *words, int limit)
{
    int count = 0;
    for (; count < limit && strnlen(run, WORD_LENGTH) == WORD_LENGTH; run += WORD_LENGTH) {
        memcpy(words[count++].letters, run, WORD_LENGTH);
    }
    return count;
}

static void read_room(const struct db_rows *rows, struct stored_room *stored)
{
    struct room *room = &stored->room;
    struct room_options *options = &room->options;
    stored->channel = (struct channel_key){stored->key.team, db_get_text(rows, 0)};
    stored->card_ts = db_get_text(rows, 1);
    stored->revision = db_get_int(rows, 2);
    stored->drawn = db_get_int(rows, 3);
    (void)snprintf(options->name, sizeof options->name, "%s", db_get_text(rows, 4));
    room->solo = db_get_bool(rows, 5);
    options->guess_limit = db_get_int(rows, 6);
    options->hard = db_get_bool(rows, 7);
    options->word_count = read_word_run(db_get_text(rows, 8), options->words, ROOM_WORDS_MAX);
    room->state = (enum room_state)index_of(STATES, db_get_text(rows, 9));
    room->ending = (enum room_ending)index_of(ENDINGS, db_get_text(rows, 10));
    room->game = db_get_int(rows, 11);
    read_word_run(db_get_text(rows, 12), &room->answer, 1);
    room->deadline = room->state == ROOM_CLOSED ? 0 : db_get_int64(rows, 13);
}

static void read_player(const struct db_rows *rows, struct room *room)
{
    if (db_is_null(rows, 14) || room->player_count == ROOM_PLAYERS_MAX) {
        return;
    }
    struct room_player *player = &room->players[room->player_count++];
    (void)snprintf(player->user, sizeof player->user, "%s", db_get_text(rows, 14));
    player->left = db_get_bool(rows, 15);
    player->gave_up = db_get_bool(rows, 16);
    int limit = room->answer.letters[0] != '\0' ? room->options.guess_limit : 0;
    player->guess_count = read_word_run(db_get_text(rows, 17), player->guesses, limit);
}

struct stored_room *db_room_load(struct db *db, struct room_key key, enum room_lock lock)
{
    /* Apart from SELECT, whose snapshot must be taken after the wait for the lock. */
    static const char LOCK[] = "SELECT FROM rooms WHERE team = $1 AND id = $2 FOR NO KEY UPDATE";
    /* One statement, so that a reader without the lock sees boards and answer of the same game. */
    static const char SELECT[] =
        "SELECT r.channel, card_ts, revision, drawn, name, solo, guess_limit, hard, words,"
        " state, ending, game, answer, due_at, player, has_left, gave_up, guesses"
        " FROM rooms r LEFT JOIN room_players p ON p.team = $1 AND p.room = $2"
        " WHERE r.team = $1 AND r.id = $2 ORDER BY seat";
    if (lock == ROOM_LOCK) {
        db_query(db, LOCK, DB_ARGS(KEY_ARGS(key)));
    }
    struct db_rows *rows = db_query(db, SELECT, DB_ARGS(KEY_ARGS(key)));
    if (!db_next(rows)) {
        return NULL;
    }
    struct stored_room *stored = db_new(db, 1, sizeof *stored);
    stored->key = key;
    read_room(rows, stored);
    do {
        read_player(rows, &stored->room);
    } while (db_next(rows));
    stored->saved = stored->room;
    return stored;
}

static bool is_member(const struct room *room, const struct room_player *player)
{
    return room->state != ROOM_CLOSED && !player->left;
}

/* Within one game a board only grows, so its length tells whether it has changed. */
static bool is_seat_saved(const struct stored_room *stored, int seat)
{
    const struct room_player *now = &stored->room.players[seat];
    const struct room_player *then = &stored->saved.players[seat];
    return seat < stored->saved.player_count && stored->room.game == stored->saved.game &&
           strcmp(now->user, then->user) == 0 && now->guess_count == then->guess_count &&
           now->left == then->left && now->gave_up == then->gave_up &&
           is_member(&stored->room, now) == is_member(&stored->saved, then);
}

static void save_players(struct db *db, struct stored_room *stored)
{
    static const char DELETE[] =
        "DELETE FROM room_players WHERE team = $1 AND room = $2 AND player = $3";
    static const char UPSERT[] =
        "INSERT INTO room_players"
        " (team, room, player, channel, seat, member, has_left, gave_up, guesses)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)"
        " ON CONFLICT (team, room, player) DO UPDATE"
        " SET seat = $5, member = $6, has_left = $7, gave_up = $8, guesses = $9";
    const struct room *room = &stored->room;
    for (int seat = 0; seat < stored->saved.player_count; seat++) {
        const char *user = stored->saved.players[seat].user;
        if (!room_has_board(room, user)) {
            db_query(db, DELETE, DB_ARGS(KEY_ARGS(stored->key), db_text(user)));
        }
    }
    for (int seat = 0; seat < room->player_count; seat++) {
        const struct room_player *player = &room->players[seat];
        if (!is_seat_saved(stored, seat)) {
            db_query(db, UPSERT,
                     DB_ARGS(KEY_ARGS(stored->key), db_text(player->user),
                             db_text(stored->channel.channel), db_int(seat),
                             db_bool(is_member(room, player)), db_bool(player->left),
                             db_bool(player->gave_up),
                             word_run(db, player->guesses, player->guess_count)));
        }
    }
    stored->saved = *room;
}

struct stored_room *db_room_add(struct db *db, struct channel_key channel, const struct room *room)
{
    static const char INSERT[] =
        "INSERT INTO rooms (team, channel, name, solo, guess_limit, hard, words, state,"
        " ending, game, answer, due_at)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)"
        " RETURNING id, revision, drawn";
    const struct room_options *options = &room->options;
    struct db_rows *rows = db_query(
        db, INSERT,
        DB_ARGS(DB_KEY(channel), db_text(options->name), db_bool(room->solo),
                db_int(options->guess_limit), db_bool(options->hard),
                word_run(db, options->words, options->word_count), db_text(STATES[room->state]),
                db_text(ENDINGS[room->ending]), db_int(room->game), db_text(room->answer.letters),
                db_int(room->deadline)));
    struct stored_room *stored = db_new(db, 1, sizeof *stored);
    *stored = (struct stored_room){.key.team = channel.team, .channel = channel, .room = *room};
    if (db_next(rows)) {
        stored->key.id = db_get_int64(rows, 0);
        stored->revision = db_get_int(rows, 1);
        stored->drawn = db_get_int(rows, 2);
    }
    save_players(db, stored);
    return stored;
}

void db_room_save(struct db *db, struct stored_room *stored, int64_t delete_at)
{
    static const char UPDATE[] =
        "UPDATE rooms SET state = $3, ending = $4, game = $5, answer = $6, due_at = $7,"
        " revision = $8, words = $9 WHERE team = $1 AND id = $2";
    const struct room *room = &stored->room;
    int64_t due_at = room->state == ROOM_CLOSED ? delete_at : room->deadline;
    stored->revision++;
    db_query(db, UPDATE,
             DB_ARGS(KEY_ARGS(stored->key), db_text(STATES[room->state]),
                     db_text(ENDINGS[room->ending]), db_int(room->game),
                     db_text(room->answer.letters), db_int(due_at), db_int(stored->revision),
                     word_run(db, room->options.words, room->options.word_count)));
    save_players(db, stored);
}

void db_room_delete(struct db *db, struct room_key key)
{
    static const char DELETE[] = "DELETE FROM rooms WHERE team = $1 AND id = $2";
    db_query(db, DELETE, DB_ARGS(KEY_ARGS(key)));
}

int64_t db_room_of_member(struct db *db, struct channel_key channel, const char *player)
{
    static const char SELECT[] = "SELECT room FROM room_players"
                                 " WHERE team = $1 AND channel = $2 AND player = $3 AND member";
    return db_get_int64(db_query_row(db, SELECT, DB_ARGS(DB_KEY(channel), db_text(player))), 0);
}

static struct room_keys read_keys(struct db *db, struct db_rows *rows)
{
    struct room_keys keys = {.at = db_new(db, db_count(rows), sizeof *keys.at)};
    while (db_next(rows)) {
        keys.at[keys.count++] = (struct room_key){db_get_text(rows, 0), db_get_int64(rows, 1)};
    }
    return keys;
}

struct room_keys db_rooms_open(struct db *db, struct channel_key channel)
{
    /* OFFSET 0, or the ORDER BY picks an index that has the channel's closed rooms too. */
    static const char SELECT[] =
        "SELECT team, id FROM (SELECT team, id FROM rooms WHERE team = $1 AND channel = $2"
        "  AND state <> 'closed' AND NOT solo OFFSET 0) open ORDER BY id";
    return read_keys(db, db_query(db, SELECT, DB_ARGS(DB_KEY(channel))));
}

struct room_keys db_rooms_of_player(struct db *db, const char *team, const char *player)
{
    /* OFFSET 0, or the ORDER BY picks the primary key, and reads the whole workspace's rows. */
    static const char SELECT[] = "SELECT team, room FROM (SELECT team, room FROM room_players"
                                 "  WHERE team = $1 AND player = $2 OFFSET 0) seated ORDER BY room";
    return read_keys(db, db_query(db, SELECT, DB_ARGS(db_text(team), db_text(player))));
}

struct room_keys db_rooms_lock_due(struct db *db, int64_t now, int skip, int limit)
{
    static const char SELECT[] =
        "SELECT team, id FROM rooms WHERE due_at <= $1"
        " ORDER BY due_at, id OFFSET $2 LIMIT $3 FOR NO KEY UPDATE SKIP LOCKED";
    return read_keys(db, db_query(db, SELECT, DB_ARGS(db_int(now), db_int(skip), db_int(limit))));
}

bool db_card_drawn(struct db *db, struct room_key key, const char *ts, int revision)
{
    static const char UPDATE[] = "UPDATE rooms SET card_ts = coalesce($3, card_ts),"
                                 " drawn = greatest(drawn, least($4, revision))"
                                 " WHERE team = $1 AND id = $2 RETURNING drawn < revision";
    struct db_rows *rows =
        db_query(db, UPDATE, DB_ARGS(KEY_ARGS(key), db_text(ts), db_int(revision)));
    return db_next(rows) && db_get_bool(rows, 0);
}

int64_t db_card_book(struct db *db, const char *team, int64_t now, int64_t length)
{
    static const char UPSERT[] = "INSERT INTO room_card_bookings AS b (team, booked_until)"
                                 " VALUES ($1, $2::int8 + $3::int8) ON CONFLICT (team)"
                                 " DO UPDATE SET booked_until = greatest(b.booked_until, $2) + $3"
                                 " RETURNING booked_until";
    struct db_rows *rows =
        db_query(db, UPSERT, DB_ARGS(db_text(team), db_int(now), db_int(length)));
    return db_next(rows) ? db_get_int64(rows, 0) : now;
}

void db_card_prune_bookings(struct db *db, int64_t now)
{
    static const char DELETE[] = "DELETE FROM room_card_bookings WHERE booked_until < $1";
    db_query(db, DELETE, DB_ARGS(db_int(now)));
}

int db_room_wins(struct db *db, struct channel_key key, const char *player)
{
    static const char SELECT[] =
        "SELECT wins FROM room_wins WHERE team = $1 AND channel = $2 AND player = $3";
    return db_get_int(db_query_row(db, SELECT, DB_ARGS(DB_KEY(key), db_text(player))), 0);
}

void db_room_win_add(struct db *db, struct channel_key key, const char *player)
{
    static const char UPSERT[] =
        "INSERT INTO room_wins (team, channel, player, wins) VALUES ($1, $2, $3, 1)"
        " ON CONFLICT (team, channel, player) DO UPDATE SET wins = room_wins.wins + 1";
    db_query(db, UPSERT, DB_ARGS(DB_KEY(key), db_text(player)));
}

void db_room_wins_erase(struct db *db, const char *team, const char *player)
{
    static const char DELETE[] = "DELETE FROM room_wins WHERE team = $1 AND player = $2";
    db_query(db, DELETE, DB_ARGS(db_text(team), db_text(player)));
}
