#include "server/app/adoption.h"

#include "db/engine/pool.h"
#include "db/workspaces/installations.h"
#include "server/app/app.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/features/install/installation.h"
#include "server/slack/client.h"
#include "server/slack/fields.h"

enum {
    ADOPTION_MS = 5000
};

struct adoption {
    const char *team;
    struct buffer sealed;
    int64_t now;
    bool installed;
};

/* A token that is stored already stays: it is as new, and this server's key may be the wrong one.
 */
static void store_adopted(struct db *db, void *context)
{
    struct adoption *adoption = context;
    adoption->installed =
        db_installation_read(db_installation_request(db, adoption->team)) != NULL ||
        installation_begin(db, adoption->team, buffer_text(&adoption->sealed), adoption->now);
}

static bool adopt(const struct config *config, const char *team)
{
    struct adoption adoption = {.team = team, .now = config_now(config)};
    struct db_pool *pool = app_open_pool(config->database_url, 1, NULL);
    db_pool_start(pool);
    bool decided =
        !seal_close(&config->token_key, team, config->bot_token, &adoption.sealed) ||
        db_transact(pool, clock_steady_ms() + ADOPTION_MS, store_adopted, &adoption) == DB_OK;
    db_pool_free(pool);
    buffer_release(&adoption.sealed);
    if (decided && adoption.installed) {
        log_info("%s, the workspace of SLACK_BOT_TOKEN, is installed: that setting can go", team);
    } else if (decided) {
        log_warning("cannot store SLACK_BOT_TOKEN: add the app to %s at /slack/install", team);
    }
    return decided;
}

bool adopt_bot_token(const struct config *config)
{
    if (!config->many_workspaces || config->bot_token == NULL) {
        return true;
    }
    struct slack_call call = {.method = "auth.test", .args = json_object()};
    buffer_add(&call.token, config->bot_token);
    struct slack_client *client = slack_client_start(config);
    slack_client_call(client, &call);
    slack_client_stop(client);

    const char *team = slack_id_at(call.reply, "team_id");
    bool decided = call.ending == SLACK_TOKEN_DEAD || call.ending == SLACK_REFUSED;
    if (call.ending == SLACK_OK && team != NULL) {
        decided = adopt(config, team);
    } else if (decided) {
        log_warning("ignoring SLACK_BOT_TOKEN, which Slack refuses: %s", call.error);
    } else {
        log_warning("cannot ask Slack whose SLACK_BOT_TOKEN is, and will try again: %s",
                    call.error);
    }
    slack_call_release(&call);
    return decided;
}
