/* What the files of the side games share. */
#pragma once

#include "core/base/buffer.h"
#include "core/side/games.h"
#include "server/game/game.h"
#include "server/game/hooks.h"
#include "server/inbound/events.h"
#include "server/inbound/game_action.h"
#include "server/inbound/show.h"
#include "server/slack/message.h"

/* Takes side games' shares in, from events and from history. */

/* Chat is answered at once. Shares are committed with Wordle's, in its queue. */
void side_take_message(struct arrival *arrival);

/* Without a reaction. Returns how many scores were new. */
size_t side_take_history(struct game *game, const json_t *messages);

/* The answers that only look at side games. */

/* The argument is a game's name, or nothing for all of them. */
bool side_games_answer(struct message *message, const struct question *question);

/* The argument is a game's name, a space, and a player's id or the name of a period. */
bool side_stats_answer(struct message *message, const struct question *question);
bool side_leaders_answer(struct message *message, const struct question *question);

/* A line for each game that is on, and that the player has played. */
void side_add_player_lines(struct message *message, const struct game *game, const char *player);

/* The morning's line for each side game. They go once a day, in the first post there is. */

bool side_has_mornings(const struct game *game);
void side_add_to_morning(struct message *message, struct game *game);
void side_begin_result(struct game *game, json_t *facts);
void side_add_to_result(struct message *message, struct game *game,
                        const struct tallied_round *result, const json_t *facts);
void side_post_alone(struct game *game);

/* What an official does to a side score. Each is a action_body on a struct side_appeal. */

struct side_appeal {
    const struct side_game *game;
    const char *player;
    const char *day; /* as typed; "" for today */
    int score;       /* of a correction; negative for none */
};

action_body side_void;
action_body side_unvoid;
action_body side_correct;

/* The pieces of text that side games' messages share. */

/* "1:37", "1:00:09" */
void side_add_time(struct buffer *text, int seconds);

/* "1 mistake", "a loss", "1:37" */
void side_add_score(struct buffer *text, const struct side_game *game, int score);

/* "Connections for 21 Dec" */
void side_add_puzzle(struct buffer *text, const struct side_game *game, int day, int today);

/* A line on how to turn a game on, and keep those that are. Nothing if it is on. */
void side_add_if_off(struct message *message, const struct side_names *on,
                     const struct side_game *game);
