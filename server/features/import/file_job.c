#include "server/features/import/file_job.h"

#include <stdlib.h>

#include "db/golf/guests.h"
#include "server/base/clock.h"
#include "server/features/import/wording.h"
#include "server/game/wording/amendment.h"
#include "server/game/wording/text.h"
#include "server/outbox/lanes.h"
#include "server/outbox/simple.h"
#include "server/slack/fields.h"

enum {
    FILE_MEGABYTES_MAX = 20,
    FILE_BYTES_MAX = FILE_MEGABYTES_MAX * 1000 * 1000,
    SLACK_FAILURES_MAX = 5,
    MEMBERS_A_PAGE = 1000,
    LOOKUPS_MAX = 200, /* two minutes' worth of Slack's limit */
    LOOKUPS_UNNOTICED = 20,
    LABEL_SIZE_MAX = 75,
};

void file_job_enqueue(struct db *db, const char *team, json_t *state, int64_t now)
{
    job_set_expiry(state, now + FILE_WAITS_FOR);
    job_enqueue(db, &FILE_JOB, lane_of_person(db, team, LANE_FILE, json_text_at(state, "user")),
                json_incref(state), now);
}

void file_job_wait(struct db *db, const char *team, const json_t *state, int64_t now)
{
    db_waiting_import_set(db, team, json_text_at(state, "user"), now,
                          json_keep(db_arena(db), state));
}

json_t *file_job_choice(struct db *db, const char *label, size_t index, int64_t now)
{
    return block_button(
        db_printf(db, "%.*s", (int)text_fitting_length(label, LABEL_SIZE_MAX), label),
        db_printf(db, FILE_CHOICE_ACTION "%zu", index), ts_format(now).text);
}

static struct channel_key channel_of(const struct job *job)
{
    return (struct channel_key){job->lease.lane.team, json_text_at(job->payload, "channel")};
}

static enum job_step tell(struct db *db, const struct job *job, json_t *message)
{
    simple_enqueue_direct(db, job->lease.lane.team, json_text_at(job->payload, "user"), message,
                          job->now, job->now + FILE_WAITS_FOR);
    return JOB_DONE;
}

static const char *next_to_look_up(const struct job *job)
{
    return json_string_value(json_array_get(json_object_get(job->payload, "pending"), 0));
}

static void prepare(struct db *db, struct job *job)
{
    struct slack_call *call = &job->call;
    struct game game;
    if (json_text_at(job->payload, "url") == NULL) {
        call->method = "files.info";
        call->args = json_pack("{s:s}", "file", json_text_at(job->payload, "file"));
    } else if (json_true_at(job->payload, "listing")) {
        call->method = "conversations.members";
        call->args =
            json_pack("{s:s, s:i}", "channel", channel_of(job).channel, "limit", MEMBERS_A_PAGE);
    } else if (next_to_look_up(job) != NULL) {
        call->method = "users.info";
        call->args = json_pack("{s:s}", "user", next_to_look_up(job));
    } else {
        call->method = "download";
        call->url = json_text_at(job->payload, "url");
        call->download_bytes_max = FILE_BYTES_MAX;
        /* A download sends no arguments: this one is for digest(). */
        bool known = game_view(&game, db, channel_of(job), job->now);
        call->args = json_pack("{s:s}", "zone", known ? game_format(&game)->timezone : "UTC");
    }
}

static void *digest(struct job *job)
{
    if (job->call.url == NULL) {
        return NULL;
    }
    struct score_file_request request = {.zone = json_text_at(job->call.args, "zone"),
                                         .now = job->now,
                                         .deadline_ms = clock_steady_ms() + FILE_DIGEST_MS};
    for (enum import_question each = 0; each < IMPORT_QUESTION_COUNT; each++) {
        request.answers[each] =
            json_text_at(json_object_get(job->payload, "answers"), import_question_name(each));
    }
    struct score_file *file = memory_new(1, sizeof *file);
    score_file_read_bytes(file, buffer_text(&job->call.received), job->call.received.length,
                          &request);
    buffer_release(&job->call.received);
    return file;
}

static void release(void *file)
{
    score_file_release(file);
    free(file);
}

static enum job_step take_details(struct db *db, struct job *job, const json_t *file)
{
    if (json_int_at(file, "size") > FILE_BYTES_MAX) {
        return tell(db, job,
                    message_of_mrkdwn(db_printf(
                        db,
                        "That file is over my limit of %d MB. Export a chat without its media, "
                        "or ask whoever runs me to use `wordle-golf import`.",
                        FILE_MEGABYTES_MAX)));
    }
    const char *url = json_text_at(file, "url_private_download");
    if (url == NULL || json_true_at(file, "is_external")) {
        return tell(db, job,
                    message_of_mrkdwn("That is a link to a document, which I can't open. Download "
                                      "it as CSV or XLSX, and send me that file."));
    }
    json_set_text(job->payload, "url", url);
    return JOB_CONTINUE;
}

/* Some of a crowd would not show that only one member fits a name, so none is looked up then. */
static void take_members(struct db *db, struct job *job, const json_t *reply)
{
    json_t *known = json_object();
    for (struct db_rows *rows = db_named_members(db, job->lease.lane.team); db_next(rows);) {
        json_object_set_new(known, db_get_text(rows, 0), json_null());
    }
    json_t *pending = json_array();
    const json_t *members = json_object_get(reply, "members");
    for (size_t i = 0; i < json_array_size(members); i++) {
        const char *id = json_string_value(json_array_get(members, i));
        if (slack_is_id(id) && json_object_get(known, id) == NULL) {
            json_array_append_new(pending, json_string(id));
        }
    }
    if (json_array_size(pending) > LOOKUPS_MAX || slack_next_cursor(reply) != NULL) {
        json_array_clear(pending);
    } else if (json_array_size(pending) > LOOKUPS_UNNOTICED) {
        tell(db, job,
             message_of_mrkdwn("I'm looking up the channel's members, to match them with "
                               "the names in your file. That can take a few minutes."));
    }
    json_object_set_new(job->payload, "pending", pending);
    json_object_del(job->payload, "listing");
    json_decref(known);
}

static const char *name_at(const json_t *profile, const char *member)
{
    const char *name = json_text_at(profile, member);
    return name != NULL && name[0] != '\0' ? name : NULL;
}

/* With NULL for `user`, they go without a name. */
static void take_member(struct job *job, const json_t *user)
{
    const json_t *profile = json_object_get(user, "profile");
    const char *full_name = name_at(profile, "real_name");
    const char *name = name_at(profile, "display_name");
    name = name != NULL ? name : full_name;
    if (name != NULL && !json_true_at(user, "is_bot")) {
        json_object_set_new(json_object_get(job->payload, "members"), next_to_look_up(job),
                            json_pack("[s, s?]", name, full_name));
    }
    json_array_remove(json_object_get(job->payload, "pending"), 0);
}

static enum job_step ask(struct db *db, struct job *job, const struct score_file *file)
{
    struct message message = {0};
    text_add_escaped(&message.line, file->text);
    message_end_line(&message, LINE_PLAIN);
    json_t *choices = json_array();
    for (size_t i = 0; i < file->choice_count; i++) {
        json_array_append_new(choices, json_string(file->choices[i].value));
        message_add_button(&message, file_job_choice(db, file->choices[i].label, i, job->now));
    }
    json_set_text(job->payload, "question", import_question_name(file->question));
    json_object_set_new(job->payload, "choices", choices);
    file_job_wait(db, job->lease.lane.team, job->payload, job->now);
    return tell(db, job, message_finish(&message));
}

/* Of what the organiser agrees to: the file's scores, whose they are, and the results that change.
 */
static int checksum_of(const struct import_effect *effect)
{
    const struct score_file *file = effect->file;
    uint64_t scores = 0;
    for (size_t i = 0; i < file->score_count; i++) {
        scores = scores * 31 + (uint64_t)file->scores[i].day * 8 + (uint64_t)file->scores[i].score;
    }
    struct buffer text = {0};
    buffer_printf(&text, "%llu %d", (unsigned long long)scores,
                  amendment_checksum(effect->amendments));
    for (size_t i = 0; i < file->player_count; i++) {
        const char *player = effect->matches[i].player;
        buffer_printf(&text, " %s", player != NULL ? player : "");
    }
    int sum = text_checksum(buffer_text(&text));
    buffer_release(&text);
    return sum;
}

/* The buttons get a message of their own, which their answer replaces. */
static enum job_step preview(struct db *db, struct job *job, const struct import_effect *effect)
{
    struct message message = {0};
    message_printf(&message, LINE_MRKDWN, "📚 *Your file, for <#%s>.* %sNothing is stored yet.",
                   channel_of(job).channel,
                   json_true_at(job->payload, "confirmed")
                       ? "Something has changed since the last preview, so please check again. "
                       : "");
    wording_add_findings(&message, effect, false);
    json_t *pages = message_finish_pages(&message);
    for (size_t i = 0; i < json_array_size(pages); i++) {
        tell(db, job, json_incref(json_array_get(pages, i)));
    }
    json_decref(pages);

    json_t *names = json_object();
    for (size_t i = 0; i < effect->file->player_count; i++) {
        json_set_text(names, effect->file->players[i].name,
                      effect->matches[i].player != NULL ? effect->matches[i].player : "");
    }
    json_object_set_new(job->payload, "names", names);
    json_object_set_new(job->payload, "shown", json_integer(checksum_of(effect)));
    json_object_del(job->payload, "confirmed");
    file_job_wait(db, job->lease.lane.team, job->payload, job->now);

    struct ts_text now = ts_format(job->now);
    wording_add_changes(&message, effect);
    if (!storing_changes_nothing(effect)) {
        message_add_button(&message, block_button("Import", FILE_CONFIRM_ACTION, now.text));
    }
    message_add_button(&message, block_button("Change a match", FILE_MATCH_ACTION, now.text));
    message_add_button(&message, block_button("Cancel", FILE_CANCEL_ACTION, now.text));
    return tell(db, job, message_finish(&message));
}

static enum job_step preview_or_import(struct db *db, struct job *job,
                                       const struct score_file *file)
{
    if (job_is_on_last_try(job)) {
        return tell(db, job,
                    message_of_mrkdwn("Nothing was imported: my database would not take the "
                                      "scores. Send the file again later, or in smaller parts. If "
                                      "that fails too, tell whoever runs me."));
    }
    struct game game;
    if (!game_open(&game, db, channel_of(job), job->now)) {
        return tell(db, job,
                    message_of_mrkdwn("I no longer know that channel, so nothing was "
                                      "imported. Please send the file again."));
    }
    recount_post(&game, recount_run(&game)); /* what was waiting is not this file's doing */
    game_save(&game);
    db_savepoint(db);
    struct import_effect effect =
        storing_add(&game, file,
                    matching_find(&game, file, json_object_get(job->payload, "chosen"),
                                  json_object_get(job->payload, "members")));
    if (!json_true_at(job->payload, "confirmed") ||
        checksum_of(&effect) != json_int_at(job->payload, "shown")) {
        db_roll_back_to_savepoint(db);
        return preview(db, job, &effect);
    }
    storing_tell(&game, &effect, json_text_at(job->payload, "user"));
    game_save(&game);
    struct message message = {0};
    buffer_printf(&message.line, "Done: <#%s> has gained ", game.channel.key.channel);
    wording_add_scores(&message.line, effect.added.scores);
    buffer_add(&message.line,
               effect.added.scores > 0 ? ". `/wordle import undo` there takes them back." : ".");
    return tell(db, job, message_finish(&message));
}

static enum job_step take_file(struct db *db, struct job *job, const struct score_file *file)
{
    if (file->outcome == SCORE_FILE_REFUSED) {
        struct message message = {0};
        buffer_add(&message.line, "Nothing was imported. ");
        text_add_escaped(&message.line, file->text);
        message_end_line(&message, LINE_PLAIN);
        return tell(db, job, message_finish(&message));
    }
    if (file->outcome == SCORE_FILE_ASKS) {
        return ask(db, job, file);
    }
    if (json_object_get(job->payload, "members") == NULL) {
        json_object_set_new(job->payload, "members", json_object());
        json_object_set_new(job->payload, "listing", json_true());
        return JOB_CONTINUE;
    }
    return preview_or_import(db, job, file);
}

/* Without members' names an import still works, with more guests. False for any other step. */
static bool take_names(struct db *db, struct job *job, const json_t *reply)
{
    if (json_true_at(job->payload, "listing")) {
        take_members(db, job, reply);
    } else if (next_to_look_up(job) != NULL) {
        take_member(job, json_object_get(reply, "user"));
    } else {
        return false;
    }
    return true;
}

static enum job_step finish(struct db *db, struct job *job, const json_t *reply)
{
    if (job->digested != NULL) {
        return take_file(db, job, job->digested);
    }
    return take_names(db, job, reply) ? JOB_CONTINUE
                                      : take_details(db, job, json_object_get(reply, "file"));
}

static enum job_step abandon(struct db *db, struct job *job)
{
    if (take_names(db, job, NULL)) {
        return JOB_CONTINUE;
    }
    struct message message = {0};
    if (slack_call_failed_with(&job->call, "missing_scope")) {
        buffer_add(&message.line, "I can't open your file. " FILE_SCOPE_ADVICE);
    } else {
        buffer_add(&message.line, "Nothing was imported: Slack would not give me the file (");
        text_add_escaped(&message.line, job->call.error);
        buffer_add(&message.line, "). Please send it again, and leave it there until I'm done.");
    }
    return tell(db, job, message_finish(&message));
}

const struct job_kind FILE_JOB = {
    .name = "import_file",
    .queue = QUEUE_FILES,
    .failures_max = SLACK_FAILURES_MAX,
    .prepare = prepare,
    .digest = digest,
    .release_digested = release,
    .finish = finish,
    .finish_locks = true,
    .abandon = abandon,
};
