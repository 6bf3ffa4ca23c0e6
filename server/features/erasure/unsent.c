#include "server/features/erasure/unsent.h"

#include <ctype.h>
#include <string.h>

#include "server/game/hooks.h"
#include "server/game/result.h"
#include "server/outbox/lanes.h"
#include "server/outbox/post.h"
#include "server/slack/fields.h"
#include "server/slack/message.h"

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

/* Whether any string in the payload, or with `member` any string of that name, has the word. */
static bool says(json_t *payload, const char *member, const char *word)
{
    json_t *pending = json_pack("[O]", payload);
    bool found = false;
    for (size_t i = 0; !found && i < json_array_size(pending); i++) {
        json_t *value = json_array_get(pending, i);
        const char *text = member != NULL ? json_text_at(value, member) : json_string_value(value);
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

static void store(struct db *db, const struct unsent *unsent, const json_t *post)
{
    struct buffer payload = {0};
    json_write(&payload, post);
    db_unsent_rewrite(db, unsent, buffer_text(&payload));
    buffer_release(&payload);
}

/* A post that says how is written afresh, so that no result is ever skipped. */
static bool rewrite(struct db *db, const struct unsent *unsent, json_t *post, int64_t now)
{
    /* The first release kept a result's round only for its picture. */
    const json_t *facts = json_object_get(post, "facts");
    facts = facts != NULL ? facts : json_object_get(post, "sequel");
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
        store(db, unsent, post);
    }
    return pages != NULL;
}

/*
 * The first release did not record whom a message concerns, so in the person's own channels its
 * words must tell. A reply has no names, and must not be lost to someone who is called "birdie".
 */
static bool may_be_about(const struct erasure *erasure, const struct unsent *unsent,
                         json_t *payload, const char *name)
{
    const json_t *page = json_array_get(json_object_get(payload, "pages"), 0);
    const json_t *message = page != NULL ? page : json_object_get(payload, "args");
    const json_t *metadata = json_object_get(message, "metadata");
    const char *channel = unsent->lane.channel;
    if (json_text_at(message, "text") == NULL ||
        json_object_get(message, MESSAGE_CONCERNS) != NULL ||
        json_text_is(metadata, "event_type", "hole_scored") ||
        (channel[0] != '\0' && !has_word(erasure->channels, channel))) {
        return false;
    }
    if (json_object_get(payload, "sequel") != NULL) {
        return true; /* a result, which may show a name that they had earlier */
    }
    if (name == NULL) {
        return false;
    }
    struct buffer escaped = {0};
    text_add_escaped(&escaped, name);
    bool shown = says(payload, "text", escaped.bytes) || says(payload, "text", name);
    buffer_release(&escaped);
    return shown;
}

struct unsent_jobs unsent_find_reactions(struct db *db, const struct erasure *erasure)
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
        if (says(json_array_get(replies, i), NULL, user)) {
            json_array_remove(replies, i);
        }
    }
    if (json_array_size(replies) > 0) {
        store(db, unsent, post);
    }
    return json_array_size(replies) > 0;
}

void unsent_purge(struct db *db, const struct erasure *erasure, const char *name,
                  struct unsent_jobs reactions)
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
        if ((says(payload, NULL, erasure->user) ||
             may_be_about(erasure, &unsent[i], payload, name)) &&
            !rewrite(db, &unsent[i], payload, erasure->now) &&
            !thin_out_replies(db, &unsent[i], payload, erasure->user)) {
            db_unsent_delete(db, &unsent[i]);
        }
        json_decref(payload);
    }
}
