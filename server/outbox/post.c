#include "server/outbox/post.h"

#include <string.h>

#include "db/outbox/unsent.h"
#include "server/base/log.h"
#include "server/outbox/lanes.h"
#include "server/outbox/search.h"
#include "server/slack/message.h"

enum {
    MERGED_BLOCKS_MAX = 25
};

/* Replies that have waited long go out as one post. They stay pages, so one can be taken out. */
static const char MERGED[] = "merged";

static bool is_merged(const json_t *payload)
{
    return json_true_at(payload, MERGED);
}

void post_tag(json_t *message, struct channel_key key, const char *event_type, const char *subject)
{
    json_object_set_new(message, "metadata",
                        json_pack("{s:s, s:{s:s++}}", "event_type", event_type, "event_payload",
                                  "key", key.channel, ":", subject));
}

void post_enqueue(struct db *db, struct channel_key key, struct post post, int64_t now)
{
    for (size_t i = 0; i < json_array_size(post.pages); i++) {
        post_tag(json_array_get(post.pages, i), key, post.event_type,
                 i == 0 ? post.subject : db_printf(db, "%s:%zu", post.subject, i + 1));
    }
    json_t *payload = json_pack("{s:o, s:s*, s:o*}", "pages", post.pages, "thread_ts",
                                post.thread_ts, "facts", post.facts);
    if (post.keep) {
        json_object_set_new(payload, "keep", json_true());
    }
    job_set_expiry(payload, post.expires_at);
    if (post.follow_up_kind != NULL) {
        json_set_text(payload, "sequel_kind", post.follow_up_kind->name);
        json_object_set(payload, "sequel", post.follow_up);
    }
    json_decref(post.follow_up);
    job_enqueue_maybe_yielding(db, &POST_JOB, lane_of_channel(key, LANE_POSTS), payload, now,
                               post.yields);
}

void post_replace_pages(struct db *db, json_t *payload, json_t *pages)
{
    const json_t *old = json_object_get(payload, "pages");
    while (json_true_at(payload, "begun") && json_array_size(pages) > json_array_size(old)) {
        json_array_remove(pages, 0);
    }
    for (size_t i = 0; i < json_array_size(pages); i++) {
        /* The old keys, by which a post that is in doubt will be looked for. */
        const json_t *model = json_array_get(old, i < json_array_size(old) ? i : 0);
        json_t *metadata = json_deep_copy(json_object_get(model, "metadata"));
        if (i >= json_array_size(old)) {
            json_set_text(json_object_get(metadata, "event_payload"), "key",
                          db_printf(db, "%s:%zu", search_key_of(model), i + 1));
        }
        json_object_set_new(json_array_get(pages, i), "metadata", metadata);
    }
    json_object_set_new(payload, "pages", pages);
}

json_t *post_merged_replies(const json_t *payload)
{
    return is_merged(payload) ? json_object_get(payload, "pages") : NULL;
}

void post_release_kept(struct db *db, struct channel_key key, int64_t now)
{
    struct db_rows *kept = db_posts_release(db, key);
    while (db_next(kept)) {
        db_outbox_add(db, lane_of_channel(key, LANE_POSTS), (int)POST_JOB.queue,
                      (struct stored_job){.kind = POST_JOB.name,
                                          .payload = db_get_text(kept, 0),
                                          .queued_at = now});
    }
}

void post_move(struct db *db, struct channel_key key, const char *new_channel)
{
    /* Where two lanes merge a post may no longer be first, so it carries its own doubt. */
    const struct lane_key lanes[] = {
        {key.team, key.channel, LANE_POSTS},
        {key.team, key.channel, LANE_DOUBTS},
        {key.team, new_channel, LANE_POSTS},
        {key.team, new_channel, LANE_DOUBTS},
    };
    db_unsent_lock(db, key.team, db_printf(db, "%s %s", key.channel, new_channel));
    for (size_t i = 0; i < sizeof lanes / sizeof *lanes; i++) {
        struct unsent post;
        if (db_unsent_read_doubtful(db, lanes[i], &post)) {
            json_t *payload = json_loads(post.payload, 0, NULL);
            search_open(payload, 0);
            db_unsent_rewrite(db, &post, json_keep(db_arena(db), payload));
            json_decref(payload);
        }
    }
    db_outbox_move(db, key, new_channel);
}

static bool agree_on(const json_t *one, const json_t *other, const char *member)
{
    const json_t *value = json_object_get(one, member);
    return value != NULL ? json_equal(value, json_object_get(other, member))
                         : json_object_get(other, member) == NULL;
}

static bool fit_one_message(const json_t *pages, const json_t *another)
{
    size_t bytes = 0;
    size_t size = 0;
    size_t blocks = 0;
    for (size_t i = 0; i <= json_array_size(pages); i++) {
        const json_t *page = i < json_array_size(pages) ? json_array_get(pages, i) : another;
        const char *text = json_text_at(page, "text");
        bytes += (text != NULL ? strlen(text) : 0) + strlen("\n\n");
        size += (text != NULL ? text_size(text) : 0) + strlen("\n\n");
        blocks += json_array_size(json_object_get(page, "blocks"));
    }
    return bytes <= PAGE_BYTES_MAX && size <= PAGE_SIZE_MAX && blocks <= MERGED_BLOCKS_MAX;
}

/* Adds another reply's payload to the job's, if they go to one place and fit one message. */
static bool absorb(struct job *job, const json_t *other)
{
    json_t *pages = json_object_get(job->payload, "pages");
    const json_t *other_pages = json_object_get(other, "pages");
    json_t *page = json_array_get(other_pages, 0);
    if (search_is_needed(job) || search_has_begun(job->payload) || search_has_begun(other) ||
        json_array_size(other_pages) != 1 || !agree_on(job->payload, other, "thread_ts") ||
        !agree_on(job->payload, other, JOB_EXPIRES_AT) || !fit_one_message(pages, page)) {
        return false;
    }
    json_array_append(pages, page);
    json_object_set_new(job->payload, MERGED, json_true());
    return true;
}

/* Its metadata has the first page's `key`, and all of them as `keys`. */
static json_t *merged_message(const json_t *payload)
{
    const json_t *pages = json_object_get(payload, "pages");
    json_t *message = json_deep_copy(json_array_get(pages, 0));
    json_t *blocks = json_array();
    json_t *keys = json_array();
    struct buffer text = {0};
    for (size_t i = 0; i < json_array_size(pages); i++) {
        const json_t *page = json_array_get(pages, i);
        buffer_printf(&text, "%s%s", i > 0 ? "\n\n" : "", json_text_at(page, "text"));
        json_array_extend(blocks, json_object_get(page, "blocks"));
        json_array_append_new(keys, json_string(search_key_of(page)));
    }
    json_set_text(message, "text", buffer_text(&text));
    json_object_set_new(message, "blocks", blocks);
    json_object_set_new(json_object_get(json_object_get(message, "metadata"), "event_payload"),
                        "keys", keys);
    buffer_release(&text);
    return message;
}

static void prepare(struct db *db, struct job *job)
{
    (void)db;
    job->call.method = "chat.postMessage";
    job->call.args = is_merged(job->payload)
                         ? merged_message(job->payload)
                         : json_copy(json_array_get(json_object_get(job->payload, "pages"), 0));
    json_set_text(job->call.args, "channel", job->lease.lane.channel);
    json_set_text(job->call.args, "thread_ts", json_text_at(job->payload, "thread_ts"));
}

static enum job_step next_page(struct job *job)
{
    json_t *pages = json_object_get(job->payload, "pages");
    json_array_remove(pages, 0);
    return json_array_size(pages) > 0 && !is_merged(job->payload) ? JOB_CONTINUE : JOB_DONE;
}

static void enqueue_follow_up(struct db *db, struct job *job, const char *ts)
{
    const char *name = json_text_at(job->payload, "sequel_kind");
    const struct job_kind *kind = name != NULL ? job_kind_named(job->outbox, name) : NULL;
    if (kind != NULL && kind->follow_up_lane != NULL) {
        json_t *follow_up = json_copy(json_object_get(job->payload, "sequel"));
        json_set_text(follow_up, "ts", ts);
        job_enqueue(db, kind, lane_of_channel(job_channel(job), kind->follow_up_lane), follow_up,
                    job->now);
    }
    json_object_del(job->payload, "sequel_kind");
    json_object_del(job->payload, "sequel");
}

static enum job_step finish(struct db *db, struct job *job, const json_t *reply)
{
    enqueue_follow_up(db, job, json_text_at(reply, "ts"));
    if (json_text_at(job->payload, "thread_ts") == NULL) {
        json_set_text(job->payload, "thread_ts", json_text_at(reply, "ts"));
    }
    json_object_set_new(job->payload, "begun", json_true());
    return next_page(job);
}

bool post_is_kept(const struct job *job)
{
    return json_true_at(job->payload, "keep");
}

bool post_hold(struct db *db, struct job *job)
{
    if (!post_is_kept(job)) {
        return false;
    }
    search_put_off(job);
    db_post_hold(db, job_channel(job), job->id, json_keep(db_arena(db), job->payload));
    log_info_on_commit(db, db_printf(db, "kept a post for %s/%s until it can be delivered",
                                     job->lease.lane.team, job->lease.lane.channel));
    return true;
}

static enum job_step abandon(struct db *db, struct job *job)
{
    const struct slack_call *call = &job->call;
    /* Better in the channel than nowhere. */
    if (slack_call_lost_its_thread(call) && !search_is_needed(job) &&
        json_object_del(job->payload, "thread_ts") == 0) {
        return JOB_CONTINUE;
    }
    /* The fault is this page's own. Without the first, the rest would make no sense. */
    if (slack_call_blames_payload(call) && !search_is_needed(job)) {
        return json_true_at(job->payload, "begun") ? next_page(job) : JOB_DONE;
    }
    job->outbox->on_undelivered_post(db, job);
    return JOB_DONE;
}

const struct job_kind POST_JOB = {
    .name = "post",
    .queue = QUEUE_URGENT,
    .absorb = absorb,
    .prepare = prepare,
    .finish = finish,
    .abandon = abandon,
};
