#include "core/weekly/draw.h"

#include <stdlib.h>
#include <string.h>

/* Players are indices. With an odd number, index `count` is nobody, and their opponent has a bye.
 */
struct pairing {
    const struct entrant **players;
    size_t count;
    size_t *opponents;
    uint8_t *met; /* for each two indices, the higher the later; 0 if no meeting is remembered */
};

static uint8_t *met(const struct pairing *pairing, size_t a, size_t b)
{
    size_t high = a > b ? a : b;
    return &pairing->met[high * (high + 1) / 2 + (a + b - high)];
}

static int compare_with_entrant(const void *user, const void *entrant)
{
    return strcmp(user, (*(const struct entrant *const *)entrant)->user);
}

static const struct entrant **find(const struct pairing *pairing, const char *user)
{
    return user == NULL ? &pairing->players[pairing->count]
                        : bsearch(user, pairing->players, pairing->count, sizeof(struct entrant *),
                                  compare_with_entrant);
}

static void recall(const struct pairing *pairing, const struct draw_facts *facts)
{
    for (size_t i = 0; i < facts->earlier.count; i++) {
        const struct match *match = &facts->earlier.list[i];
        const struct entrant **a = find(pairing, match->players[0]);
        const struct entrant **b = find(pairing, match->players[1]);
        int weeks_ago = (facts->monday - match->monday) / WEEK_DAYS;
        if (a != NULL && b != NULL && weeks_ago <= DRAW_WEEKS_REMEMBERED) {
            *met(pairing, (size_t)(a - pairing->players), (size_t)(b - pairing->players)) =
                (uint8_t)(DRAW_WEEKS_REMEMBERED + 1 - weeks_ago);
        }
    }
}

/* Pairs the two, and their former opponents with each other. */
static void bring_together(const struct pairing *pairing, size_t a, size_t b)
{
    size_t *opponents = pairing->opponents;
    size_t left[] = {opponents[a], opponents[b]};
    opponents[left[0]] = left[1];
    opponents[left[1]] = left[0];
    opponents[a] = b;
    opponents[b] = a;
}

/* The week's round of a round robin: one index stays put, and the rest turn around it. */
static void pair_in_a_circle(const struct pairing *pairing, size_t week)
{
    size_t turning = pairing->count - 1 + pairing->count % 2;
    size_t top = week % turning;
    for (size_t i = 0; i < turning; i++) {
        pairing->opponents[i] = (2 * top + turning - i) % turning;
    }
    pairing->opponents[top] = turning;
    pairing->opponents[turning] = top;
}

static void give_bye(const struct pairing *pairing)
{
    size_t nobody = pairing->count;
    for (size_t i = 0; i < pairing->count; i++) {
        if (*met(pairing, i, nobody) < *met(pairing, pairing->opponents[nobody], nobody)) {
            bring_together(pairing, i, nobody);
        }
    }
}

/* Of two matches: the later of their last meetings counts first. */
static int staleness(int one, int other)
{
    return one > other ? one * (UINT8_MAX + 1) + other : other * (UINT8_MAX + 1) + one;
}

static bool has_rematch(const struct pairing *pairing, size_t player)
{
    size_t opponent = pairing->opponents[player];
    return opponent != pairing->count && *met(pairing, player, opponent) > 0;
}

/* False if there was no swap to make. */
static bool swap_opponents(const struct pairing *pairing)
{
    const size_t *opponents = pairing->opponents;
    bool swapped = false;
    for (size_t a = 0; a < pairing->count; a++) {
        for (size_t b = 0; b < pairing->count && has_rematch(pairing, a); b++) {
            if (b != a && opponents[b] < pairing->count &&
                staleness(*met(pairing, a, b), *met(pairing, opponents[a], opponents[b])) <
                    staleness(*met(pairing, a, opponents[a]), *met(pairing, b, opponents[b]))) {
                bring_together(pairing, a, b);
                swapped = true;
            }
        }
    }
    return swapped;
}

static bool is_mostly_away(const struct draw_facts *facts, const struct entrant *entrant)
{
    int away = 0;
    for (int i = 0; i < facts->hole_count; i++) {
        away += (entrant->away >> (facts->holes[i] - facts->monday)) & 1;
    }
    return 2 * away > facts->hole_count;
}

static struct match match_of(const struct draw_facts *facts, const struct entrant *a,
                             const struct entrant *b)
{
    if (b == NULL) {
        return (struct match){.monday = facts->monday, .players = {a->user}};
    }
    return (struct match){facts->monday,
                          {a->user, b->user},
                          {handicap_strokes(a->handicap, b->handicap, facts->hole_count),
                           handicap_strokes(b->handicap, a->handicap, facts->hole_count)},
                          {a->away, b->away}};
}

struct matches draw_make(struct arena *arena, const struct draw_facts *facts)
{
    size_t room = facts->entrant_count + 1;
    struct pairing pairing = {
        .players = arena_new(arena, room, sizeof(struct entrant *)),
        .opponents = arena_new(arena, room, sizeof *pairing.opponents),
        .met = arena_new(arena, room * (room + 1) / 2, sizeof *pairing.met),
    };
    struct match *list = arena_new(arena, room, sizeof *list);
    size_t count = 0;
    for (size_t i = 0; i < facts->entrant_count; i++) {
        if (is_mostly_away(facts, &facts->entrants[i])) {
            list[count++] = match_of(facts, &facts->entrants[i], NULL);
        } else {
            pairing.players[pairing.count++] = &facts->entrants[i];
        }
    }
    if (pairing.count < 2 || facts->hole_count == 0) {
        return (struct matches){list, 0};
    }
    recall(&pairing, facts);
    pair_in_a_circle(&pairing, (size_t)facts->monday / WEEK_DAYS);
    if (pairing.count % 2 == 1) {
        give_bye(&pairing);
    }
    while (swap_opponents(&pairing)) {
    }
    for (size_t i = 0; i < pairing.count; i++) {
        if (i < pairing.opponents[i]) {
            list[count++] =
                match_of(facts, pairing.players[i], pairing.players[pairing.opponents[i]]);
        }
    }
    return (struct matches){list, count};
}
