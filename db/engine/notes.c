/* What a transaction has noted, in a search tree. */
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "db/engine/session.h"

struct note {
    const char *key;
    int64_t value;
};

static int compare(const void *left, const void *right)
{
    return strcmp(((const struct note *)left)->key, ((const struct note *)right)->key);
}

void db_note(struct db *db, const char *key, int64_t value)
{
    struct note *note = db_new(db, 1, sizeof *note);
    note->key = arena_copy_text(&db->arena, key);
    struct note **node = tsearch(note, &db->notes, compare);
    if (node == NULL) {
        abort(); /* out of memory */
    }
    (*node)->value = value;
}

bool db_recall(const struct db *db, const char *key, int64_t *value)
{
    struct note **node = tfind(&(struct note){.key = key}, &db->notes, compare);
    if (node != NULL) {
        *value = (*node)->value;
    }
    return node != NULL;
}

void session_release_notes(struct db *db)
{
    while (db->notes != NULL) {
        tdelete(*(struct note **)db->notes, &db->notes, compare);
    }
}
