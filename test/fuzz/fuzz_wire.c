/* The same bytes as JSON, a form, a ts, signature headers, a command's words and Slack's reply. */
#include <assert.h>
#include <ctype.h>
#include <string.h>

#include "core/base/calendar.h"
#include "core/text/nearest.h"
#include "core/text/phrase.h"
#include "server/base/form.h"
#include "server/base/json.h"
#include "server/game/player_paste.h"
#include "server/slack/call.h"
#include "server/slack/signature.h"

static int depth_of(json_t *value) /* NOLINT(misc-no-recursion): jansson bounds the depth */
{
    int deepest = 0;
    void *member = json_object_iter(value);
    for (size_t i = 0; i < json_array_size(value) || member != NULL; i++) {
        int depth = depth_of(member ? json_object_iter_value(member) : json_array_get(value, i));
        deepest = depth > deepest ? depth : deepest;
        member = json_object_iter_next(value, member);
    }
    return deepest + (json_is_object(value) || json_is_array(value));
}

/* The bounds, measured on the text, agree with the tree that jansson makes of it. */
static void check_json(const struct buffer *input)
{
    const char *why = NULL;
    json_t *bounded = json_parse_object(input->bytes, input->length, &why);
    json_t *unbounded = json_loadb(input->bytes, input->length, JSON_ALLOW_NUL, NULL);
    assert((bounded == NULL) == (why != NULL));
    assert(bounded == NULL || depth_of(bounded) <= JSON_DEPTH_MAX);
    if (json_is_object(unbounded) && input->length < JSON_DEPTH_MAX &&
        strlen(input->bytes) == input->length && strstr(input->bytes, "\"blocks\":") == NULL) {
        assert(json_equal(bounded, unbounded));
    }
    json_decref(bounded);
    json_decref(unbounded);
}

static void check_form(const struct buffer *input)
{
    json_t *fields = form_parse(input->bytes, input->length);
    assert(json_object_size(fields) <= FORM_FIELDS_MAX);
    json_decref(fields);

    json_t *original = json_pack("{s:s}", "text", input->bytes); /* NULL unless it is UTF-8 */
    if (original != NULL) {
        struct buffer written = {0};
        form_write(&written, original);
        json_t *read = form_parse(written.bytes, written.length);
        assert(json_equal(read, original));
        json_decref(read);
        json_decref(original);
        buffer_release(&written);
    }
}

static void check_ts(const struct buffer *input)
{
    int64_t instant = -1;
    int64_t again = -1;
    if (ts_parse(input->bytes, input->length, &instant)) {
        struct ts_text ts = ts_format(instant);
        assert(ts_parse(ts.text, strlen(ts.text), &again) && again == instant && instant >= 0);
    }
}

/* The first line is the timestamp and the second the signature, which no fuzzer will guess. */
static void check_signature(const struct buffer *input)
{
    struct buffer timestamp = {0};
    size_t length = strcspn(input->bytes, "\n");
    buffer_add_bytes(&timestamp, input->bytes, length);
    const char *signature = input->bytes[length] == '\n' ? input->bytes + length + 1 : NULL;
    struct verifier *verifier = verifier_new("secret");
    assert(signature_problem(verifier, timestamp.bytes, signature, input, 1798221600) != NULL);
    verifier_free(verifier);
    buffer_release(&timestamp);
}

static void check_words(const struct buffer *input)
{
    struct phrase words;
    if (phrase_split(&words, input->bytes, input->length)) {
        assert(nearest_distance(phrase_word(&words, 0), "standings") >= 0);
        assert(*phrase_word(&words, words.count) == '\0');
    }
}

/* Whatever Slack says, only codes and paths can reach a log, and only `ok` is a success. */
static void check_reply(const struct buffer *input, long status)
{
    struct slack_call call = {.method = "conversations.history", .sent = true, .status = status};
    buffer_add_bytes(&call.received, input->bytes, input->length);
    slack_call_conclude(&call);
    for (const char *at = call.error; *at != '\0'; at++) {
        assert(isalnum((unsigned char)*at) || strchr("_,/ ", *at) != NULL);
    }
    assert(call.ending != SLACK_OK || json_is_boolean(json_object_get(call.reply, "ok")));
    const char *cursor = slack_next_cursor(call.reply);
    assert(cursor == NULL || *cursor != '\0');
    const json_t *messages = json_object_get(call.reply, "messages");
    for (size_t i = 0; i < json_array_size(messages); i++) {
        struct player_paste pasted;
        if (player_paste_read(json_array_get(messages, i), 0, &pasted, NULL) == MESSAGE_HAS_SHARE) {
            assert(slack_is_id(pasted.player) && pasted.paste.sent_at >= pasted.paste.ts);
        }
    }
    slack_call_release(&call);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const long STATUSES[] = {200, 200, 200, 404, 429, 500, 503};
    struct buffer input = {0};
    buffer_add_bytes(&input, data, size);
    check_json(&input);
    check_form(&input);
    check_ts(&input);
    check_signature(&input);
    check_words(&input);
    check_reply(&input, STATUSES[size % (sizeof STATUSES / sizeof *STATUSES)]);
    buffer_release(&input);
    return 0;
}
