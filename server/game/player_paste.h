/* Reads the shares out of a Slack message. */
#pragma once

#include "core/golf/verdict.h"
#include "server/slack/fields.h"

/* A message with a share in it. The texts belong to the JSON it was read from. */
struct player_paste {
    const char *player;
    const char *thread_ts; /* NULL outside a thread */
    struct paste paste;
    bool answered;           /* it has had its answer, and never gets another */
    struct verdict *verdict; /* optional: receives what the intake made of it */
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
enum message_reading player_paste_read(const json_t *message, int64_t changed_at,
                                       struct player_paste *pasted);

/* The same for only the player, `ts` and `sent_at`. False unless a person sent it, and it says
 * when. */
bool player_paste_read_origin(const json_t *message, int64_t changed_at,
                              struct player_paste *pasted);

/* What a `message` event tells. All zero for a change that leaves the text as it was. */
struct versions {
    const json_t *message;
    const json_t *previous; /* of an edit, if Slack sent it */
    int64_t changed_at;     /* for player_paste_read() */
};

struct versions player_paste_versions(const json_t *event);
