/* Decides whom each name in a file stands for. */
#pragma once

#include "server/features/import/score_file.h"
#include "server/game/game.h"

/* In place of an id, for a name that is to be a guest. */
#define CHOSEN_GUEST "guest"

struct name_match {
    const char *player;    /* a member or a guest; NULL for someone who was forgotten */
    const char *guest;     /* the id that the name has as a guest */
    const char *name;      /* the member's, or NULL */
    const char *full_name; /* the same */
    int first_day;         /* earlier scores are from before they were forgotten */
    bool takes_over;       /* the member was chosen for a name that is a guest here already */
};

/*
 * One for each of the file's players. `chosen` has an id for each name that the organiser has
 * decided on. `members` adds to the people whom we know: a display name and a full name, by id.
 * Either may be NULL.
 */
struct name_match *matching_find(struct game *game, const struct score_file *file,
                                 const json_t *chosen, const json_t *members);

/* In an erasure: no file brings them back under their names. */
void matching_forget(struct db *db, const char *team, const char *user, int64_t now);
