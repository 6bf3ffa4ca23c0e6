#include "server/features/erasure/unsent.h"

#include <ctype.h>
#include <string.h>

#include "db/golf/results.h"
#include "server/game/wording/standings.h"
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

static const json_t *metadata_of(const json_t *post)
{
    return json_object_get(json_array_get(json_object_get(post, "pages"), 0), "metadata");
}

static void store(struct db *db, const struct unsent *unsent, const json_t *post)
{
    struct buffer payload = {0};
    json_write(&payload, post);
    db_unsent_rewrite(db, unsent, buffer_text(&payload));
    buffer_release(&payload);
}

/* No result is ever skipped, so one that has not begun to go out is written afresh. */
static bool rewrite_result(struct db *db, const struct unsent *unsent, json_t *post)
{
    struct channel_key key = {unsent->lane.team, unsent->lane.channel};
    int number = (int)json_int_at(json_object_get(post, "sequel"), "round");
    struct result result;
    if (!json_text_is(metadata_of(post), "event_type", "round_finished") ||
        !db_result_read(db, key, number, &result)) {
        return false;
    }
    struct message message = {0};
    standings_add_result(&message, &result.round, result.cards, result.card_count);
    json_t *pages = message_finish_pages(&message);
    const json_t *old_pages = json_object_get(post, "pages");
    for (size_t i = 0; i < json_array_size(pages); i++) {
        json_t *page = json_array_get(pages, i);
        /* The old keys, by which a post that is in doubt will be looked for. */
        json_t *metadata = json_object_get(json_array_get(old_pages, i), "metadata");
        if (metadata != NULL) {
            json_object_set(page, "metadata", metadata);
        } else {
            post_tag(page, key, "round_finished", db_printf(db, "result:%d:%zu", number, i + 1));
        }
    }
    json_object_set_new(post, "pages", pages);
    store(db, unsent, post);
    return true;
}

/* A reply to a share has no names, and must not be lost to someone who is called "birdie". */
static bool shows_name(json_t *payload, const char *name)
{
    if (name == NULL || json_text_is(metadata_of(payload), "event_type", "hole_scored")) {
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
        if (slack_ts_at(json_object_get(payload, "args"), "timestamp", &ts) &&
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
    db_unsent_lock(db, erasure->team, NULL, NULL);
    db_unsent_drop_lanes(db, erasure->team, lane_ending(db, erasure->user));
    for (size_t i = 0; i < reactions.count; i++) {
        db_unsent_delete(db, &reactions.jobs[i]);
    }
    struct unsent *unsent = NULL;
    size_t count = db_unsent_read(db, erasure->team, NULL, &unsent);
    for (size_t i = 0; i < count; i++) {
        json_t *payload = json_loads(unsent[i].payload, 0, NULL);
        if (!rewrite_result(db, &unsent[i], payload) &&
            (says(payload, NULL, erasure->user) || shows_name(payload, name)) &&
            !thin_out_replies(db, &unsent[i], payload, erasure->user)) {
            db_unsent_delete(db, &unsent[i]);
        }
        json_decref(payload);
    }
}
