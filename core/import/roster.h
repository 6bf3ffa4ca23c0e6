/* The players of a file, each once. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/base/buffer.h"
#include "core/base/memory.h"
#include "core/import/terms.h"

enum {
    ROSTER_SLOTS = 65536
};

_Static_assert(ROSTER_SLOTS > 3 * IMPORT_PLAYERS_MAX, "ids, names and shown names all find a slot");

/* Appends `text` with its accents composed, or if `fold` with differences of case removed too. */
typedef void text_normaliser(const char *text, bool fold, struct buffer *out);

struct roster_player {
    const char *id;   /* may be "" */
    const char *name; /* the latest that was seen, or else the id */
};

/* Zero it, and set `normalise`. */
struct roster {
    text_normaliser *normalise;
    struct roster_player players[IMPORT_PLAYERS_MAX];
    size_t count;
    struct {
        const char *key;
        uint32_t player;
    } slots[ROSTER_SLOTS];
    struct buffer name, id, key, composed;
    struct arena arena;
};

enum roster_outcome {
    ROSTER_FOUND,
    ROSTER_NAMELESS,
    ROSTER_LONG_NAME,
    ROSTER_FULL,
};

/* Finds or adds a player: by their id, or if that is "", by their name in any case. */
enum roster_outcome roster_enter(struct roster *roster, const char *id, const char *name,
                                 uint32_t *player);

/* Gives a name to the player with that id, if there is one. */
void roster_rename(struct roster *roster, const char *id, const char *name);

/* Makes a player's name "Ada (2)", if an earlier call has claimed "Ada". Once for each, at most. */
void roster_claim_name(struct roster *roster, uint32_t player);

/* Appends `text` as one printable line, without blanks around it. Returns how many letters. */
size_t roster_tidy(const char *text, struct buffer *out);

void roster_release(struct roster *roster);
