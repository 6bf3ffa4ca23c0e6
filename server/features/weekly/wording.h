/* What is said of matches and squads, besides their boards. A squad's name is people's text. */
#pragma once

#include "core/weekly/squad_week.h"
#include "db/weekly/quarters.h"
#include "db/weekly/weeks.h"
#include "server/slack/message.h"

/* The weekly post: the results of all but the last of `weeks`, and its draw. May be empty. */
void wording_add_post(struct message *message, struct arena *arena, const struct weeks *weeks,
                      struct quarters ended);

/* A line, such as "Match: 2 up on lena with 3 to play", for that side. */
void wording_add_match_state(struct message *message, const struct match_card *card, int side);

/* A match hole by hole. */
void wording_add_match(struct message *message, const struct scorebook *book,
                       const struct match *match, int side);

/* A line on the squads' week so far, or on its result. None until a day is won. */
void wording_add_squad_week(struct message *message, struct arena *arena, const struct weeks *weeks,
                            int monday);

/* A line for each day that has closed. */
void wording_add_squad_days(struct message *message, const struct squad_week *week);

/* Adds "from this week" or "from Monday 4 Jan" to the line. */
void wording_add_start(struct message *message, int monday, int today);

/* "Nothing has changed", and why, which is our own mrkdwn. */
json_t *wording_refusal(const char *why);
