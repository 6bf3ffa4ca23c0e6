/* What only looks: commands, boards, Home, and the lines in replies and morning posts. */
#pragma once

#include "core/base/board.h"
#include "server/game/hooks.h"
#include "server/inbound/show.h"

#define ANSWERS_LAST_WEEK "last"

/* The argument is a player's id. */
bool answers_match(struct message *message, const struct question *question);

/* For these the argument is none for this week, or ANSWERS_LAST_WEEK. */
bool answers_matches(struct message *message, const struct question *question);
bool answers_match_table(struct message *message, const struct question *question);
bool answers_squads(struct message *message, const struct question *question);
bool answers_describe_matches(struct board *board, const struct game *game, const char *argument);
bool answers_describe_table(struct board *board, const struct game *game, const char *argument);
bool answers_describe_squads(struct board *board, const struct game *game, const char *argument);

/* The squads' week as it stood on the morning of `today`. */
void answers_add_morning_line(struct message *message, const struct game *game, int today);

struct db_rows *answers_request_for_reply(const struct game *game, const char *player, int puzzle);
void answers_add_to_reply(struct message *message, const struct game *game,
                          const struct reply_facts *facts);
