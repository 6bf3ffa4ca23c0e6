/* What the bot says when a recount changes winners or champions. */
#pragma once

#include "server/game/recount.h"
#include "server/slack/message.h"

/* The post. It mentions the new winners, and only names the old. */
json_t *amendment_pages(const struct amendment *amendments);

/* For the organiser whose ruling would make these changes. */
void amendment_add_preview(struct message *message, const struct amendment *amendments);

/* Equal for the same changes. Never 0. */
int amendment_checksum(const struct amendment *amendments);
