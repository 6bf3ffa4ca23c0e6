/* For a command's answer that must stay out of Postgres, and so out of exports and backups. */
#pragma once

#include "server/inbound/interactions.h"

/*
 * Returns what the command should return. An answer that would wait in the outbox is sent at once
 * instead, with one try: the handler then runs again, and this returns `apology` if Slack did not
 * take it. Takes over `message`.
 */
json_t *unstored_answer(const struct interaction *interaction, json_t *message,
                        const char *apology);
