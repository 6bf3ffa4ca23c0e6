/* Socket Mode, the transport that needs no public address: keeps a WebSocket to Slack open. */
#pragma once

#include "server/app/socket/condition.h"
#include "server/game/ticker.h"
#include "server/slack/client.h"

struct socket_mode;

/* Connects only after socket_mode_open(), which is called once. */
struct socket_mode *socket_mode_start(const struct inbound *inbound, struct ticker *ticker);
void socket_mode_open(struct socket_mode *mode);

/* Takes no more envelopes, waits for the answers to those in hand, sends them, and stops. */
void socket_mode_stop(struct socket_mode *mode);

struct socket_condition *socket_mode_condition(struct socket_mode *mode);

/* Asks Slack for a connection's address, which is the reply's `url`. Release the call. */
void socket_mode_ask(struct slack_client *client, const struct config *config,
                     struct slack_call *call);

/* Whether that call failed for its token. */
bool socket_mode_is_refused(const struct slack_call *call);
