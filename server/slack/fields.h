/* Checked members of Slack's JSON. */
#pragma once

#include "core/base/calendar.h"
#include "server/base/json.h"

enum {
    SLACK_ID_SIZE = 32
};

/* Whether it is an id, and so is safe as it is in markup, logs and keys. NULL is not. */
bool slack_is_id(const char *text);

/* Whether a conversation is a direct message, where commands work but no game is played. */
bool slack_is_direct(const char *channel);

/* NULL unless the member is an id. */
const char *slack_id_at(const json_t *object, const char *key);
bool slack_ts_at(const json_t *object, const char *key, int64_t *instant);

/* The workspace of the installation that an event is for, or NULL. */
const char *slack_event_team(const json_t *envelope);

/* The Enterprise Grid organisation that an event, a command or a button is for, or NULL. */
const char *slack_enterprise(const json_t *payload);

/* The bot's own user id in that workspace, or NULL. */
const char *slack_event_bot(const json_t *envelope);

/* False for a message of a bot's, and for a notice. */
bool slack_is_from_a_person(const json_t *message);
