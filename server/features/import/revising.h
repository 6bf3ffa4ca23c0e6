/* `import undo` and `merge`, which change what a file brought. */
#pragma once

#include "core/text/phrase.h"
#include "server/inbound/interactions.h"
#include "server/outbox/job.h"

#define REVISE_ACTION "import_revise:"

extern const struct job_kind REVISION_JOB;

json_t *revising_undo(const struct interaction *interaction);
json_t *revising_merge(const struct interaction *interaction, const struct phrase *words);

/* Confirms or cancels one that would change who won. */
json_t *revising_press(const struct interaction *interaction);
