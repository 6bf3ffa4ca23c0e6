#include "server/game/recount.h"

#include <stdlib.h>
#include <string.h>

#include "db/golf/rounds.h"
#include "db/golf/shares.h"
#include "server/game/earlier.h"
#include "server/game/hooks.h"
#include "server/game/names.h"
#include "server/game/settle.h"
#include "server/game/wording/amendment.h"
#include "server/outbox/lanes.h"
#include "server/outbox/post.h"
#include "server/outbox/simple.h"

enum {
    HOLES_AT_ONCE = 2 * ROUND_HOLES_MAX, /* bounds the memory, however long the record is */
    HISTORY_WAIT_MS = 500,
};

static const int64_t HISTORY_WAITED_FOR = 15 * INSTANT_MINUTE;

/* Tallies as many of the rounds as one read covers, and returns how many that is. */
static size_t tally_some(struct game *game, const struct announced_round *rounds, size_t count,
                         recount_visitor *visit, void *context)
{
    int holes[HOLES_AT_ONCE];
    struct day_list days = {holes, 0};
    size_t taken = 0;
    for (; taken < count && days.count + (size_t)rounds[taken].round.hole_count <= HOLES_AT_ONCE;
         taken++) {
        for (int i = 0; i < rounds[taken].round.hole_count; i++) {
            holes[days.count++] = rounds[taken].round.holes[i];
        }
    }
    struct arena arena = {0};
    struct db_rows *rows =
        db_round_scores_request(game->db, game->channel.key, &rounds->round, days);
    const struct submission *submissions = NULL;
    size_t scores = db_submissions_read(&arena, rows, &submissions);
    struct card *cards = arena_new(&arena, tally_player_count(submissions, scores), sizeof *cards);
    for (size_t i = 0; i < taken; i++) {
        const struct round *round = &rounds[i].round;
        struct tally_scope scope = {round, round->hole_count, round->hole_count, true};
        struct tallied_round result = tally_round(scope, submissions, scores, cards);
        result.announcement = &rounds[i].announcement;
        visit(&result, context);
    }
    db_discard(rows);
    arena_release(&arena);
    return taken;
}

void recount_tally(struct game *game, const struct announced_round *rounds, size_t count,
                   recount_visitor *visit, void *context)
{
    for (size_t done = 0; done < count && !db_failed(game->db);) {
        done += tally_some(game, &rounds[done], count - done, visit, context);
    }
}

bool recount_covers(const struct recount *recount, const struct round *round)
{
    for (int i = 0; i < round->hole_count; i++) {
        if (day_list_has(recount->days, round->holes[i])) {
            return true;
        }
    }
    return false;
}

void recount_add_winner(struct db *db, struct winners *winners, const char *user, const char *name)
{
    winners->list[winners->count++] = (struct named_player){
        db_printf(db, "%s", user), name != NULL ? db_printf(db, "%s", name) : NULL};
}

static int compare_players(const void *left, const void *right)
{
    return strcmp(((const struct named_player *)left)->user,
                  ((const struct named_player *)right)->user);
}

void recount_amend(struct db *db, struct recount *recount, struct amendment amendment)
{
    struct winners before = amendment.before;
    struct winners after = amendment.after;
    qsort(before.list, before.count, sizeof *before.list, compare_players);
    qsort(after.list, after.count, sizeof *after.list, compare_players);
    bool same = before.count == after.count;
    for (size_t i = 0; same && i < after.count; i++) {
        same = compare_players(&before.list[i], &after.list[i]) == 0;
    }
    if (!same) {
        amendment.next = recount->amendments;
        recount->amendments = memcpy(db_new(db, 1, sizeof amendment), &amendment, sizeof amendment);
    }
}

static struct winners winners_among(struct db *db, const struct card *cards, size_t count)
{
    size_t won = 0;
    for (size_t i = 0; i < count; i++) {
        won += cards[i].won;
    }
    struct winners winners = {db_new(db, won, sizeof *winners.list), 0};
    for (size_t i = 0; i < count; i++) {
        if (cards[i].won) {
            recount_add_winner(db, &winners, cards[i].user, cards[i].name);
        }
    }
    return winners;
}

static int compare_users(const void *left, const void *right)
{
    return strcmp(((const struct card *)left)->user, ((const struct card *)right)->user);
}

/* Whether one of the `sorted` cards is the same as `card`. */
static bool is_among(const struct card *card, const struct card *sorted, size_t count)
{
    const struct card *found = bsearch(card, sorted, count, sizeof *card, compare_users);
    return found != NULL && found->won == card->won &&
           memcmp(found->scores, card->scores, sizeof card->scores) == 0;
}

struct mending {
    struct game *game;
    struct recount recount;
    int last_number;
    int first_number;
    struct db_rows *stored[HOLES_AT_ONCE]; /* the cards of the rounds from that one on */
};

/* Several rounds' are asked for at once, to save round trips. */
static struct db_rows *stored_cards(struct mending *mending, int number)
{
    if (mending->first_number == 0 || number >= mending->first_number + HOLES_AT_ONCE) {
        mending->first_number = number;
        for (int i = 0; i < HOLES_AT_ONCE && number + i <= mending->last_number; i++) {
            mending->stored[i] =
                db_cards_request(mending->game->db, mending->game->channel.key, number + i);
        }
    }
    return mending->stored[number - mending->first_number];
}

/* Stores only the cards that differ. */
static void mend_round(const struct tallied_round *result, void *context)
{
    struct mending *mending = context;
    if (!recount_covers(&mending->recount, result->round)) {
        return;
    }
    struct db *db = mending->game->db;
    struct channel_key key = mending->game->channel.key;
    int number = result->round->number;
    struct arena arena = {0};
    struct db_rows *rows = stored_cards(mending, number);
    struct card *old = NULL;
    size_t old_count = db_cards_read(&arena, rows, &old);
    size_t count = result->card_count;
    struct card *new =
        memcpy(arena_new(&arena, count, sizeof *new), result->cards, count * sizeof *new);
    qsort(new, count, sizeof *new, compare_users);
    bool amended = false;
    for (size_t i = 0; i < old_count; i++) {
        if (!is_among(&old[i], new, count)) {
            db_card_remove(db, key, number, old[i].user);
            amended = true;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (!is_among(&new[i], old, old_count)) {
            db_card_add(db, key, number, &new[i]);
            amended = true;
        }
    }
    if (amended) {
        db_round_mark_amended(db, key, number);
        recount_amend(db, &mending->recount,
                      (struct amendment){.title = db_printf(db, "Round %d", number),
                                         .before = winners_among(db, old, old_count),
                                         .after = winners_among(db, new, count)});
    }
    db_discard(rows);
    arena_release(&arena);
}

static const struct amendment *mend_announced(struct game *game, struct day_list days)
{
    struct mending mending = {.game = game, .recount.days = days};
    const struct announced_round *rounds = NULL;
    size_t count =
        db_announced_rounds(game->db, game->channel.key,
                            (struct period){days.days[0], days.days[days.count - 1]}, &rounds);
    mending.last_number = count > 0 ? rounds[count - 1].round.number : 0;
    recount_tally(game, rounds, count, mend_round, &mending);
    for (const struct game_hooks *const *hooks = game_hooks(); *hooks != NULL; hooks++) {
        if ((*hooks)->recount != NULL) {
            (*hooks)->recount(game, &mending.recount);
        }
    }
    return mending.recount.amendments;
}

const struct amendment *recount_run(struct game *game)
{
    struct day_list days = game->channel.recount_days;
    if (days.count == 0) {
        return NULL;
    }
    if (days.days[0] < game->channel.earlier_until) {
        earlier_play_out(game);
        day_list_set(&days, 0, earlier_end(game) - 1, false);
    }
    const struct amendment *amendments = days.count > 0 ? mend_announced(game, days) : NULL;
    game->channel.recount_days.count = 0;
    game->changed = true;
    game_make_due(game);
    return amendments;
}

void recount_post(struct game *game, const struct amendment *amendments)
{
    if (amendments != NULL) {
        post_enqueue(
            game->db, game->channel.key,
            (struct post){
                .event_type = "result_amended",
                .subject = db_printf(game->db, "amended:%s:%d", ts_format(game->now.instant).text,
                                     amendment_checksum(amendments)),
                .pages = amendment_pages(amendments),
                .facts = amendment_facts(amendments),
                .keep = true,
            },
            game->now.instant);
    }
}

enum job_step recount_finish_order(struct db *db, const struct job *job, recount_order *carry_out)
{
    struct game game;
    if (!game_open(&game, db, job_channel(job), job->now)) {
        return JOB_DONE;
    }
    json_t *answer = NULL;
    if (job_is_on_last_try(job)) {
        answer = message_of_mrkdwn("Nothing has changed: my database would not take that change. "
                                   "Try again later. If that fails too, tell whoever runs me.");
    } else {
        recount_post(&game, recount_run(&game));
        game_save(&game);
        answer = carry_out(&game, job);
    }
    if (answer != NULL) {
        simple_enqueue_note(db, game.channel.key, json_text_at(job->payload, "organiser"),
                            json_text_at(job->payload, "thread_ts"), answer, job->now,
                            expiry_of_answer(&game));
    }
    return JOB_DONE;
}

void recount_enqueue(struct game *game)
{
    json_int_t until = game->now.instant + HISTORY_WAITED_FOR;
    job_enqueue(game->db, &RECOUNT_JOB, lane_of_channel(game->channel.key, LANE_RECOUNT),
                json_pack("{s:I}", "waits_until", until), game->now.instant);
}

void recount_ensure(struct game *game)
{
    if (game->channel.recount_days.count > 0 &&
        !db_lane_has_jobs(game->db, lane_of_channel(game->channel.key, LANE_RECOUNT))) {
        recount_enqueue(game);
    }
}

/* So that all that one read of history finds makes one post, with names. */
static bool more_is_coming(const struct game *game)
{
    struct channel_key key = game->channel.key;
    return db_lane_has_jobs(game->db, lane_of_channel(key, LANE_CHECK)) ||
           db_lane_has_jobs(game->db, lane_of_channel(key, LANE_IMPORT)) ||
           names_are_coming(game->db, key);
}

static enum job_step finish(struct db *db, struct job *job, const json_t *reply)
{
    (void)reply;
    struct game game;
    if (!game_open(&game, db, job_channel(job), job->now)) {
        return JOB_DONE;
    }
    if (game.channel.recount_days.count > 0 &&
        job->now < json_int_at(job->payload, "waits_until") && more_is_coming(&game)) {
        job->wait_ms = HISTORY_WAIT_MS;
        return JOB_CONTINUE;
    }
    recount_post(&game, recount_run(&game));
    if (game.channel.waiting_since != 0) {
        game_settle_now(&game);
    }
    game_save(&game);
    return JOB_DONE;
}

const struct job_kind RECOUNT_JOB = {
    .name = "recount",
    .queue = QUEUE_RECOUNTS,
    .prepare = job_prepare_no_call,
    .finish = finish,
    .finish_locks = true,
};
