/* Made-up games, in the words and layouts of real ones. `bot` is the only user whom they mention.
 */
#pragma once

#include "db/golf/rounds.h"
#include "server/base/json.h"

enum {
    SAMPLE_PLAYERS = 27 /* more than a post lists before its thread */
};

/* It points into itself, so it must stay where it is. */
struct sample_round {
    struct format format;
    struct card cards[SAMPLE_PLAYERS];
    struct result result;
};

void sample_round_play(struct sample_round *sample, const char *bot);

/* One message each. Their buttons belong to no room. */
json_t *sample_reply(const struct result *result);
json_t *sample_lobby(const char *bot);
json_t *sample_largest_card(const char *bot);

/* Arrays of a post and its thread. */
json_t *sample_standings(const struct result *result);
json_t *sample_result(const struct result *result);
json_t *sample_largest_room_result(const char *bot);

/* The arguments of views.publish: standings as a table, and the fields of the set-up form. */
json_t *sample_home(const struct result *result, const char *user);
