#include "server/game/share_batch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/clock.h"
#include "server/game/intake.h"
#include "server/game/side_intake.h"
#include "server/slack/tokens.h"

/* No event is older than this, so a channel cannot have begun with us before. */
static const int64_t EVENT_AGE_MAX = 2 * INSTANT_DAY;

struct commit {
    const struct outbox *outbox;
    int64_t deadline_ms;
    struct batched_share *shares;
    size_t count;
};

/* One channel's shares. */
struct group {
    struct channel_key key;
    struct batched_share **shares;
    size_t count;
    struct game_request game;
    struct game *opened;                    /* or NULL */
    const struct share_event *first_wordle; /* or NULL */
    struct intake *intake;
    struct side_intake side_intake;
    struct db_rows *installation;
    struct db_rows *current_id; /* NULL if the shares were taken */
};

static int compare_keys(struct channel_key a, struct channel_key b)
{
    int by_team = strcmp(a.team, b.team);
    return by_team != 0 ? by_team : strcmp(a.channel, b.channel);
}

static int compare_shares(const void *left, const void *right)
{
    const struct batched_share *a = *(struct batched_share *const *)left;
    const struct batched_share *b = *(struct batched_share *const *)right;
    int by_key = compare_keys(a->event->key, b->event->key);
    return by_key != 0 ? by_key : (a > b) - (a < b);
}

/* Sorted, since batches that start the same new channels in different orders would deadlock. */
static size_t group_by_channel(struct db *db, const struct commit *commit, struct group *groups)
{
    struct batched_share **sorted = db_new(db, commit->count, sizeof(struct batched_share *));
    for (size_t i = 0; i < commit->count; i++) {
        sorted[i] = &commit->shares[i];
    }
    qsort(sorted, commit->count, sizeof(struct batched_share *), compare_shares);
    size_t count = 0;
    for (size_t i = 0; i < commit->count; i++) {
        if (i == 0 || compare_keys(sorted[i]->event->key, groups[count - 1].key) != 0) {
            groups[count++] = (struct group){.key = sorted[i]->event->key, .shares = &sorted[i]};
        }
        groups[count - 1].count++;
    }
    return count;
}

static void request_intakes(struct db *db, struct group *group, int64_t now)
{
    struct player_paste *player_pastes = db_new(db, 2 * group->count, sizeof *player_pastes);
    size_t count = 0;
    for (size_t i = 0; i < group->count; i++) {
        const struct share_event *event = group->shares[i]->event;
        struct player_paste previous = event->pasted;
        previous.paste = event->previous;
        side_intake_add(db, &group->side_intake, &previous, &event->previous_side);
        side_intake_add(db, &group->side_intake, &event->pasted, &event->side);
        if (event->pasted.paste.share_count == 0) {
            continue;
        }
        group->first_wordle = count == 0 ? event : group->first_wordle;
        if (event->previous.share_count > 0) {
            player_pastes[count++] = previous;
        }
        player_pastes[count++] = event->pasted;
    }
    group->intake = intake_request(db, group->key, player_pastes, count, now);
    side_intake_request(db, group->key, &group->side_intake);
}

/* False if the channel is locked, new, or has a new id. */
static bool open_game(struct db *db, const struct config *config, struct group *group)
{
    if (!tokens_exist(config, group->installation)) {
        return true; /* nothing is stored for a workspace that is not installed */
    }
    struct game *game = db_new(db, 1, sizeof *game);
    if (!game_receive(game, db, group->game)) {
        return false;
    }
    intake_prepare(game, group->intake);
    group->opened = game;
    return true;
}

static void take(struct game *game, const struct group *group)
{
    intake_decide(game, group->intake);
    side_intake_decide(game, &group->side_intake);
    game_save(game);
}

/* No row if there is no such channel, and no Wordle share to start it. */
static struct db_rows *request_current_id(struct db *db, const struct group *group, int64_t now)
{
    if (group->first_wordle == NULL) {
        return db_channel_find(db, group->key);
    }
    int64_t began = group->first_wordle->pasted.paste.sent_at;
    return db_channel_start(db, group->key,
                            began > now || began < now - EVENT_AGE_MAX ? now : began);
}

static void note_outcome(const struct group *group)
{
    bool waits = group->current_id != NULL && db_count(group->current_id) > 0;
    const char *id = waits ? db_channel_started(group->current_id, group->key) : NULL;
    for (size_t i = 0; i < group->count; i++) {
        struct batched_share *share = group->shares[i];
        share->taken = id == NULL;
        if (id != NULL) {
            snprintf(share->current_channel, sizeof share->current_channel, "%s", id);
        }
    }
}

static void take_batch(struct db *db, void *context)
{
    const struct commit *commit = context;
    const struct config *config = commit->outbox->config;
    int64_t now = config_now(config);
    struct group *groups = db_new(db, commit->count, sizeof *groups);
    size_t count = group_by_channel(db, commit, groups);
    bool has_time_to_go_apart =
        commit->deadline_ms - clock_steady_ms() > 3 * SHARE_BATCH_SLOW_MS / 2;
    if (count > 1 && has_time_to_go_apart) {
        db_limit_statements(db, SHARE_BATCH_SLOW_MS);
    }
    bool *taken = db_new(db, count, sizeof *taken);
    for (size_t i = 0; db_batch(db, i, count); i++) {
        struct group *group = &groups[i];
        group->game = game_request(db, group->key, CHANNEL_LOCK_IF_FREE, now);
        request_intakes(db, group, now);
        group->installation = tokens_request(config, db, group->key.team);
    }
    for (size_t i = 0; db_batch(db, i, count); i++) {
        taken[i] = open_game(db, config, &groups[i]);
    }
    for (size_t i = 0; db_batch(db, i, count); i++) {
        if (groups[i].opened != NULL) {
            take(groups[i].opened, &groups[i]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        groups[i].current_id = taken[i] ? NULL : request_current_id(db, &groups[i], now);
    }
    for (size_t i = 0; i < count; i++) {
        note_outcome(&groups[i]);
    }
}

enum db_status share_batch_commit(const struct outbox *outbox, int64_t deadline_ms,
                                  struct batched_share *shares, size_t count)
{
    return db_transact(outbox->pool, deadline_ms, take_batch,
                       &(struct commit){outbox, deadline_ms, shares, count});
}
