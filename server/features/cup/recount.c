#include "server/features/cup/cup.h"

#include <string.h>

#include "db/golf/cups.h"
#include "db/golf/rounds.h"

struct cup_recount {
    struct cup_book book;
    const struct recount *recount;
    int old_rounds; /* announced by a version that did not record when, and perhaps had no Cups */
};

static void enter(const struct tallied_round *result, void *context)
{
    struct cup_recount *cups = context;
    cups->old_rounds = result->announcement->at == 0 ? result->round->number : cups->old_rounds;
    cup_book_enter_again(&cups->book, result, recount_covers(cups->recount, result->round));
}

static bool is_unchanged(const struct cup *before, const struct cup *after)
{
    bool same =
        before->round_count == after->round_count && before->entry_count == after->entry_count;
    for (size_t i = 0; same && i < after->entry_count; i++) {
        const struct cup_entry *old = &before->entries[i];
        const struct cup_entry *new = &after->entries[i];
        same = strcmp(old->user, new->user) == 0 && strcmp(old->form, new->form) == 0 &&
               old->games == new->games && old->strokes == new->strokes && old->aces == new->aces;
    }
    return same;
}

static struct winners champions_of(struct db *db, const struct cup *cup)
{
    struct cup_table table = cup_table(db_arena(db), cup, cup->round_count);
    size_t count = cup_champions(cup, table);
    struct winners champions = {db_new(db, count, sizeof *champions.list), 0};
    for (size_t i = 0; i < count; i++) {
        recount_add_winner(db, &champions, table.lines[i].entry->user, table.lines[i].entry->name);
    }
    return champions;
}

static void store_again(struct game *game, struct recount *recount, const struct cup *before,
                        struct cup *cup)
{
    struct db *db = game->db;
    cup->amended |= cup_is_decided(before);
    db_cup_delete(db, game->channel.key, cup);
    db_cup_save(db, game->channel.key, cup);
    recount_amend(db, recount,
                  (struct amendment){.title = db_printf(db, "%s Cup", period_name(cup->days).text),
                                     .before = champions_of(db, before),
                                     .after = champions_of(db, cup)});
}

void cup_recount(struct game *game, struct recount *recount)
{
    struct db *db = game->db;
    struct channel_key key = game->channel.key;
    int day = recount->days.days[0];
    struct cup_recount cups = {.book.terms = keeping_read_terms(game), .recount = recount};
    struct cup_book *book = &cups.book;
    db_cups_read(db_cups_request(db, key, (struct period){day, PERIOD_UNENDING}), book);
    cup_book_empty(book, day);
    if (book->emptied_count > 0 && book->emptied->rounds->holes[0] < day) {
        day = book->emptied->rounds->holes[0];
    }
    const struct announced_round *rounds = NULL;
    size_t count = db_announced_rounds(db, key, (struct period){day, PERIOD_UNENDING}, &rounds);
    if (count > 0) {
        db_cup_players_read(db_cup_players_request(db, key, rounds->round.holes[0]), book);
    }
    recount_tally(game, rounds, count, enter, &cups);
    for (size_t i = 0; i < book->cup_count; i++) {
        struct cup *cup = &book->cups[i];
        const struct cup *before = cup_book_before(book, cup);
        if (cup->changed && before == NULL) {
            cup->historic = cup->days.last < game_today(game) &&
                            cup->rounds[cup->round_count - 1].number <= cups.old_rounds;
            db_cup_save(db, key, cup);
        } else if (cup->changed && !is_unchanged(before, cup)) {
            store_again(game, recount, before, cup);
        }
    }
    const struct cup *owed = cup_book_owed(book);
    if (owed != NULL &&
        (game->channel.owed_after < 0 || owed->days.last < game->channel.owed_after)) {
        game->channel.owed_after = owed->days.last;
    }
}
