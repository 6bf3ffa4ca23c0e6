#include "server/slack/tokens.h"

#include <stdatomic.h>

#include "db/workspaces/installations.h"
#include "server/base/clock.h"
#include "server/base/log.h"

enum {
    COMPLAINT_MS = 60 * 1000
};

/* With a wrong key every job fails alike, so one line a minute says it all. */
static void complain_of_key(const char *team)
{
    static _Atomic int64_t quiet_until_ms;
    int64_t now_ms = clock_steady_ms();
    int64_t seen = quiet_until_ms;
    if (now_ms >= seen &&
        atomic_compare_exchange_strong(&quiet_until_ms, &seen, now_ms + COMPLAINT_MS)) {
        log_error("WORDLE_GOLF_TOKEN_KEY does not open the token of %s. Its scores are kept, and "
                  "its posts wait until the earlier key is back or it adds the app again",
                  team);
    }
}

enum token_key tokens_open(const struct config *config, const char *team, const char *sealed,
                           struct buffer *token)
{
    if (seal_open(&config->token_key, team, sealed, token)) {
        return TOKEN_KEY_CURRENT;
    }
    bool opened = config->previous_token_key_text != NULL &&
                  seal_open(&config->previous_token_key, team, sealed, token);
    return opened ? TOKEN_KEY_PREVIOUS : TOKEN_KEY_UNKNOWN;
}

struct db_rows *tokens_request(const struct config *config, struct db *db, const char *team)
{
    return config->many_workspaces ? db_installation_request(db, team) : NULL;
}

enum token_state tokens_read(const struct config *config, struct db_rows *request, const char *team,
                             struct buffer *token)
{
    if (!config->many_workspaces) {
        buffer_add(token, config->bot_token);
        return TOKEN_FOUND;
    }
    const char *sealed = db_installation_read(request);
    if (sealed == NULL) {
        return TOKEN_NONE;
    }
    if (tokens_open(config, team, sealed, token) == TOKEN_KEY_UNKNOWN) {
        complain_of_key(team);
        return TOKEN_LOCKED;
    }
    return TOKEN_FOUND;
}

bool tokens_exist(const struct config *config, struct db_rows *request)
{
    return !config->many_workspaces || db_installation_read(request) != NULL;
}
