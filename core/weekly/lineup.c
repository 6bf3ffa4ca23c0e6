#include "core/weekly/lineup.h"

#include <stdlib.h>
#include <string.h>

#include "core/text/spelling.h"

const struct lineup *lineups_playing(struct lineups lineups, int monday)
{
    const struct lineup *found = NULL;
    for (size_t i = 0; i < lineups.count && lineups.list[i].monday <= monday; i++) {
        found = &lineups.list[i];
    }
    return found != NULL && found->playing && found->squad_count > 1 ? found : NULL;
}

bool squad_names_agree(const char *left, const char *right)
{
    return strcmp(spelling_plain(left).text, spelling_plain(right).text) == 0;
}

/* `member_count` for someone who is in no squad. */
static size_t find_member(const struct lineup *lineup, const char *user)
{
    size_t at = 0;
    while (at < lineup->member_count && strcmp(lineup->members[at].user, user) != 0) {
        at++;
    }
    return at;
}

int lineup_squad_of(const struct lineup *lineup, const char *user)
{
    size_t at = find_member(lineup, user);
    return at < lineup->member_count ? lineup->members[at].squad : SQUAD_NONE;
}

int lineup_find(const struct lineup *lineup, const char *name)
{
    for (int squad = 0; squad < lineup->squad_count; squad++) {
        if (squad_names_agree(lineup->names[squad], name)) {
            return squad;
        }
    }
    return SQUAD_NONE;
}

int lineup_find_or_add(struct lineup *lineup, const char *name)
{
    if (lineup_find(lineup, name) == SQUAD_NONE && lineup->squad_count < SQUADS_MAX) {
        lineup->names[lineup->squad_count++] = name;
    }
    return lineup_find(lineup, name);
}

int lineup_size_of(const struct lineup *lineup, int squad)
{
    int size = 0;
    for (size_t i = 0; i < lineup->member_count; i++) {
        size += lineup->members[i].squad == squad;
    }
    return size;
}

void lineup_place(struct lineup *lineup, const char *user, int squad)
{
    size_t at = find_member(lineup, user);
    if (at < lineup->member_count) {
        lineup->members[at] = lineup->members[--lineup->member_count];
    }
    if (squad != SQUAD_NONE) {
        lineup->members[lineup->member_count++] = (struct squad_member){user, squad};
    }
}

void lineup_disband(struct lineup *lineup, int squad)
{
    size_t kept = 0;
    for (size_t i = 0; i < lineup->member_count; i++) {
        struct squad_member member = lineup->members[i];
        if (member.squad != squad) {
            member.squad -= member.squad > squad;
            lineup->members[kept++] = member;
        }
    }
    lineup->member_count = kept;
    lineup->squad_count--;
    for (int later = squad; later < lineup->squad_count; later++) {
        lineup->names[later] = lineup->names[later + 1];
    }
}

struct seed {
    struct squad_member *member;
    int handicap; /* in hundredths, so that every sum is exact */
};

static int compare_seeds(const void *left, const void *right)
{
    const struct seed *a = left;
    const struct seed *b = right;
    return a->handicap != b->handicap ? a->handicap - b->handicap : (int)(a->member - b->member);
}

/* Swaps the two if that brings their squads' means closer. */
static void try_swap(const struct seed *a, const struct seed *b, long long *sums, const int *sizes)
{
    int one = a->member->squad;
    int other = b->member->squad;
    long long moved = b->handicap - a->handicap;
    long long gap = sums[one] * sizes[other] - sums[other] * sizes[one];
    if (llabs(gap + moved * (sizes[one] + sizes[other])) < llabs(gap)) {
        sums[one] += moved;
        sums[other] -= moved;
        a->member->squad = other;
        b->member->squad = one;
    }
}

void lineup_balance(struct arena *arena, struct lineup *lineup, const struct handicap *handicaps)
{
    size_t count = lineup->member_count;
    struct seed *seeds = arena_new(arena, count, sizeof *seeds);
    for (size_t i = 0; i < count; i++) {
        seeds[i] = (struct seed){&lineup->members[i], handicap_hundredths(handicaps[i])};
    }
    qsort(seeds, count, sizeof *seeds, compare_seeds);
    long long sums[SQUADS_MAX] = {0};
    int sizes[SQUADS_MAX] = {0};
    int squads = lineup->squad_count;
    /* Dealt there and back, as captains would pick. */
    for (size_t i = 0; i < count; i++) {
        int turn = (int)i % (2 * squads);
        int squad = turn < squads ? turn : 2 * squads - 1 - turn;
        seeds[i].member->squad = squad;
        sums[squad] += seeds[i].handicap;
        sizes[squad]++;
    }
    for (size_t a = 0; a < count; a++) {
        for (size_t b = a + 1; b < count; b++) {
            try_swap(&seeds[a], &seeds[b], sums, sizes);
        }
    }
}

/* A run of players who keep one time. */
struct clock_group {
    const struct zoned_player *first;
    size_t count;
    const char *zone; /* the commonest */
};

static struct clock_group take_group(const struct zoned_player *players, size_t count)
{
    struct clock_group group = {players, 0, players->zone};
    size_t longest = 0;
    for (size_t run = 0; group.count < count && players[group.count].zone != NULL &&
                         strcmp(players[group.count].clock, players->clock) == 0;
         group.count++) {
        const struct zoned_player *player = &players[group.count];
        run = run > 0 && strcmp(player->zone, player[-1].zone) == 0 ? run + 1 : 1;
        if (run > longest) {
            longest = run;
            group.zone = player->zone;
        }
    }
    return group;
}

static int compare_groups(const void *left, const void *right)
{
    const struct clock_group *a = left;
    const struct clock_group *b = right;
    return a->count != b->count ? (int)b->count - (int)a->count : strcmp(a->zone, b->zone);
}

static const char *city_of(struct arena *arena, const char *zone)
{
    const char *slash = strrchr(zone, '/');
    char *city = arena_copy_text(arena, slash != NULL ? slash + 1 : zone);
    for (char *gap = city; (gap = strchr(gap, '_')) != NULL;) {
        *gap = ' ';
    }
    return city;
}

struct lineup lineup_by_zone(struct arena *arena, const struct zoned_player *players, size_t count)
{
    struct clock_group *groups = arena_new(arena, count, sizeof *groups);
    size_t group_count = 0;
    for (size_t at = 0; at < count;) {
        struct clock_group group = take_group(&players[at], count - at);
        at += group.count > 0 ? group.count : 1;
        if (group.count >= SQUAD_PLAYERS_MIN) {
            groups[group_count++] = group;
        }
    }
    qsort(groups, group_count, sizeof *groups, compare_groups);
    struct lineup lineup = {.members = arena_new(arena, count, sizeof *lineup.members)};
    for (size_t i = 0; i < group_count && i < SQUADS_MAX; i++) {
        const char *city = city_of(arena, groups[i].zone);
        int squad = lineup_find_or_add(
            &lineup, lineup_find(&lineup, city) == SQUAD_NONE ? city : groups[i].zone);
        for (size_t each = 0; each < groups[i].count; each++) {
            lineup.members[lineup.member_count++] =
                (struct squad_member){groups[i].first[each].user, squad};
        }
    }
    return lineup;
}
