/* Posts to a channel: once, and in order unless Slack is slow. */
#pragma once

#include "server/outbox/job.h"

struct post {
    const char *event_type;
    const char *subject;   /* unique in the channel; makes the metadata's key */
    const char *thread_ts; /* or NULL */
    json_t *pages;         /* messages; those after the first go into its thread */
    bool keep;             /* if the channel cannot be posted to, post it once it can */
    int64_t expires_at;    /* when to drop it if it is still waiting; 0 for never */

    /* Optional: what it takes to write it again. Without them, erasing someone in it drops it. */
    json_t *facts;

    /* For replies of one page. After a wait, other posts go first and such replies are merged. */
    bool yields;

    /* Optional: a job to queue once the first page is up, in a lane named after its kind. Its
     * payload is given that page's `ts`. */
    const struct job_kind *follow_up_kind;
    json_t *follow_up;
};

extern const struct job_kind POST_JOB;

/* Takes over `post.pages`, `post.facts` and `post.follow_up`. */
void post_enqueue(struct db *db, struct channel_key key, struct post post, int64_t now);

/* Gives a waiting post new `pages`, less those that have gone out. Takes them over. */
void post_replace_pages(struct db *db, json_t *payload, json_t *pages);

/* Whether the job is a post that must never be dropped for a fault that is not its own. */
bool post_is_kept(const struct job *job);

/* Keeps an undelivered post, if it asked for that. False if it did not. */
bool post_hold(struct db *db, struct job *job);

/* The replies in a merged post's payload, of which any may be removed; else NULL. */
json_t *post_merged_replies(const json_t *payload);

/* Queues the posts that were kept. */
void post_release_kept(struct db *db, struct channel_key key, int64_t now);

/* Readdresses the posts and other jobs of a channel that has a new id. */
void post_move(struct db *db, struct channel_key key, const char *new_channel);

/* For other kinds that post: the metadata that a post must have. */
void post_tag(json_t *message, struct channel_key key, const char *event_type, const char *subject);
