/*
 * Private answers with a button that shows them to the channel. The button carries only the
 * question: the answer is worked out again when it is pressed.
 */
#pragma once

#include "server/game/game.h"
#include "server/inbound/interactions.h"
#include "server/slack/message.h"

struct question {
    const struct game *game; /* not locked */
    const char *argument;    /* "" for none. It may come from a button, so check it. */
    const char *asker;
    bool in_public; /* the whole channel will read the answer, so mention nobody */
};

struct showable {
    const char *command; /* its first word */

    /* The button's action_id. The feature routes it to a handler that calls show_to_channel(). */
    const char *action;

    /* Runs in a transaction, and adds less than a page. False for a bad argument. */
    bool (*answer)(struct message *message, const struct question *question);

    /* Optional: the answer in a direct message, where there can be no game. */
    void (*answer_without_game)(struct message *message);
};

/* In a table that ends with a zeroed entry; or NULL. */
const struct showable *show_find(const struct showable *table, const char *command);

/* For a command's `run`. `argument` is short, such as an id, or NULL. */
json_t *show_privately(const struct interaction *interaction, const struct showable *showable,
                       const char *argument);

/* For the button's handler. */
json_t *show_to_channel(const struct interaction *interaction, const struct showable *showable);

/* "⛳ alice's card" */
void show_add_title(struct message *message, const struct question *question, const char *player,
                    const char *emoji, const char *noun);

/* What to tell someone whose command needs a game, where there is none. */
json_t *show_no_game(void);
