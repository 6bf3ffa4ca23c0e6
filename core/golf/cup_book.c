#include "core/golf/cup_book.h"

#include <string.h>

#include "core/golf/anonymous.h"

/* The list with a zeroed item at `index`. Its room doubles, so it must have come from here. */
static void *make_room(struct arena *arena, void *list, size_t count, size_t size, size_t index)
{
    char *items = list;
    if ((count & (count - 1)) == 0) {
        items = arena_new(arena, count > 0 ? 2 * count : 1, size);
        if (count > 0) {
            memcpy(items, list, count * size);
        }
    }
    memmove(items + (index + 1) * size, items + index * size, (count - index) * size);
    memset(items + index * size, 0, size);
    return items;
}

/* A copy with room for `more`. */
static void *extend(struct arena *arena, const void *list, size_t count, size_t size, size_t more)
{
    void *items = arena_new(arena, count + more, size);
    return count > 0 ? memcpy(items, list, count * size) : items;
}

/* Where `user` is or belongs, among records that begin with theirs. */
static size_t place_of(const char *user, const void *list, size_t count, size_t size)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = (low + count) / 2;
        const void *record = (const char *)list + middle * size;
        if (strcmp(*(const char *const *)record, user) < 0) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

struct cup_player *cup_book_player(struct cup_book *book, const char *user)
{
    size_t size = sizeof *book->players;
    size_t at = place_of(user, book->players, book->player_count, size);
    if (at == book->player_count || strcmp(book->players[at].user, user) != 0) {
        book->players = make_room(book->arena, book->players, book->player_count++, size, at);
        book->players[at].user = arena_copy_text(book->arena, user);
    }
    return &book->players[at];
}

/* The round's place in the Cup, or `round_count` if it is not in it. */
static size_t index_of_round(const struct cup *cup, int number)
{
    size_t index = 0;
    while (index < cup->round_count && cup->rounds[index].number != number) {
        index++;
    }
    return index;
}

const struct cup *cup_book_before(const struct cup_book *book, const struct cup *cup)
{
    for (size_t i = 0; i < book->emptied_count; i++) {
        if (book->emptied[i].days.last == cup->days.last) {
            return &book->emptied[i];
        }
    }
    return NULL;
}

/* A player's character for a round before the recount, or 0. */
static int mark_before(const struct cup_book *book, const struct cup *cup, const char *user,
                       int number)
{
    const struct cup *old = cup_book_before(book, cup);
    if (old == NULL) {
        return 0;
    }
    size_t at = place_of(user, old->entries, old->entry_count, sizeof *old->entries);
    return at < old->entry_count && strcmp(old->entries[at].user, user) == 0
               ? (unsigned char)old->entries[at].form[index_of_round(old, number)]
               : 0;
}

/* Whether the Cup leaves the round out for someone who sat it out. */
static bool is_excused(const struct cup_book *book, const struct cup *cup,
                       const struct cup_player *player, const struct cup_round *round)
{
    /* An erasure deletes days away, so only the table remembers them. */
    int mark = anonymous_is(player->user) ? mark_before(book, cup, player->user, round->number) : 0;
    if (mark != 0) {
        return mark == FORM_NOT_DUE || mark == FORM_EXCUSED;
    }
    return round->number < player->first_round ||
           (away_excuses(player->leaves, player->leave_count, round->holes, round->hole_count) &&
            periods_find(player->disqualified, round->holes, round->hole_count) == NULL);
}

/* Lengthens a form to all the Cup's rounds, as for someone with no card in the further ones. */
static char *fill_form(struct cup_book *book, const struct cup *cup, struct cup_entry *entry)
{
    const struct cup_player *player = cup_book_player(book, entry->user);
    size_t length = strlen(entry->form);
    char *form = extend(book->arena, entry->form, length, 1, cup->round_count + 1 - length);
    for (; length < cup->round_count; length++) {
        form[length] =
            is_excused(book, cup, player, &cup->rounds[length]) ? FORM_NOT_DUE : FORM_MISSED;
    }
    entry->form = form;
    return form;
}

static struct cup_entry *entry_of(struct cup_book *book, struct cup *cup, const struct card *card)
{
    size_t at = place_of(card->user, cup->entries, cup->entry_count, sizeof *cup->entries);
    if (at == cup->entry_count || strcmp(cup->entries[at].user, card->user) != 0) {
        memmove(&cup->entries[at + 1], &cup->entries[at],
                (cup->entry_count++ - at) * sizeof *cup->entries);
        cup->entries[at] = (struct cup_entry){
            .user = cup_book_player(book, card->user)->user,
            .name = card->name != NULL ? arena_copy_text(book->arena, card->name) : NULL,
            .form = "",
        };
    }
    return &cup->entries[at];
}

/* The entries have room. */
static void enter_card(struct cup_book *book, struct cup *cup, const struct card *card,
                       bool excuses_cards)
{
    struct cup_entry *entry = entry_of(book, cup, card);
    char *mark = &fill_form(book, cup, entry)[cup->round_count - 1];
    int place = card->rank <= CUP_PLACES_PAID ? '0' + card->rank : FORM_UNPLACED;
    *mark = (char)(excuses_cards && *mark == FORM_NOT_DUE ? FORM_EXCUSED : place);
    for (int hole = 0; hole < card->hole_count; hole++) {
        if (card->played[hole]) {
            entry->games++;
            entry->strokes += card->scores[hole];
            entry->aces += card->scores[hole] == 1;
        }
    }
}

static void enter_round(struct cup_book *book, struct cup *cup, const struct tallied_round *result)
{
    struct arena *arena = book->arena;
    const struct round *round = result->round;
    size_t holes = (size_t)round->hole_count;
    cup->rounds = extend(arena, cup->rounds, cup->round_count, sizeof *cup->rounds, 1);
    cup->rounds[cup->round_count++] = (struct cup_round){
        round->number, extend(arena, round->holes, holes, sizeof *round->holes, 0), holes};
    cup->entries =
        extend(arena, cup->entries, cup->entry_count, sizeof *cup->entries, result->card_count);
    for (size_t i = 0; i < result->card_count; i++) {
        enter_card(book, cup, &result->cards[i], result->announcement->excuses_cards);
    }
    for (size_t i = 0; i < cup->entry_count; i++) {
        if (strlen(cup->entries[i].form) < cup->round_count) {
            fill_form(book, cup, &cup->entries[i]);
        }
    }
    cup->changed = true;
}

/*
 * Notes first rounds, and tells whether two played. The disqualified count, so that it makes no
 * difference whether their ruling came before the result or after it.
 */
static bool note_players(struct cup_book *book, const struct tallied_round *result)
{
    const char *last = NULL;
    size_t players = 0;
    for (size_t i = 0; i < result->submission_count; i++) {
        const struct submission *each = &result->submissions[i];
        if (round_hole_index(result->round, each->puzzle) >= 0 &&
            (last == NULL || strcmp(last, each->user) != 0)) {
            struct cup_player *player = cup_book_player(book, each->user);
            player->first_round =
                player->first_round != 0 ? player->first_round : result->round->number;
            last = each->user;
            players++;
        }
    }
    return players > 1;
}

/* With `begins`, it is added if need be. NULL if there is none. */
static struct cup *cup_of_day(struct cup_book *book, int day, bool begins)
{
    size_t at = 0;
    while (at < book->cup_count && book->cups[at].days.last < day) {
        at++;
    }
    if (at < book->cup_count && book->cups[at].days.first <= day) {
        return &book->cups[at];
    }
    struct period days;
    if (!begins || !cup_terms_days(&book->terms, day, &days)) {
        return NULL;
    }
    book->cups = extend(book->arena, book->cups, book->cup_count, sizeof *book->cups, 1);
    memmove(&book->cups[at + 1], &book->cups[at], (book->cup_count++ - at) * sizeof *book->cups);
    book->cups[at] = (struct cup){.days = days};
    return &book->cups[at];
}

struct cup *cup_book_enter(struct cup_book *book, const struct tallied_round *result)
{
    bool contested = note_players(book, result);
    struct cup *cup = cup_of_day(book, result->round->last_day, contested);
    while (cup != NULL && cup->announced) {
        cup = cup_of_day(book, cup->days.last + 1, contested);
    }
    if (cup != NULL && contested) {
        enter_round(book, cup, result);
    }
    return cup;
}

void cup_book_empty(struct cup_book *book, int day)
{
    struct cup *emptied = arena_new(book->arena, book->cup_count, sizeof *emptied);
    book->emptied = emptied;
    for (struct cup *cup = book->cups; cup < book->cups + book->cup_count; cup++) {
        if (cup->days.last >= day) {
            emptied[book->emptied_count++] = *cup;
            cup->round_count = cup->entry_count = 0;
        }
    }
}

void cup_book_enter_again(struct cup_book *book, const struct tallied_round *result, bool may_join)
{
    int day = may_join && note_players(book, result) ? result->round->last_day : -1;
    for (const struct cup *old = book->emptied; old < book->emptied + book->emptied_count; old++) {
        day = index_of_round(old, result->round->number) < old->round_count ? old->days.last : day;
    }
    struct cup *cup = day >= 0 ? cup_of_day(book, day, true) : NULL;
    if (cup != NULL) {
        enter_round(book, cup, result);
    }
}

struct cup *cup_book_owed(const struct cup_book *book)
{
    for (size_t i = 0; i < book->cup_count; i++) {
        if (cup_is_owed(&book->cups[i])) {
            return &book->cups[i];
        }
    }
    return NULL;
}

const struct cup *cup_book_previous(const struct cup_book *book, const struct cup *cup)
{
    return cup > book->cups && cup[-1].days.last + 1 == cup->days.first ? cup - 1 : NULL;
}
