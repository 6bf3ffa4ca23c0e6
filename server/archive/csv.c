#include "server/archive/csv.h"

#include <string.h>

#include "db/archive/csv.h"
#include "server/archive/scan.h"
#include "server/game/game.h"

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

static const char *flag(bool value)
{
    return value ? "true" : "false";
}

static bool is_counted(const struct game *game, const struct exported_submission *submission)
{
    return submission->played && (submission->in_announced_round ||
                                  timeline_round_of(&game->timeline, submission->puzzle) != NULL);
}

static void write_channel(const struct game *game, FILE *out)
{
    struct channel_key key = game->channel.key;
    struct db_rows *rows = db_export_submissions(game->db, key);
    for (struct exported_submission row; db_export_next_submission(rows, &row);) {
        struct calendar_date date = calendar_date(row.puzzle);
        write_text(key.team, out);
        write_text(key.channel, out);
        write_text(row.player, out);
        write_text(row.name != NULL ? row.name : "", out);
        fprintf(out, "%04d-%02d-%02d,%d,%d,%s,%s,%s\r\n", date.year, date.month, date.day,
                row.puzzle, row.score, flag(row.hard), flag(is_counted(game, &row)),
                ts_format(row.ts).text);
    }
}

void export_csv(struct db *db, struct channel_key filter, int64_t now, FILE *out)
{
    fputs("team,channel,user,name,date,puzzle,score,hard,counted,ts\r\n", out);
    struct scan scan = {.db = db, .part = PART_CHANNEL, .filter = filter};
    while (scan_next(&scan)) {
        struct game game;
        if (game_view(&game, scan.stage, scan.key, now)) {
            write_channel(&game, out);
        }
    }
}
