/* Players' display names: looked up in the background, so that no failure holds up a post. */
#pragma once

#include "core/golf/tally.h"
#include "db/workspaces/people.h"
#include "server/outbox/job.h"

enum {
    NAME_CHARACTERS_MAX = 80
};

extern const struct job_kind NAME_JOB;

/* At once, unless so many are new that `users.info` would run out: ticks ask for the rest. */
void names_ask_if_missing(struct db *db, const char *team, const char *player,
                          const struct person *person, int64_t now);

/* Has these players asked about again, in case a rename's event was lost. Grouped by player. */
void names_refresh(struct db *db, const char *team, const struct submission *submissions,
                   size_t count, int64_t now);

/* Each tick's share of that, which leaves room for what people wait for. */
void names_ask_for_some_stale(struct db *db, int64_t now);

/* Whether the first try to name a player of the channel's unannounced rounds is under way. */
bool names_are_coming(struct db *db, struct channel_key key);

/* Stores what a Slack user object says, if it is about someone we know. */
void names_store(struct db *db, const char *team, const json_t *user);
