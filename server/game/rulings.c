#include "server/game/rulings.h"

#include "db/golf/disqualifications.h"
#include "db/golf/rounds.h"
#include "db/side/scores.h"
#include "db/workspaces/people.h"
#include "server/game/game.h"
#include "server/game/intake.h"
#include "server/game/names.h"
#include "server/game/side_clock.h"
#include "server/game/wording/ruling.h"
#include "server/game/wording/side.h"

static bool is_hole(const struct game *game, int day)
{
    const struct announced_round *result = NULL;
    return day > game->timeline.announced_through
               ? game_is_hole(game, day)
               : db_announced_rounds(game->db, game->channel.key, (struct period){day, day},
                                     &result) > 0 &&
                     round_hole_index(&result->round, day) >= 0;
}

/* A side game keeps one entry for each day. */
static struct game_state side_state(const struct game *game, const struct side_game *side,
                                    const char *player, const int days[2])
{
    struct db_rows *rows[2];
    for (size_t i = 0; i < 2; i++) {
        rows[i] = db_side_request(game->db, game->channel.key,
                                  &(struct side_score){side, days[i], .player = player});
    }
    struct entry *entries = db_new(game->db, 2, sizeof *entries);
    struct game_state state = {.entries = entries};
    for (size_t i = 0; i < 2; i++) {
        struct side_score score;
        if (db_side_read(rows[i], &score)) {
            entries[state.entry_count++] = side_to_entry(&score);
        }
    }
    return state;
}

/* `organiser` is NULL for the player's own doing. */
static struct ruling examine(struct game *game, const struct side_game *side, const char *organiser,
                             const char *player, int day)
{
    int today = side_today(game, side);
    bool open = day == RULING_OPEN_DAY;
    const int days[] = {open ? today : day, (open ? today : day) + 1};
    struct game_state state =
        side != NULL ? side_state(game, side, player, days) : intake_state(game, player, days, 2);
    struct strike strike = open ? strike_find(today, state.entries, state.entry_count)
                                : strike_of(day, state.entries, state.entry_count);
    strike.closed =
        open && side == NULL && strike_day_has_closed(&game->timeline, game->now, strike.puzzle);
    return (struct ruling){
        .side = side,
        .organiser = organiser,
        .player = player,
        .strike = strike,
        .was_hole = side == NULL && is_hole(game, strike.puzzle),
        .is_earlier = side == NULL && strike.puzzle < game->channel.earlier_until,
        .disqualified = periods_have(state.disqualified, strike.puzzle),
        .today = today,
    };
}

/* What a score that is put on this day now counts as. */
static enum outcome outcome_on(const struct game *game, const struct ruling *ruling)
{
    int day = ruling->strike.puzzle;
    if (ruling->was_hole || ruling->side != NULL) {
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

static void update(struct game *game, const struct ruling *ruling, struct entry entry)
{
    if (ruling->side != NULL) {
        struct side_score score = side_from_entry(ruling->side, ruling->player, &entry);
        db_side_write(game->db, game->channel.key, &score);
    } else {
        db_entry_update(game->db, game->channel.key, &entry);
    }
}

static void review(struct game *game, struct ruling *ruling)
{
    int day = ruling->strike.puzzle;
    if (ruling->side == NULL) {
        game_review_days(game, (struct period){day, day});
        ruling->is_hole = is_hole(game, day);
    }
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
        update(game, ruling, strike_entry(*ruling->strike.submission, correction.ts, false));
    }
    if (ruling->side != NULL) {
        update(game, ruling, correction);
    } else {
        db_entry_add(game->db, key, ruling->player, &correction);
    }
    review(game, ruling);
    game_note_activity(game, game_today(game));
    struct person person = db_person_read(db_person_request(game->db, key.team, ruling->player));
    names_ask_if_missing(game->db, key.team, ruling->player, &person, game->now.instant);
}

static struct ruling_outcome correct(struct game *game, struct ruling *ruling, int score)
{
    const struct entry *old = ruling->strike.submission;
    const struct side_game *side = ruling->side;
    ruling->score = score;
    /* Tomorrow's Mini can be played tonight. */
    if (ruling->strike.puzzle > ruling->today + (side != NULL) ||
        (side != NULL && ruling->strike.puzzle < calendar_day(side->first))) {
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
    struct entry struck = strike_entry(*entry, game->now.instant, ruling->organiser == NULL);
    struck.corrected = false; /* in a side game, that would bar every later share */
    update(game, ruling, struck);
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
    return entry->corrected && ruling->side == NULL ? correct(game, ruling, 0)
                                                    : strike_out(game, ruling, entry);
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
        update(game, ruling, second);
    }
    update(game, ruling, restored);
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
    struct ruling ruling =
        examine(game, order->side, order->organiser, order->player, order->days.first);
    if (order->side != NULL && strike_is_empty(ruling.strike) &&
        !side_names_have(&game->channel.options.games, order->side)) {
        struct message message = {0};
        side_add_if_off(&message, &game->channel.options.games, order->side);
        return refuse(message_finish(&message));
    }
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

json_t *rulings_withdraw(struct game *game, const struct side_game *side, const char *player)
{
    struct ruling ruling = examine(game, side, NULL, player, RULING_OPEN_DAY);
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
    struct ruling ruling = examine(game, NULL, NULL, player, correction->puzzle);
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
        update(game, &ruling, strike_entry(*ruling.strike.submission, sent_at - 1, true));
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
