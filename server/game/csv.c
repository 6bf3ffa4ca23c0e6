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
static void write_text(const char *text, FILE *out)
{
    fputc('"', out);
    for (const char *at = text; *at != '\0'; at++) {
        if ((at == text || at[-1] == ';') && starts_formula(at)) {
            fputc('\'', out);
        }
        if (*at == '"') {
            fputc('"', out);
        }
        fputc(*at, out);
    }
    fputs("\",", out);
}

static void write_player(struct channel_key key, const char *player, const char *name, FILE *out)
{
    write_text(key.team, out);
    write_text(key.channel, out);
    write_text(player, out);
    write_text(name != NULL ? name : "", out);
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
    struct side_scores scores = db_side_all(db, key);
    for (const struct side_score *row = scores.list; row < scores.list + scores.count; row++) {
        write_player(key, row->player, row->name, out);
        fprintf(out, "%s,%s,%d,%s,%s\r\n", calendar_iso_date(row->day).text, row->game->name,
                row->score, flag(row->corrected), ts_format(row->ts).text);
    }
}
