#include "server/archive/export.h"

#include "server/base/json.h"

enum {
    EXPORT_FORMAT = 1
};

struct list {
    FILE *out;
    const char *separator;
};

/* Takes over `value`. */
static void write_item(struct list *list, json_t *value)
{
    fprintf(list->out, "%s\n    ", list->separator);
    json_dumpf(value, list->out, 0);
    json_decref(value);
    list->separator = ",";
}

bool export_is_counted(const struct game *game, const struct exported_submission *submission)
{
    return submission->played && (submission->in_announced_round ||
                                  season_round_of(&game->season, submission->puzzle) != NULL);
}

static void write_submissions(const struct game *game, FILE *out)
{
    struct list list = {out, ""};
    struct db_rows *rows = db_export_submissions(game->db, game->channel.key);
    for (struct exported_submission row; db_export_next_submission(rows, &row);) {
        bool counted = export_is_counted(game, &row);
        write_item(&list, json_pack("{s:s, s:i, s:i, s:b, s:b, s:s}", "user", row.player, "puzzle",
                                    row.puzzle, "score", row.score, "hard", row.hard, "counted",
                                    counted, "ts", ts_format(row.ts).text));
    }
    db_discard(rows);
}

static void write_rounds(const struct game *game, FILE *out)
{
    struct list list = {out, ""};
    struct db_rows *rows = db_export_rounds(game->db, game->channel.key);
    while (db_next(rows)) {
        write_item(&list, json_loads(db_get_text(rows, 0), 0, NULL));
    }
    db_discard(rows);
}

void export_json(struct db *db, struct channel_key filter, int64_t now, FILE *out)
{
    struct channel_key *keys = NULL;
    size_t count = db_export_channels(db, filter, &keys);
    fprintf(out, "{\"format\": %d, \"channels\": [", EXPORT_FORMAT);
    struct game game;
    for (size_t i = 0; i < count && game_view(&game, db, keys[i], now); i++) {
        fprintf(out, "%s\n  {\"team\": \"%s\", \"channel\": \"%s\",\n   \"submissions\": [",
                i > 0 ? "," : "", keys[i].team, keys[i].channel);
        write_submissions(&game, out);
        fputs("],\n   \"rounds\": [", out);
        write_rounds(&game, out);
        fputs("]}", out);
    }
    /* An export that failed must not parse. */
    if (!db_failed(db)) {
        fputs("]}\n", out);
    }
}
