/* The parts of a running server. `serve` owns them all. */
#pragma once

#include <stdint.h>

#include "server/base/config.h"

struct app {
    const struct config *config;
    int64_t started_at;        /* game time */
    struct verifier *verifier; /* only for the HTTP server's thread */
    struct db_pool *pool;
    struct slack_client *slack;
    struct share_queue *shares;
    struct dispatcher *dispatcher;
    struct ticker *ticker;
    /* Apart, so that slow work of one sort cannot keep another waiting. */
    struct workers *slack_workers;   /* commands, buttons, and events other than shares */
    struct workers *tick_workers;    /* requests that wait for a tick */
    struct workers *status_workers;  /* health and metrics */
    struct workers *install_workers; /* browsers back from Slack's consent page */
};

/* Game time. */
int64_t app_now(const struct app *app);

/* A pool that logs its troubles. `app` is woken for new work, and may be NULL. */
struct db_pool *app_open_pool(const char *database_url, int size, struct app *app);

/* Starts every part but the HTTP server and the pool. `app` must stay where it is. */
void app_start(struct app *app, const struct config *config);

/* Finishes the work in hand. The HTTP server must have stopped. */
void app_stop(struct app *app);
