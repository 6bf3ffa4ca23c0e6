/*
 * Every lane. A lane's jobs run one at a time, in order, and must be of kinds with one queue. The
 * names are stored and exported, so never changed.
 */
#pragma once

#include "db/outbox/outbox.h"

#define LANE_POSTS "posts"
#define LANE_DOUBTS "doubts" /* posts that were set aside, to be looked for at leisure */
#define LANE_BOARD "board"
#define LANE_NOTES "notes"
#define LANE_REACTIONS "reactions"
#define LANE_PICTURE "picture"
#define LANE_CHECK "check"
#define LANE_IMPORT "import"
#define LANE_RECOUNT "recount"
#define LANE_RULINGS "rulings"
#define LANE_REVISIONS "revisions" /* of what files brought */
struct lane_key lane_of_channel(struct channel_key key, const char *name);

#define LANE_ROOM_CARDS "room_cards"
struct lane_key lane_of_workspace(const char *team, const char *name);

/* These go, with their jobs, when the person is forgotten. */
#define LANE_RESPONSE "response"
#define LANE_HOME "home"
#define LANE_NAME "name"
#define LANE_REMIND "remind"
#define LANE_UPLOADS "uploads"
#define LANE_FILE "file"
struct lane_key lane_of_person(struct db *db, const char *team, const char *name, const char *user);

/* How the stored names begin for all people's lanes of one name, and end for one person's. */
const char *lane_beginning(struct db *db, const char *name);
const char *lane_ending(struct db *db, const char *user);
