#include "server/features/erasure/erase.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "core/golf/anonymous.h"
#include "db/outbox/unsent.h"
#include "server/base/random.h"
#include "server/game/hooks.h"
#include "server/game/result.h"
#include "server/inbound/feature.h"
#include "server/outbox/lanes.h"
#include "server/outbox/post.h"
#include "server/slack/fields.h"

struct unsent_jobs {
    struct unsent *jobs;
    size_t count;
};

static bool has_word(const char *text, const char *word)
{
    for (const char *at = text; (at = strstr(at, word)) != NULL; at++) {
        if ((at == text || !isalnum((unsigned char)at[-1])) &&
            !isalnum((unsigned char)at[strlen(word)])) {
            return true;
        }
    }
    return false;
}

/* Whether any string in the payload has the word. */
static bool says(json_t *payload, const char *word)
{
    json_t *pending = json_pack("[O]", payload);
    bool found = false;
    for (size_t i = 0; !found && i < json_array_size(pending); i++) {
        json_t *value = json_array_get(pending, i);
        const char *text = json_string_value(value);
        found = text != NULL && has_word(text, word);
        if (json_is_array(value)) {
            json_array_extend(pending, value);
        }
        for (void *each = json_object_iter(value); each != NULL;
             each = json_object_iter_next(value, each)) {
            json_array_append(pending, json_object_iter_value(each));
        }
    }
    json_decref(pending);
    return found;
}

/* A post that says how is written afresh, so that no result is ever skipped. */
static bool rewrite(struct db *db, const struct unsent *unsent, json_t *post, int64_t now)
{
    const json_t *facts = json_object_get(post, "facts");
    struct game game;
    if (facts == NULL ||
        !game_view(&game, db, (struct channel_key){unsent->lane.team, unsent->lane.channel}, now)) {
        return false;
    }
    json_t *pages = NULL;
    for (const struct game_hooks *const *hooks = game_hooks(); *hooks != NULL; hooks++) {
        if (pages == NULL && (*hooks)->rewrite_post != NULL) {
            pages = (*hooks)->rewrite_post(&game, facts);
        }
    }
    pages = pages != NULL ? pages : result_rewrite(&game, facts);
    if (pages != NULL) {
        post_replace_pages(db, post, pages);
        db_unsent_rewrite(db, unsent, json_keep(db_arena(db), post));
    }
    return pages != NULL;
}

/* The reactions that wait for their shares. Comes before those are passed on. */
static struct unsent_jobs find_reactions(struct db *db, const struct erasure *erasure)
{
    struct unsent_jobs own = {0};
    size_t count = db_unsent_read(db, erasure->team, LANE_REACTIONS, &own.jobs);
    for (size_t i = 0; i < count; i++) {
        json_t *payload = json_loads(own.jobs[i].payload, 0, NULL);
        int64_t ts = 0;
        if (has_word(erasure->channels, own.jobs[i].lane.channel) &&
            slack_ts_at(json_object_get(payload, "args"), "timestamp", &ts) &&
            db_erasure_covers_share(db, erasure, own.jobs[i].lane.channel, ts)) {
            own.jobs[own.count++] = own.jobs[i];
        }
        json_decref(payload);
    }
    return own;
}

/* The others' replies in a merged post still go out. False if there are none. */
static bool thin_out_replies(struct db *db, const struct unsent *unsent, json_t *post,
                             const char *user)
{
    json_t *replies = post_merged_replies(post);
    for (size_t i = json_array_size(replies); i-- > 0;) {
        if (says(json_array_get(replies, i), user)) {
            json_array_remove(replies, i);
        }
    }
    if (json_array_size(replies) > 0) {
        db_unsent_rewrite(db, unsent, json_keep(db_arena(db), post));
    }
    return json_array_size(replies) > 0;
}

/* Takes them out of what waits to go to Slack. Comes last, since it locks lanes. */
static void purge_unsent(struct db *db, const struct erasure *erasure, struct unsent_jobs reactions)
{
    const char *channels = db_printf(db, "%s %s ", erasure->channels,
                                     db_unsent_channels_with(db, erasure->team, erasure->user));
    db_unsent_lock(db, erasure->team, channels);
    db_unsent_drop_lanes(db, erasure->team, lane_ending(db, erasure->user));
    for (size_t i = 0; i < reactions.count; i++) {
        db_unsent_delete(db, &reactions.jobs[i]);
    }
    struct unsent *unsent = NULL;
    size_t count = db_unsent_read_channels(db, erasure->team, channels, &unsent);
    for (size_t i = 0; i < count; i++) {
        json_t *payload = json_loads(unsent[i].payload, 0, NULL);
        if (says(payload, erasure->user) && !rewrite(db, &unsent[i], payload, erasure->now) &&
            !thin_out_replies(db, &unsent[i], payload, erasure->user)) {
            db_unsent_delete(db, &unsent[i]);
        }
        json_decref(payload);
    }
}

void erase_person(struct db *db, const char *team, const char *user, int64_t now)
{
    struct erasure erasure = {
        .team = team,
        .user = user,
        .anonymous = db_printf(db, ANONYMOUS_ID_PREFIX "%016" PRIX64, (uint64_t)random_int64()),
        .now = now,
    };
    db_erasure_begin(db, &erasure);
    db_erasure_add_anonymous(db, &erasure);
    struct unsent_jobs reactions = find_reactions(db, &erasure);
    db_erasure_pass_scores(db, &erasure);
    for (const struct feature *const *feature = features(); *feature != NULL; feature++) {
        if ((*feature)->forget != NULL) {
            (*feature)->forget(db, &erasure);
        }
    }
    db_erasure_delete_profile(db, &erasure);
    purge_unsent(db, &erasure, reactions);
}
