#include "server/game/membership.h"

#include <limits.h>
#include <string.h>

#include "db/golf/channel_merge.h"
#include "db/golf/links.h"
#include "server/game/check.h"
#include "server/game/configure.h"
#include "server/game/intake.h"
#include "server/game/organisers.h"
#include "server/game/wording/introduction.h"
#include "server/outbox/post.h"

/* One invitation can be told twice, by an event and by a notice, with times a little apart. */
static const int64_t SAME_INVITATION = 5 * INSTANT_SECOND;

static const int64_t KEPT_RETRY_AFTER = INSTANT_HOUR;

void membership_set(struct game *game, enum absence absence, int64_t at)
{
    struct channel *channel = &game->channel;
    if (at < channel->presence_at) {
        return;
    }
    if (absence == ABSENCE_NONE && channel->absence != ABSENCE_NONE) {
        post_release_kept(game->db, channel->key, game->now.instant);
        game_make_due(game);
    }
    if (absence == ABSENCE_REMOVED) {
        db_link_save(game->db, (struct web_link){.channel = channel->key});
    }
    channel->absence = absence;
    channel->presence_at = at;
    game->changed = true;
}

void membership_note_share(struct game *game, int day, int64_t heard_at)
{
    game_note_activity(game, day);
    /* Slack sends events only from channels that the bot is in. */
    if (heard_at != 0 && game->channel.absence != ABSENCE_NONE) {
        membership_set(game, ABSENCE_NONE, heard_at);
    }
}

void membership_change(struct db *db, struct channel_key key, enum absence absence, int64_t at,
                       int64_t now)
{
    struct game game;
    if (game_open(&game, db, key, now)) {
        membership_set(&game, absence, at);
        game_save(&game);
    }
}

static void introduce(struct game *game)
{
    int today = game_today(game);
    struct introduction introduction = {
        .format = game_format(game),
        .day_end = game_instant(game, today + 1, 0),
        .morning = game->channel.options.morning,
        .morning_at = game_instant(game, today + 1, game->channel.options.morning),
    };
    game->channel.introduced = true;
    post_enqueue(game->db, game->channel.key,
                 (struct post){
                     .event_type = "bot_introduced",
                     .subject = "introduction",
                     .pages = json_pack("[o]", introduction_message(&introduction)),
                     .keep = true,
                 },
                 game->now.instant);
}

/* The game (re)starts with the day of the invitation: what was said before makes no rounds. */
static void begin_on_day_of(struct game *game, int64_t at)
{
    struct channel *channel = &game->channel;
    int day = db_wall_time(game->db, at, game_format(game)->timezone).day;
    channel->joined_day = day;
    channel->active_day = day > channel->active_day ? day : channel->active_day;
    channel->checked_until = game_instant(game, day, 0);
    check_enqueue(game, at);
    if (day < channel->check_day) {
        channel->check_day = day; /* the rest of that day still needs its nightly check */
    }
    game_make_due(game);
}

void membership_join(struct db *db, struct channel_key key, const char *inviter, int64_t at,
                     int64_t now)
{
    struct game game;
    if (!game_open_or_start(&game, db, key, now)) {
        return;
    }
    struct channel *channel = &game.channel;
    int64_t news_after =
        channel->presence_at + (channel->absence == ABSENCE_NONE ? SAME_INVITATION : 0);
    bool is_news = at > news_after || (!channel->introduced && channel->absence == ABSENCE_NONE);
    if (inviter != NULL && channel->organisers.count == 0) {
        organisers_add(&game, inviter);
    }
    if (is_news) {
        membership_set(&game, ABSENCE_NONE, at);
        if (!channel->introduced) {
            introduce(&game);
        }
        begin_on_day_of(&game, at);
    }
    game_save(&game);
}

static void add_days(struct game *game, struct day_list *list, struct day_list more)
{
    for (size_t i = 0; i < more.count; i++) {
        if (more.days[i] > game->timeline.announced_through) {
            game_set_days(game, list, more.days[i], more.days[i], true);
        }
    }
}

/* The second game began with no organiser, so any member could take the role there. */
static bool has_same_organisers(const struct game *game, const struct game *second)
{
    bool same = true;
    for (size_t i = 0; i < second->channel.organisers.count; i++) {
        same &= organisers_include(&game->channel, second->channel.organisers.ids[i]);
    }
    return same || game->channel.organisers.count == 0;
}

/* A setting is announced again, since here it may have to wait for a round that is under way. */
static void take_choices(struct game *game, const struct game *second)
{
    struct id_list organisers = second->channel.organisers;
    for (size_t i = 0; i < organisers.count; i++) {
        organisers_add(game, organisers.ids[i]);
    }
    organisers = organisers.count > 0 ? organisers : game->channel.organisers;
    struct settings defaults = settings_default();
    struct settings chosen = configure_chosen(second);
    for (enum setting setting = 0; setting < SETTING_COUNT && organisers.count > 0; setting++) {
        if (!settings_agree(&chosen, &defaults, setting)) {
            struct settings wanted = configure_chosen(game);
            settings_take(&wanted, &chosen, setting);
            json_decref(configure_change(game, organisers.ids[0], setting, &wanted, false));
        }
    }
    add_days(game, &game->timeline.days_off, second->timeline.days_off);
    add_days(game, &game->timeline.round_ends, second->timeline.round_ends);
}

void membership_move(struct db *db, struct channel_key key, const char *new_channel, int64_t now)
{
    struct channel_key new_key = {key.team, new_channel};
    struct game game;
    if (strcmp(key.channel, new_channel) == 0 || !game_open(&game, db, key, now)) {
        return;
    }
    /* Shares and commands can overtake this event, and so start a second game under the new id. */
    struct game second;
    struct player_entry *shares = NULL;
    size_t count = 0;
    struct period disqualified = {INT_MAX, INT_MAX};
    bool overtaken = game_open(&second, db, new_key, now);
    bool entitled = overtaken && has_same_organisers(&game, &second);
    if (overtaken && !entitled) {
        db_channel_undo_rulings(db, new_key);
    }
    if (overtaken) {
        count =
            db_entries_remove(db, new_key, (struct entry_filter){NULL, -1, OUTCOME_COUNT}, &shares);
        disqualified.first = db_channel_merge(db, key, new_channel);
        db_channel_delete(db, new_key);
    }
    db_channel_move(db, key, new_channel);
    post_move(db, key, new_channel);
    if (!game_open(&game, db, new_key, now)) {
        return;
    }
    membership_set(&game, ABSENCE_NONE, now); /* a post to the old id may have failed meanwhile */
    if (entitled) {
        take_choices(&game, &second);
    }
    if (overtaken) {
        if (disqualified.first < INT_MAX) {
            game_review_days(&game, disqualified);
        }
        intake_retake(&game, shares, count);
    }
    game_save(&game);
}

/* The next tick that settles the channel, with the bot in it, queues a kept post again. */
static void plan_retry(struct game *game, bool turned_away)
{
    struct channel *channel = &game->channel;
    struct agenda agenda = game_agenda(game);
    int64_t retry_at = game->now.instant + KEPT_RETRY_AFTER;
    if (turned_away && channel->absence == ABSENCE_NONE) {
        game_make_due(game); /* the bot was invited again while the call was under way */
    } else if (agenda_is_watched(&agenda) && channel->due_at > retry_at) {
        channel->due_at = retry_at;
        game->changed = true;
    }
}

void membership_on_undelivered_post(struct db *db, struct job *job)
{
    struct game game;
    if (!game_open(&game, db, job_channel(job), job->now)) {
        return;
    }
    enum slack_ending ending = job->call.ending;
    bool turned_away = ending == SLACK_CHANNEL_GONE || ending == SLACK_TOKEN_DEAD;
    if (turned_away) {
        membership_set(&game, ending == SLACK_TOKEN_DEAD ? ABSENCE_TOKEN : ABSENCE_REMOVED,
                       job->claimed_at);
    }
    if (post_hold(db, job)) {
        plan_retry(&game, turned_away);
    }
    game_save(&game);
}
