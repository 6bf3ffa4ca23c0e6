/* What one person alone is told about a room. Each returns a new message. */
#pragma once

#include "server/features/rooms/moves.h"

/* The answer to any move: why it was refused, what it did, or the person's board. */
json_t *private_answer(const struct report *report);

json_t *private_room_opened(const struct report *report);
json_t *private_new_host(const char *name);
json_t *private_card_refused(const char *name, bool bot_is_absent);

/* `preface` is our own mrkdwn, or NULL. */
json_t *private_list(const struct room_list *list, const char *preface);

/* The modal's view, with an input while the person can guess. */
json_t *private_modal(const struct report *report, const char *metadata);
