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

/* What the post keeps, and from that its pages with no names, as the hook `rewrite_post`. */
json_t *amendment_facts(const struct amendment *amendments);
json_t *amendment_rewrite(struct game *game, const json_t *facts);
