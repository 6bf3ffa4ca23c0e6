/* Slash commands, buttons and modals: what a person does and waits for. */
#pragma once

#include "db/golf/channels.h"
#include "server/http/request.h"

/* The texts are borrowed from the request. All but the ids are whatever was sent. */
struct interaction {
    const struct app *app;
    int64_t now;
    int64_t deadline_ms;
    struct channel_key key; /* the channel is NULL in Home and in modals */
    const char *user;
    const char *name;         /* of a button, its action_id; of a modal, its callback_id */
    const char *text;         /* a command's text, a button's value, a modal's private_metadata */
    const char *trigger_id;   /* or NULL */
    const char *response_url; /* or NULL */
    const json_t *payload;    /* the whole form, or its `payload` */
};

/* Runs on a worker, outside any transaction. Returns the body of the 200, or NULL for none. */
typedef json_t *interaction_handler(const struct interaction *interaction);

struct interaction_route {
    const char *type;   /* "block_actions" or "view_submission" */
    const char *prefix; /* of the interaction's name */
    interaction_handler *handle;
};

/* Borrows the form. */
void interactions_handle(struct request *request, json_t *form);

/* May be repeated, as any transaction's body. Returns a new value, or NULL. */
typedef json_t *interaction_body(struct db *db, const struct interaction *interaction,
                                 void *context);

/*
 * Runs `body` in a transaction within the interaction's time, and returns what it returned. If
 * Postgres fails, a command gets a message that says so, a button says so through its response URL
 * and gets NULL, and a modal gets a view that says so.
 */
json_t *interaction_transact(const struct interaction *interaction, interaction_body *body,
                             void *context);

/*
 * Queues a private message in answer to a button on a message, perhaps in that message's place,
 * which only a private one may be. Takes over `message`.
 */
void interaction_respond(struct db *db, const struct interaction *interaction, json_t *message,
                         bool replace);

/* Queues the removal of the private message whose button was pressed. */
void interaction_dismiss(struct db *db, const struct interaction *interaction);
