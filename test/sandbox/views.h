/* Modals and Home tabs. The Web API's handlers are declared in methods.h. */
#pragma once

#include "test/sandbox/methods.h"

/* The modal on top of the user's stack, or NULL. */
json_t *views_top(const json_t *team, const char *user);
void views_close(struct world *world, const json_t *team, const char *user);
/* Carries out the `response_action`, in `args`, of an answer to a view_submission. */
const char *views_answer(struct call *call, const char *user);
