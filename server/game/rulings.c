#include "server/game/rulings.h"

#include "db/golf/shares.h"
#include "server/game/wording/ruling.h"
#include "server/outbox/post.h"

static struct ruling examine(struct game *game, const char *official, const char *player)
{
    int today = game_today(game);
    const int puzzles[] = {today, today + 1};
    const struct entry *entries = NULL;
    struct db_rows *rows = db_entries_request(game->db, game->channel.key, player, 0, puzzles,
                                              sizeof puzzles / sizeof *puzzles);
    size_t count = db_entries_read(game->db, rows, &entries);
    return (struct ruling){
        .official = official,
        .player = player,
        .strike = strike_find(&game->timeline, game->now, entries, count),
    };
}

static void set_outcome(struct game *game, struct entry entry, enum outcome outcome)
{
    entry.outcome = outcome;
    entry.voided_at = 0;
    if (outcome == OUTCOME_VOIDED) {
        /* Slack's clock may be ahead of ours. */
        entry.voided_at = game->now.instant > entry.sent_at ? game->now.instant : entry.sent_at;
    }
    db_entry_update(game->db, game->channel.key, &entry);
}

static bool is_hole(const struct game *game, int puzzle)
{
    return timeline_round_of(&game->timeline, puzzle) != NULL;
}

/* Takes over `message`. */
static void announce(struct game *game, const char *event_type, const char *player, json_t *message)
{
    post_enqueue(game->db, game->channel.key,
                 (struct post){
                     .event_type = event_type,
                     .subject = db_printf(game->db, "%s:%s:%s", event_type, player,
                                          ts_format(game->now.instant).text),
                     .pages = json_pack("[o]", message),
                 },
                 game->now.instant);
}

json_t *rulings_void(struct game *game, const char *official, const char *player)
{
    struct ruling ruling = examine(game, official, player);
    const struct strike *strike = &ruling.strike;
    if (strike->submission == NULL || strike->closed) {
        return ruling_nothing_to_void(&ruling);
    }
    bool was_hole = is_hole(game, strike->puzzle);
    set_outcome(game, *strike->submission, OUTCOME_VOIDED);
    game_review_day(game, strike->puzzle);
    ruling.hole_changed = was_hole && !is_hole(game, strike->puzzle);
    announce(game, "score_voided", player, ruling_voided(&ruling));
    return ruling_confirmation(&ruling, true);
}

/* As if it had never been struck: it is the earlier share, so one that counted since gives way. */
json_t *rulings_unvoid(struct game *game, const char *official, const char *player)
{
    struct ruling ruling = examine(game, official, player);
    const struct strike *strike = &ruling.strike;
    if (strike->struck == NULL || strike->closed) {
        return ruling_nothing_to_unvoid(&ruling);
    }
    if (strike->submission != NULL) {
        set_outcome(game, *strike->submission, OUTCOME_SECOND);
    }
    set_outcome(game, *strike->struck, OUTCOME_PLAYED);
    ruling.hole_changed = game_add_day(game, strike->puzzle) && is_hole(game, strike->puzzle);
    announce(game, "score_restored", player, ruling_restored(&ruling));
    return ruling_confirmation(&ruling, false);
}
