/* Channels and their dated settings. Texts in results last until the transaction ends. */
#pragma once

#include "core/golf/settings.h"
#include "core/golf/timeline.h"
#include "core/golf/verdict.h"
#include "db/engine/db.h"
#include "db/golf/columns.h"

/*
 * For gathered statements: rows of the channel in `a`, looked up once for each call. A plain join
 * that is planned while the table is small reads all of it, and goes on doing so as it grows.
 * For the same reason an UPDATE or DELETE finds its rows so, and then names them by `ctid`.
 */
#define IN_THE_CHANNEL "team = a.team AND channel = a.channel"
#define CHANNEL_ROWS(table, condition)                                                             \
    " LATERAL (SELECT ctid, * FROM " table " WHERE " IN_THE_CHANNEL condition " OFFSET 0)"
#define CHANNEL_ROW CHANNEL_ROWS("channels", "")

/* Why the bot cannot post in a channel. */
enum absence {
    ABSENCE_NONE,
    ABSENCE_REMOVED, /* not a member, or the channel is archived or gone */
    ABSENCE_TOKEN,
};

#define CHANNEL_NEVER_DUE INT64_MAX

/* A `check_day` that asks for a check however long the channel has been quiet. */
#define CHANNEL_CHECK_OWED 0

/* The migrations explain each column. */
struct channel {
    struct channel_key key;
    struct id_list organisers;
    bool introduced;
    enum absence absence;
    int64_t presence_at;
    struct options options;
    struct old_mornings old_mornings;
    int late_since;
    struct day_list recount_days;
    bool import_missed_early;
    bool import_missed_late;
    int earlier_until;
    int joined_day;
    int active_day;
    int standings_day;
    int begun_rounds;
    struct day_list stories_told;
    int year_reviewed;
    int owed_after;
    int next_draw;
    int week_posted;
    int reply_day;
    int reply_count;
    bool board_offered;
    int64_t checked_until;
    int check_day;
    bool checking;
    int64_t waiting_since; /* or 0 */
    int64_t due_at;
};

enum channel_lock {
    CHANNEL_READ_ONLY,
    CHANNEL_LOCK,
    CHANNEL_LOCK_IF_FREE, /* a channel that someone else holds reads as missing */
};

/* A request and its read are separate so that the requests for many channels travel together. */
struct db_rows *db_channel_request(struct db *db, struct channel_key key, enum channel_lock lock);

/* Also sets the timeline's announced rounds and played days. False if there is no such channel. */
bool db_channel_read(struct db_rows *rows, struct channel *channel, struct timeline *timeline);

/* The channel must be locked. */
void db_channel_save(struct db *db, const struct channel *channel, const struct timeline *timeline);

/* The formats, each with what its clock shows at `instant`. Ask after the channel is locked. */
struct db_rows *db_formats_request(struct db *db, struct channel_key key, int64_t instant);

/* Returns how many there are. `formats` may be NULL. */
size_t db_formats_read(struct db *db, struct db_rows *rows, const struct format **formats,
                       const struct wall_time **local);

void db_format_add(struct db *db, struct channel_key key, const struct format *format);

/*
 * After a round is announced: formats that waited for it count as chosen when it `closed`, and
 * those replaced before `forget_before` are dropped.
 */
void db_formats_after_result(struct db *db, struct channel_key key, const struct round *round,
                             int64_t closed, int64_t forget_before);

/* The first instant at which the clocks of `zone` show this time. */
int64_t db_first_instant(struct db *db, struct wall_time time, const char *zone);
struct wall_time db_wall_time(struct db *db, int64_t instant, const char *zone);

/*
 * Creates the channel with default settings, begun on the day of `instant`, unless it exists or has
 * a new id. The second function reads the id to use.
 */
struct db_rows *db_channel_start(struct db *db, struct channel_key key, int64_t instant);
const char *db_channel_started(struct db_rows *rows, struct channel_key key);

/* Is read like db_channel_start(), but starts nothing: it has no row for an unknown channel. */
struct db_rows *db_channel_find(struct db *db, struct channel_key key);

/* Gives a locked channel, and all its rows, a new id which no channel has. */
void db_channel_move(struct db *db, struct channel_key key, const char *new_channel);
void db_channel_delete(struct db *db, struct channel_key key);

/* Has a row if any post is kept for the channel. */
struct db_rows *db_kept_posts_request(struct db *db, struct channel_key key);

/* Locks up to `limit` channels that are due and free. Returns how many. */
size_t db_channels_lock_due(struct db *db, int64_t now, int limit, struct channel_key **keys);
void db_channel_postpone(struct db *db, struct channel_key key, int64_t due_at);
int64_t db_channels_count_due(struct db *db, int64_t now);

/* Makes every channel that the bot is in due, and owed a check. Returns how many there are. */
int64_t db_channels_owe_check(struct db *db);

/* Makes channels that lost their token due again: those of `team`, or with NULL all. */
void db_channels_retry_token(struct db *db, const char *team);
