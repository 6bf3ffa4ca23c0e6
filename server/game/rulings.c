#include "server/game/rulings.h"

#include "server/game/correction.h"
#include "server/game/intake.h"
#include "server/game/tell.h"
#include "server/game/wording/ruling.h"

static struct ruling examine(struct game *game, const char *official, const char *player)
{
    int today = game_today(game);
    struct docket docket = intake_docket(game, player, (const int[]){today, today + 1}, 2);
    struct strike strike =
        strike_find(&game->timeline, game->now, docket.entries, docket.entry_count);
    return (struct ruling){
        .official = official,
        .player = player,
        .strike = strike,
        .was_hole = game_is_hole(game, strike.puzzle),
    };
}

static void update(struct game *game, struct entry entry)
{
    db_entry_update(game->db, game->channel.key, &entry);
}

static json_t *strike_out(struct game *game, struct ruling *ruling, const struct entry *entry)
{
    update(game, strike_entry(*entry, game->now.instant, ruling->official == NULL));
    game_review_day(game, entry->puzzle);
    ruling->is_hole = game_is_hole(game, entry->puzzle);
    game_tell(game, "score_voided", ruling->player, ruling_voided(ruling, entry));
    return NULL;
}

json_t *rulings_void(struct game *game, const char *official, const char *player)
{
    struct ruling ruling = examine(game, official, player);
    const struct strike *strike = &ruling.strike;
    const struct entry *entry = strike->submission;
    if (entry == NULL && strike->struck != NULL && strike->struck->withdrawn) {
        entry = strike->struck; /* which frees its player to share a better score */
    }
    if (entry == NULL || strike->closed) {
        return ruling_nothing_to_void(&ruling);
    }
    return entry->corrected ? correction_make(game, official, player, entry->puzzle, 0)
                            : strike_out(game, &ruling, entry);
}

json_t *rulings_withdraw(struct game *game, const char *player)
{
    struct ruling ruling = examine(game, NULL, player);
    const struct entry *entry = ruling.strike.submission;
    if (entry == NULL || ruling.strike.closed) {
        return ruling_nothing_to_void(&ruling);
    }
    return entry->corrected ? ruling_is_corrected(&ruling) : strike_out(game, &ruling, entry);
}

/* As if it had never been struck: it is the earlier share, so one that counted since gives way. */
json_t *rulings_unvoid(struct game *game, const char *official, const char *player)
{
    struct ruling ruling = examine(game, official, player);
    const struct strike *strike = &ruling.strike;
    if (strike->struck == NULL || strike->closed) {
        return ruling_nothing_to_unvoid(&ruling);
    }
    if (strike_is_corrected(*strike) || strike->struck->corrected) {
        return ruling_is_corrected(&ruling);
    }
    if (strike->submission != NULL) {
        struct entry second = *strike->submission;
        second.outcome = OUTCOME_SECOND;
        update(game, second);
    }
    struct entry restored = *strike->struck;
    restored.outcome = OUTCOME_PLAYED;
    restored.voided_at = 0;
    restored.withdrawn = false;
    update(game, restored);
    game_add_day(game, strike->puzzle);
    ruling.is_hole = game_is_hole(game, strike->puzzle);
    game_tell(game, "score_restored", player, ruling_restored(&ruling));
    return NULL;
}

json_t *rulings_count(struct game *game, const char *player, int puzzle, int64_t sent_at,
                      const char *thread_ts)
{
    struct docket docket = intake_docket(game, player, &puzzle, 1);
    const struct entry *refused = NULL;
    for (size_t i = 0; i < docket.entry_count; i++) {
        if (docket.entries[i].puzzle == puzzle && docket.entries[i].sent_at == sent_at) {
            refused = &docket.entries[i];
        }
    }
    struct ruling ruling = {
        .player = player,
        .strike = strike_of(puzzle, docket.entries, docket.entry_count),
    };
    enum appeal appeal = refused != NULL ? strike_may_count(&docket, refused) : APPEAL_SETTLED;
    if (appeal != APPEAL_GRANTED) {
        return ruling_appeal_refused(&ruling, appeal);
    }
    if (ruling.strike.submission != NULL) {
        /* As if `void me` had come just before the second share. */
        update(game, strike_entry(*ruling.strike.submission, sent_at - 1, true));
        ruling.score = refused->score;
        game_tell(game, "score_voided", player, ruling_exchanged(&ruling));
    }
    struct delivery delivery = {
        .player = player,
        .thread_ts = thread_ts,
        .claim = claim_from_entry(refused),
    };
    delivery.claim.recalled = false;
    delivery.claim.confirmed = true;
    intake_take(game, &delivery, 1);
    return NULL;
}
