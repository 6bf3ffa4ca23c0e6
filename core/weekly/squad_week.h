/* Squads against each other: days, weeks, and the weeks won in a quarter. */
#pragma once

#include "core/weekly/lineup.h"
#include "core/weekly/scorebook.h"

struct squad_day {
    int day;
    bool won[SQUADS_MAX];
    int best_hundredths; /* the winners' mean; 0 if nobody won */
};

struct squad_week {
    const struct lineup *lineup;
    struct squad_day days[WEEK_DAYS]; /* the holes that have closed */
    int day_count;
    int days_won[SQUADS_MAX];
    int order[SQUADS_MAX]; /* the squads, with most days first */
    int leader_count;      /* the first so many lead, or have won; 0 until a day is won */
    bool finished;
};

struct squad_week squad_week_play(const struct scorebook *book, const struct lineup *lineup,
                                  int monday);

struct squad_line {
    const char *name;
    int weeks_won;
};

struct squad_table {
    struct squad_line *lines; /* those that have won a week, with most first */
    size_t count;
};

/* Of the book's finished weeks. A squad is known by its name. */
struct squad_table squad_table(struct arena *arena, const struct scorebook *book,
                               struct lineups lineups);

int squad_table_weeks_of(struct squad_table table, const char *name);

/* How many lines share the top. */
size_t squad_table_champions(struct squad_table table);
