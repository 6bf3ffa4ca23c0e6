/* The link to a channel's web pages. */
#pragma once

#include "db/golf/channels.h"

enum {
    LINK_KEY_DIGITS = 32, /* hexadecimal */
    LINK_NAME_BYTES_MAX = 320,
};

struct web_link {
    struct channel_key channel;
    const char *key;  /* NULL if there is none */
    const char *name; /* the channel's, or NULL */
};

/* Needs the channel's lock. */
void db_link_save(struct db *db, struct web_link link);

void db_links_end(struct db *db, const char *team);

const char *db_link_key(struct db *db, struct channel_key channel);

/* Finds none in a channel where the bot cannot post. */
struct web_link db_link_find(struct db *db, const char *key);
