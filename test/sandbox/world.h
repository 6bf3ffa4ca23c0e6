/* Everything the sandbox knows. Workspaces, users, channels and messages are kept as JSON, close
 * to the shape in which Slack shows them. One lock guards it all: a request holds it throughout,
 * except while it sleeps or calls the server. Returned JSON is borrowed unless said otherwise. */
#pragma once

#include "test/sandbox/fields.h"

#include <pthread.h>

#define APP_ID "AWORDLE"
#define BOT_ID "BWORDLE"
#define DEFAULT_TEAM "T1"
#define DEFAULT_ZONE "America/Los_Angeles"
#define MICROSECONDS INT64_C(1000000)

struct world_settings {
    const char *signing_secret;
    const char *cron_secret;
    const char *bot_token;
    const char *app_token;
    const char *client_id;
    const char *client_secret;
    const char *clock_file; /* may be NULL */
    int64_t tick_seconds;   /* 0 for never */
};

struct world {
    struct world_settings settings;
    char origin[sizeof "http://127.0.0.1:65535"];
    pthread_mutex_t lock;
    pthread_cond_t changed; /* an echo was queued, a socket spoke, or the sandbox is stopping */
    bool stopping;
    int64_t clock_offset; /* seconds by which game time is ahead */
    int64_t last_ts;
    int64_t last_id;
    int64_t page_cap; /* 0 for none */
    bool hide_reply_counts;
    size_t turn;      /* whose turn it is among the replicas */
    json_t *servers;  /* base URLs */
    json_t *teams;    /* by id */
    json_t *tokens;   /* token: {team, revoked} */
    json_t *tickets;  /* triggers, response URLs, uploads, cursors and OAuth codes, by id */
    json_t *events;   /* every envelope, by number */
    json_t *echoes;   /* numbers of the events of the bot's own doing, yet to be sent */
    json_t *surfaces; /* whatever may show a button, oldest first */
    json_t *journal;  /* what people and the bot did */
    json_t *calls;    /* Web API calls and their outcomes */
    json_t *faults;
    struct sockets *sockets; /* NULL until a server asks for one */
    char *socket_url;        /* of another peer to send servers to, or NULL */
};

/* Fails, having said why, when the clock file is unusable. Release the world either way. */
bool world_init(struct world *world, const struct world_settings *settings);
void world_release(struct world *world);
/* Sleeps without the lock. Returns false, early, when the sandbox is stopping. */
bool world_sleep(struct world *world, int64_t milliseconds);

int64_t world_real_microseconds(void);
int64_t world_game_microseconds(const struct world *world);
bool world_set_clock(struct world *world, int64_t offset);

/* Each finds by id, or creates with defaults. A NULL id is made from the name. */
json_t *world_ensure_team(struct world *world, const char *id);
json_t *world_ensure_user(json_t *team, const char *id, const char *name);
json_t *world_ensure_channel(json_t *team, const char *id, const char *name);
json_t *world_user(const json_t *team, const char *id);
json_t *world_channel(const json_t *team, const char *id);
/* The bot's conversation with a user. */
json_t *world_direct_channel(json_t *team, const char *user);
/* Makes `token` the workspace's live token. */
void world_install(struct world *world, json_t *team, const char *token);

/* A new string that no earlier call returned. The caller owns it. */
json_t *world_new_id(struct world *world, const char *prefix);
/* Takes `ticket`, stamps it with `id`, `kind` and the real time, and returns its id. */
const char *world_issue(struct world *world, const char *kind, json_t *ticket);
json_t *world_ticket(const struct world *world, const char *kind, const char *id);
bool world_ticket_expired(const json_t *ticket, int64_t life_seconds);

/* Adds a journal entry holding the fields of `details`, and returns it. */
json_t *world_record(struct world *world, const char *kind, const json_t *team, const char *channel,
                     json_t *details);
/* `type` is message, ephemeral, modal or home; `user` is "" when everyone sees `content`. */
void world_add_surface(struct world *world, const char *type, const json_t *team,
                       const json_t *channel, const char *user, json_t *content);
