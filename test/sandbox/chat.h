/* The terminal chat, a client of the control API. */
#pragma once

#include <time.h>

#include "test/sandbox/fields.h"

struct chat {
    const char *url;
    bool interactive; /* a person is typing, as opposed to a script */
    bool all_seeing;  /* show every channel and everyone's private messages */
    bool colour;
    bool show_text; /* the bot's top-level text instead of its blocks */
    bool failed;
    bool quitting;
    int64_t seen;      /* the last journal entry shown */
    int64_t results;   /* round results shown so far */
    int64_t event;     /* the last event sent */
    json_t *place;     /* the user, channel, zone and delivery of what is typed */
    json_t *directory; /* users and channel names, by id */
    json_t *messages;  /* people's messages; [1] is the first */
    json_t *posts;     /* the bot's */
    json_t *held;      /* event numbers */
};

/* `options` holds the command line by name. Returns the exit status. */
int chat_run(const json_t *options);
/* Carries out a typed line, or the rest of one. */
void chat_type(struct chat *chat, const char *line);

/* Takes `args` (or NULL), adds the place and calls the control API. The caller owns the answer,
 * which is NULL after a failure has been reported. */
json_t *chat_ask(struct chat *chat, const char *action, json_t *args);
/* The same for a caller that needs to know only whether it worked. */
bool chat_do(struct chat *chat, const char *action, json_t *args);
void chat_complain(struct chat *chat, const char *message);
/* Waits for the server if a script is typing, then shows what is new. Returns whether any was. */
bool chat_catch_up(struct chat *chat);
void chat_refresh_directory(struct chat *chat);
/* The id of the user with that name, or NULL. */
const char *chat_find_user(const struct chat *chat, const char *name, size_t length);

/* Prints the journal entries that this terminal may see. Returns whether there were any. */
bool transcript_show(struct chat *chat, const json_t *entries);
/* Takes note of the messages among `entries`, and prints the last `count` public entries. */
void transcript_show_last(struct chat *chat, const json_t *entries, size_t count);
/* Whether the journal entry is the card of a room. */
bool transcript_is_card(const json_t *entry);
const char *transcript_user_name(const struct chat *chat, const char *id);
const char *transcript_channel_name(const struct chat *chat, const char *id);

/* Commands about time. Each returns false when it does not understand its argument. */
bool travel_midnight(struct chat *chat, const char *argument);
bool travel_morning(struct chat *chat, const char *argument);
bool travel_to(struct chat *chat, const char *argument);
bool travel_sent(struct chat *chat, const char *argument);
bool travel_zone(struct chat *chat, const char *argument);
bool travel_tick(struct chat *chat, const char *argument);
bool travel_show(struct chat *chat, const char *argument);
bool travel_knows_zone(const char *zone);
/* Sets the process's zone, which the chat's single thread may do. */
void travel_use_zone(const char *zone);
time_t travel_now(struct chat *chat);
int64_t travel_todays_puzzle(struct chat *chat);

/* Typed text as Slack would send it, or the share that a `.share` command stands for. The caller
 * frees it. NULL for a malformed share. */
char *compose_message(struct chat *chat, const char *typed);
