#include "core/import/roster.h"

#include <string.h>

#include "core/text/character.h"
#include "core/text/utf8.h"

static bool is_direction_mark(uint32_t code)
{
    return code == 0x200E || code == 0x200F;
}

size_t roster_tidy(const char *text, struct buffer *out)
{
    size_t letters = 0;
    bool apart = false;
    for (size_t at = 0, length = strlen(text); at < length;) {
        size_t start = at;
        uint32_t code = utf8_take(text, length, &at);
        if (character_is_blank(code)) {
            apart = letters > 0;
        } else if (character_is_printable(code) && !is_direction_mark(code)) {
            buffer_add_bytes(out, " ", apart);
            buffer_add_bytes(out, &text[start], at - start);
            letters += 1 + apart;
            apart = false;
        }
    }
    return letters;
}

/* The slot that has this key, or the free one where it belongs. `kind` keeps ids from names. */
static size_t find_slot(struct roster *roster, const char *kind, const char *text)
{
    buffer_clear(&roster->key);
    buffer_add(&roster->key, kind);
    roster->normalise(text, true, &roster->key);
    if (roster->key.bytes[roster->key.length - 1] == '.') {
        roster->key.bytes[roster->key.length - 1] = '\0'; /* "Ada K." is "Ada K" */
    }
    uint32_t hash = 2166136261U; /* FNV-1a */
    for (const char *at = roster->key.bytes; *at != '\0'; at++) {
        hash = (hash ^ (unsigned char)*at) * 16777619U;
    }
    size_t slot = hash % ROSTER_SLOTS;
    while (roster->slots[slot].key != NULL &&
           strcmp(roster->slots[slot].key, roster->key.bytes) != 0) {
        slot = (slot + 1) % ROSTER_SLOTS;
    }
    return slot;
}

static size_t tidy_into(struct buffer *out, const char *text)
{
    buffer_clear(out);
    size_t letters = roster_tidy(text, out);
    return character_any_is_visible(buffer_text(out)) ? letters : 0;
}

static void set_name(struct roster *roster, struct roster_player *player, const char *name)
{
    buffer_clear(&roster->composed);
    roster->normalise(name, false, &roster->composed);
    if (player->name == NULL || strcmp(player->name, buffer_text(&roster->composed)) != 0) {
        player->name = arena_copy_text(&roster->arena, buffer_text(&roster->composed));
    }
}

enum roster_outcome roster_enter(struct roster *roster, const char *id, const char *name,
                                 uint32_t *player)
{
    size_t id_letters = tidy_into(&roster->id, id);
    size_t name_letters = tidy_into(&roster->name, name);
    if (id_letters == 0 && name_letters == 0) {
        return ROSTER_NAMELESS;
    }
    if (id_letters > IMPORT_NAME_LETTERS_MAX || name_letters > IMPORT_NAME_LETTERS_MAX) {
        return ROSTER_LONG_NAME;
    }
    id = id_letters > 0 ? roster->id.bytes : "";
    name = name_letters > 0 ? roster->name.bytes : id;
    size_t slot = id_letters > 0 ? find_slot(roster, "i", id) : find_slot(roster, "n", name);
    bool is_new = roster->slots[slot].key == NULL;
    if (is_new && roster->count == IMPORT_PLAYERS_MAX) {
        return ROSTER_FULL;
    }
    if (is_new) {
        roster->slots[slot].key = arena_copy_text(&roster->arena, roster->key.bytes);
        roster->slots[slot].player = (uint32_t)roster->count;
        roster->players[roster->count++].id = arena_copy_text(&roster->arena, id);
    }
    *player = roster->slots[slot].player;
    if (is_new || (id_letters > 0 && name_letters > 0)) {
        set_name(roster, &roster->players[*player], name);
    }
    return ROSTER_FOUND;
}

void roster_rename(struct roster *roster, const char *id, const char *name)
{
    uint32_t player = 0;
    if (roster->slots[find_slot(roster, "i", id)].key != NULL) {
        roster_enter(roster, id, name, &player);
    }
}

void roster_claim_name(struct roster *roster, uint32_t player)
{
    const char *name = roster->players[player].name;
    size_t first = find_slot(roster, "s", name);
    size_t slot = first;
    while (roster->slots[slot].key != NULL) {
        buffer_clear(&roster->name);
        buffer_printf(&roster->name, "%s (%u)", name, ++roster->slots[first].player + 1);
        slot = find_slot(roster, "s", roster->name.bytes);
    }
    roster->slots[slot].key = arena_copy_text(&roster->arena, roster->key.bytes);
    if (slot != first) {
        roster->players[player].name = arena_copy_text(&roster->arena, roster->name.bytes);
    }
}

void roster_release(struct roster *roster)
{
    buffer_release(&roster->name);
    buffer_release(&roster->id);
    buffer_release(&roster->key);
    buffer_release(&roster->composed);
    arena_release(&roster->arena);
}
