/* Makes calls to Slack, many at once, on one thread and one set of connections. */
#pragma once

#include "server/base/config.h"
#include "server/slack/call.h"

struct slack_client;

struct slack_client *slack_client_start(const struct config *config);

/* No call may be under way. */
void slack_client_stop(struct slack_client *client);

/*
 * `done` runs on the client's thread, must be quick, and leaves slack_call_conclude() to the
 * call's owner. The call must stay where it is until then.
 */
void slack_client_send(struct slack_client *client, struct slack_call *call,
                       void (*done)(void *context), void *context);

/* Sends, waits and concludes. For the few calls that cannot go through the outbox. */
void slack_client_call(struct slack_client *client, struct slack_call *call);

/* Ends the calls that are under way, and all later ones, at once. */
void slack_client_hang_up(struct slack_client *client);
