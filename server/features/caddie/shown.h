/* Show to channel. The words are gone by then, so the button carries the squares and numbers. */
#pragma once

#include "server/features/caddie/request.h"

#define SHOWN_ACTION "caddie_show"

/* For a button's value or a modal's metadata. */
void shown_write(struct buffer *value, const struct caddie_request *request);

/* An interaction_handler, for either. */
json_t *shown_post(const struct interaction *interaction);
