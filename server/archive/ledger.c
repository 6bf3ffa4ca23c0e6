#include "server/archive/ledger.h"

#include <stdlib.h>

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

bool ledger_is_first(json_t *set, const struct record *record, const char *identity)
{
    if (json_object_get(set, identity) != NULL) {
        return record_refuse(record, NULL, "%s is in the file twice", identity);
    }
    json_object_set_new(set, identity, json_null());
    return true;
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
