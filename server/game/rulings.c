#include "server/game/rulings.h"

#include "db/golf/disqualifications.h"
#include "db/golf/rounds.h"
#include "db/workspaces/people.h"
#include "server/game/game.h"
#include "server/game/intake.h"
#include "server/game/names.h"
#include "server/game/wording/ruling.h"

static bool is_hole(const struct game *game, int day)
{
    const struct announced_round *result = NULL;
    return day > game->timeline.announced_through
               ? game_is_hole(game, day)
               : db_announced_rounds(game->db, game->channel.key, (struct period){day, day},
                                     &result) > 0 &&
                     round_hole_index(&result->round, day) >= 0;
}

/* `organiser` is NULL for the player's own doing. */
static struct ruling examine(struct game *game, const char *organiser, const char *player, int day)
{
    int today = game_today(game);
    int first = day == RULING_OPEN_DAY ? today : day;
    struct game_state state = intake_state(game, player, (const int[]){first, first + 1}, 2);
    struct strike strike =
        day == RULING_OPEN_DAY
            ? strike_find(&game->timeline, game->now, state.entries, state.entry_count)
            : strike_of(day, state.entries, state.entry_count);
    return (struct ruling){
        .organiser = organiser,
        .player = player,
        .strike = strike,
        .was_hole = is_hole(game, strike.puzzle),
        .is_earlier = strike.puzzle < game->channel.earlier_until,
        .disqualified = periods_have(state.disqualified, strike.puzzle),
        .today = today,
    };
}

/* What a score that is put on this day now counts as. */
static enum outcome outcome_on(const struct game *game, const struct ruling *ruling)
{
    int day = ruling->strike.puzzle;
    if (ruling->was_hole) {
        return OUTCOME_PLAYED;
    }
    /* A day that was only imported stays out of the rounds, or its other players would get 7s. */
    if (day < game->channel.joined_day || day < game->channel.earlier_until ||
        (db_day_has_submission(game->db, game->channel.key, day, OUTCOME_IMPORTED) &&
         !db_day_has_submission(game->db, game->channel.key, day, OUTCOME_PLAYED))) {
        return OUTCOME_IMPORTED;
    }
    return day <= game->timeline.announced_through ? OUTCOME_LATE : OUTCOME_PLAYED;
}

static void update(struct game *game, struct entry entry)
{
    db_entry_update(game->db, game->channel.key, &entry);
}

static void review(struct game *game, struct ruling *ruling)
{
    int day = ruling->strike.puzzle;
    game_review_days(game, (struct period){day, day});
    ruling->is_hole = is_hole(game, day);
}

static struct ruling_outcome refuse(json_t *why)
{
    return (struct ruling_outcome){NULL, why};
}

/* The share that it replaces is struck, which keeps that share's edits from counting. */
static void store_correction(struct game *game, struct ruling *ruling, struct entry correction)
{
    struct channel_key key = game->channel.key;
    if (outcome_is_submission(correction.outcome)) {
        correction.outcome = outcome_on(game, ruling);
    }
    if (ruling->strike.submission != NULL) {
        update(game, strike_entry(*ruling->strike.submission, correction.ts, false));
    }
    db_entry_add(game->db, key, ruling->player, &correction);
    review(game, ruling);
    game_note_activity(game, game_today(game));
    struct person person = db_person_read(db_person_request(game->db, key.team, ruling->player));
    names_ask_if_missing(game->db, key.team, ruling->player, &person, game->now.instant);
}

static struct ruling_outcome correct(struct game *game, struct ruling *ruling, int score)
{
    const struct entry *old = ruling->strike.submission;
    ruling->score = score;
    if (ruling->strike.puzzle > ruling->today) {
        return refuse(ruling_day_not_open(ruling));
    }
    if (strike_is_corrected(ruling->strike) && score == (old != NULL ? old->score : 0)) {
        return refuse(ruling_corrected_already(ruling));
    }
    store_correction(game, ruling, strike_correction(ruling->strike, score, game->now.instant));
    return (struct ruling_outcome){"score_corrected", ruling_corrected(ruling)};
}

static struct ruling_outcome strike_out(struct game *game, struct ruling *ruling,
                                        const struct entry *entry)
{
    update(game, strike_entry(*entry, game->now.instant, ruling->organiser == NULL));
    review(game, ruling);
    return (struct ruling_outcome){"score_voided", ruling_voided(ruling, entry)};
}

static struct ruling_outcome void_score(struct game *game, struct ruling *ruling)
{
    const struct strike *strike = &ruling->strike;
    const struct entry *entry = strike->submission;
    if (entry == NULL && strike->struck != NULL && strike->struck->withdrawn) {
        entry = strike->struck; /* which frees its player to share a better score */
    }
    if (entry == NULL || strike->closed) {
        return refuse(ruling_nothing_to_void(ruling));
    }
    return entry->corrected ? correct(game, ruling, 0) : strike_out(game, ruling, entry);
}

/* As if it had never been struck: it is the earlier share, so one that counted since gives way. */
static struct ruling_outcome unvoid_score(struct game *game, struct ruling *ruling)
{
    const struct strike *strike = &ruling->strike;
    if (strike->struck == NULL || strike->closed) {
        return refuse(ruling_nothing_to_unvoid(ruling));
    }
    if (strike_is_corrected(*strike) || strike->struck->corrected) {
        return refuse(ruling_is_corrected(ruling));
    }
    struct entry restored = *strike->struck;
    restored.outcome = outcome_on(game, ruling);
    restored.voided_at = 0;
    restored.withdrawn = false;
    if (strike->submission != NULL) {
        struct entry second = *strike->submission;
        second.outcome = OUTCOME_SECOND;
        update(game, second);
    }
    update(game, restored);
    review(game, ruling);
    return (struct ruling_outcome){"score_restored", ruling_restored(ruling)};
}

static struct ruling_outcome disqualify(struct game *game, const struct ruling_order *order,
                                        struct periods before)
{
    struct ruling ruling = {
        .organiser = order->organiser, .player = order->player, .today = game_today(game)};
    for (size_t i = 0; i < before.count; i++) {
        if (before.list[i].first <= order->days.first && order->days.last <= before.list[i].last) {
            return refuse(ruling_disqualified_already(&ruling, before.list[i]));
        }
    }
    db_disqualify(game->db, game->channel.key, order->player, order->days);
    game_review_days(game, order->days);
    return (struct ruling_outcome){"player_disqualified",
                                   ruling_disqualified(&ruling, order->days)};
}

static struct ruling_outcome reinstate(struct game *game, const struct ruling_order *order,
                                       struct periods before)
{
    struct ruling ruling = {.organiser = order->organiser, .player = order->player};
    if (before.count == 0) {
        return refuse(ruling_nothing_to_reinstate(&ruling));
    }
    db_reinstate(game->db, game->channel.key, order->player);
    for (size_t i = 0; i < before.count; i++) {
        game_review_days(game, before.list[i]);
    }
    return (struct ruling_outcome){"player_reinstated", ruling_reinstated(&ruling)};
}

struct ruling_outcome rulings_apply(struct game *game, const struct ruling_order *order)
{
    if (order->kind == RULING_DISQUALIFY || order->kind == RULING_REINSTATE) {
        struct periods before =
            db_player_read(db_player_request(game->db, game->channel.key, order->player))
                .disqualified;
        return (order->kind == RULING_DISQUALIFY ? disqualify : reinstate)(game, order, before);
    }
    struct ruling ruling = examine(game, order->organiser, order->player, order->days.first);
    if (order->kind == RULING_CORRECT) {
        return correct(game, &ruling, order->score);
    }
    return (order->kind == RULING_VOID ? void_score : unvoid_score)(game, &ruling);
}

json_t *rulings_tell(struct game *game, const char *player, struct ruling_outcome outcome)
{
    if (outcome.event_type == NULL) {
        return outcome.message;
    }
    game_tell(game, outcome.event_type, player, outcome.message);
    return NULL;
}

json_t *rulings_withdraw(struct game *game, const char *player)
{
    struct ruling ruling = examine(game, NULL, player, RULING_OPEN_DAY);
    const struct entry *entry = ruling.strike.submission;
    if (entry == NULL || ruling.strike.closed) {
        return ruling_nothing_to_void(&ruling);
    }
    return entry->corrected ? ruling_is_corrected(&ruling)
                            : rulings_tell(game, player, strike_out(game, &ruling, entry));
}

void rulings_restore_correction(struct game *game, const char *player,
                                const struct entry *correction)
{
    struct ruling ruling = examine(game, NULL, player, correction->puzzle);
    store_correction(game, &ruling, *correction);
}

json_t *rulings_count(struct game *game, const char *player, int puzzle, int64_t sent_at,
                      const char *thread_ts)
{
    struct game_state state = intake_state(game, player, &puzzle, 1);
    const struct entry *refused = NULL;
    for (size_t i = 0; i < state.entry_count; i++) {
        if (state.entries[i].puzzle == puzzle && state.entries[i].sent_at == sent_at) {
            refused = &state.entries[i];
        }
    }
    struct ruling ruling = {
        .player = player,
        .strike = strike_of(puzzle, state.entries, state.entry_count),
    };
    enum appeal appeal = refused != NULL ? strike_may_count(&state, refused) : APPEAL_OUTDATED;
    if (appeal != APPEAL_GRANTED) {
        return ruling_appeal_refused(&ruling, appeal);
    }
    if (ruling.strike.submission != NULL) {
        /* As if `void me` had come just before the second share. */
        update(game, strike_entry(*ruling.strike.submission, sent_at - 1, true));
        ruling.score = refused->score;
        game_tell(game, "score_voided", player, ruling_exchanged(&ruling));
    }
    struct player_paste pasted = {
        .player = player,
        .thread_ts = thread_ts,
        .paste = paste_from_entry(refused),
    };
    pasted.paste.recalled = false;
    pasted.paste.confirmed = true;
    intake_take(game, &pasted, 1);
    return NULL;
}
