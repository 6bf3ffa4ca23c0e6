#include "core/golf/cup_book.h"

#include <string.h>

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
        book->players[at].user = user;
    }
    return &book->players[at];
}

static bool is_due(const struct cup_player *player, const struct cup_round *round)
{
    return round->number >= player->first_round &&
           !away_excuses(player->leaves, player->leave_count, round->holes, round->hole_count);
}

/* Lengthens a form to all the Cup's rounds, as for someone with no card in the further ones. */
static char *fill_form(struct cup_book *book, const struct cup *cup, struct cup_entry *entry)
{
    const struct cup_player *player = cup_book_player(book, entry->user);
    size_t length = strlen(entry->form);
    char *form = extend(book->arena, entry->form, length, 1, cup->round_count + 1 - length);
    for (; length < cup->round_count; length++) {
        form[length] = is_due(player, &cup->rounds[length]) ? FORM_MISSED : FORM_NOT_DUE;
    }
    entry->form = form;
    return form;
}

/* The entries have room. */
static void enter_card(struct cup_book *book, struct cup *cup, const struct card *card)
{
    size_t at = place_of(card->user, cup->entries, cup->entry_count, sizeof *cup->entries);
    struct cup_entry *entry = &cup->entries[at];
    if (at == cup->entry_count || strcmp(entry->user, card->user) != 0) {
        memmove(entry + 1, entry, (cup->entry_count++ - at) * sizeof *entry);
        *entry = (struct cup_entry){.user = card->user, .name = card->name, .form = ""};
    }
    char *mark = &fill_form(book, cup, entry)[cup->round_count - 1];
    int place = card->rank <= CUP_PLACES_PAID ? '0' + card->rank : FORM_UNPLACED;
    *mark = (char)(*mark == FORM_MISSED ? place : FORM_EXCUSED);
    for (int hole = 0; hole < card->hole_count; hole++) {
        if (card->played[hole]) {
            entry->games++;
            entry->strokes += card->scores[hole];
            entry->aces += card->scores[hole] == 1;
        }
    }
}

static void enter_round(struct cup_book *book, struct cup *cup, const struct round *round,
                        const struct card *cards, size_t count)
{
    struct arena *arena = book->arena;
    size_t holes = (size_t)round->hole_count;
    cup->rounds = extend(arena, cup->rounds, cup->round_count, sizeof *cup->rounds, 1);
    cup->rounds[cup->round_count++] = (struct cup_round){
        round->number, extend(arena, round->holes, holes, sizeof *round->holes, 0), holes};
    cup->entries = extend(arena, cup->entries, cup->entry_count, sizeof *cup->entries, count);
    for (size_t i = 0; i < count; i++) {
        enter_card(book, cup, &cards[i]);
    }
    for (size_t i = 0; i < cup->entry_count; i++) {
        if (strlen(cup->entries[i].form) < cup->round_count) {
            fill_form(book, cup, &cup->entries[i]);
        }
    }
    cup->changed = true;
}

struct cup *cup_book_enter(struct cup_book *book, const struct round *round,
                           const struct card *cards, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct cup_player *player = cup_book_player(book, cards[i].user);
        player->first_round = player->first_round > 0 ? player->first_round : round->number;
    }
    int day = round->last_day;
    size_t at = 0;
    for (; at < book->cup_count && book->cups[at].days.first <= day; at++) {
        const struct cup *cup = &book->cups[at];
        if (day <= cup->days.last && !cup->announced) {
            break;
        }
        day = day <= cup->days.last ? cup->days.last + 1 : day;
    }
    if (at == book->cup_count || book->cups[at].days.first > day) {
        struct period days;
        if (count < 2 || !cup_terms_days(&book->terms, day, &days)) {
            return NULL;
        }
        book->cups = extend(book->arena, book->cups, book->cup_count, sizeof *book->cups, 1);
        memmove(&book->cups[at + 1], &book->cups[at],
                (book->cup_count++ - at) * sizeof *book->cups);
        book->cups[at] = (struct cup){.days = days};
    }
    if (count > 1) {
        enter_round(book, &book->cups[at], round, cards, count);
    }
    return &book->cups[at];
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
