/* The caddie's buttons, and the form that one of them opens. */
#pragma once

#include "server/features/caddie/request.h"

/* The form in which a player types their guesses: its callback_id, and its button's action_id. */
#define FORM_ACTION "caddie_form"

json_t *caddie_form_button(const char *channel, int puzzle);
interaction_handler caddie_form_open;
interaction_handler caddie_form_submit;

/* Show to channel. The words are gone by then, so the button carries the squares and numbers. */
#define SHOWN_ACTION "caddie_show"

/* The first writes a button's value or a modal's metadata, and the second handles either. */
void shown_write(struct buffer *value, const struct caddie_request *request);
interaction_handler shown_post;

/* For the button on a room's or a solo game's end, whose value is "ROOM:GAME". */
interaction_handler room_review_press;
