/* What the bot says when a recount changes winners or champions. */
#pragma once

#include "server/game/recount.h"
#include "server/slack/message.h"

/* The post. It mentions the new winners, and only names the old. */
json_t *amendment_pages(const struct amendment *amendments);

/* For the organiser whose ruling would make these changes. */
void amendment_add_preview(struct message *message, const struct amendment *amendments);

/*
 * Finishes a message with that preview and two buttons, of these actions. The first one's value is
 * `order`, which it takes over, with the preview's checksum as `shown`.
 */
json_t *amendment_ask(struct message *message, const struct amendment *amendments, json_t *order,
                      const char *confirm, const char *cancel);

/* Equal for the same changes. Never 0. */
int amendment_checksum(const struct amendment *amendments);

/* What the post keeps, and from that its pages with no names, as the hook `rewrite_post`. */
json_t *amendment_facts(const struct amendment *amendments);
json_t *amendment_rewrite(struct game *game, const json_t *facts);
