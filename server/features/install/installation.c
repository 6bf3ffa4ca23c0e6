#include "server/features/install/installation.h"

#include "db/golf/channels.h"
#include "db/workspaces/installations.h"

bool installation_begin(struct db *db, const char *team, const char *sealed, int64_t now)
{
    bool saved = db_installation_save(db, team, sealed, now);
    if (saved) {
        db_channels_retry_token(db, team);
    }
    return saved;
}
