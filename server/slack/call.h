/* One call to Slack, and what its answer means. */
#pragma once

#include "server/base/json.h"

enum {
    SLACK_REPLY_BYTES_MAX = 4 * 1024 * 1024
};

enum slack_ending {
    SLACK_OK,
    SLACK_UNREACHED, /* nothing was sent */
    SLACK_LIMITED,   /* wait for `retry_after_ms` */
    SLACK_BUSY,      /* not done, and worth trying again */
    SLACK_IN_DOUBT,  /* it may have taken effect */
    SLACK_TOKEN_DEAD,
    SLACK_CHANNEL_GONE, /* the bot is not in the channel, or it is archived */
    SLACK_REFUSED,      /* the same call would fail again */
};

/* The ending as a label of the metrics. */
const char *slack_ending_name(enum slack_ending ending);

/* Zeroed to begin with. It owns `args`, the buffers and `reply`. */
struct slack_call {
    const char *method; /* a Web API method; with `url`, a name for logs */
    const char *url;    /* optional: a response or upload URL, which gets no token; or a file's */
    json_t *args;
    struct buffer bytes; /* the body: set it for an upload, or else it is made from `args` */
    struct buffer token;
    int timeout_ms;
    /* Makes it a GET of `url` at Slack's file host, with the token. `received` keeps the file. */
    size_t download_bytes_max;
    struct buffer *scopes; /* optional: receives the token's scopes, with commas between */

    /* Set by the client. */
    bool sent;
    long status;         /* HTTP's, or 0 without a whole answer */
    const char *trouble; /* why there is no status */
    int64_t retry_after_seconds;
    struct buffer received;

    /* Set by slack_call_conclude(). */
    enum slack_ending ending;
    char error[64]; /* fit for a log */
    int retry_after_ms;
    json_t *reply; /* NULL unless the answer was JSON */
};

/* Makes the body if there is none yet, and returns its content type. */
const char *slack_call_encode(struct slack_call *call);

/* Reads the answer. Apart from the client, so that a large one does not hold up other calls. */
void slack_call_conclude(struct slack_call *call);

/* Ends a call that could not be made. */
void slack_call_fail(struct slack_call *call, enum slack_ending ending, const char *error);

bool slack_call_failed_with(const struct slack_call *call, const char *code);

/* Refused because the thread is deleted or takes no replies. */
bool slack_call_lost_its_thread(const struct slack_call *call);

/* Refused for what it holds, and not for anything that time or an admin could change. */
bool slack_call_blames_payload(const struct slack_call *call);

/* A message that was refused for its blocks or its length, and may pass as text alone. */
bool slack_call_may_pass_as_text(const struct slack_call *call);
void slack_call_keep_text_alone(struct slack_call *call);

void slack_call_release(struct slack_call *call);

/* The cursor of the next page, or NULL after the last. */
const char *slack_next_cursor(const json_t *reply);

/* What this process last heard of a bot token, which tells something only if there is just one. */
bool slack_bot_token_is_refused(void);
void slack_bot_token_was_revoked(void);
const char *slack_bot_team(void); /* NULL until auth.test has answered */
