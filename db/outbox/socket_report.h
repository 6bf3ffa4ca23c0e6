/* The latest word from any server about its Socket Mode connection. */
#pragma once

#include "db/engine/db.h"

struct socket_report {
    int64_t at;          /* real time, or 0 if there has been no report */
    const char *trouble; /* empty if it was connected */
};

/* Does nothing if a later one is stored. */
void db_socket_report_save(struct db *db, struct socket_report report);
struct socket_report db_socket_report_read(struct db *db);
