#include "server/features/cup/cup.h"

#include "db/golf/cups.h"
#include "server/game/settle.h"
#include "server/outbox/post.h"

struct keeping {
    struct db_rows *terms;
    struct cups_request cups;
    struct cup_players_request players;
    struct cup_book book; /* read when it is first needed */
};

void *keeping_prepare(struct game *game)
{
    struct db *db = game->db;
    struct channel_key key = game->channel.key;
    int first = game->timeline.announced_through + 1;
    int owed = game->channel.owed_after;
    struct keeping *keeping = db_new(db, 1, sizeof *keeping);
    keeping->terms = db_cup_terms_request(db, key);
    keeping->cups = db_cups_request(
        db, key, (struct period){owed >= 0 && owed < first ? owed : first, INT_MAX});
    keeping->players = db_cup_players_request(db, key, first);
    return keeping;
}

/* NULL unless a result or a Cup is due. */
static struct cup_book *book_of(const struct game *game)
{
    struct keeping *keeping = game_hooks_prepared(game, keeping_prepare);
    if (keeping == NULL) {
        return NULL;
    }
    if (keeping->book.arena == NULL) {
        keeping->book.terms = db_cup_terms_read(keeping->terms, game->channel.options.cup);
        db_cups_read(keeping->cups, &keeping->book);
        db_cup_players_read(keeping->players, &keeping->book);
    }
    return &keeping->book;
}

void keeping_add_to_result(struct message *message, struct game *game,
                           const struct tallied_round *result, const json_t *facts)
{
    (void)facts;
    struct channel_key key = game->channel.key;
    struct cup_book *book = book_of(game);
    /* Without a book, the result is being written again. */
    const struct cup *cup =
        book != NULL
            ? cup_book_enter(book, result)
            : keeping_read(game->db, key, db_cup_of_round(game->db, key, result->round->number),
                           &(struct cup_book){0});
    if (cup != NULL) {
        wording_add_top_three(message, cup, result->round->number);
    }
}

static json_t *write_finish(const struct cup_book *book, const struct cup *cup)
{
    struct message message = {0};
    wording_add_finish(&message, cup, cup_book_previous(book, cup));
    return message_finish_pages(&message);
}

static void announce(struct game *game, const struct cup_book *book, struct cup *cup)
{
    cup->announced = true;
    cup->changed = true;
    post_enqueue(game->db, game->channel.key,
                 (struct post){
                     .event_type = "cup_finished",
                     .subject = db_printf(game->db, "cup:%d", cup->days.first),
                     .pages = write_finish(book, cup),
                     .facts = json_pack("{s:i}", "cup", cup->days.last),
                     .keep = true,
                     .follow_up_kind = &RACE_JOB,
                     .follow_up = json_pack("{s:i, s:i}", "first_day", cup->days.first, "last_day",
                                            cup->days.last),
                 },
                 game->now.instant);
}

void keeping_post_after_golf(struct game *game)
{
    struct cup_book *book = book_of(game);
    if (book == NULL) {
        return;
    }
    struct agenda agenda = game_agenda(game);
    struct cup *owed = NULL;
    while ((owed = cup_book_owed(book)) != NULL && agenda_is_past(&agenda, owed->days.last) &&
           !settle_must_wait(game, owed->days.last)) {
        announce(game, book, owed);
    }
    game->channel.owed_after = owed != NULL ? owed->days.last : -1;
    for (size_t i = 0; i < book->cup_count; i++) {
        if (book->cups[i].changed) {
            db_cup_save(game->db, game->channel.key, &book->cups[i]);
        }
    }
}

struct cup_terms keeping_read_terms(const struct game *game)
{
    return db_cup_terms_read(db_cup_terms_request(game->db, game->channel.key),
                             game->channel.options.cup);
}

int keeping_choose(struct game *game, enum setting setting, const struct options *wanted)
{
    if (setting != SETTING_CUP) {
        return 0;
    }
    struct cup_terms terms = keeping_read_terms(game);
    int first_day = cup_terms_choose(&terms, wanted->cup, game_today(game));
    db_cup_terms_save(game->db, game->channel.key, &terms);
    return first_day;
}

const struct cup *keeping_read(struct db *db, struct channel_key key, int day,
                               struct cup_book *book)
{
    db_cups_read(db_cups_request(db, key, (struct period){day, day}), book);
    const struct cup *last = book->cup_count > 0 ? &book->cups[book->cup_count - 1] : NULL;
    return last != NULL && last->days.last >= day ? last : NULL;
}

json_t *keeping_rewrite_post(struct game *game, const json_t *facts)
{
    struct cup_book book = {0};
    const struct cup *cup =
        json_object_get(facts, "cup") != NULL
            ? keeping_read(game->db, game->channel.key, (int)json_int_at(facts, "cup"), &book)
            : NULL;
    return cup != NULL && cup->entry_count > 0 ? write_finish(&book, cup) : NULL;
}
