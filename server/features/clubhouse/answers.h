/* The answers to the commands that only look at a game. */
#pragma once

#include "core/golf/live.h"
#include "core/golf/stats.h"
#include "core/text/phrase.h"
#include "server/inbound/show.h"
#include "server/slack/board_drawing.h"

/* The page on the first topic, golf word or command that follows `help`; or NULL. */
json_t *help_page(const struct phrase *words);

bool help_answer(struct message *message, const struct question *question);
void help_answer_without_game(struct message *message);
bool rules_answer(struct message *message, const struct question *question);
bool standings_answer(struct message *message, const struct question *question);

/* The argument is a player's id. */
bool card_answer(struct message *message, const struct question *question);
bool stats_answer(struct message *message, const struct question *question);

/* The same: it compares the asker with them. */
bool versus_answer(struct message *message, const struct question *question);

/* The argument is a round, or none for the latest result. */
bool round_answer(struct message *message, const struct question *question);

/* The argument is the newest round to list, or none. */
bool history_answer(struct message *message, const struct question *question);

/* The boards of those answers, with the same arguments: see struct board_offer. */
bool standings_describe(struct board *board, const struct game *game, const char *argument);
bool round_describe(struct board *board, const struct game *game, const char *argument);
bool history_describe(struct board *board, const struct game *game, const char *argument);

/* A round's number, from "12" or "#12". 0 for anything else. */
int history_read_round(const char *text);

/* Parts that several answers, or Home, have in common. */

/* False if there is no round to look at: see live_round(). */
bool standings_load(const struct game *game, struct live *live);

/* The submissions that wait for their day: all of them, or with `player` theirs. */
size_t standings_load_early(const struct game *game, const char *player,
                            const struct submission **early);

/* A line for a score that waits for its day. False if the player has none. */
bool card_add_early(struct message *message, const struct game *game, const char *player);

void card_add_lines(struct message *message, const struct game *game, const char *player);
void stats_add_lines(struct message *message, const struct game *game, const char *player,
                     const struct stats_score *scores, size_t count);
