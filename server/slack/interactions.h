/* Slash commands, buttons and modals: what a person does and waits for. */
#pragma once

#include "db/channels.h"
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

/* Borrows the form. */
void interactions_handle(struct request *request, json_t *form);

/* An answer to a command that only its author sees. Takes over `message`. */
json_t *interaction_private(json_t *message);

/* What to tell someone whose transaction did not commit. */
extern const char INTERACTION_UNAVAILABLE[];
