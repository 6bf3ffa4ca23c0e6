#include "server/archive/restore.h"

#include <stdlib.h>
#include <string.h>

#include "db/archive/archive.h"
#include "db/golf/channels.h"
#include "db/golf/zones.h"
#include "server/archive/consistency.h"
#include "server/archive/field.h"
#include "server/features/erasure/erase.h"
#include "server/features/rooms/card.h"
#include "server/outbox/lanes.h"
#include "server/slack/fields.h"

enum {
    STAGE_RECORDS = 20000,
};

struct writer {
    struct restore *restore;
    struct ledger ledger;
    struct db *stage;
    size_t staged;
};

bool restore_check(struct restore *restore, struct zones zones)
{
    struct ledger ledger = {.zones = zones};
    struct record_visitor visitor = {consistency_enter, consistency_leave, &ledger};
    bool sound = reader_read(&restore->document, visitor, &restore->problem);
    ledger_release(&ledger);
    return sound;
}

static struct channel_key channel_of(const struct record *record)
{
    return (struct channel_key){record_text(record, "team"), record_text(record, "channel")};
}

static bool is_vacant(struct db *db, const struct record *record)
{
    if (record->part == PART_CHANNEL && db_archive_has_channel(db, channel_of(record))) {
        return record_refuse(record, NULL,
                             "the database already has channel %s of %s: restore into an empty one",
                             channel_of(record).channel, channel_of(record).team);
    }
    if (record->part == PART_ROOM &&
        db_archive_has_room(
            db, (struct room_key){channel_of(record).team, json_int_at(record->fields, "id")})) {
        return record_refuse(record, "id",
                             "the database already has such a room: restore into an empty one");
    }
    return true;
}

static void write_row(struct db *db, const struct record *record)
{
    const struct archive_part *part = &ARCHIVE_PARTS[record->part];
    struct db_value *values = memory_new(archive_fields_max(part), sizeof *values);
    size_t count = 0;
    for (const struct archive_field *field = archive_fields(part); field->name != NULL; field++) {
        if (field->role != FIELD_SHOWN) {
            values[count++] = field_store(db, field, record_value(record, field->name));
        }
    }
    if (count > 0) {
        db_archive_write(db, record->part, (struct db_args){values, count});
    }
    free(values);
}

static bool enter(void *context, const struct record *record)
{
    struct writer *writer = context;
    if (!consistency_enter(&writer->ledger, record) || !is_vacant(writer->stage, record)) {
        return false;
    }
    if (record->part != PART_FILE) {
        write_row(writer->stage, record);
        writer->restore->counts[record->part]++;
        writer->staged++;
    }
    return !db_failed(writer->stage);
}

static int day_or(const struct record *channel, const char *field, int otherwise)
{
    return record_is_null(channel, field) ? otherwise : record_number(channel, field);
}

static int larger(int left, int right)
{
    return left > right ? left : right;
}

/* What the file does not say is taken from its last share, leaning towards no repeated post. */
static struct archive_standing find_standing(const struct record *channel,
                                             const struct channel_facts *facts, int64_t now)
{
    bool played = facts->last_puzzle >= 0;
    int last_day = played ? facts->last_puzzle : calendar_utc_day(now) - 1;
    struct archive_standing standing = {
        .joined_day = day_or(channel, "joined_day", played ? facts->first_puzzle : last_day),
        .active_day = day_or(channel, "active_day", last_day),
        .standings_day = day_or(channel, "standings_day", larger(last_day, facts->last_hole + 1)),
        .check_day = day_or(channel, "check_day", last_day - 1),
        .rounds_without_cup = record_number(channel, "backlog"),
        .announced_rounds = facts->announced_rounds,
        .announced_through = facts->announced_through,
    };
    if (!slack_ts_at(channel->fields, "checked_until", &standing.checked_until)) {
        standing.checked_until = played ? facts->last_ts : now;
    }
    return standing;
}

static int guess_holes(const struct channel_facts *facts, int usual)
{
    int holes =
        facts->announced_rounds > 0 ? facts->round_holes : larger(facts->round_holes, usual);
    return holes < ROUND_HOLES_MAX ? holes : ROUND_HOLES_MAX;
}

static void complete_channel(struct writer *writer, const struct record *channel)
{
    const struct channel_facts *facts = &writer->ledger.channel;
    struct archive_standing standing = find_standing(channel, facts, writer->restore->now);
    db_archive_complete_channel(writer->stage, channel_of(channel), &standing);
    if (facts->format_count == 0) {
        struct format format = settings_default().format;
        format.holes = guess_holes(facts, format.holes);
        db_format_add(writer->stage, channel_of(channel), &format);
        db_archive_introduce_players(writer->stage, channel_of(channel));
    }
}

static bool leave(void *context, const struct record *record)
{
    struct writer *writer = context;
    if (!consistency_leave(&writer->ledger, record)) {
        return false;
    }
    if (record->part == PART_CHANNEL) {
        complete_channel(writer, record);
    }
    if (writer->staged >= STAGE_RECORDS) {
        writer->stage = db_stage_follow(writer->stage);
        writer->staged = 0;
    }
    return true;
}

static bool uphold_erasures(struct restore *restore, struct db *db)
{
    struct db_rows *erased = db_archive_find_erased(db);
    if (db_next(erased)) {
        buffer_printf(&restore->problem,
                      "workspace %s: %s asked to be forgotten, but has shares from before then",
                      db_get_text(erased, 0), db_get_text(erased, 1));
        return false;
    }
    struct db_rows *returned = db_archive_find_returned(db);
    while (db_next(returned)) {
        const char *team = db_get_text(returned, 0);
        const char *player = db_get_text(returned, 1);
        if (db_get_bool(returned, 3)) {
            buffer_printf(&restore->problem,
                          "workspace %s: %s asked to be forgotten and has started afresh, but has "
                          "records from before then",
                          team, player);
            return false;
        }
        erase_person(db, team, player, db_get_int64(returned, 2));
    }
    return true;
}

static void complete(const struct restore *restore, struct db *db)
{
    struct db_rows *stale = db_archive_complete(db, LANE_CHECK);
    while (db_next(stale)) {
        card_ensure_redraw(db, (struct room_key){db_get_text(stale, 0), db_get_int64(stale, 1)},
                           restore->now);
    }
}

void restore_write(struct restore *restore, struct db *db)
{
    memset(restore->counts, 0, sizeof restore->counts);
    struct writer writer = {.restore = restore, .ledger.zones = db_zones(db)};
    if (db_failed(db)) {
        return;
    }
    writer.stage = db_stage_open(db);
    bool written = reader_read(&restore->document, (struct record_visitor){enter, leave, &writer},
                               &restore->problem);
    db_stage_close(db, writer.stage);
    ledger_release(&writer.ledger);
    db_archive_convert_posts(db);
    if (written && uphold_erasures(restore, db)) {
        complete(restore, db);
    } else {
        db_roll_back(db);
    }
}
