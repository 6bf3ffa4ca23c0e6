#include "server/game/correction.h"

#include "db/workspaces/people.h"
#include "server/game/intake.h"
#include "server/game/names.h"
#include "server/game/tell.h"
#include "server/game/wording/ruling.h"

static struct strike examine(struct game *game, const char *player, int day)
{
    struct docket docket = intake_docket(game, player, &day, 1);
    return strike_of(day, docket.entries, docket.entry_count);
}

/* Such a day stays out of the rounds, or the others who played it would get 7s. */
static bool is_only_imported(const struct game *game, int day)
{
    return db_day_has_submission(game->db, game->channel.key, day, OUTCOME_IMPORTED) &&
           !db_day_has_submission(game->db, game->channel.key, day, OUTCOME_PLAYED);
}

/* The share that it replaces is struck, which keeps that share's edits from counting (G15). */
static void store(struct game *game, const char *player, struct strike strike,
                  struct entry correction)
{
    struct channel_key key = game->channel.key;
    if (correction.outcome == OUTCOME_PLAYED && is_only_imported(game, strike.puzzle)) {
        correction.outcome = OUTCOME_IMPORTED;
    }
    if (strike.submission != NULL) {
        struct entry struck = strike_entry(*strike.submission, correction.ts, false);
        db_entry_update(game->db, key, &struck);
    }
    db_entry_add(game->db, key, player, &correction);
    if (correction.outcome == OUTCOME_PLAYED) {
        game_add_day(game, strike.puzzle);
    }
    game_review_day(game, strike.puzzle);
    game_note_activity(game, game_today(game));
    struct person person = db_person_read(db_person_request(game->db, key.team, player));
    names_ask_if_missing(game->db, key.team, player, &person, game->now.instant);
}

json_t *correction_make(struct game *game, const char *official, const char *player, int day,
                        int score)
{
    struct ruling ruling = {
        .official = official,
        .player = player,
        .strike = examine(game, player, day),
        .was_hole = game_is_hole(game, day),
        .score = score,
        .today = game_today(game),
    };
    if (day > ruling.today || day <= game->timeline.announced_through) {
        return ruling_day_out_of_reach(&ruling, game->timeline.announced_through);
    }
    const struct entry *old = ruling.strike.submission;
    if (strike_is_corrected(ruling.strike) && score == (old != NULL ? old->score : 0)) {
        return ruling_corrected_already(&ruling);
    }
    store(game, player, ruling.strike, strike_correction(ruling.strike, score, game->now.instant));
    ruling.is_hole = game_is_hole(game, day);
    game_tell(game, "score_corrected", player, ruling_corrected(&ruling));
    return NULL;
}

void correction_restore(struct game *game, const char *player, const struct entry *correction)
{
    if (correction->puzzle > game->timeline.announced_through) {
        store(game, player, examine(game, player, correction->puzzle), *correction);
    }
}
