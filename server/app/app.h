/* The parts of a running server. `serve` owns them all. */
#pragma once

#include "server/features/install/installation.h"
#include "server/inbound/arrival.h"
#include "server/outbox/job.h"

struct app {
    const struct config *config;
    int64_t started_at;        /* game time */
    struct verifier *verifier; /* only for the HTTP server's thread; NULL without a secret */
    struct db_pool *pool;
    struct slack_client *slack;
    struct dispatcher *dispatcher;
    struct ticker *ticker;
    struct socket_mode *socket; /* NULL without SLACK_APP_TOKEN */

    /* Each has workers of its own, so that slow work of one sort cannot keep another waiting. */
    struct inbound inbound;
    struct installer installer;
    struct workers *tick_workers;   /* requests that wait for a tick */
    struct workers *status_workers; /* health and metrics */

    struct outbox outbox;
    struct arena tables;
};

/* A started pool of one connection, for work outside a running server. It logs its troubles. */
struct db_pool *app_open_pool(const char *database_url);

/* Starts every part but the transports and the pool. `app` must stay where it is. */
void app_start(struct app *app, const struct config *config);

/* Finishes the work in hand. The transports must have stopped, with every arrival answered. */
void app_stop(struct app *app);
