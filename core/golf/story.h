/* The one piece of news in a morning post, if there is any. */
#pragma once

#include "core/golf/honours.h"
#include "core/golf/score_sheet.h"
#include "core/golf/tally.h"

enum {
    STORY_NAMED_MAX = 3,    /* what more people share is no news */
    STORY_SHEET_DAYS = 366, /* the longest streak that is told of, and the day before */
    STORY_PAST_ROUNDS = 10, /* that a record must have beaten */
};

/* The rarest first, with what its figure is. Channels store a day for each, in this order. */
enum story_kind {
    STORY_RECORD,     /* the total */
    STORY_HARD_WORD,  /* months */
    STORY_FIRST_WIN,  /* none */
    STORY_STREAK,     /* days */
    STORY_RUN,        /* rounds */
    STORY_COMEBACK,   /* strokes behind before the last hole */
    STORY_NEW_LEADER, /* strokes ahead */
    STORY_CHASE,      /* strokes behind the leader, who is the round's first card */
    STORY_NONE,
};

struct story {
    enum story_kind kind;
    int figure;
    struct board_player players[STORY_NAMED_MAX];
    size_t player_count;
};

struct story_facts {
    const struct tallied_round *round; /* with a card and a closed hole */
    bool fresh;                        /* no morning has passed since its last closed hole */
    int today;
    int told[STORY_NONE];     /* when each kind last was; 0 for never */
    struct wins wins;         /* of the rounds before it */
    struct score_sheet sheet; /* through that hole at least, with a guess at the days excused */

    /* Someone's true streak on a day. Asked only about those whom the sheet suggests. */
    int (*streak_on)(void *context, const char *user, int day);
    void *context;
};

struct story story_find(const struct story_facts *facts);

/* Such a story, if found with only the latest wins, must be looked for again with them all. */
bool story_rests_on_wins(enum story_kind kind);
