#include "server/inbound/feature.h"

#include "core/base/calendar.h"
#include "db/golf/channels.h"
#include "db/golf/links.h"
#include "db/workspaces/installations.h"
#include "server/base/log.h"
#include "server/features/install/installation.h"
#include "server/slack/call.h"
#include "server/slack/fields.h"

/* Uninstalling, and the erasure that follows. */

/* Room for replicas whose clocks differ. */
static const int64_t SPENT_STATE_MARGIN = 5 * INSTANT_MINUTE;

/* Slack's samples of these events have no event_ts, but the envelope tells the second. */
static int64_t ended_at(const struct event *event)
{
    int64_t instant = 0;
    int64_t second = json_int_at(event->envelope, "event_time");
    if (slack_ts_at(event->body, "event_ts", &instant)) {
        return instant;
    }
    return second > 0 && second < event->now / INSTANT_SECOND ? (second + 1) * INSTANT_SECOND
                                                              : event->now;
}

static void on_uninstalled(struct db *db, const struct event *event)
{
    /* With one workspace we would not hear of a reinstall, so nothing is ever erased. */
    if (!event->inbound->config->many_workspaces) {
        db_links_end(db, event->team);
        slack_bot_token_was_revoked();
        log_warning("%s removed the app: install it again and renew SLACK_BOT_TOKEN", event->team);
    } else if (db_installation_end(db, event->team, ended_at(event), event->now)) {
        db_links_end(db, event->team);
        log_info_on_commit(db, db_printf(db, "%s removed the app: its data is erased in %d days",
                                         event->team, INSTALLATION_KEPT_DAYS));
    }
}

static bool revokes_the_bot(const json_t *envelope)
{
    const json_t *tokens = json_object_get(json_object_get(envelope, "event"), "tokens");
    return json_array_size(json_object_get(tokens, "bot")) > 0;
}

static const struct event_type EVENT_TYPES[] = {
    {.name = "app_uninstalled", .handle = on_uninstalled, .needs_no_installation = true},
    {.name = "tokens_revoked",
     .concerns_us = revokes_the_bot,
     .handle = on_uninstalled,
     .needs_no_installation = true},
    {0},
};

static bool erase_expired(struct db *db, struct sweep_batch *batch)
{
    if (!batch->config->many_workspaces) {
        return false;
    }
    int64_t kept_since = batch->now - INSTALLATION_KEPT_DAYS * INSTANT_DAY;
    const char *team = db_installation_lock_expired(db, kept_since, batch->skip);
    if (team == NULL) {
        db_states_prune(db, batch->now - SPENT_STATE_MARGIN);
        return false;
    }
    sweep_took(db, batch, 1, db_printf(db, "workspace %s", team));
    if (db_installation_erase(db, team)) {
        log_info_on_commit(db, db_printf(db, "erased the data of %s", team));
    }
    return true;
}

const struct feature INSTALL_FEATURE = {
    .events = EVENT_TYPES, .sweep = &(const struct sweep){"workspaces", .run = erase_expired}};

bool installation_begin(struct db *db, const char *team, const char *sealed, int64_t now)
{
    bool saved = db_installation_save(db, team, sealed, now);
    if (saved) {
        db_channels_retry_token(db, team);
    }
    return saved;
}
