/* Why a move or a new room was refused, and what to do instead. */
#pragma once

#include "server/features/rooms/moves.h"

/* Adds mrkdwn. For a word that was refused it is plain text too, fit for the modal's field. */
void refusal_explain(struct buffer *text, const struct report *report);

/* Whether the person need only type another word. */
bool refusal_is_about_the_word(const struct report *report);

/* A message that quotes `typed`, which may hold secret words: for its author alone. */
json_t *refusal_of_options(struct room_mistake mistake, const char *typed);
