/* The Web API's methods: their encodings, their scopes and their handlers. */
#pragma once

#include "test/sandbox/http.h"

struct call {
    struct world *world;
    const struct request *request;
    json_t *team; /* the token's workspace */
    json_t *args;
    json_t *result;
    const char *detail; /* why a call was refused, for response_metadata.messages */
};

/* A handler fills in `result` and returns NULL, or returns Slack's error code. */
struct method {
    const char *name;
    bool takes_json;
    const char *scope;         /* NULL for none */
    const char *private_scope; /* needed instead in a private channel */
    const char *(*handle)(struct call *call);
    const char *arguments; /* NULL for any. Slack only warns of others, or ignores them */
};

const struct method *methods_find(const char *name);
/* Every scope that the sandbox enforces, comma-separated. The caller owns it. */
json_t *methods_all_scopes(void);
/* Method name: its scopes. The caller owns it. */
json_t *methods_scope_table(void);

const char *posts_message(struct call *call);
const char *posts_ephemeral(struct call *call);
const char *posts_update(struct call *call);
const char *posts_reaction(struct call *call);
const char *reads_identity(struct call *call);
const char *reads_user(struct call *call);
const char *reads_channel(struct call *call);
const char *reads_members(struct call *call);
const char *reads_history(struct call *call);
const char *reads_replies(struct call *call);
const char *views_open(struct call *call);
const char *views_update(struct call *call);
const char *views_publish(struct call *call);
const char *uploads_begin(struct call *call);
const char *uploads_complete(struct call *call);
const char *sockets_open(struct call *call);
const char *oauth_access(struct call *call);

/* NULL when the bot may write to `channel` (which may be NULL), or Slack's error code. */
const char *posts_check_channel(const json_t *channel);
/* Shows `args` as the answer to the command or button press that `ticket` was issued for. */
const char *posts_answer(struct call *call, const json_t *ticket);
/* A POST to a response_url. */
const char *posts_response(struct call *call);

/* The modal on top of the user's stack, or NULL. */
json_t *views_top(const json_t *team, const char *user);
void views_close(struct world *world, const json_t *team, const char *user);
/* Carries out the `response_action`, in `args`, of an answer to a view_submission. */
const char *views_answer(struct call *call, const char *user);
