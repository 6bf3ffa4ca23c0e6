/* Reads the shares out of a Slack message. */
#pragma once

#include "core/golf/verdict.h"
#include "core/side/scan.h"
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
 * `edited`, or else at `changed_at` unless that is 0. With a `side`, which may be NULL, `pasted`
 * may have no share of Wordle's.
 */
enum message_reading player_paste_read(const json_t *message, int64_t changed_at,
                                       struct player_paste *pasted, struct side_paste *side);
