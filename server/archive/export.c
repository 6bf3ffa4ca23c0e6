#include "server/archive/export.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/memory.h"
#include "db/weekly/weeks.h"
#include "server/archive/field.h"
#include "server/archive/scan.h"
#include "server/features/weekly/results.h"
#include "server/game/csv.h"

struct exporter {
    FILE *out;
    struct db *db;
    struct db_value arguments[ARGUMENT_CHANNEL_FILTER + 1];
};

/* A record that is being written: the current row of `rows`. */
struct frame {
    const struct archive_part *part;
    struct db_rows *rows;
    const struct frame *outer;
    int indent;
};

static const char *inherit(const struct frame *frame, const char *name)
{
    for (; frame != NULL; frame = frame->outer) {
        int column = 0;
        for (const struct archive_field *field = archive_fields(frame->part); field->name != NULL;
             field++) {
            if (field_is_in_file(field) && strcmp(field->name, name) == 0) {
                return db_get_text(frame->rows, column);
            }
            column += field_is_in_file(field);
        }
    }
    return NULL;
}

static struct db_rows *request_list(const struct exporter *exporter, const struct frame *outer,
                                    enum part_id id)
{
    const struct archive_part *part = &ARCHIVE_PARTS[id];
    struct db_value *values = memory_new(archive_fields_max(part), sizeof *values);
    size_t count = 0;
    for (const struct archive_field *field = archive_fields(part); field->name != NULL; field++) {
        if (field->role == FIELD_INHERITED) {
            values[count++] = db_text(inherit(outer, field->name));
        }
    }
    if (part->argument != ARGUMENT_NONE) {
        values[count++] = exporter->arguments[part->argument];
    }
    struct db_rows *rows = db_archive_read(exporter->db, id, (struct db_args){values, count});
    free(values);
    return rows;
}

static void write_fields(FILE *out, const struct frame *frame)
{
    int column = 0;
    for (const struct archive_field *field = archive_fields(frame->part); field->name != NULL;
         field++) {
        if (field_is_in_file(field)) {
            fprintf(out, "%s\"%s\": ", column > 0 ? ", " : "", field->name);
            field_print(field, db_get_text(frame->rows, column++), out);
        }
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the format */
static void write_record(const struct exporter *exporter, const struct frame *frame, bool first)
{
    const enum part_id *ids = frame->part->lists;
    fprintf(exporter->out, "%s\n%*s{", first ? "" : ",", frame->indent, "");
    write_fields(exporter->out, frame);
    if (ids[0] == PART_NONE) {
        fputc('}', exporter->out);
        return;
    }
    struct exporter staged = *exporter;
    staged.db = db_stage_open(exporter->db);
    struct db_rows *lists[ARCHIVE_LISTS_MAX] = {0};
    for (size_t i = 0; ids[i] != PART_NONE; i++) {
        lists[i] = request_list(&staged, frame, ids[i]); /* all in one round trip */
    }
    for (size_t i = 0; ids[i] != PART_NONE; i++) {
        struct frame inner = {&ARCHIVE_PARTS[ids[i]], lists[i], frame, frame->indent + 2};
        fprintf(exporter->out, ",\n%*s \"%s\": [", frame->indent, "", inner.part->name);
        for (size_t written = 0; db_next(inner.rows); written++) {
            write_record(&staged, &inner, written == 0);
        }
        db_discard(inner.rows);
        fputc(']', exporter->out);
    }
    db_stage_close(exporter->db, staged.db);
    fputc('}', exporter->out);
}

static struct db_value open_holes(const struct game *game)
{
    int *holes = db_new(game->db, game->timeline.day_count, sizeof *holes);
    size_t count = 0;
    for (size_t i = 0; i < game->timeline.round_count; i++) {
        const struct round *round = &game->timeline.rounds[i];
        memcpy(&holes[count], round->holes, (size_t)round->hole_count * sizeof *holes);
        count += (size_t)round->hole_count;
    }
    return db_ints(game->db, holes, count);
}

/* What only the rules can tell of a channel. */
static void work_out_arguments(struct exporter *exporter, struct channel_key key, int64_t now)
{
    struct db_rows *span = db_weeks_span_request(exporter->db, key);
    struct game game;
    if (game_view(&game, exporter->db, key, now)) {
        struct weekly_results results = results_work_out(&game, span);
        exporter->arguments[ARGUMENT_OPEN_HOLES] = open_holes(&game);
        exporter->arguments[ARGUMENT_MATCH_RESULTS] = db_text(results.matches);
        exporter->arguments[ARGUMENT_SQUAD_WEEKS] = db_text(results.squad_weeks);
    }
}

void export_json(struct db *db, struct channel_key filter, int64_t now, FILE *out)
{
    fprintf(out, "{\"format\": %d", ARCHIVE_FORMAT);
    for (const enum part_id *id = ARCHIVE_PARTS[PART_FILE].lists; *id != PART_NONE; id++) {
        fprintf(out, ",\n \"%s\": [", ARCHIVE_PARTS[*id].name);
        struct scan scan = {.db = db, .part = *id, .filter = filter};
        for (bool first = true; scan_next(&scan); first = false) {
            struct exporter exporter = {.out = out, .db = scan.stage};
            exporter.arguments[ARGUMENT_CHANNEL_FILTER] = db_text(filter.channel);
            if (*id == PART_CHANNEL) {
                work_out_arguments(&exporter, scan.key, now);
            }
            write_record(&exporter, &(struct frame){&ARCHIVE_PARTS[*id], scan.row, NULL, 2}, first);
        }
        fputc(']', out);
    }
    /* An export that failed must not parse. */
    if (!db_failed(db)) {
        fputs("}\n", out);
    }
}

void export_csv(struct db *db, struct channel_key filter, int64_t now, FILE *out)
{
    fputs(CSV_HEADINGS, out);
    struct scan scan = {.db = db, .part = PART_CHANNEL, .filter = filter};
    while (scan_next(&scan)) {
        struct game game;
        if (game_view(&game, scan.stage, scan.key, now)) {
            csv_write_scores(&game, true, out);
        }
    }
}

void export_side_csv(struct db *db, struct channel_key filter, FILE *out)
{
    fputs(CSV_SIDE_HEADINGS, out);
    struct scan scan = {.db = db, .part = PART_CHANNEL, .filter = filter};
    while (scan_next(&scan)) {
        csv_write_side_scores(scan.stage, scan.key, out);
    }
}
