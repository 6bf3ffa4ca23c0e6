/*
 * Notices another copy of the bot on the app's socket, such as a forgotten `make run`. Slack says
 * in its greeting how many connections the app has, and our replicas record theirs in Postgres.
 */
#pragma once

#include "server/inbound/arrival.h"

#define CENSUS_WARNING                                                                             \
    "another copy of the bot, with another database, holds this app's socket and takes some of "   \
    "its shares and commands"
#define CENSUS_REMEDY                                                                              \
    "Stop that copy, or replace the app-level token to shut it out. This is checked again every "  \
    "10 minutes."

/* One connection's part. Only for its own thread, which each call may block for a second. */
struct socket_census {
    const struct inbound *inbound;
    int64_t id;
    int ours; /* 0 if Postgres did not say */
    int64_t renewed_ms;
    int64_t recount_ms; /* when a new connection should be opened to count again, or 0 */
};

/* Before connecting, so that no replica is greeted with a connection that it does not know. */
struct socket_census census_begin(const struct inbound *inbound);
void census_take(struct socket_census *census, const json_t *hello);

/* Call it often. It does not block. */
void census_renew(struct socket_census *census);

/* Not for a connection that broke, which Slack may go on counting for a while. */
void census_end(const struct socket_census *census);
