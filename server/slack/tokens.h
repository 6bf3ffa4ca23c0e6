/* Which token speaks for a workspace. In one-workspace mode none of this touches the database. */
#pragma once

#include "db/engine/db.h"
#include "server/base/config.h"

enum token_state {
    TOKEN_FOUND,
    TOKEN_NONE,
    TOKEN_LOCKED, /* sealed under another key: its work must wait for the right one */
};

enum token_key {
    TOKEN_KEY_CURRENT,
    TOKEN_KEY_PREVIOUS,
    TOKEN_KEY_UNKNOWN,
};

/* Adds a stored token to `token`, if either key opens it, and tells which did. */
enum token_key tokens_open(const struct config *config, const char *team, const char *sealed,
                           struct buffer *token);

/* A request and its read are separate so that the requests for many workspaces travel together. */
struct db_rows *tokens_request(const struct config *config, struct db *db, const char *team);

/* Adds the workspace's bot token to `token`. A request is read once, by this or the next. */
enum token_state tokens_read(const struct config *config, struct db_rows *request, const char *team,
                             struct buffer *token);

/* Whether the workspace is installed, be its token locked or not. */
bool tokens_exist(const struct config *config, struct db_rows *request);
