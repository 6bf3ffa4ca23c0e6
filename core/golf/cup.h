/* One Cup: its points, its table and its honours. Nothing else ranks a Cup. */
#pragma once

#include "core/base/memory.h"
#include "core/golf/period.h"
#include "core/golf/timeline.h"

enum {
    CUP_ROUNDS_MIN = 2, /* for a champion */
    CUP_PODIUM = 3,
    CUP_RACE_PLAYERS = 8,
    CUP_PLACES_PAID = 6,
    CUP_IMPROVED_GAMES_MIN = 10,
};

/* A player's form has a character for each round: one of these, or a place from '1' to '6'. */
enum {
    FORM_UNPLACED = '0',
    FORM_MISSED = '.',  /* due, with no card */
    FORM_NOT_DUE = '-', /* away or not here yet, with no card */
    FORM_EXCUSED = 'a', /* away, with a card, in a round that `excuses_cards` */
};
#define FORM_CHARACTERS "0123456.-a"

struct cup_entry {
    const char *user;
    const char *name; /* or NULL */
    const char *form;
    int games; /* the holes that they played in the Cup's rounds */
    int strokes;
    int aces;
};

struct cup_round {
    int number;
    const int *holes;
    size_t hole_count;
};

struct cup {
    struct period days;
    bool announced;
    bool historic; /* it ended before Cups were announced */
    bool amended;  /* a recount changed it after it was decided */
    struct cup_round *rounds;
    size_t round_count;
    struct cup_entry *entries; /* of those with a card, in strcmp() order of `user` */
    size_t entry_count;
    bool changed; /* since it was stored */
};

struct cup_line {
    const struct cup_entry *entry;
    int points;
    int rounds_due; /* the divisor */
    int rounds_won;
    int average_hundredths;
    int rank; /* from 1, ties shared */
};

struct cup_table {
    const struct cup_line *lines; /* best first */
    size_t count;
};

int cup_points(int place);

/* Sets a line's figures, but for its rank, from the first `rounds` of a form. */
struct cup_line cup_add_up(const char *form, size_t rounds);

/* As it stood after the first `rounds` of the Cup. */
struct cup_table cup_table(struct arena *arena, const struct cup *cup, size_t rounds);

/* How its first players got to where the `last` table has them. */
struct cup_race {
    size_t player_count;
    size_t round_count;
    const int *places; /* each player's after each round; 0 before their first */
};
struct cup_race cup_race(struct arena *arena, const struct cup *cup, struct cup_table last);

/* How many lines have that rank or a better one. */
size_t cup_table_top(struct cup_table table, int rank);

/* Whether those who lead it are its champions. */
bool cup_is_decided(const struct cup *cup);

/* Whether it is to be announced once it has ended. */
bool cup_is_owed(const struct cup *cup);

/* How many of the table's first lines are champions: none until it is decided. */
size_t cup_champions(const struct cup *cup, struct cup_table table);

int cup_hole_count(const struct cup *cup);

/* By how many hundredths of a stroke their average is better than in `previous`; else 0. */
int cup_improvement(const struct cup_entry *entry, const struct cup *previous);
