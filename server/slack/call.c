#include "server/slack/call.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/memory.h"
#include "core/text/phrase.h"
#include "core/text/utf8.h"
#include "server/base/form.h"
#include "server/base/log.h"
#include "server/base/metrics.h"
#include "server/slack/fields.h"
#include "server/slack/message.h"

enum {
    RETRY_AFTER_UNSAID_SECONDS = 5,
    RETRY_AFTER_SECONDS_MAX = 3600,
    TEXT_ALONE_BYTES_MAX = 2900,
    CODE_BYTES_MAX = 120,
};

static const char *const ENDING_NAMES[] = {
    [SLACK_OK] = "ok",
    [SLACK_UNREACHED] = "unreached",
    [SLACK_LIMITED] = "rate_limited",
    [SLACK_BUSY] = "busy",
    [SLACK_IN_DOUBT] = "in_doubt",
    [SLACK_TOKEN_DEAD] = "token_dead",
    [SLACK_CHANNEL_GONE] = "channel_gone",
    [SLACK_REFUSED] = "refused",
};

/* Slack's error codes. Any other is SLACK_REFUSED. */
static const struct {
    enum slack_ending ending;
    const char *codes;
} ERROR_CODES[] = {
    {SLACK_OK, "already_reacted"},
    {SLACK_LIMITED, "ratelimited|rate_limited"},
    {SLACK_BUSY, "service_unavailable|request_timeout|team_added_to_org|org_login_required"},
    {SLACK_IN_DOUBT, "fatal_error|internal_error"},
    {SLACK_TOKEN_DEAD, "invalid_auth|not_authed|account_inactive|token_revoked|token_expired"},
    {SLACK_CHANNEL_GONE, "not_in_channel|channel_not_found|is_archived"},
};

const char *slack_ending_name(enum slack_ending ending)
{
    return ENDING_NAMES[ending];
}

/* Every method takes a form; only some take JSON, which is cheaper for blocks. */
static bool takes_json(const struct slack_call *call)
{
    return call->url != NULL || strncmp(call->method, "chat.", strlen("chat.")) == 0 ||
           strncmp(call->method, "views.", strlen("views.")) == 0;
}

/* A message is built as for chat.postMessage, whatever will carry it. */
static void drop_foreign_arguments(struct slack_call *call)
{
    bool ephemeral = strcmp(call->method, "chat.postEphemeral") == 0;
    json_object_del(call->args, MESSAGE_CONCERNS);
    json_object_del(call->args, MESSAGE_VIEW_AS_LINES);
    if (ephemeral || strcmp(call->method, "chat.update") == 0) {
        json_object_del(call->args, "mrkdwn");
        json_object_del(call->args, "unfurl_links");
        json_object_del(call->args, "unfurl_media");
        json_object_del(call->args, ephemeral ? "metadata" : "thread_ts");
    }
}

const char *slack_call_encode(struct slack_call *call)
{
    if (call->bytes.length > 0) {
        return "application/octet-stream";
    }
    if (takes_json(call)) {
        drop_foreign_arguments(call);
        json_write(&call->bytes, call->args);
        return "application/json; charset=utf-8";
    }
    form_write(&call->bytes, call->args);
    return "application/x-www-form-urlencoded";
}

void slack_call_fail(struct slack_call *call, enum slack_ending ending, const char *error)
{
    call->ending = ending;
    snprintf(call->error, sizeof call->error, "%s", error);
}

bool slack_call_failed_with(const struct slack_call *call, const char *code)
{
    return strcmp(call->error, code) == 0;
}

bool slack_call_lost_its_thread(const struct slack_call *call)
{
    return word_is_listed(call->error, "thread_not_found|message_not_found|cannot_reply_to_message|"
                                       "restricted_action_thread_locked|"
                                       "restricted_action_non_threadable_channel");
}

static bool blames_layout(const struct slack_call *call)
{
    return word_is_listed(call->error,
                          "invalid_blocks|invalid_blocks_format|msg_blocks_too_long|msg_too_long");
}

bool slack_call_blames_payload(const struct slack_call *call)
{
    return blames_layout(call) ||
           word_is_listed(call->error, "invalid_arguments|invalid_json|no_text|metadata_too_large|"
                                       "invalid_metadata_format|invalid_metadata_schema");
}

bool slack_call_may_pass_as_text(const struct slack_call *call)
{
    if (call->method != NULL && strcmp(call->method, "views.publish") == 0) {
        return slack_call_blames_payload(call);
    }
    return blames_layout(call) && json_text_at(call->args, "text") != NULL;
}

void slack_call_keep_text_alone(struct slack_call *call)
{
    const char *text = json_text_at(call->args, "text");
    if (text != NULL && strlen(text) > TEXT_ALONE_BYTES_MAX) {
        /* Between words, so within no character, entity or mention. */
        int length = TEXT_ALONE_BYTES_MAX;
        while (length > 0 && text[length] != ' ' && text[length] != '\n') {
            length--;
        }
        json_object_set_new(call->args, "text", json_sprintf("%.*s …", length, text));
    }
    json_object_del(call->args, "blocks");
    if (json_object_get(call->args, MESSAGE_VIEW_AS_LINES) != NULL) {
        json_object_set(call->args, "view", json_object_get(call->args, MESSAGE_VIEW_AS_LINES));
    }
    if (strcmp(call->method, "chat.update") == 0) {
        json_object_set_new(call->args, "blocks", json_array()); /* or the old ones could stay */
    }
}

/* Only what looks like a code, a list of them or a path may reach a log. */
static int code_length(const char *text)
{
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_,/");
    return length < CODE_BYTES_MAX ? (int)length : CODE_BYTES_MAX;
}

/* The sentence around a place can quote the message. */
static void log_remarks(const struct slack_call *call)
{
    static const char POINTER[] = "[json-pointer:";
    const char *warning = json_text_at(call->reply, "warning");
    if (warning != NULL && warning[code_length(warning)] == '\0') {
        log_warning("%s: Slack warns of %s", call->method, warning);
    }
    const json_t *remarks =
        json_object_get(json_object_get(call->reply, "response_metadata"), "messages");
    const char *place = NULL;
    for (const char *rest = json_string_value(json_array_get(remarks, 0));
         rest != NULL && (rest = strstr(rest, POINTER)) != NULL; rest = place) {
        place = rest + strlen(POINTER);
    }
    if (place != NULL && call->ending != SLACK_OK) {
        log_warning("%s: %s at %.*s", call->method, call->error, code_length(place), place);
    }
}

static void read_error_code(struct slack_call *call)
{
    const char *code = json_text_at(call->reply, "error");
    if (code == NULL || code[code_length(code)] != '\0') {
        code = "unknown_error";
    }
    slack_call_fail(call, SLACK_REFUSED, code);
    for (size_t i = 0; i < sizeof ERROR_CODES / sizeof *ERROR_CODES; i++) {
        if (word_is_listed(code, ERROR_CODES[i].codes)) {
            call->ending = ERROR_CODES[i].ending;
        }
    }
}

static void judge(struct slack_call *call)
{
    char status[32];
    snprintf(status, sizeof status, "HTTP %ld", call->status);
    const json_t *ok = json_object_get(call->reply, "ok");
    if (call->status == 0) {
        slack_call_fail(call, call->sent ? SLACK_IN_DOUBT : SLACK_UNREACHED, call->trouble);
    } else if (call->status == 429) {
        slack_call_fail(call, SLACK_LIMITED, status);
    } else if (json_is_false(ok) && (call->status < 500 || call->status == 503)) {
        read_error_code(call);
        if (call->status >= 500 && call->ending != SLACK_BUSY) {
            call->ending = SLACK_IN_DOUBT;
        }
    } else if (call->status >= 500) {
        slack_call_fail(call, SLACK_IN_DOUBT, status);
    } else if (call->status >= 300) {
        /* The Web API never answers so: something between us and Slack did, and may recover. */
        slack_call_fail(call, call->url == NULL ? SLACK_BUSY : SLACK_REFUSED, status);
    } else if (call->url == NULL && !json_is_true(ok)) {
        slack_call_fail(call, SLACK_IN_DOUBT, "an unreadable answer");
    } else {
        call->ending = SLACK_OK;
    }
}

static atomic_bool bot_token_refused;
static char *_Atomic bot_team;

const char *slack_bot_team(void)
{
    return bot_team;
}

bool slack_bot_token_is_refused(void)
{
    return bot_token_refused;
}

void slack_bot_token_was_revoked(void)
{
    bot_token_refused = true;
}

static void note_token(const struct slack_call *call)
{
    bool of_the_bot = call->url == NULL && strncmp(buffer_text(&call->token), "xapp-", 5) != 0;
    if (of_the_bot && (call->ending == SLACK_OK || call->ending == SLACK_TOKEN_DEAD)) {
        bot_token_refused = call->ending == SLACK_TOKEN_DEAD;
    }
    const char *team = slack_id_at(call->reply, "team_id");
    if (strcmp(call->method, "auth.test") == 0 && team != NULL) {
        char *copy = memory_copy_text(team);
        if (!atomic_compare_exchange_strong(&bot_team, &(char *){NULL}, copy)) {
            free(copy);
        }
    }
}

/* A character that was cut in two must not cost a whole page of history. */
static void mend_utf8(struct buffer *text)
{
    for (size_t at = 0; at < text->length;) {
        size_t start = at;
        if (utf8_take(text->bytes, text->length, &at) == UTF8_INVALID) {
            memset(text->bytes + start, '?', at - start);
        }
    }
}

static void parse_reply(struct slack_call *call)
{
    mend_utf8(&call->received);
    call->reply = json_parse_object(buffer_text(&call->received), call->received.length, NULL);
    /* Many pages of history can wait to be stored, and these are most of their size. */
    const json_t *messages = json_object_get(call->reply, "messages");
    for (size_t i = 0; i < json_array_size(messages); i++) {
        json_object_del(json_array_get(messages, i), "attachments");
    }
    const char *body = buffer_text(&call->received);
    if (call->url != NULL && call->status >= 400 && *body != '\0' &&
        body[code_length(body)] == '\0') {
        call->reply = json_pack("{s:b, s:s}", "ok", false, "error", body); /* a URL's bare code */
    }
    buffer_release(&call->received);
}

void slack_call_conclude(struct slack_call *call)
{
    if (call->download_bytes_max == 0) {
        parse_reply(call);
    }
    judge(call);
    log_remarks(call);
    note_token(call);
    int64_t seconds =
        call->retry_after_seconds > 0 ? call->retry_after_seconds : RETRY_AFTER_UNSAID_SECONDS;
    call->retry_after_ms =
        (int)(seconds < RETRY_AFTER_SECONDS_MAX ? seconds : RETRY_AFTER_SECONDS_MAX) * 1000;
    metrics_count(COUNTER_SLACK_CALLS, slack_ending_name(call->ending));
}

void slack_call_release(struct slack_call *call)
{
    json_decref(call->args);
    json_decref(call->reply);
    buffer_release(&call->bytes);
    buffer_release(&call->token);
    buffer_release(&call->received);
    *call = (struct slack_call){0};
}

const char *slack_next_cursor(const json_t *reply)
{
    const char *cursor = json_text_at(json_object_get(reply, "response_metadata"), "next_cursor");
    return cursor != NULL && *cursor != '\0' ? cursor : NULL;
}
