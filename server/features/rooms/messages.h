/* The messages about a room. */
#pragma once

#include "core/rooms/room_view.h"
#include "server/base/json.h"
#include "server/features/rooms/moves.h"

/* What the channel sees of a room. Every view given here must be the channel's own. */

/* One message. */
json_t *public_card(const struct room_view *view, int64_t id);

/* Arrays of messages, for post_enqueue(). */
json_t *public_start(const struct room_view *view, int64_t id);
json_t *public_result(const struct room_view *view, int64_t id);
json_t *public_rematch(const struct room_view *view, int64_t id);

/* What one person alone is told about a room. Each returns a new message. */

/* The answer to any move: why it was refused, what it did, or the person's board. */
json_t *private_answer(const struct report *report);

json_t *private_room_opened(const struct report *report);
json_t *private_new_host(const char *name);
json_t *private_card_refused(const char *name, bool bot_is_absent);

/* `preface` is our own mrkdwn, or NULL. */
json_t *private_list(const struct room_list *list, const char *preface);

/* The modal's view, with an input while the person can guess. */
json_t *private_modal(const struct report *report, const char *metadata);

/* Why a move or a new room was refused, and what to do instead. */

/* Adds mrkdwn. For a word that was refused it is plain text too, fit for the modal's field. */
void refusal_explain(struct buffer *text, const struct report *report);

/* Whether the person need only type another word. */
bool refusal_is_about_the_word(const struct report *report);

/* A message that quotes `typed`, which may hold secret words: for its author alone. */
json_t *refusal_of_options(struct room_mistake mistake, const char *typed);
