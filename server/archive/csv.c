#include "server/archive/export.h"

#include "server/archive/scan.h"
#include "server/game/csv.h"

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
