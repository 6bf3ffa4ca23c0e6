/* Slash commands, buttons and modals: what a person does and waits for. */
#pragma once

#include "db/golf/channels.h"
#include "server/inbound/arrival.h"
#include "server/slack/call.h"

/* The texts are borrowed from the payload. All but the ids are whatever was sent. */
struct interaction {
    const struct inbound *inbound;
    struct interaction_run *run;
    int64_t now;
    int64_t deadline_ms;
    struct channel_key key; /* the channel is NULL in Home and in modals */
    const char *user;
    const char *name;         /* of a button, its action_id; of a modal, its callback_id */
    const char *text;         /* a command's text, a button's value, a modal's private_metadata */
    const char *trigger_id;   /* or NULL */
    const char *response_url; /* or NULL */
    const json_t *payload;    /* the whole form, or its `payload` */
    bool spoken;              /* a command that came as a message */
};

/* Runs on a worker, outside any transaction. Returns the answer's body, or NULL for none. */
typedef json_t *interaction_handler(const struct interaction *interaction);

struct interaction_route {
    const char *type;   /* "block_actions" or "view_submission" */
    const char *prefix; /* of the interaction's name */
    interaction_handler *handle;
};

/* For a transport. The payload is a command's fields, or an interaction's JSON. Does not block. */
void interactions_take(const struct arrival *arrival);

/*
 * Calls Slack without holding a worker, once for each method, `user` and `cursor`. The first time,
 * this returns NULL: interaction_transact() then does nothing, what the handler returns is dropped,
 * and the handler runs again from its start when the call has ended. So ask before committing what
 * must not be repeated. The call ends `reserve_ms` before the deadline at the latest. Takes over
 * `args`.
 */
const struct slack_call *interaction_call(const struct interaction *interaction, const char *method,
                                          json_t *args, int reserve_ms);

/* The call of that method if it has ended, or else NULL. */
const struct slack_call *interaction_called(const struct interaction *interaction,
                                            const char *method);

/*
 * Has `work` done on a copy of `task` without holding a worker, once in a run. As with a call, the
 * handler then runs again. The work is left undone if it cannot start `reserve_ms` before the
 * deadline.
 */
void interaction_compute(const struct interaction *interaction, void (*work)(void *task),
                         const void *task, size_t size, int reserve_ms);

/* That copy when the handler runs again, or else NULL. */
const void *interaction_computed(const struct interaction *interaction);

/* Whether the handler has asked for a call or a computation that is still to be made. */
bool interaction_waits(const struct interaction *interaction);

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
 * For a button's handler. Opens the modal that `draw` returns, if it returns one, and says
 * `apology` if Slack will not.
 */
void interaction_open_modal(const struct interaction *interaction, interaction_body *draw,
                            const char *apology);

/*
 * Queues a private message in answer to a button on a message, perhaps in that message's place,
 * which only a private one may be. Takes over `message`.
 */
void interaction_respond(struct db *db, const struct interaction *interaction, json_t *message,
                         bool replace);

/* The same in a transaction of its own, and in no message's place. `message` may be NULL. */
void interaction_commit_response(const struct interaction *interaction, json_t *message);

/* Queues the removal of the private message whose button was pressed. */
void interaction_dismiss(struct db *db, const struct interaction *interaction);

/*
 * For a command's answer that must stay out of Postgres, and so out of exports and backups.
 * Returns what the command should return. An answer that would wait in the outbox is sent at once
 * instead, with one try: the handler then runs again, and this returns `apology` if Slack did not
 * take it. Takes over `message`.
 */
json_t *unstored_answer(const struct interaction *interaction, json_t *message,
                        const char *apology);
