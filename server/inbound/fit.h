/* How well what someone typed fits a phrasing. */
#pragma once

#include <limits.h>

#include "core/text/phrase.h"
#include "server/inbound/phrasings.h"

enum {
    FIT_NONE = INT_MAX
};

struct fit {
    int stray_words; /* that it does not account for, or FIT_NONE */
    bool leads;      /* the first word is one that it asks for */
    char detail[PHRASE_SIZE + sizeof "<@>"];
};

/* A remark has fewer words that may be passed over. */
struct fit fit_of(const struct phrasing *phrasing, const struct phrase *words, bool is_remark);

bool word_is_filler(const char *word, bool is_remark);
