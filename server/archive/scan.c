#include "server/archive/scan.h"

#include <stdio.h>

#include "server/slack/fields.h"

bool scan_next(struct scan *scan)
{
    char team[SLACK_ID_SIZE] = "";
    char channel[SLACK_ID_SIZE] = "";
    if (scan->stage != NULL) {
        (void)snprintf(team, sizeof team, "%s", scan->key.team);
        (void)snprintf(channel, sizeof channel, "%s", scan->key.channel);
        db_stage_close(scan->db, scan->stage);
    }
    scan->stage = db_stage_open(scan->db);
    scan->row =
        db_archive_next(scan->stage, scan->part, scan->filter, (struct channel_key){team, channel});
    if (!db_next(scan->row)) {
        db_stage_close(scan->db, scan->stage);
        scan->stage = NULL;
        return false;
    }
    scan->key.team = db_get_text(scan->row, 0);
    scan->key.channel = scan->part == PART_CHANNEL ? db_get_text(scan->row, 1) : "";
    return true;
}
