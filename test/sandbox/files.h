/* Files that people send and the bot reads, and the three steps of the bot's own uploads. */
#pragma once

#include "test/sandbox/methods.h"

/* Keeps a `file` with `name` and `base64`. Returns Slack's list of it, which the caller owns. */
json_t *files_keep(struct world *world, const json_t *team, const json_t *file);

const char *files_info(struct call *call);
const char *files_download(struct call *call);

/* Replaces the reply's body by the contents of the file that has that id. */
void files_reply(const struct world *world, const char *id, struct reply *reply);

/* For the chat: the same `file` from the disk, or NULL. The caller owns it. */
json_t *files_load(const char *path);

/* A POST of a file's bytes to its upload URL. */
const char *uploads_receive(struct call *call);
