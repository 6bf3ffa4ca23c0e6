/* Puts a file's scores into a game, and takes them out again. Save the game after each. */
#pragma once

#include "db/golf/earlier.h"
#include "db/golf/imports.h"
#include "server/features/import/matching.h"
#include "server/game/recount.h"

/* What an import does. Its memory lasts as long as the transaction. */
struct import_effect {
    const struct score_file *file;
    const struct name_match *matches;
    int barred; /* scores of people who were forgotten */
    int merged; /* guests whom a member takes over */
    struct import_totals added;
    int new_holes;
    struct earlier_counts earlier; /* all that the channel then has */
    struct format earlier_format;
    const struct amendment *amendments;
};

/*
 * Stores the scores and recounts, but tells nobody. For a preview, roll that back: it leaves
 * nothing behind but perhaps a needless recount.
 */
struct import_effect storing_add(struct game *game, const struct score_file *file,
                                 const struct name_match *matches);

bool storing_changes_nothing(const struct import_effect *effect);

/* For one that is kept. `organiser` is NULL for the operator. */
void storing_tell(struct game *game, const struct import_effect *effect, const char *organiser);

/* These leave a recount to be run, and return how many scores or days there were. */
int storing_undo(struct game *game, int64_t imported_at);
int storing_merge(struct game *game, const char *guest, const char *player);

/* After that recount: drops the guests and the settings that nothing needs any more. */
void storing_tidy(struct game *game);
