/* What the caddie says in Slack. */
#pragma once

#include "db/golf/reviews.h"
#include "server/features/caddie/request.h"
#include "server/slack/message.h"

#define CADDIE_TITLE "The caddie"
#define CADDIE_BUTTON_LABEL "Ask the caddie"
#define SHOW_BUTTON_LABEL "Show to channel"

enum {
    TREND_REVIEWS = 10
};

/* Why a request got no review, as plain text that may quote the player: escape it. */
void caddie_explain(struct buffer *text, const struct caddie_request *request);

/* The share's grid, and what to type for it. */
void caddie_add_invitation(struct message *message, const struct share *share);

/* For the player alone. */
void caddie_add_review(struct message *message, const struct caddie_request *request);

/* `totals` are latest first, and at least one. */
void caddie_add_trend(struct message *message, const struct review_totals *totals, size_t count);
