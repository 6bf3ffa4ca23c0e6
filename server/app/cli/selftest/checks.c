/* One of each kind of message, sent as the server sends it. */
#include "server/app/cli/selftest/probe.h"

#include <inttypes.h>
#include <stdio.h>

#include "server/app/cli/doctor/doctor.h"
#include "server/app/cli/selftest/samples.h"
#include "server/base/clock.h"
#include "server/features/picture/describe.h"
#include "server/game/drawing_program.h"
#include "server/game/wording/reply.h"
#include "server/outbox/post.h"
#include "server/slack/message.h"

enum {
    DRAWING_MS = 20000,
    HISTORY_PAGE = 15, /* the least that Slack allows an app */
    HISTORY_PAGES_MAX = 3,
};

struct trial {
    struct probe *probe;
    json_t *posted;  /* the `ts` of each message in the channel, by its key */
    json_t *replied; /* the same for the pages in `thread` */
    const char *thread;
    const char *first; /* the `ts` of the first message */
};

static const char *key_of(const json_t *message)
{
    const json_t *metadata = json_object_get(message, "metadata");
    return json_text_at(json_object_get(metadata, "event_payload"), "key");
}

/* Takes over the message. Returns its `ts`, which `record` keeps, or NULL. */
static const char *post(struct probe *probe, const char *check, json_t *message, json_t *record)
{
    char subject[64];
    snprintf(subject, sizeof subject, "selftest:%" PRId64 ":%s:%zu", clock_steady_ms(), check,
             json_object_size(record));
    post_tag(message, (struct channel_key){.channel = probe->channel}, "selftest", subject);
    json_set_text(message, "channel", probe->channel);
    if (!probe_ask(probe, check, "chat.postMessage", message)) {
        return NULL;
    }
    json_t *ts = json_object_get(probe->call.reply, "ts");
    if (!json_is_string(ts)) {
        probe_fail(probe, check, "chat.postMessage: the answer has no ts");
        return NULL;
    }
    json_object_set(record, key_of(probe->call.args), ts);
    return json_string_value(ts);
}

static const char *check_message(struct trial *trial, const char *check, json_t *message)
{
    const char *ts = post(trial->probe, check, message, trial->posted);
    if (ts != NULL) {
        doctor_say("ok", check, "posted");
    }
    return ts;
}

/* Takes over the pages. Any after the second are like it. */
static void check_thread(struct trial *trial, const char *check, json_t *pages)
{
    const char *ts =
        post(trial->probe, check, json_incref(json_array_get(pages, 0)), trial->posted);
    if (ts != NULL) {
        json_t *page = json_incref(json_array_get(pages, 1));
        json_t *replied = json_object();
        json_set_text(page, "thread_ts", ts);
        if (post(trial->probe, check, page, replied) != NULL) {
            doctor_say("ok", check, "posted, and continued in its thread");
            json_object_clear(trial->replied);
            json_object_update(trial->replied, replied);
            trial->thread = ts;
        }
        json_decref(replied);
    }
    json_decref(pages);
}

static void check_call(struct probe *probe, const char *check, const char *method, json_t *args,
                       const char *success)
{
    if (probe_ask(probe, check, method, args)) {
        doctor_say("ok", check, "%s", success);
    }
}

static void check_reply(struct trial *trial, const struct result *result)
{
    check_message(trial, "reply", sample_reply(result));
    check_call(trial->probe, "reaction", "reactions.add",
               json_pack("{s:s, s:s, s:s}", "channel", trial->probe->channel, "timestamp",
                         trial->first, "name", reply_reaction(result->cards[0].scores[0])),
               "added to the first message");
}

static void check_card(struct trial *trial, const char *bot)
{
    const char *ts = check_message(trial, "card", sample_lobby(bot));
    if (ts != NULL) {
        json_t *card = sample_largest_card(bot);
        json_set_text(card, "channel", trial->probe->channel);
        json_set_text(card, "ts", ts);
        check_call(trial->probe, "update", "chat.update", card,
                   "the card is now the largest room's");
    }
}

static void check_private(struct probe *probe, const struct result *result, const char *user)
{
    if (user == NULL) {
        doctor_say("skip", "private",
                   "add --user and your member id for a note, a direct message and Home");
        return;
    }
    json_t *note = message_of_mrkdwn("Self-test: only you should see this.");
    json_t *direct = json_deep_copy(note);
    json_set_text(note, "channel", probe->channel);
    json_set_text(note, "user", user);
    check_call(probe, "note", "chat.postEphemeral", note, "shown in the channel, to you alone");
    json_set_text(direct, "channel", user);
    check_call(probe, "direct", "chat.postMessage", direct, "sent to you");
    check_call(probe, "home", "views.publish", sample_home(result, user),
               "your Home tab has a table and the set-up form's fields");
}

/* Takes over the picture. */
static void upload(struct probe *probe, const struct result *result, struct buffer png)
{
    struct slack_call bytes = {.method = "upload", .bytes = png};
    json_t *args = json_pack("{s:s, s:o, s:I}", "filename", "selftest.png", "alt_txt",
                             describe_as_alt_text(result), "length", (json_int_t)png.length);
    bool expected = probe_ask(probe, "picture", "files.getUploadURLExternal", args);
    json_t *ticket = json_incref(probe->call.reply);
    const char *file = json_text_at(ticket, "file_id");
    bytes.url = json_text_at(ticket, "upload_url");
    if (!expected || file == NULL || bytes.url == NULL) {
        if (expected) {
            probe_fail(probe, "picture",
                       "files.getUploadURLExternal: the answer has no upload_url or file_id");
        }
        slack_call_release(&bytes);
    } else if (probe_call(probe, "picture", bytes)) {
        check_call(probe, "picture", "files.completeUploadExternal",
                   json_pack("{s:[{s:s, s:s}], s:s}", "files", "id", file, "title",
                             "Self-test scorecard", "channel_id", probe->channel),
                   "drawn, uploaded and shared");
    }
    json_decref(ticket);
}

static void check_picture(struct probe *probe, const struct result *result)
{
    struct buffer input = {0};
    struct buffer png = {0};
    json_t *drawing = describe_for_drawing(result);
    json_write(&input, drawing);
    if (drawing_program_run(&input, clock_steady_ms() + DRAWING_MS, &png)) {
        upload(probe, result, png);
    } else {
        probe_fail(probe, "picture",
                   "it could not be drawn\n`wordle-golf doctor` says what to put right.");
        buffer_release(&png);
    }
    json_decref(drawing);
    buffer_release(&input);
}

static void strike_off(json_t *sought, const json_t *messages)
{
    for (size_t i = 0; i < json_array_size(messages); i++) {
        const json_t *message = json_array_get(messages, i);
        const char *key = key_of(message);
        if (key != NULL &&
            json_equal(json_object_get(sought, key), json_object_get(message, "ts"))) {
            json_object_del(sought, key);
        }
    }
}

/* As the outbox looks for a post that is in doubt. `thread` is NULL for the channel itself. */
static void check_keys(const struct trial *trial, const char *thread, json_t *record)
{
    struct probe *probe = trial->probe;
    const char *check = thread != NULL ? "thread" : "history";
    json_t *sought = json_copy(record);
    const char *cursor = NULL;
    bool read = true;
    int pages = 0;
    do {
        json_t *args = json_pack("{s:s, s:s*, s:s, s:b, s:i, s:b, s:s*}", "channel", probe->channel,
                                 "ts", thread, "oldest", trial->first, "inclusive", true, "limit",
                                 HISTORY_PAGE, "include_all_metadata", true, "cursor", cursor);
        read = probe_ask(probe, check,
                         thread != NULL ? "conversations.replies" : "conversations.history", args);
        strike_off(sought, json_object_get(probe->call.reply, "messages"));
        cursor = slack_next_cursor(probe->call.reply);
    } while (read && cursor != NULL && json_object_size(sought) > 0 && ++pages < HISTORY_PAGES_MAX);
    if (read && json_object_size(sought) > 0) {
        doctor_say("FAIL", check,
                   "%zu of %zu keys did not come back\nWithout them, a post that times out can "
                   "appear twice.",
                   json_object_size(sought), json_object_size(record));
        probe->failures++;
    } else if (read) {
        doctor_say("ok", check, "every key came back");
    }
    json_decref(sought);
}

static void check_samples(struct trial *trial, const char *bot, const char *user)
{
    struct sample_round round;
    sample_round_play(&round, bot);
    check_reply(trial, &round.result);
    check_thread(trial, "standings", sample_standings(&round.result));
    check_thread(trial, "result", sample_result(&round.result));
    check_card(trial, bot);
    check_thread(trial, "room", sample_largest_room_result(bot));
    check_picture(trial->probe, &round.result);
    check_private(trial->probe, &round.result, user);
    check_keys(trial, NULL, trial->posted);
    if (trial->thread != NULL) {
        check_keys(trial, trial->thread, trial->replied);
    }
}

bool selftest_check_everything(struct probe *probe, const char *user)
{
    if (!probe_ask(probe, "token", "auth.test", json_object())) {
        return false;
    }
    const char *id = slack_id_at(probe->call.reply, "user_id");
    if (id == NULL || json_text_at(probe->call.reply, "bot_id") == NULL) {
        probe_fail(probe, "token", "it is not a bot's token");
        return false;
    }
    char bot[SLACK_ID_SIZE];
    snprintf(bot, sizeof bot, "%s", id);
    struct trial trial = {.probe = probe, .posted = json_object(), .replied = json_object()};
    trial.first = check_message(
        &trial, "channel",
        message_of_mrkdwn("*Self-test.* The games below are made up, and nothing in them counts."));
    if (trial.first != NULL) {
        check_samples(&trial, bot, user);
    }
    json_decref(trial.posted);
    json_decref(trial.replied);
    return trial.first != NULL;
}
