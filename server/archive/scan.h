/* Goes through the channels or the workspaces, with only one of them in memory at a time. */
#pragma once

#include "db/archive/archive.h"

struct scan {
    struct db *db;
    enum part_id part;
    struct channel_key filter; /* either half may be NULL, for all */

    /* These last until the next step. */
    struct db *stage; /* to use in place of `db` */
    struct db_rows *row;
    struct channel_key key; /* of a workspace, the team alone */
};

/* Call it until it is false, which leaves nothing to release. */
bool scan_next(struct scan *scan);
