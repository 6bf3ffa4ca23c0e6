#include "server/features/import/storing.h"

#include <stdio.h>

#include "core/golf/anonymous.h"
#include "core/golf/guest.h"
#include "db/golf/disqualifications.h"
#include "db/golf/guests.h"
#include "db/golf/rounds.h"
#include "server/features/import/wording.h"
#include "server/game/earlier.h"
#include "server/game/intake.h"
#include "server/game/names.h"
#include "server/slack/fields.h"

enum {
    SCORES_AT_ONCE = 20000, /* bounds the memory */
};

struct score_key {
    char text[2 * SLACK_ID_SIZE];
};

static struct score_key key_of(const char *player, int day)
{
    struct score_key key;
    (void)snprintf(key.text, sizeof key.text, "%s %d", player, day);
    return key;
}

static json_t *find_struck(const struct game *game)
{
    json_t *struck = json_object();
    struct db_rows *rows = db_struck_scores(game->db, game->channel.key);
    while (db_next(rows)) {
        json_object_set_new(struck, key_of(db_get_text(rows, 0), db_get_int(rows, 1)).text,
                            json_null());
    }
    return struck;
}

/* For each day up to today, whether a score goes on a card there, as a correction would. */
static const bool *find_playable_days(const struct game *game)
{
    int today = game_today(game);
    bool *playable = db_new(game->db, (size_t)today + 1, sizeof *playable);
    const struct announced_round *rounds = NULL;
    size_t count =
        db_announced_rounds(game->db, game->channel.key, (struct period){0, today}, &rounds);
    for (size_t i = 0; i < count; i++) {
        const struct round *round = &rounds[i].round;
        for (int hole = 0; hole < round->hole_count && round->holes[hole] <= today; hole++) {
            playable[round->holes[hole]] = true;
        }
    }
    int first = earlier_end(game);
    for (int day = game->timeline.announced_through + 1; day <= today; day++) {
        playable[day] =
            game_is_hole(game, day) || (day >= first && day >= game->channel.joined_day);
    }
    return playable;
}

static void add_scores(struct game *game, struct import_effect *effect, int64_t imported_at)
{
    const struct score_file *file = effect->file;
    const bool *playable = find_playable_days(game);
    int today = game_today(game);
    json_t *struck = find_struck(game);
    for (size_t done = 0; done < file->score_count && !db_failed(game->db);) {
        struct db *stage = db_stage_open(game->db);
        for (size_t end = done + SCORES_AT_ONCE; done < end && done < file->score_count; done++) {
            const struct file_score *score = &file->scores[done];
            const struct name_match *match = &effect->matches[score->player];
            if (match->player == NULL || score->day < match->first_day) {
                effect->barred++;
            } else if (score->game != NULL ||
                       json_object_get(struck, key_of(match->player, score->day).text) == NULL) {
                db_imported_score_add(stage, game->channel.key, imported_at,
                                      &(struct imported_score){
                                          .player = match->player,
                                          .game = score->game != NULL ? score->game->name : NULL,
                                          .day = score->day,
                                          .score = score->score,
                                          .hard = score->hard,
                                          .played = score->day > today || playable[score->day],
                                          .ts = imported_at + score->player,
                                      });
            }
        }
        db_stage_close(game->db, stage);
    }
    json_decref(struck);
    db_disqualified_shares_mark(game->db, game->channel.key);
}

static void add_players(struct game *game, const struct import_effect *effect, int64_t imported_at)
{
    struct channel_key key = game->channel.key;
    for (size_t i = 0; db_batch(game->db, i, effect->file->player_count); i++) {
        const struct name_match *match = &effect->matches[i];
        if (match->player != NULL && guest_is(match->player)) {
            db_guest_add(game->db, key.team, match->player, effect->file->players[i].name);
        } else if (match->player != NULL && !anonymous_is(match->player)) {
            db_alias_set(game->db, key, match->guest, match->player, imported_at);
            if (match->name != NULL) {
                db_member_add(game->db, key.team, match->player, match->name, match->full_name);
            }
        }
    }
}

static void review(struct game *game, struct day_list days)
{
    for (size_t first = 0, last = 0; first < days.count; first = ++last) {
        while (last + 1 < days.count && days.days[last + 1] == days.days[last] + 1) {
            last++;
        }
        game_review_days(game, (struct period){days.days[first], days.days[last]});
    }
}

static int count_holes(const struct timeline *timeline)
{
    int holes = 0;
    for (size_t i = 0; i < timeline->round_count; i++) {
        holes += timeline->rounds[i].hole_count;
    }
    return holes;
}

struct import_effect storing_add(struct game *game, const struct score_file *file,
                                 const struct name_match *matches)
{
    struct channel_key key = game->channel.key;
    struct import_effect effect = {file, matches, .new_holes = -count_holes(&game->timeline)};
    /* Each player's scores get an instant of their own, from this one on. */
    int64_t first_free = db_latest_import(game->db, key) + IMPORT_PLAYERS_MAX;
    int64_t imported_at = game->now.instant > first_free ? game->now.instant : first_free;
    for (const struct name_match *match = matches; match < matches + file->player_count; match++) {
        effect.merged += match->takes_over && storing_merge(game, match->guest, match->player) > 0;
    }
    add_scores(game, &effect, imported_at);
    effect.added = db_import_totals(game->db, key, imported_at);
    if (effect.added.scores > 0) {
        add_players(game, &effect, imported_at);
        review(game, effect.added.days);
        if (effect.added.days.count > 0 && effect.added.days.days[0] < earlier_end(game)) {
            earlier_request(game);
        }
    }
    effect.amendments = recount_run(game);
    if (effect.merged > 0) {
        storing_tidy(game);
    }
    effect.new_holes += count_holes(&game->timeline);
    effect.earlier = db_earlier_counts(game->db, key);
    struct settings settings = {0};
    db_earlier_settings(game->db, key, &settings);
    effect.earlier_format = settings.format;
    return effect;
}

bool storing_changes_nothing(const struct import_effect *effect)
{
    return effect->added.scores == 0 && effect->merged == 0;
}

void storing_tell(struct game *game, const struct import_effect *effect, const char *organiser)
{
    if (storing_changes_nothing(effect)) {
        return;
    }
    size_t count = effect->file->player_count;
    struct db_rows **unnamed = db_new(game->db, count, sizeof(struct db_rows *));
    for (size_t i = 0; i < count; i++) {
        const char *player = effect->matches[i].player;
        if (player != NULL && !guest_is(player)) {
            unnamed[i] = db_person_request(game->db, game->channel.key.team, player);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (unnamed[i] != NULL) {
            struct person person = db_person_read(unnamed[i]);
            names_ask_if_missing(game->db, game->channel.key.team, effect->matches[i].player,
                                 &person, game->now.instant);
        }
    }
    if (effect->new_holes > 0) {
        game_note_activity(game, game_today(game));
    }
    game_tell(game, "scores_imported", "file", wording_imported(effect, organiser));
    recount_post(game, effect->amendments);
}

int storing_undo(struct game *game, int64_t imported_at)
{
    struct channel_key key = game->channel.key;
    struct import_totals totals = db_import_totals(game->db, key, imported_at);
    struct db_rows *shut_out = db_import_delete(game->db, key, imported_at);
    review(game, totals.days);
    while (db_next(shut_out)) {
        struct entry_filter filter = {db_get_text(shut_out, 0), db_get_int(shut_out, 1),
                                      OUTCOME_SECOND};
        struct player_entry *shares = NULL;
        size_t count = db_entries_remove(game->db, key, filter, &shares);
        intake_retake(game, shares, count);
    }
    return totals.scores;
}

int storing_merge(struct game *game, const char *guest, const char *player)
{
    struct channel_key key = game->channel.key;
    struct day_list days = db_days_of_player(game->db, key, guest);
    if (days.count > 0) {
        struct periods disqualified =
            db_player_read(db_player_request(game->db, key, guest)).disqualified;
        db_guest_merge(game->db, key, guest, player);
        db_alias_set(game->db, key, guest, player, 0);
        review(game, days);
        for (size_t i = 0; i < disqualified.count; i++) {
            game_review_days(game, disqualified.list[i]);
        }
    }
    return (int)days.count;
}

void storing_tidy(struct game *game)
{
    db_guests_prune(game->db, game->channel.key.team);
    if (db_earlier_settings_drop(game->db, game->channel.key)) {
        game->channel.earlier_until = 0;
        game->changed = true;
    }
}
