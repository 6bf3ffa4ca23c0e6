#include "server/game/settle.h"

#include "core/golf/recap.h"
#include "db/golf/rounds.h"
#include "db/golf/shares.h"
#include "server/game/check.h"
#include "server/game/days_off.h"
#include "server/game/earlier.h"
#include "server/game/game.h"
#include "server/game/hooks.h"
#include "server/game/live_board.h"
#include "server/game/names.h"
#include "server/game/recount.h"
#include "server/game/result.h"
#include "server/game/story.h"
#include "server/game/wording/standings.h"
#include "server/outbox/post.h"

enum {
    DAY_MINUTES = 24 * 60
};

/* Now; or the last minute of yesterday, while the posts of its late morning have not expired. */
static struct moment morning_moment(const struct game *game)
{
    struct agenda agenda = game_agenda(game);
    struct wall_time now = timeline_time_at(&game->timeline, game->now);
    if (!wall_time_before(now, agenda_morning_expiry(&agenda, now.day - 1))) {
        return game->now;
    }
    struct wall_time *local = db_new(game->db, game->timeline.format_count, sizeof *local);
    for (size_t i = 0; i < game->timeline.format_count; i++) {
        local[i] = game->now.local[i];
        local[i].minute -= now.minute + 1;
        if (local[i].minute < 0) {
            local[i].day--;
            local[i].minute += DAY_MINUTES;
        }
    }
    return (struct moment){game->now.instant, local};
}

/* NULL if standings have told of that hole. `submissions` is the timeline's. */
static const struct recap *morning_recap(const struct game *game, int hole,
                                         const struct submission *submissions, size_t count)
{
    struct recap *recap = db_new(game->db, 1, sizeof *recap);
    *recap = recap_of(hole, submissions, count);
    return game->channel.standings_day <= hole && recap->played > 0 ? recap : NULL;
}

/* The longest that standings wait for the nightly check, and how often a held result is tried. */
static const int64_t CHECK_WAIT_MAX = 15 * INSTANT_MINUTE;

/* Older settings can no longer date a share that would count. */
static const int64_t FORMAT_KEPT_FOR = 30 * INSTANT_DAY;

struct scores {
    const struct submission *submissions;
    size_t count;
    struct card *cards; /* room for every player */
};

static struct tallied_round tally(const struct game *game, const struct scores *scores,
                                  const struct round *round, bool with_todays_joiners)
{
    int closed = timeline_closed_holes(&game->timeline, round, game->now);
    bool played_today = round_hole_index(round, game_today(game)) >= closed;
    struct tally_scope scope = {round, closed, closed + (with_todays_joiners && played_today),
                                timeline_is_finished(&game->timeline, round, game->now)};
    return tally_round(scope, scores->submissions, scores->count, scores->cards);
}

static void announce_first_round(struct game *game, const struct scores *scores)
{
    struct db *db = game->db;
    struct channel_key key = game->channel.key;
    const struct round *round = &game->timeline.rounds[0];
    struct tallied_round result = tally(game, scores, round, false);
    result.announcement = &(struct announcement){
        .at = game->now.instant, .days_off = days_off_through(game, round->last_day)};
    db_round_add(db, key, &result);
    result_post(game, &result,
                morning_recap(game, round_last_hole(round), scores->submissions, scores->count));
    if (game->timeline.format_count > 1) {
        struct wall_time end = {.day = round->last_day + 1};
        db_formats_after_result(db, key, round, db_first_instant(db, end, round->format->timezone),
                                game->now.instant - FORMAT_KEPT_FOR);
    }
    timeline_announce(&game->timeline);
    if (game->timeline.announced_rounds == 1 && game->channel.earlier_until > 0) {
        earlier_request(game); /* only now is it certain which Cup is the first of its own */
    }
}

static void post_standings(struct game *game, const struct scores *scores, enum standings_due due)
{
    struct tallied_round open =
        tally(game, scores, timeline_open_round(&game->timeline, game->now), true);
    if (open.card_count == 0) {
        return; /* all its players are disqualified */
    }
    struct message message = {0};
    standings_add_recap(&message, morning_recap(game, open.round->holes[open.closed_holes - 1],
                                                scores->submissions, scores->count));
    game->channel.standings_day = game_today(game);
    standings_add_morning(&message, &open, game_tell_of_round(game, open.round),
                          due == STANDINGS_DUE_LAST);
    struct agenda agenda = game_agenda(game);
    if (!agenda_result_due(&agenda)) {
        story_tell(&message, game, &open);
    } else {
        message_printf(&message, LINE_PLAIN,
                       "The result of round %d is still being counted, and these standings may "
                       "change with it.",
                       game->timeline.rounds[0].number);
    }
    for (const struct game_hooks *const *hooks = game_hooks(); *hooks != NULL; hooks++) {
        if ((*hooks)->add_to_standings != NULL) {
            (*hooks)->add_to_standings(&message, game);
        }
    }
    post_enqueue(game->db, game->channel.key,
                 (struct post){
                     .event_type = "standings_posted",
                     .subject = db_printf(game->db, "standings:%d", game->channel.standings_day),
                     .expires_at = expiry_of_morning(game),
                     .pages = message_finish_pages(&message),
                 },
                 game->now.instant);
}

static bool others_have_mornings(const struct game *game)
{
    const struct game_hooks *const *hooks = game_hooks();
    while (*hooks != NULL && ((*hooks)->has_mornings == NULL || !(*hooks)->has_mornings(game))) {
        hooks++;
    }
    return *hooks != NULL;
}

static bool is_before_morning(const struct game *game)
{
    return timeline_time_at(&game->timeline, game->now).minute < game->channel.options.morning;
}

static bool result_or_cup_is_due(const struct game *game)
{
    struct agenda agenda = game_agenda(game);
    return agenda_result_due(&agenda) ||
           (game->channel.owed_after >= 0 && agenda_is_past(&agenda, game->channel.owed_after));
}

bool settle_must_wait(const struct game *game, int last_day)
{
    return check_is_behind(game, last_day) || game->channel.recount_days.count > 0;
}

static void prepare_features(struct game *game)
{
    if (game->prepared == NULL && result_or_cup_is_due(game)) {
        game_hooks_prepare(game);
    }
}

/* A check that is still under way may be cut off from Slack, and so keeps the channel watched. */
static bool needs_check(const struct game *game)
{
    const struct channel *channel = &game->channel;
    struct agenda agenda = game_agenda(game);
    return channel->check_day == CHANNEL_CHECK_OWED ||
           agenda_check_due(&agenda, channel->check_day) ||
           (game_today(game) > channel->check_day &&
            (channel->checking || result_or_cup_is_due(game)));
}

static bool has_waited_enough(const struct game *game)
{
    return game->channel.waiting_since != 0 &&
           game->now.instant >= game->channel.waiting_since + CHECK_WAIT_MAX;
}

static bool waits_for_check(struct game *game, const struct agenda *agenda)
{
    struct channel *channel = &game->channel;
    bool post_due = result_or_cup_is_due(game) ||
                    agenda_standings_due(agenda) != STANDINGS_NOT_DUE ||
                    (others_have_mornings(game) && !is_before_morning(game));
    /* A wait from before this morning, as for a draw, is not that of the morning's posts. */
    if (channel->waiting_since != 0 && !is_before_morning(game) &&
        channel->waiting_since < game_instant(game, game_today(game), channel->options.morning)) {
        channel->waiting_since = 0;
    }
    if (!post_due || !channel->checking || has_waited_enough(game)) {
        channel->waiting_since = 0;
    } else if (channel->waiting_since == 0) {
        channel->waiting_since = game->now.instant;
    }
    return channel->waiting_since != 0;
}

static void post_morning(struct game *game, const struct scores *scores, struct tick_counts *counts)
{
    struct agenda agenda = game_agenda(game);
    if (waits_for_check(game, &agenda)) {
        return;
    }
    prepare_features(game);
    while (agenda_result_due(&agenda) &&
           !settle_must_wait(game, game->timeline.rounds[0].last_day)) {
        announce_first_round(game, scores);
        counts->results++;
    }
    enum standings_due due = agenda_standings_due(&agenda);
    if (due != STANDINGS_NOT_DUE) {
        post_standings(game, scores, due);
        counts->standings++;
    }
    if (!is_before_morning(game)) {
        live_board_refresh(game); /* for a hole that only early shares have played */
    }
    for (const struct game_hooks *const *hooks = game_hooks(); *hooks != NULL; hooks++) {
        if ((*hooks)->post_after_golf != NULL) {
            (*hooks)->post_after_golf(game);
        }
    }
    if (result_or_cup_is_due(game)) {
        game->channel.waiting_since = game->now.instant;
    }
}

static void post_what_is_due(struct game *game, const struct scores *scores,
                             struct tick_counts *counts)
{
    if (needs_check(game)) {
        names_refresh(game->db, game->channel.key.team, scores->submissions, scores->count,
                      game->now.instant);
        check_enqueue(game, game->now.instant);
    }
    struct moment now = game->now;
    game->now = morning_moment(game);
    post_morning(game, scores, counts);
    game->now = now;
}

static void schedule(struct game *game)
{
    struct channel *channel = &game->channel;
    struct agenda agenda = game_agenda(game);
    struct wall_time next;
    bool has_next = agenda_next_time(&agenda, &next) || channel->checking ||
                    (others_have_mornings(game) && agenda_only_days_off_since_share(&agenda));
    if (others_have_mornings(game) && is_before_morning(game)) {
        next = (struct wall_time){game_today(game), channel->options.morning};
    }
    if (channel->owed_after >= 0) {
        struct wall_time owed = agenda_morning_after(&agenda, channel->owed_after);
        if (wall_time_before(timeline_time_at(&game->timeline, game->now), owed) &&
            (!has_next || wall_time_before(owed, next))) {
            next = owed;
            has_next = true;
        }
    }
    channel->due_at = has_next ? game_instant(game, next.day, next.minute) : CHANNEL_NEVER_DUE;
    if (channel->waiting_since != 0 && channel->waiting_since + CHECK_WAIT_MAX < channel->due_at) {
        channel->due_at = channel->waiting_since + CHECK_WAIT_MAX;
    }
    /* When clocks go back, the time that we wait for has already been shown once. */
    if (channel->due_at <= game->now.instant) {
        channel->due_at = game->now.instant + INSTANT_MINUTE;
    }
}

struct settle_request settle_request(struct db *db, struct channel_key key)
{
    struct settle_request request;
    request.submissions = db_submissions_request(db, key);
    request.kept_posts = db_kept_posts_request(db, key);
    return request;
}

void settle_prepare(struct game *game)
{
    if (has_waited_enough(game)) {
        check_notice_if_dropped(game);
    }
    if (game->channel.absence != ABSENCE_NONE) {
        return;
    }
    prepare_features(game);
    struct agenda agenda = game_agenda(game);
    if (agenda_result_due(&agenda) || agenda_standings_due(&agenda) != STANDINGS_NOT_DUE) {
        story_request(game);
    }
}

void game_settle(struct game *game, struct settle_request request, struct tick_counts *counts)
{
    struct db *db = game->db;
    struct channel_key key = game->channel.key;
    struct scores scores = {0};
    scores.count = db_submissions_read(db_arena(db), request.submissions, &scores.submissions);
    scores.cards =
        db_new(db, tally_player_count(scores.submissions, scores.count), sizeof *scores.cards);
    if (db_failed(db)) {
        return;
    }
    recount_ensure(game);
    db_rounds_clear(db, key, game->timeline.announced_rounds);
    if (game->channel.absence == ABSENCE_NONE) {
        if (db_count(request.kept_posts) > 0) {
            post_release_kept(db, key, game->now.instant);
        }
        post_what_is_due(game, &scores, counts);
    } else {
        game->channel.waiting_since = 0;
    }
    for (size_t i = 0; i < game->timeline.round_count; i++) {
        struct tallied_round tallied = tally(game, &scores, &game->timeline.rounds[i], false);
        if (tallied.closed_holes > 0) {
            db_round_add(db, key, &tallied);
        }
    }
    schedule(game);
    game->changed = true;
    counts->channels++;
}

void game_settle_now(struct game *game)
{
    game_save(game); /* the request reads the played days */
    game_settle(game, settle_request(game->db, game->channel.key), &(struct tick_counts){0});
}
