#include "db/golf/channels.h"

#include <string.h>

static const char *const ABSENCE_NAMES[] = {NULL, "removed", "token"};

/* These give the default for NULL and for a value that only a newer version knows. */
static enum absence absence_named(const char *name)
{
    for (size_t i = 1; name != NULL && i < sizeof ABSENCE_NAMES / sizeof *ABSENCE_NAMES; i++) {
        if (strcmp(ABSENCE_NAMES[i], name) == 0) {
            return (enum absence)i;
        }
    }
    return ABSENCE_NONE;
}

static enum replies replies_named(const char *name)
{
    for (enum replies each = 0; name != NULL && each < REPLIES_COUNT; each++) {
        if (strcmp(replies_name(each), name) == 0) {
            return each;
        }
    }
    return REPLIES_CHANNEL;
}

#define SELECT_CHANNEL(locking)                                                                    \
    "SELECT n, c.* FROM unnest($1::text[], $2::text[]) WITH ORDINALITY a (team, channel, n),"      \
    " LATERAL (SELECT team, channel, organiser, introduced, absence, presence_at, morning,"        \
    "  replies, early, joined_day, active_day, standings_day, checked_until, check_day, checking," \
    "  waiting_since, due_at, announced_rounds, announced_through, played_days"                    \
    "  FROM channels WHERE team = a.team AND channel = a.channel " locking ") c ORDER BY n"

struct db_rows *db_channel_request(struct db *db, struct channel_key key, enum channel_lock lock)
{
    static const char *const SELECT[] = {
        [CHANNEL_READ_ONLY] = SELECT_CHANNEL("OFFSET 0"),
        [CHANNEL_LOCK] = SELECT_CHANNEL("FOR NO KEY UPDATE"),
        [CHANNEL_LOCK_IF_FREE] = SELECT_CHANNEL("FOR NO KEY UPDATE SKIP LOCKED"),
    };
    return db_gather(db, SELECT[lock], DB_ARGS(db_text(key.team), db_text(key.channel)));
}

bool db_channel_read(struct db_rows *rows, struct channel *channel, struct timeline *timeline)
{
    if (!db_next(rows)) {
        return false;
    }
    *channel = (struct channel){
        .key = {db_get_text(rows, 0), db_get_text(rows, 1)},
        .organiser = db_get_text(rows, 2),
        .introduced = db_get_bool(rows, 3),
        .absence = absence_named(db_get_text(rows, 4)),
        .presence_at = db_get_int64(rows, 5),
        .morning = db_get_int(rows, 6),
        .replies = replies_named(db_get_text(rows, 7)),
        .early = db_get_bool(rows, 8),
        .joined_day = db_get_int(rows, 9),
        .active_day = db_get_int(rows, 10),
        .standings_day = db_get_int(rows, 11),
        .checked_until = db_get_int64(rows, 12),
        .check_day = db_get_int(rows, 13),
        .checking = db_get_bool(rows, 14),
        .waiting_since = db_get_int64(rows, 15),
        .due_at = db_is_null(rows, 16) ? CHANNEL_NEVER_DUE : db_get_int64(rows, 16),
    };
    timeline->announced_rounds = db_get_int(rows, 17);
    timeline->announced_through = db_get_int(rows, 18);
    timeline->days = db_get_ints(rows, 19, &timeline->day_count);
    return true;
}

void db_channel_save(struct db *db, const struct channel *channel, const struct timeline *timeline)
{
    static const char SAVE[] =
        "UPDATE channels SET organiser = a.organiser, introduced = a.introduced,"
        " absence = a.absence, presence_at = a.presence_at, morning = a.morning,"
        " replies = a.replies, early = a.early, joined_day = a.joined_day,"
        " active_day = a.active_day, standings_day = a.standings_day,"
        " checked_until = a.checked_until, check_day = a.check_day, checking = a.checking,"
        " waiting_since = a.waiting_since, due_at = a.due_at,"
        " announced_rounds = a.announced_rounds, announced_through = a.announced_through,"
        " played_days = a.played_days::int[]"
        " FROM (SELECT DISTINCT ON (team, channel) *"
        " FROM unnest($1::text[], $2::text[], $3::text[], $4::bool[], $5::text[], $6::int8[],"
        "  $7::int[], $8::text[], $9::bool[], $10::int[], $11::int[], $12::int[], $13::int8[],"
        "  $14::int[], $15::bool[], $16::int8[], $17::int8[], $18::int[], $19::int[], $20::text[])"
        " WITH ORDINALITY"
        " a (team, channel, organiser, introduced, absence, presence_at, morning, replies, early,"
        "  joined_day, active_day, standings_day, checked_until, check_day, checking,"
        "  waiting_since, due_at, announced_rounds, announced_through, played_days, n)"
        " ORDER BY team, channel, n DESC) a,"
        " LATERAL (SELECT ctid FROM channels WHERE team = a.team AND channel = a.channel OFFSET 0) "
        "c"
        " WHERE channels.ctid = c.ctid";
    db_gather(db, SAVE,
              DB_ARGS(db_text(channel->key.team), db_text(channel->key.channel),
                      db_text(channel->organiser), db_bool(channel->introduced),
                      db_text(ABSENCE_NAMES[channel->absence]), db_int(channel->presence_at),
                      db_int(channel->morning), db_text(replies_name(channel->replies)),
                      db_bool(channel->early), db_int(channel->joined_day),
                      db_int(channel->active_day), db_int(channel->standings_day),
                      db_int(channel->checked_until), db_int(channel->check_day),
                      db_bool(channel->checking), db_int_or_null(channel->waiting_since, 0),
                      db_int_or_null(channel->due_at, CHANNEL_NEVER_DUE),
                      db_int(timeline->announced_rounds), db_int(timeline->announced_through),
                      db_ints(db, timeline->days, timeline->day_count)));
}

struct db_rows *db_formats_request(struct db *db, struct channel_key key, int64_t instant)
{
    static const char SELECT[] =
        "SELECT n, since, first_puzzle, timezone, holes, weekends, puzzle_of(clock),"
        " (date_part('hour', clock) * 60 + date_part('minute', clock))::int"
        " FROM unnest($1::text[], $2::text[], $3::int8[]) WITH ORDINALITY a (team, channel, at, n),"
        " LATERAL (SELECT *, wall_clock(at, timezone) AS clock FROM formats"
        "  WHERE team = a.team AND channel = a.channel OFFSET 0) f ORDER BY n, position";
    return db_gather(db, SELECT, DB_ARGS(db_text(key.team), db_text(key.channel), db_int(instant)));
}

size_t db_formats_read(struct db *db, struct db_rows *rows, const struct format **formats,
                       const struct wall_time **local)
{
    size_t count = db_count(rows);
    struct format *read = db_new(db, count, sizeof *read);
    struct wall_time *times = db_new(db, count, sizeof *times);
    for (size_t i = 0; db_next(rows); i++) {
        read[i] = (struct format){
            .since = db_get_int64(rows, 0),
            .first_puzzle = db_get_int(rows, 1),
            .timezone = db_get_text(rows, 2),
            .holes = db_get_int(rows, 3),
            .weekends = db_get_bool(rows, 4),
        };
        times[i] = (struct wall_time){.day = db_get_int(rows, 5), .minute = db_get_int(rows, 6)};
    }
    if (formats != NULL) {
        *formats = read;
    }
    *local = times;
    return count;
}

void db_format_add(struct db *db, struct channel_key key, const struct format *format)
{
    static const char INSERT[] =
        "INSERT INTO formats"
        " (team, channel, position, since, first_puzzle, timezone, holes, weekends)"
        " SELECT $1::text, $2::text, coalesce(max(position) + 1, 0), $3::int8, $4::int,"
        "  $5::text, $6::int, $7::bool FROM formats WHERE team = $1 AND channel = $2";
    db_query(db, INSERT,
             DB_ARGS(db_text(key.team), db_text(key.channel), db_int(format->since),
                     db_int(format->first_puzzle), db_text(format->timezone), db_int(format->holes),
                     db_bool(format->weekends)));
}

void db_formats_settle(struct db *db, struct channel_key key, const struct round *round,
                       int64_t closed, int64_t forget_before)
{
    static const char POSTPONE[] =
        "UPDATE formats SET since = $4::int8"
        " WHERE team = $1 AND channel = $2 AND first_puzzle > $3 AND since < $4";
    static const char FORGET[] =
        "DELETE FROM formats WHERE team = $1 AND channel = $2 AND position <"
        " (SELECT max(position) FROM formats"
        "  WHERE team = $1 AND channel = $2 AND first_puzzle <= $3 AND since < $4)";
    struct db_value team = db_text(key.team);
    struct db_value channel = db_text(key.channel);
    db_query(db, POSTPONE, DB_ARGS(team, channel, db_int(round->holes[0]), db_int(closed)));
    db_query(db, FORGET, DB_ARGS(team, channel, db_int(round->holes[0]), db_int(forget_before)));
}

int64_t db_first_instant(struct db *db, struct wall_time time, const char *timezone)
{
    /* Noted, so that a tick makes one round trip for all the channels of a zone. */
    const char *key = db_printf(db, "instant %d %d %s", time.day, time.minute, timezone);
    int64_t instant = 0;
    if (!db_recall(db, key, &instant)) {
        struct db_rows *rows =
            db_query(db, "SELECT first_instant($1, $2, $3)",
                     DB_ARGS(db_int(time.day), db_int(time.minute), db_text(timezone)));
        instant = db_next(rows) ? db_get_int64(rows, 0) : 0;
        db_note(db, key, instant);
    }
    return instant;
}

struct wall_time db_wall_time(struct db *db, int64_t instant, const char *timezone)
{
    static const char SELECT[] =
        "SELECT puzzle_of(clock),"
        " (date_part('hour', clock) * 60 + date_part('minute', clock))::int"
        " FROM wall_clock($1, $2) AS clock";
    struct db_rows *rows = db_query(db, SELECT, DB_ARGS(db_int(instant), db_text(timezone)));
    return db_next(rows) ? (struct wall_time){db_get_int(rows, 0), db_get_int(rows, 1)}
                         : (struct wall_time){0};
}

const char *db_channel_current_id(struct db *db, struct channel_key key)
{
    static const char SELECT[] =
        "SELECT channel FROM channel_moves WHERE team = $1 AND old_channel = $2";
    struct db_rows *rows = db_query(db, SELECT, DB_ARGS(db_text(key.team), db_text(key.channel)));
    return db_next(rows) ? db_get_text(rows, 0) : key.channel;
}

const char *db_channel_start(struct db *db, struct channel_key key, int64_t instant)
{
    /* NOT EXISTS comes first because ON CONFLICT would wait for whoever is changing the row. */
    static const char START[] =
        "WITH defaults (timezone, holes, weekends) AS"
        "  (VALUES ('America/Los_Angeles', 3, true)),"
        " wanted AS (SELECT coalesce((SELECT channel FROM channel_moves"
        "  WHERE team = $1::text AND old_channel = $2::text), $2) AS id),"
        " started AS (INSERT INTO channels"
        "  (team, channel, joined_day, active_day, check_day, checked_until)"
        "  SELECT $1, id, day, day, day, greatest(first_instant(day, 0, timezone), 0)"
        "  FROM wanted, defaults, puzzle_of(wall_clock($3, timezone)) AS day"
        "  WHERE NOT EXISTS (SELECT FROM channels WHERE team = $1 AND channel = id OFFSET 0)"
        "  ON CONFLICT DO NOTHING RETURNING team, channel),"
        " formatted AS (INSERT INTO formats"
        "  (team, channel, position, since, first_puzzle, timezone, holes, weekends)"
        "  SELECT team, channel, 0, 0, 0, timezone, holes, weekends FROM started, defaults)"
        " SELECT id FROM wanted";
    struct db_rows *rows =
        db_query(db, START, DB_ARGS(db_text(key.team), db_text(key.channel), db_int(instant)));
    return db_next(rows) ? db_get_text(rows, 0) : key.channel;
}

void db_channel_move(struct db *db, struct channel_key key, const char *new_channel)
{
    static const char *const STEPS[] = {
        ("UPDATE channels SET channel = $3::text WHERE team = $1 AND channel = $2"),
        ("UPDATE channel_moves SET channel = $3::text WHERE team = $1 AND channel = $2"),
        ("INSERT INTO channel_moves (team, old_channel, channel) VALUES ($1, $2, $3)"
         " ON CONFLICT DO NOTHING"),
    };
    for (size_t i = 0; i < sizeof STEPS / sizeof *STEPS; i++) {
        db_query(db, STEPS[i],
                 DB_ARGS(db_text(key.team), db_text(key.channel), db_text(new_channel)));
    }
}

void db_channel_delete(struct db *db, struct channel_key key)
{
    static const char DELETE[] = "DELETE FROM channels WHERE team = $1 AND channel = $2";
    db_query(db, DELETE, DB_ARGS(db_text(key.team), db_text(key.channel)));
}

size_t db_channels_lock_due(struct db *db, int64_t now, int limit, struct channel_key **keys)
{
    static const char SELECT[] = "SELECT team, channel FROM channels WHERE due_at <= $1"
                                 " ORDER BY due_at LIMIT $2 FOR NO KEY UPDATE SKIP LOCKED";
    struct db_rows *rows = db_query(db, SELECT, DB_ARGS(db_int(now), db_int(limit)));
    *keys = db_new(db, db_count(rows), sizeof **keys);
    for (size_t i = 0; db_next(rows); i++) {
        (*keys)[i] = (struct channel_key){db_get_text(rows, 0), db_get_text(rows, 1)};
    }
    return db_count(rows);
}

void db_channel_postpone(struct db *db, struct channel_key key, int64_t due_at)
{
    static const char UPDATE[] = "UPDATE channels SET due_at = $3 WHERE team = $1 AND channel = $2";
    db_query(db, UPDATE, DB_ARGS(db_text(key.team), db_text(key.channel), db_int(due_at)));
}

int64_t db_channels_count_due(struct db *db, int64_t now)
{
    static const char COUNT[] = "SELECT count(*) FROM channels WHERE due_at <= $1";
    struct db_rows *rows = db_query(db, COUNT, DB_ARGS(db_int(now)));
    return db_next(rows) ? db_get_int64(rows, 0) : 0;
}

void db_channels_retry_token(struct db *db, const char *team)
{
    static const char RETRY[] = "UPDATE channels SET absence = NULL, due_at = 0"
                                " WHERE absence = 'token' AND ($1::text IS NULL OR team = $1)";
    db_query(db, RETRY, DB_ARGS(db_text(team)));
}
