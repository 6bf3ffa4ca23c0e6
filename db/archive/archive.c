#include "db/archive/archive.h"

#include "core/base/buffer.h"
#include "core/golf/anonymous.h"
#include "db/golf/disqualifications.h"

static const char *const SQL_TYPES[] = {
    [FIELD_ID] = "text",      [FIELD_TEXT] = "text", [FIELD_WORDS] = "text",
    [FIELD_NUMBER] = "int8",  [FIELD_FLAG] = "bool", [FIELD_INSTANT] = "int8",
    [FIELD_PAYLOAD] = "json",
};

static const char *column_of(const struct archive_field *field)
{
    return field->column != NULL ? field->column : field->name;
}

static void add_read(struct buffer *sql, const struct archive_field *field)
{
    if (field->read != NULL) {
        buffer_add(sql, field->read);
    } else if (field->type == FIELD_HEX) {
        buffer_printf(sql, "encode(%s, 'hex')", column_of(field));
    } else if (field->type == FIELD_HOLES || field->type == FIELD_DAYS) {
        buffer_printf(sql, "to_json(%s)", column_of(field));
    } else {
        buffer_add(sql, column_of(field));
    }
}

static void add_write(struct buffer *sql, const struct archive_field *field)
{
    if (field->write != NULL) {
        buffer_add(sql, field->write);
    } else if (field->type == FIELD_HEX) {
        buffer_printf(sql, "decode(%s, 'hex')", column_of(field));
    } else if (field->type == FIELD_HOLES || field->type == FIELD_DAYS) {
        buffer_printf(sql, "translate(%s, '[]', '{}')::int4[]", column_of(field));
    } else {
        buffer_printf(sql, "%s::%s", column_of(field), SQL_TYPES[field->type]);
    }
}

static void compose_select(struct buffer *sql, const struct archive_part *part)
{
    for (const struct archive_field *field = archive_fields(part); field->name != NULL; field++) {
        if (field_is_in_file(field)) {
            buffer_add(sql, sql->length == 0 ? "SELECT " : ", ");
            add_read(sql, field);
        }
    }
    if (part->next_from != NULL) {
        buffer_printf(sql, " FROM %s", part->next_from);
        return;
    }
    buffer_printf(sql, " FROM %s WHERE %s", part->table,
                  part->where != NULL ? part->where : "true");
    int count = 0;
    for (const struct archive_field *field = archive_fields(part); field->name != NULL; field++) {
        if (field->role == FIELD_INHERITED) {
            buffer_printf(sql, " AND %s = $%d", column_of(field), ++count);
        }
    }
    buffer_printf(sql, " ORDER BY %s", part->order);
}

static void compose_insert(struct buffer *sql, const struct archive_part *part)
{
    struct buffer columns = {0};
    struct buffer values = {0};
    struct buffer arrays = {0};
    int count = 0;
    for (const struct archive_field *field = archive_fields(part); field->name != NULL; field++) {
        if (field->role != FIELD_SHOWN) {
            const char *comma = count > 0 ? ", " : "";
            buffer_printf(&columns, "%s%s", comma, column_of(field));
            buffer_printf(&arrays, "%s$%d::text[]", comma, ++count);
            buffer_add(&values, comma);
            add_write(&values, field);
        }
    }
    buffer_printf(sql,
                  "INSERT INTO %s (%s) OVERRIDING SYSTEM VALUE SELECT %s FROM unnest(%s) a (%s) %s",
                  part->table, columns.bytes, values.bytes, arrays.bytes, columns.bytes,
                  part->after_insert != NULL ? part->after_insert : "");
    buffer_release(&columns);
    buffer_release(&values);
    buffer_release(&arrays);
}

struct db_rows *db_archive_read(struct db *db, enum part_id part, struct db_args args)
{
    static struct buffer selects[PART_COUNT];
    if (selects[part].length == 0) {
        compose_select(&selects[part], &ARCHIVE_PARTS[part]);
    }
    return (ARCHIVE_PARTS[part].next_from != NULL ? db_query
                                                  : db_query_paged)(db, selects[part].bytes, args);
}

struct db_rows *db_archive_next(struct db *db, enum part_id part, struct channel_key filter,
                                struct channel_key after)
{
    /* The filters make the planner expect so few rows that it would sort all the rest each time. */
    static const char ALLOW_SORT[] = "SELECT set_config('enable_sort', $1, true)";
    const struct db_value values[] = {DB_KEY(filter), DB_KEY(after)};
    size_t count = sizeof values / sizeof *values;
    db_query(db, ALLOW_SORT, DB_ARGS(db_text("off")));
    struct db_rows *rows = db_archive_read(
        db, part, (struct db_args){values, part == PART_CHANNEL ? count : count - 1});
    db_query(db, ALLOW_SORT, DB_ARGS(db_text("on")));
    return rows;
}

void db_archive_write(struct db *db, enum part_id part, struct db_args values)
{
    static struct buffer inserts[PART_COUNT];
    if (inserts[part].length == 0) {
        compose_insert(&inserts[part], &ARCHIVE_PARTS[part]);
    }
    db_gather(db, inserts[part].bytes, values);
}

bool db_archive_has_channel(struct db *db, struct channel_key key)
{
    static const char SELECT[] =
        "SELECT FROM channels WHERE team = $1 AND channel = $2"
        " UNION ALL SELECT FROM channels WHERE team = $1 AND channel ="
        " (SELECT channel FROM channel_moves WHERE team = $1 AND old_channel = $2)";
    return db_next(db_query(db, SELECT, DB_ARGS(DB_KEY(key))));
}

bool db_archive_has_room(struct db *db, struct room_key key)
{
    static const char SELECT[] = "SELECT FROM rooms WHERE team = $1 AND id = $2";
    return db_next(db_query(db, SELECT, DB_ARGS(db_text(key.team), db_int(key.id))));
}

void db_archive_complete_channel(struct db *db, struct channel_key key,
                                 const struct archive_standing *standing)
{
    static const char UPDATE[] =
        "UPDATE channels SET joined_day = $3, active_day = $4, standings_day = $5,"
        " check_day = $6, checked_until = $7, announced_rounds = $8, announced_through = $9,"
        " recount_days = ARRAY (SELECT unnest(recount_days) UNION SELECT puzzles[1] FROM rounds"
        "  WHERE team = $1 AND channel = $2 AND announced AND number <= $10 ORDER BY 1),"
        " due_at = CASE WHEN least($8::int, $10::int) > 0 THEN 0 ELSE due_at END,"
        " played_days = ARRAY (SELECT DISTINCT puzzle FROM shares WHERE team = $1"
        "  AND channel = $2 AND puzzle > $9 AND outcome = 'played' AND NOT disqualified"
        "  ORDER BY puzzle) WHERE team = $1 AND channel = $2";
    db_disqualified_shares_mark(db, key);
    db_query(db, UPDATE,
             DB_ARGS(DB_KEY(key), db_int(standing->joined_day), db_int(standing->active_day),
                     db_int(standing->standings_day), db_int(standing->check_day),
                     db_int(standing->checked_until), db_int(standing->announced_rounds),
                     db_int(standing->announced_through), db_int(standing->rounds_without_cup)));
}

void db_archive_introduce_players(struct db *db, struct channel_key key)
{
    /* Asked about long ago; or never, which keeps an anonymous player from being looked up. */
    static const char INSERT[] =
        "INSERT INTO people (team, player, name, asked_at)"
        " SELECT DISTINCT team, player, CASE WHEN anonymous THEN $4 END, (NOT anonymous)::int"
        " FROM (SELECT team, channel, player FROM shares UNION ALL SELECT team, channel, player"
        "  FROM side_scores) s, starts_with(player, $3) anonymous WHERE team = $1 AND channel = $2"
        " ON CONFLICT DO NOTHING";
    db_query(db, INSERT,
             DB_ARGS(DB_KEY(key), db_text(ANONYMOUS_ID_PREFIX), db_text(ANONYMOUS_NAME)));
}

void db_archive_convert_posts(struct db *db)
{
    db_query(db, "SELECT convert_release_posts(true)", DB_NO_ARGS);
}

struct db_rows *db_archive_complete(struct db *db, const char *check_lane)
{
    static const char RESTART_CHECKS[] =
        "UPDATE channels c SET checking = false, check_day = check_day - 1, due_at = 0"
        " WHERE checking AND NOT EXISTS (SELECT FROM outbox"
        "  WHERE team = c.team AND channel = c.channel AND lane = $1)";
    static const char SKIP_ROOM_IDS[] =
        "SELECT setval(sequence, greatest(max, pg_sequence_last_value(sequence)))"
        " FROM (SELECT max(id) FROM rooms) r,"
        "  pg_get_serial_sequence('rooms', 'id') sequence WHERE max IS NOT NULL";
    static const char STALE_CARDS[] =
        "SELECT team, id FROM rooms WHERE drawn < revision AND card_ts IS NOT NULL";
    db_query(db, RESTART_CHECKS, DB_ARGS(db_text(check_lane)));
    db_query(db, SKIP_ROOM_IDS, DB_NO_ARGS);
    return db_query(db, STALE_CARDS, DB_NO_ARGS);
}

struct db_rows *db_archive_find_erased(struct db *db)
{
    static const char SELECT[] =
        "SELECT t.team, player FROM (SELECT DISTINCT team FROM erasures) t,"
        " LATERAL (SELECT player, min(sent_at) AS first FROM (SELECT team, player, sent_at"
        "  FROM shares UNION ALL SELECT team, player, sent_at FROM side_scores) s"
        "  WHERE team = t.team GROUP BY player) p"
        " WHERE first < (SELECT erased_at FROM erasures"
        "  WHERE team = t.team AND digest = erasure_digest(t.team, player)) LIMIT 1";
    return db_query(db, SELECT, DB_NO_ARGS);
}

struct db_rows *db_archive_find_returned(struct db *db)
{
    /* Shares that db_archive_find_erased() let pass show that the file is from after the erasure.
     */
    static const char SELECT[] =
        "SELECT team, player, erased_at, NOT bool_and(restored) FROM rows_of_the_forgotten()"
        " GROUP BY 1, 2, 3 HAVING bool_or(restored) AND NOT bool_or(restored AND source = 'shares')"
        " ORDER BY 1, 2";
    return db_query(db, SELECT, DB_NO_ARGS);
}
