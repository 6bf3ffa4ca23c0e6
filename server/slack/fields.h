/* Checked members of Slack's JSON. */
#pragma once

#include "core/golf/verdict.h"
#include "server/base/json.h"

enum {
    SLACK_ID_SIZE = 32
};

/* Whether it is an id, and so is safe as it is in markup, logs and keys. NULL is not. */
bool slack_is_id(const char *text);

/* NULL unless the member is an id. */
const char *slack_id_at(const json_t *object, const char *key);
bool slack_ts_at(const json_t *object, const char *key, int64_t *instant);

/* The workspace of the installation that an event is for, or NULL. */
const char *slack_event_team(const json_t *envelope);

/* A message with a share in it. The texts belong to the JSON it was read from. */
struct delivery {
    const char *player;
    const char *thread_ts; /* NULL outside a thread */
    struct claim claim;
};

enum message_reading {
    MESSAGE_IS_CHAT, /* or a bot's, or a notice */
    MESSAGE_HAS_SHARE,
    MESSAGE_IS_MALFORMED,
};

/*
 * Reads a message of an event or of history. It counts as sent when it was last edited: by its own
 * `edited`, or else at `changed_at` unless that is 0.
 */
enum message_reading slack_read_message(const json_t *message, int64_t changed_at,
                                        struct delivery *delivery);
