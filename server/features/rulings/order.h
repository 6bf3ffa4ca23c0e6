/*
 * Carries out a ruling. One that reaches an announced result needs a recount, so it is a job; and
 * if that would change a winner, its organiser is asked first.
 */
#pragma once

#include "server/game/rulings.h"
#include "server/inbound/game_action.h"
#include "server/outbox/job.h"

#define CONFIRM_ACTION "ruling:confirm"
#define CANCEL_ACTION "ruling:cancel"

extern const struct job_kind RULING_JOB;

/* Returns the answer to the command. */
json_t *order_place(struct game_action *action, const struct ruling_order *order);

json_t *order_confirm_button(const struct interaction *interaction);
json_t *order_cancel_button(const struct interaction *interaction);
