#include "db/golf/channels.h"

#include <pthread.h>

/* What a row of `channels` is read into. */
struct channel_row {
    struct channel channel;
    struct timeline timeline;
};

static const struct choice ABSENCES[] = {
    {ABSENCE_REMOVED, {"removed"}},
    {ABSENCE_TOKEN, {"token"}},
    {0},
};

#define AT(member) .offset = offsetof(struct channel_row, member)
#define OF_CHANNEL(member, type) #member, type, AT(channel.member)

/* Those of `channels` besides the key and the settings. */
static const struct column CHANNEL_COLUMNS[] = {
    {OF_CHANNEL(organisers, COLUMN_IDS)},
    {OF_CHANNEL(introduced, COLUMN_FLAG)},
    {OF_CHANNEL(absence, COLUMN_CHOICE), .fallback = ABSENCE_NONE, .choices = ABSENCES},
    {OF_CHANNEL(presence_at, COLUMN_INSTANT)},
    {"old_mornings", COLUMN_INTS, AT(channel.old_mornings.times),
     .count_offset = offsetof(struct channel_row, channel.old_mornings.count)},
    {OF_CHANNEL(late_since, COLUMN_INT)},
    {"recount_days", COLUMN_INTS, AT(channel.recount_days.days),
     .count_offset = offsetof(struct channel_row, channel.recount_days.count)},
    {OF_CHANNEL(import_missed_early, COLUMN_FLAG)},
    {OF_CHANNEL(import_missed_late, COLUMN_FLAG)},
    {OF_CHANNEL(earlier_until, COLUMN_INT)},
    {OF_CHANNEL(joined_day, COLUMN_INT)},
    {OF_CHANNEL(active_day, COLUMN_INT)},
    {OF_CHANNEL(standings_day, COLUMN_INT)},
    {OF_CHANNEL(begun_rounds, COLUMN_INT)},
    {"stories_told", COLUMN_INTS, AT(channel.stories_told.days),
     .count_offset = offsetof(struct channel_row, channel.stories_told.count)},
    {OF_CHANNEL(year_reviewed, COLUMN_INT)},
    {OF_CHANNEL(owed_after, COLUMN_INT)},
    {OF_CHANNEL(next_draw, COLUMN_INT)},
    {OF_CHANNEL(week_posted, COLUMN_INT)},
    {OF_CHANNEL(reply_day, COLUMN_INT)},
    {OF_CHANNEL(reply_count, COLUMN_INT)},
    {OF_CHANNEL(board_offered, COLUMN_FLAG)},
    {OF_CHANNEL(checked_until, COLUMN_INSTANT)},
    {OF_CHANNEL(check_day, COLUMN_INT)},
    {OF_CHANNEL(checking, COLUMN_FLAG)},
    {OF_CHANNEL(waiting_since, COLUMN_INSTANT_OR_NULL), .fallback = 0},
    {OF_CHANNEL(due_at, COLUMN_INSTANT_OR_NULL), .fallback = CHANNEL_NEVER_DUE},
    {"announced_rounds", COLUMN_INT, AT(timeline.announced_rounds)},
    {"announced_through", COLUMN_INT, AT(timeline.announced_through)},
    {"played_days", COLUMN_INTS, AT(timeline.days),
     .count_offset = offsetof(struct channel_row, timeline.day_count)},
    {"days_off", COLUMN_INTS, AT(timeline.days_off.days),
     .count_offset = offsetof(struct channel_row, timeline.days_off.count)},
    {"round_ends", COLUMN_INTS, AT(timeline.round_ends.days),
     .count_offset = offsetof(struct channel_row, timeline.round_ends.count)},
};

/* The same for `formats`. */
static const struct column FORMAT_COLUMNS[] = {
    {"since", COLUMN_INSTANT, .offset = offsetof(struct format, since)},
    {"first_puzzle", COLUMN_INT, .offset = offsetof(struct format, first_puzzle)},
    {"weekly", COLUMN_FLAG, .offset = offsetof(struct format, weekly)},
};

/* The SQL that names every column. Made once, and kept. */
struct statements {
    struct columns channel; /* of a struct channel_row */
    struct columns format;  /* of a struct format */
    struct columns options; /* of a struct settings, as are the next */
    struct columns settings;
    struct arena texts;
    const char *select[CHANNEL_LOCK_IF_FREE + 1];
    const char *save;
    const char *select_formats;
    const char *add_format;
    const char *start;
};

static struct statements made = {
    .channel.parameters_before = 2,
    .format.parameters_before = 2,
    .settings.parameters_before = 3,
};

static void make_channel_statements(const struct columns *columns)
{
    static const char *const LOCKING[] = {
        [CHANNEL_READ_ONLY] = "OFFSET 0", /* as in CHANNEL_ROWS; a lock has the same effect */
        [CHANNEL_LOCK] = "FOR NO KEY UPDATE",
        [CHANNEL_LOCK_IF_FREE] = "FOR NO KEY UPDATE SKIP LOCKED",
    };
    for (size_t i = 0; i < sizeof LOCKING / sizeof *LOCKING; i++) {
        made.select[i] = arena_printf(
            &made.texts,
            "SELECT n, c.* FROM unnest($1::text[], $2::text[])"
            " WITH ORDINALITY a (team, channel, n), LATERAL (SELECT %s, team, channel"
            "  FROM channels WHERE team = a.team AND channel = a.channel %s) c ORDER BY n",
            columns->names.bytes, LOCKING[i]);
    }
    made.save = arena_printf(
        &made.texts,
        "UPDATE channels SET %s FROM (SELECT DISTINCT ON (team, channel) *"
        "  FROM unnest($1::text[], $2::text[], %s) WITH ORDINALITY a (team, channel, %s, n)"
        "  ORDER BY team, channel, n DESC) a," CHANNEL_ROW " c WHERE channels.ctid = c.ctid",
        columns->assignments.bytes, columns->arrays.bytes, columns->names.bytes);
}

#define FORMAT_ROWS CHANNEL_ROWS("formats", "")

static void make_format_statements(const struct columns *columns)
{
    /* The last column is the day's end. first_instant() is dear, so only near a change of clocks.
     */
    made.select_formats = arena_printf(
        &made.texts,
        "SELECT n, %s, puzzle_of(clock),"
        " (date_part('hour', clock) * 60 + date_part('minute', clock))::int,"
        " CASE WHEN wall_clock(at + 93600000000, timezone) = clock + interval '26 h'"
        "  THEN (at / 1000000 + 86400 - date_part('epoch', clock::time)::int8) * 1000000"
        "  ELSE first_instant(puzzle_of(clock) + 1, 0, timezone) END"
        " FROM unnest($1::text[], $2::text[], $3::int8[])"
        " WITH ORDINALITY a (team, channel, at, n)," FORMAT_ROWS
        " f, wall_clock(at, timezone) clock ORDER BY n, position",
        columns->names.bytes);
    made.add_format = arena_printf(&made.texts,
                                   "INSERT INTO formats (team, channel, position, %s)"
                                   " SELECT $1::text, $2::text, coalesce(max(position) + 1, 0), %s"
                                   " FROM formats WHERE team = $1 AND channel = $2",
                                   columns->names.bytes, columns->parameters.bytes);
}

static void make_start(const struct columns *defaults, const char *options, const char *format)
{
    /* The look-up comes first because ON CONFLICT would wait for whoever is changing the row. */
    made.start = arena_printf(
        &made.texts,
        "WITH wanted AS (SELECT *, coalesce((SELECT channel FROM channel_moves"
        "   WHERE team = a.team AND old_channel = a.channel), channel) AS id"
        "  FROM unnest($1::text[], $2::text[], $3::int8[], %s)"
        "   WITH ORDINALITY a (team, channel, at, %s, n)),"
        " started AS (INSERT INTO channels"
        "  (team, channel, joined_day, active_day, check_day, checked_until, %s)"
        "  SELECT team, id, day, day, day, greatest(first_instant(day, 0, timezone), 0), %s"
        "  FROM wanted w, puzzle_of(wall_clock(at, timezone)) AS day WHERE"
        "   (SELECT true FROM channels WHERE team = w.team AND channel = id) IS NULL"
        "  ON CONFLICT DO NOTHING RETURNING team, channel),"
        " formatted AS (INSERT INTO formats (team, channel, position, %s)"
        "  SELECT started.*, 0, %s FROM started, (SELECT * FROM wanted LIMIT 1) defaults)"
        " SELECT n, id FROM wanted ORDER BY n",
        defaults->arrays.bytes, defaults->names.bytes, options, options, format, format);
}

static void add_format_columns(struct columns *columns)
{
    columns_add(columns, FORMAT_COLUMNS, sizeof FORMAT_COLUMNS / sizeof *FORMAT_COLUMNS);
    columns_add_settings(columns, SETTING_IN_FORMAT, 0);
}

static void make_statements(void)
{
    _Static_assert(offsetof(struct settings, format) == 0, "a format's columns serve for both");
    columns_add(&made.channel, CHANNEL_COLUMNS, sizeof CHANNEL_COLUMNS / sizeof *CHANNEL_COLUMNS);
    columns_add_settings(&made.channel, SETTING_IN_OPTIONS,
                         offsetof(struct channel_row, channel.options));
    add_format_columns(&made.format);
    columns_add_settings(&made.options, SETTING_IN_OPTIONS, offsetof(struct settings, options));
    add_format_columns(&made.settings);
    columns_add(&made.settings, made.options.list, made.options.count);

    make_channel_statements(&made.channel);
    make_format_statements(&made.format);
    make_start(&made.settings, made.options.names.bytes, made.format.names.bytes);
}

static const struct statements *statements(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_statements);
    return &made;
}

struct db_rows *db_channel_request(struct db *db, struct channel_key key, enum channel_lock lock)
{
    return db_gather(db, statements()->select[lock], DB_ARGS(DB_KEY(key)));
}

bool db_channel_read(struct db_rows *rows, struct channel *channel, struct timeline *timeline)
{
    if (!db_next(rows)) {
        return false;
    }
    const struct columns *columns = &statements()->channel;
    int next = (int)columns->count;
    struct channel_row record = {
        .channel.key = {db_get_text(rows, next), db_get_text(rows, next + 1)},
        .timeline = *timeline,
    };
    columns_read(columns, rows, &record);
    *channel = record.channel;
    *timeline = record.timeline;
    return true;
}

void db_channel_save(struct db *db, const struct channel *channel, const struct timeline *timeline)
{
    const struct statements *sql = statements();
    struct db_args key = DB_ARGS(DB_KEY(channel->key));
    db_gather(db, sql->save,
              columns_args(db, &sql->channel, key, &(struct channel_row){*channel, *timeline}));
}

struct db_rows *db_formats_request(struct db *db, struct channel_key key, int64_t instant)
{
    return db_gather(db, statements()->select_formats, DB_ARGS(DB_KEY(key), db_int(instant)));
}

static const char *instant_note(struct db *db, struct wall_time time, const char *zone)
{
    return db_printf(db, "instant %d %d %s", time.day, time.minute, zone);
}

size_t db_formats_read(struct db *db, struct db_rows *rows, const struct format **formats,
                       const struct wall_time **local)
{
    const struct columns *columns = &statements()->format;
    int next = (int)columns->count;
    size_t count = db_count(rows);
    struct format *read = db_new(db, count, sizeof *read);
    struct wall_time *times = db_new(db, count, sizeof *times);
    for (size_t i = 0; db_next(rows); i++) {
        columns_read(columns, rows, &read[i]);
        times[i] = (struct wall_time){db_get_int(rows, next), db_get_int(rows, next + 1)};
        db_note(db, instant_note(db, (struct wall_time){times[i].day + 1, 0}, read[i].timezone),
                db_get_int64(rows, next + 2));
    }
    if (formats != NULL) {
        *formats = read;
    }
    *local = times;
    return count;
}

void db_format_add(struct db *db, struct channel_key key, const struct format *format)
{
    const struct statements *sql = statements();
    db_query(db, sql->add_format, columns_args(db, &sql->format, DB_ARGS(DB_KEY(key)), format));
}

void db_formats_after_result(struct db *db, struct channel_key key, const struct round *round,
                             int64_t closed, int64_t forget_before)
{
    static const char POSTPONE[] =
        "UPDATE formats SET since = $4::int8"
        " WHERE team = $1 AND channel = $2 AND first_puzzle > $3 AND since < $4";
    static const char FORGET[] =
        "DELETE FROM formats WHERE team = $1 AND channel = $2 AND position <"
        " (SELECT max(position) FROM formats"
        "  WHERE team = $1 AND channel = $2 AND first_puzzle <= $3 AND since < $4)";
    db_query(db, POSTPONE, DB_ARGS(DB_KEY(key), db_int(round->holes[0]), db_int(closed)));
    db_query(db, FORGET, DB_ARGS(DB_KEY(key), db_int(round->holes[0]), db_int(forget_before)));
}

int64_t db_first_instant(struct db *db, struct wall_time time, const char *zone)
{
    /* Noted, so that a tick makes one round trip for all the channels of a zone. */
    const char *key = instant_note(db, time, zone);
    int64_t instant = 0;
    if (!db_recall(db, key, &instant)) {
        struct db_args args = DB_ARGS(db_int(time.day), db_int(time.minute), db_text(zone));
        instant = db_get_int64(db_query_row(db, "SELECT first_instant($1, $2, $3)", args), 0);
        db_note(db, key, instant);
    }
    return instant;
}

struct wall_time db_wall_time(struct db *db, int64_t instant, const char *zone)
{
    static const char SELECT[] =
        "SELECT puzzle_of(clock),"
        " (date_part('hour', clock) * 60 + date_part('minute', clock))::int"
        " FROM wall_clock($1, $2) AS clock";
    struct db_rows *rows = db_query_row(db, SELECT, DB_ARGS(db_int(instant), db_text(zone)));
    return (struct wall_time){db_get_int(rows, 0), db_get_int(rows, 1)};
}

struct db_rows *db_channel_start(struct db *db, struct channel_key key, int64_t instant)
{
    const struct statements *sql = statements();
    struct settings defaults = settings_default();
    struct db_args where = DB_ARGS(DB_KEY(key), db_int(instant));
    return db_gather(db, sql->start, columns_args(db, &sql->settings, where, &defaults));
}

struct db_rows *db_channel_find(struct db *db, struct channel_key key)
{
    static const char SELECT[] =
        "SELECT channel FROM channels WHERE team = $1 AND channel = coalesce("
        " (SELECT channel FROM channel_moves WHERE team = $1 AND old_channel = $2), $2)";
    return db_query(db, SELECT, DB_ARGS(DB_KEY(key)));
}

const char *db_channel_started(struct db_rows *rows, struct channel_key key)
{
    return db_next(rows) ? db_get_text(rows, 0) : key.channel;
}

void db_channel_move(struct db *db, struct channel_key key, const char *new_channel)
{
    static const char *const STEPS[] = {
        ("UPDATE channels SET channel = $3::text WHERE team = $1 AND channel = $2"),
        ("UPDATE channel_moves SET channel = $3::text WHERE team = $1 AND channel = $2"),
        ("INSERT INTO channel_moves (team, old_channel, channel) VALUES ($1, $2, $3)"
         " ON CONFLICT DO NOTHING"),
        NULL};
    db_query_each(db, STEPS, DB_ARGS(DB_KEY(key), db_text(new_channel)));
}

void db_channel_delete(struct db *db, struct channel_key key)
{
    static const char DELETE[] = "DELETE FROM channels WHERE team = $1 AND channel = $2";
    db_query(db, DELETE, DB_ARGS(DB_KEY(key)));
}

struct db_rows *db_kept_posts_request(struct db *db, struct channel_key key)
{
    static const char SELECT[] =
        "SELECT n FROM unnest($1::text[], $2::text[]) WITH ORDINALITY a (team, channel, n),"
        " LATERAL (SELECT FROM held_posts WHERE team = a.team AND channel = a.channel LIMIT 1) h"
        " ORDER BY n";
    return db_gather(db, SELECT, DB_ARGS(DB_KEY(key)));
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
    db_query(db, UPDATE, DB_ARGS(DB_KEY(key), db_int(due_at)));
}

int64_t db_channels_count_due(struct db *db, int64_t now)
{
    static const char COUNT[] = "SELECT count(*) FROM channels WHERE due_at <= $1";
    return db_get_int64(db_query_row(db, COUNT, DB_ARGS(db_int(now))), 0);
}

int64_t db_channels_owe_check(struct db *db)
{
    static const char UPDATE[] =
        "WITH owed AS (UPDATE channels SET check_day = $1, due_at = 0"
        " WHERE (team, channel) IN (SELECT team, channel FROM channels c"
        "  WHERE absence IS NULL AND (due_at IS NOT NULL OR introduced"
        "   OR EXISTS (SELECT FROM shares WHERE team = c.team AND channel = c.channel))"
        "  ORDER BY team, channel FOR NO KEY UPDATE)"
        " RETURNING 1) SELECT count(*) FROM owed";
    return db_get_int64(db_query_row(db, UPDATE, DB_ARGS(db_int(CHANNEL_CHECK_OWED))), 0);
}

void db_channels_retry_token(struct db *db, const char *team)
{
    static const char RETRY[] = "UPDATE channels SET absence = NULL, due_at = 0"
                                " WHERE absence = 'token' AND ($1::text IS NULL OR team = $1)";
    db_query(db, RETRY, DB_ARGS(db_text(team)));
}
