#include "server/slack/fields.h"

#include <ctype.h>
#include <string.h>

#include "core/text/phrase.h"

bool slack_is_id(const char *text)
{
    size_t length = 0;
    while (text != NULL &&
           (isalnum((unsigned char)text[length]) || text[length] == '_' || text[length] == '-')) {
        length++;
    }
    return length > 0 && length < SLACK_ID_SIZE && text[length] == '\0';
}

bool slack_is_direct(const char *channel)
{
    return channel[0] == 'D';
}

const char *slack_id_at(const json_t *object, const char *key)
{
    const char *text = json_text_at(object, key);
    return slack_is_id(text) ? text : NULL;
}

bool slack_ts_at(const json_t *object, const char *key, int64_t *instant)
{
    const char *text = json_text_at(object, key);
    return text != NULL && ts_parse(text, strlen(text), instant);
}

const char *slack_event_team(const json_t *envelope)
{
    const json_t *authorization = json_array_get(json_object_get(envelope, "authorizations"), 0);
    const char *team = slack_id_at(authorization, "team_id");
    return team != NULL ? team : slack_id_at(envelope, "team_id");
}

const char *slack_enterprise(const json_t *payload)
{
    const json_t *authorization = json_array_get(json_object_get(payload, "authorizations"), 0);
    const char *const places[] = {
        slack_id_at(authorization != NULL ? authorization : payload, "enterprise_id"),
        slack_id_at(payload, "context_enterprise_id"),
        slack_id_at(json_object_get(payload, "team"), "enterprise_id"),
        slack_id_at(json_object_get(payload, "enterprise"), "id"),
    };
    const char *found = NULL;
    for (size_t i = 0; found == NULL && i < sizeof places / sizeof *places; i++) {
        found = places[i];
    }
    return found;
}

const char *slack_event_bot(const json_t *envelope)
{
    return slack_id_at(json_array_get(json_object_get(envelope, "authorizations"), 0), "user_id");
}

bool slack_is_from_a_person(const json_t *message)
{
    if (json_text_at(message, "bot_id") != NULL || json_object_get(message, "user") == NULL ||
        json_text_is(message, "user", "USLACKBOT")) {
        return false;
    }
    const char *subtype = json_text_at(message, "subtype");
    return subtype == NULL || word_is_listed(subtype, "file_share|thread_broadcast|me_message");
}
