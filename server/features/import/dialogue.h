/* How an organiser hands over a file in Slack, and answers what its job asks. */
#pragma once

#include "server/inbound/game_action.h"
#include "server/inbound/interactions.h"

#define FILE_FORM "import_file_form"
#define MATCH_FORM "import_match_form"

/*
 * An action that refuses all but organisers. As for a setting, the first to try where there is no
 * active organiser becomes one.
 */
json_t *dialogue_admit(struct game_action *action, void *context);

/* A direct message that has files. */
json_t *dialogue_take_message(const struct interaction *interaction);

/* `/wordle import file`, and the submission of its form. */
json_t *dialogue_open_form(const struct interaction *interaction);
json_t *dialogue_take_form(const struct interaction *interaction);

/* Any button of file_job.h, and the submission of the form that changes a match. */
json_t *dialogue_press(const struct interaction *interaction);
json_t *dialogue_take_match(const struct interaction *interaction);
