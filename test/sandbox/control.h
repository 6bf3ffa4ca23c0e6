/* The control API under /sandbox/: what people and tests do. See docs/maintainers/sandbox.md. */
#pragma once

#include "test/sandbox/http.h"

struct action {
    struct world *world;
    json_t *args;
    json_t *result;
    json_t *team;
    json_t *channel; /* these two are NULL unless the action's table row needs them */
    json_t *user;
};

/* Takes `event` and sends it as `delivery` and `replica` ask, if Slack would send it at all. */
void control_emit(struct action *action, json_t *event);
int64_t control_replica(const struct action *action);

/* Each returns NULL, or what was wrong with the request. */
const char *people_say(struct action *action);
const char *people_edit(struct action *action);
const char *people_delete(struct action *action);
const char *people_open_home(struct action *action);
const char *workspace_team(struct action *action);
const char *workspace_user(struct action *action);
const char *workspace_channel(struct action *action);
const char *workspace_invite(struct action *action);
const char *workspace_kick(struct action *action);
const char *workspace_archive(struct action *action);
const char *workspace_unarchive(struct action *action);
const char *workspace_change_channel_id(struct action *action);
const char *workspace_revoke(struct action *action);
const char *workspace_uninstall(struct action *action);
const char *interact_command(struct action *action);
const char *interact_press(struct action *action);
const char *interact_submit(struct action *action);
const char *interact_close(struct action *action);
