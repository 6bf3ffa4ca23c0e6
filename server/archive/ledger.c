#include "server/archive/ledger.h"

#include <stdlib.h>
#include <string.h>

enum {
    IDENTITIES_MAX = 50000,
    SPAN_DAYS = 128,
};

void ledger_renew(json_t **set)
{
    json_decref(*set);
    *set = json_object();
}

const char *ledger_key(struct ledger *ledger, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_clear(&ledger->key);
    buffer_vprintf(&ledger->key, format, arguments);
    va_end(arguments);
    return buffer_text(&ledger->key);
}

static void forget_identities(json_t *set)
{
    for (void *each = json_object_iter(set), *next = NULL; each != NULL; each = next) {
        next = json_object_iter_next(set, each);
        if (json_is_null(json_object_iter_value(each))) {
            json_object_del(set, json_object_iter_key(each));
        }
    }
}

bool ledger_is_first(json_t *set, const struct record *record, const char *format, ...)
{
    struct buffer identity = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&identity, format, arguments);
    va_end(arguments);
    bool first = json_object_get(set, identity.bytes) == NULL;
    if (first) {
        if (json_object_size(set) % IDENTITIES_MAX == IDENTITIES_MAX - 1) {
            forget_identities(set);
        }
        json_object_set_new(set, identity.bytes, json_null());
    } else {
        record_refuse(record, NULL, "%s is in the file twice", identity.bytes);
    }
    buffer_release(&identity);
    return first;
}

/* A text for each player and span of days, with a byte for each day. */
static json_t *find_span(struct ledger *ledger, const char *player, int puzzle)
{
    return json_object_get(ledger->scores, ledger_key(ledger, "%d %s", puzzle / SPAN_DAYS, player));
}

void ledger_note_score(struct ledger *ledger, const char *player, int puzzle, int score)
{
    char days[SPAN_DAYS] = {0};
    const json_t *span = find_span(ledger, player, puzzle);
    if (span != NULL) {
        memcpy(days, json_string_value(span), sizeof days);
    }
    days[puzzle % SPAN_DAYS] = (char)score;
    json_object_set_new(ledger->scores, ledger->key.bytes, json_stringn_nocheck(days, sizeof days));
}

int ledger_score(struct ledger *ledger, const char *player, int puzzle)
{
    const json_t *span = find_span(ledger, player, puzzle);
    return span != NULL ? json_string_value(span)[puzzle % SPAN_DAYS] : 0;
}

void ledger_release(struct ledger *ledger)
{
    json_decref(ledger->in_file);
    json_decref(ledger->in_section);
    json_decref(ledger->in_record);
    json_decref(ledger->scores);
    json_decref(ledger->uncarded);
    json_decref(ledger->unexplained);
    free(ledger->cards);
    buffer_release(&ledger->key);
}
