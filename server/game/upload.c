/*
 * Slack's upload takes three calls. The payload holds neither names nor the picture. It gains:
 *   direct               the conversation with the person in `to`
 *   file, url, length    the upload that Slack expects
 *   uploaded             only sharing it in the channel is left
 *   restarts
 */
#include "server/game/upload.h"

#include <string.h>

#include "server/base/clock.h"
#include "server/game/drawing_program.h"
#include "server/slack/message.h"

enum {
    DRAWING_MS = 5000, /* which a stopping server has to wait for */
    RESTARTS_MAX = 2,
    AHEAD_OF_THE_QUEUE_MS = -24 * 60 * 60 * 1000,
    SKETCHES_MAX = 4,
};

/*
 * The first call needs the picture's length and the second its bytes, so it is kept in between. A
 * replica that lacks it draws it again. Only the heavy queue's one thread comes here.
 */
static struct sketch {
    struct buffer input;
    struct buffer png;
} sketches[SKETCHES_MAX];
static size_t sketches_kept;

static void release_sketch(struct sketch *sketch)
{
    buffer_release(&sketch->input);
    buffer_release(&sketch->png);
}

static void keep_sketch(struct sketch sketch)
{
    struct sketch *oldest = &sketches[sketches_kept++ % SKETCHES_MAX];
    release_sketch(oldest);
    *oldest = sketch;
}

/* The sketch is the caller's to release, also after a failure. */
static bool take_or_draw_sketch(const json_t *drawing, struct sketch *sketch)
{
    json_write(&sketch->input, json_object_get(drawing, "input"));
    for (size_t i = 0; i < SKETCHES_MAX; i++) {
        if (strcmp(buffer_text(&sketches[i].input), buffer_text(&sketch->input)) == 0) {
            release_sketch(sketch);
            *sketch = sketches[i];
            sketches[i] = (struct sketch){0};
            return true;
        }
    }
    const char *text = json_text_at(drawing, "text");
    if (text != NULL) {
        buffer_add(&sketch->png, text);
        return true;
    }
    return drawing_program_run(&sketch->input, json_int_at(drawing, "deadline_ms"), &sketch->png);
}

static void prepare_sharing(struct job *job, const char *title)
{
    const char *direct = json_text_at(job->payload, "direct");
    job->call.method = "files.completeUploadExternal";
    job->call.args =
        json_pack("{s:[{s:s, s:s}], s:s}", "files", "id", json_text_at(job->payload, "file"),
                  "title", title, "channel_id", direct != NULL ? direct : job->lease.lane.channel);
    job->at_most_once = true;
}

/* A file can be shared only in a conversation, whose id Slack gives in answer to a message. */
static bool lacks_conversation(const struct job *job)
{
    return json_text_at(job->payload, "to") != NULL && json_text_at(job->payload, "direct") == NULL;
}

static void prepare_greeting(struct db *db, struct job *job, const char *title)
{
    job->call.method = "chat.postMessage";
    job->call.args = message_of_mrkdwn(db_printf(db, "%s is on its way.", title));
    json_set_text(job->call.args, "channel", json_text_at(job->payload, "to"));
    job->at_most_once = true;
}

void upload_prepare(struct db *db, struct job *job, const char *title,
                    bool (*describe)(struct db *db, const struct job *job, struct picture *picture))
{
    struct picture picture;
    if (lacks_conversation(job)) {
        prepare_greeting(db, job, title);
        return;
    }
    if (json_true_at(job->payload, "uploaded")) {
        prepare_sharing(job, title);
        return;
    }
    if (!describe(db, job, &picture)) {
        return;
    }
    job->call.url = json_text_at(job->payload, "url");
    job->call.method = job->call.url != NULL ? "upload" : "files.getUploadURLExternal";
    json_int_t deadline_ms = clock_steady_ms() + DRAWING_MS; /* for all that one claim draws */
    /* A text is kept under its job's id, since any share between the two calls would change it. */
    json_t *text = json_is_string(picture.drawing) ? picture.drawing : NULL;
    json_t *input = text != NULL ? json_pack("[I]", (json_int_t)job->id) : picture.drawing;
    job->call.args = json_pack("{s:s, s:o*, s:{s:o, s:o*, s:I}}", "filename", picture.filename,
                               "alt_txt", picture.alt_text, "drawing", "input", input, "text", text,
                               "deadline_ms", deadline_ms);
}

/* Turns the `drawing` that upload_prepare() left among the arguments into a length, or the bytes.
 */
bool upload_work(struct job *job)
{
    const json_t *drawing = json_object_get(job->call.args, "drawing");
    if (drawing == NULL) {
        return true;
    }
    struct sketch sketch = {0};
    if (!take_or_draw_sketch(drawing, &sketch)) {
        release_sketch(&sketch);
        return false;
    }
    json_int_t length = (json_int_t)sketch.png.length;
    json_object_del(job->call.args, "drawing");
    if (job->call.url == NULL) {
        json_object_set_new(job->call.args, "length", json_integer(length));
        keep_sketch(sketch);
        return true;
    }
    job->call.bytes = sketch.png;
    buffer_release(&sketch.input);
    /* A name may have changed since Slack was told the length. */
    return length == json_int_at(job->payload, "length");
}

enum job_step upload_finish(struct db *db, struct job *job, const json_t *reply)
{
    (void)db;
    if (json_true_at(job->payload, "uploaded")) {
        return JOB_DONE;
    }
    if (lacks_conversation(job) && json_text_at(reply, "channel") != NULL) {
        json_set_text(job->payload, "direct", json_text_at(reply, "channel"));
    } else if (job->call.url != NULL) {
        json_object_del(job->payload, "url");
        json_object_set_new(job->payload, "uploaded", json_true());
    } else if (json_text_at(reply, "file_id") != NULL &&
               json_text_at(reply, "upload_url") != NULL) {
        json_set_text(job->payload, "file", json_text_at(reply, "file_id"));
        json_set_text(job->payload, "url", json_text_at(reply, "upload_url"));
        json_object_set(job->payload, "length", json_object_get(job->call.args, "length"));
    } else {
        return JOB_DONE;
    }
    /* Finish this picture before drawing others, while its sketch and its URL are fresh. */
    job->wait_ms = AHEAD_OF_THE_QUEUE_MS;
    return JOB_CONTINUE;
}

/* Nobody has seen anything yet, so a failed drawing or a spent URL can begin again. */
enum job_step upload_abandon(struct db *db, struct job *job)
{
    (void)db;
    bool curable = job->call.ending == SLACK_REFUSED && (job->call.url != NULL || !job->call.sent);
    json_int_t restarts = json_int_at(job->payload, "restarts");
    if (!curable || json_true_at(job->payload, "uploaded") || restarts >= RESTARTS_MAX) {
        return JOB_DONE;
    }
    json_object_del(job->payload, "url");
    json_object_set_new(job->payload, "restarts", json_integer(restarts + 1));
    return JOB_CONTINUE;
}
