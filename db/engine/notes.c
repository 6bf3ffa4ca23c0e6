/* What a transaction has noted, in a search tree. */
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "db/engine/session.h"

struct noted {
    const char *key;
    int64_t value;
};

static int compare(const void *left, const void *right)
{
    return strcmp(((const struct noted *)left)->key, ((const struct noted *)right)->key);
}

void db_note(struct db *db, const char *key, int64_t value)
{
    struct noted *note = db_new(db, 1, sizeof *note);
    note->key = arena_copy_text(&db->arena, key);
    struct noted **node = tsearch(note, &db->notes, compare);
    if (node == NULL) {
        abort(); /* out of memory */
    }
    (*node)->value = value;
}

bool db_recall(const struct db *db, const char *key, int64_t *value)
{
    struct noted **node = tfind(&(struct noted){.key = key}, &db->notes, compare);
    if (node != NULL) {
        *value = (*node)->value;
    }
    return node != NULL;
}

void session_release_notes(struct db *db)
{
    while (db->notes != NULL) {
        tdelete(*(struct noted **)db->notes, &db->notes, compare);
    }
}
