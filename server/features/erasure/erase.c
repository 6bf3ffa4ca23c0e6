#include "server/features/erasure/erase.h"

#include <inttypes.h>

#include "core/golf/anonymous.h"
#include "server/base/random.h"
#include "server/features/erasure/unsent.h"
#include "server/inbound/feature.h"

void erase_person(struct db *db, const char *team, const char *user, int64_t now)
{
    struct erasure erasure = {
        .team = team,
        .user = user,
        .anonymous = db_printf(db, ANONYMOUS_ID_PREFIX "%016" PRIX64, (uint64_t)random_int64()),
        .now = now,
    };
    db_erasure_begin(db, &erasure);
    const char *name = db_erasure_replace_person(db, &erasure);
    struct unsent_jobs reactions = unsent_find_reactions(db, &erasure);
    db_erasure_pass_scores(db, &erasure);
    for (const struct feature *const *feature = features(); *feature != NULL; feature++) {
        if ((*feature)->forget != NULL) {
            (*feature)->forget(db, team, user, erasure.anonymous, now);
        }
    }
    unsent_purge(db, &erasure, name, reactions);
}
