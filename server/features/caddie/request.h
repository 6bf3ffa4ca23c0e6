/* A request for a review, from finding its share to keeping its totals. */
#pragma once

#include "core/caddie/typed_guesses.h"
#include "server/inbound/interactions.h"
#include "server/slack/fields.h"

enum request_state {
    REQUEST_NO_SHARE,
    REQUEST_NOT_UNDERSTOOD, /* `typed.rest` is no day */
    REQUEST_DAY_IN_DOUBT,
    REQUEST_MISFIT,
    REQUEST_READY,
    REQUEST_REVIEWED,
};

/* It holds no pointers, so that it can go to another thread. */
struct caddie_request {
    /* What is asked for. Once the share is found, these are its own. */
    char channel[SLACK_ID_SIZE]; /* is tried before the player's others */
    int puzzle;                  /* or LATEST_PUZZLE */
    struct typed_guesses typed;

    enum request_state state;
    struct share share;
    struct misfit misfit;
    bool in_room;
    bool can_post; /* in `channel` */
    struct played_game game;
    struct review review;
};

/* For the latest share, with the phrase's words from `first` on. */
struct caddie_request request_of_words(const char *channel, const struct phrase *words,
                                       size_t first);

struct share_reference {
    char text[SLACK_ID_SIZE + sizeof " -2147483648"];
};

/* "C123 2015", as buttons and the form name a share; and the request for it, with no words. */
struct share_reference request_reference(const char *channel, int puzzle);
struct caddie_request request_of_reference(const char *reference);

/* An interaction_body. Finds the share, checks the words, and sets the state of the request. */
json_t *request_check(struct db *db, const struct interaction *interaction, void *context);

/*
 * Has a request that is ready reviewed, off the workers. The handler then runs again, and finds it
 * with interaction_computed(): still only ready, if the caddie had no time for it.
 */
void request_review(const struct interaction *interaction, const struct caddie_request *request);

/* Stores a review's totals. If that fails the trend lacks a game, which is no cause to complain. */
void request_keep_totals(const struct interaction *interaction,
                         const struct caddie_request *request);
