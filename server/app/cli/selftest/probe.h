/* Calls to Slack whose outcomes are printed, a line each. */
#pragma once

#include "server/slack/client.h"
#include "server/slack/fields.h"

struct probe {
    struct slack_client *client;
    struct buffer token;
    const char *channel;
    int failures;
    int warnings;

    struct slack_call call; /* the latest */
};

/*
 * Takes over `call`, waits out a few rate limits, and prints any error or warning. The answer of a
 * success is in `probe->call.reply` until the next call.
 */
bool probe_call(struct probe *probe, const char *check, struct slack_call call);

/* The same for a method and its arguments. */
bool probe_ask(struct probe *probe, const char *check, const char *method, json_t *args);

void probe_fail(struct probe *probe, const char *check, const char *why);

/* False if nothing could be posted. `user` gets the private messages, or is NULL. */
bool selftest_check_everything(struct probe *probe, const char *user);
