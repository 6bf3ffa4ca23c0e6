#include "core/golf/cup.h"

#include <stdlib.h>
#include <string.h>

#include "core/golf/stats.h"

int cup_points(int place)
{
    static const int POINTS[CUP_PLACES_PAID] = {10, 7, 5, 4, 3, 2};
    return place >= 1 && place <= CUP_PLACES_PAID ? POINTS[place - 1] : 1;
}

struct cup_line cup_add_up(const char *form, size_t rounds)
{
    struct cup_line line = {0};
    for (size_t i = 0; i < rounds && form[i] != '\0'; i++) {
        bool scored = form[i] >= FORM_UNPLACED && form[i] <= '0' + CUP_PLACES_PAID;
        line.points += scored ? cup_points(form[i] - '0') : 0;
        line.rounds_due += scored || form[i] == FORM_MISSED;
        line.rounds_won += form[i] == '1';
    }
    int half = (int)(rounds + 1) / 2;
    line.rounds_due = line.rounds_due > half ? line.rounds_due : half;
    line.average_hundredths = stats_average(line.points, line.rounds_due);
    return line;
}

static int compare_merit(const struct cup_line *left, const struct cup_line *right)
{
    int order = right->points * left->rounds_due - left->points * right->rounds_due;
    return order != 0 ? order : right->rounds_won - left->rounds_won;
}

static const char *name_of(const struct cup_line *line)
{
    return line->entry->name != NULL ? line->entry->name : line->entry->user;
}

static int compare_lines(const void *a, const void *b)
{
    const struct cup_line *left = a;
    const struct cup_line *right = b;
    int order = compare_merit(left, right);
    order = order != 0 ? order : strcmp(name_of(left), name_of(right));
    return order != 0 ? order : strcmp(left->entry->user, right->entry->user);
}

struct cup_table cup_table(struct arena *arena, const struct cup *cup, size_t rounds)
{
    static const char WITHOUT_CARD[] = {FORM_MISSED, FORM_NOT_DUE, '\0'};
    struct cup_line *lines = arena_new(arena, cup->entry_count, sizeof *lines);
    size_t count = 0;
    for (size_t i = 0; i < cup->entry_count; i++) {
        if (strspn(cup->entries[i].form, WITHOUT_CARD) < rounds) {
            lines[count] = cup_add_up(cup->entries[i].form, rounds);
            lines[count++].entry = &cup->entries[i];
        }
    }
    qsort(lines, count, sizeof *lines, compare_lines);
    for (size_t i = 0; i < count; i++) {
        bool tied = i > 0 && compare_merit(&lines[i - 1], &lines[i]) == 0;
        lines[i].rank = tied ? lines[i - 1].rank : (int)i + 1;
    }
    return (struct cup_table){lines, count};
}

/* NULL for someone with no card in it. */
static const struct cup_line *find_line(struct cup_table table, const char *user)
{
    for (size_t i = 0; i < table.count; i++) {
        if (strcmp(table.lines[i].entry->user, user) == 0) {
            return &table.lines[i];
        }
    }
    return NULL;
}

struct cup_race cup_race(struct arena *arena, const struct cup *cup, struct cup_table last)
{
    size_t count = last.count < CUP_RACE_PLAYERS ? last.count : CUP_RACE_PLAYERS;
    int *places = arena_new(arena, count * cup->round_count, sizeof *places);
    for (size_t round = 0; round < cup->round_count; round++) {
        struct arena scratch = {0};
        struct cup_table table = cup_table(&scratch, cup, round + 1);
        for (size_t i = 0; i < count; i++) {
            const struct cup_line *line = find_line(table, last.lines[i].entry->user);
            places[i * cup->round_count + round] = line != NULL ? line->rank : 0;
        }
        arena_release(&scratch);
    }
    return (struct cup_race){count, cup->round_count, places};
}

size_t cup_table_top(struct cup_table table, int rank)
{
    size_t count = 0;
    while (count < table.count && table.lines[count].rank <= rank) {
        count++;
    }
    return count;
}

bool cup_is_decided(const struct cup *cup)
{
    return cup->round_count >= CUP_ROUNDS_MIN && (cup->announced || cup->historic);
}

bool cup_is_owed(const struct cup *cup)
{
    return cup->round_count >= CUP_ROUNDS_MIN && cup->entry_count > 0 && !cup_is_decided(cup);
}

size_t cup_champions(const struct cup *cup, struct cup_table table)
{
    return cup_is_decided(cup) ? cup_table_top(table, 1) : 0;
}

int cup_hole_count(const struct cup *cup)
{
    size_t holes = 0;
    for (size_t i = 0; i < cup->round_count; i++) {
        holes += cup->rounds[i].hole_count;
    }
    return (int)holes;
}

int cup_improvement(const struct cup_entry *entry, const struct cup *previous)
{
    for (size_t i = 0; entry->games >= CUP_IMPROVED_GAMES_MIN && i < previous->entry_count; i++) {
        const struct cup_entry *before = &previous->entries[i];
        if (before->games >= CUP_IMPROVED_GAMES_MIN && strcmp(before->user, entry->user) == 0) {
            int gain = stats_average(before->strokes, before->games) -
                       stats_average(entry->strokes, entry->games);
            return gain > 0 ? gain : 0;
        }
    }
    return 0;
}
