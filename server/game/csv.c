#include "server/game/csv.h"

#include <string.h>

#include "db/archive/csv.h"
#include "db/side/scores.h"

/* The last four are the full-width forms, which some spreadsheets also take for a formula. */
static const char *const FORMULA_STARTS[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};

static bool starts_formula(const char *text)
{
    text += strspn(text, " \t\r\n\"");
    for (size_t i = 0; i < sizeof FORMULA_STARTS / sizeof *FORMULA_STARTS; i++) {
        if (strncmp(text, FORMULA_STARTS[i], strlen(FORMULA_STARTS[i])) == 0) {
            return true;
        }
    }
    return false;
}

/* An apostrophe makes a cell text. In many locales a cell also begins after each semicolon. */
static void add_quoted(struct buffer *cell, const char *text)
{
    buffer_add(cell, "\"");
    for (const char *at = text; *at != '\0'; at++) {
        buffer_add(cell, (at == text || at[-1] == ';') && starts_formula(at) ? "'" : "");
        buffer_add(cell, *at == '"' ? "\"" : "");
        buffer_add_bytes(cell, at, 1);
    }
    buffer_add(cell, "\"");
}

const char *csv_quote(struct db *db, const char *text)
{
    struct buffer cell = {0};
    add_quoted(&cell, text);
    return buffer_keep(&cell, db_arena(db));
}

static void write_player(struct channel_key key, const char *player, const char *name, FILE *out)
{
    struct buffer cell = {0};
    add_quoted(&cell, name != NULL ? name : "");
    fprintf(out, "\"%s\",\"%s\",\"%s\",%s,", key.team, key.channel, player, cell.bytes);
    buffer_release(&cell);
}

static const char *flag(bool value)
{
    return value ? "true" : "false";
}

static bool is_counted(const struct game *game, const struct exported_submission *submission)
{
    return submission->played && (submission->in_announced_round ||
                                  timeline_round_of(&game->timeline, submission->puzzle) != NULL);
}

void csv_write_scores(const struct game *game, bool with_disqualified, FILE *out)
{
    struct channel_key key = game->channel.key;
    struct db_rows *rows = db_export_submissions(game->db, key, with_disqualified);
    for (struct exported_submission row; db_export_next_submission(rows, &row);) {
        write_player(key, row.player, row.name, out);
        fprintf(out, "%s,%d,%d,%s,%s,%s\r\n", calendar_iso_date(row.puzzle).text, row.puzzle,
                row.score, flag(row.hard), flag(is_counted(game, &row)), ts_format(row.ts).text);
    }
}

void csv_write_side_scores(struct db *db, struct channel_key key, FILE *out)
{
    struct db_rows *rows = db_side_all(db, key);
    for (struct side_score row; db_side_read(rows, &row);) {
        write_player(key, row.player, row.name, out);
        fprintf(out, "%s,%s,%d,%s,%s\r\n", calendar_iso_date(row.day).text, row.game->name,
                row.score, flag(row.corrected), ts_format(row.ts).text);
    }
}
