#include "server/game/configure.h"

#include <string.h>

#include "server/game/game.h"
#include "server/game/hooks.h"
#include "server/game/intake.h"
#include "server/game/wording/settings.h"

static struct settings settings_with(const struct game *game, const struct format *format)
{
    return (struct settings){*format, game->channel.options};
}

struct settings configure_in_force(const struct game *game)
{
    return settings_with(game, game_format(game));
}

struct settings configure_chosen(const struct game *game)
{
    return settings_with(game, &game->timeline.formats[game->timeline.format_count - 1]);
}

bool configure_closes_hole(const struct game *game, const char *timezone)
{
    int today = game_today(game);
    const struct round *open = timeline_open_round(&game->timeline, game->now);
    return open != NULL && open->holes[0] == today &&
           db_wall_time(game->db, game->now.instant, timezone).day > today;
}

static struct settings undeferred(const struct game *game)
{
    return settings_with(game, timeline_format_undeferred(&game->timeline, game->now));
}

static void add_format(struct game *game, struct format wanted)
{
    int day_there = db_wall_time(game->db, game->now.instant, wanted.timezone).day;
    wanted.since = game->now.instant;
    wanted.first_puzzle = timeline_change_first_puzzle(&game->timeline, game->now, day_there);
    /* A new channel's defaults were nobody's choice: a score for yesterday must not revive them. */
    if (wanted.first_puzzle <= game->channel.joined_day && game->timeline.day_count == 0 &&
        game->timeline.announced_rounds == 0) {
        wanted.first_puzzle = 0;
    }
    game_add_format(game, &wanted);
}

/* A change that version 0.2.0 deferred keeps its day, which begins by the clock now in force. */
static void change_format(struct game *game, enum setting setting, const struct settings *wanted)
{
    struct settings at_once = undeferred(game);
    bool one_is_deferred = at_once.format.since != wanted->format.since;
    settings_take(&at_once, wanted, setting);
    add_format(game, at_once.format);
    if (one_is_deferred) {
        struct format deferred = wanted->format;
        int64_t midnight = game_instant(game, deferred.first_puzzle, 0);
        deferred.since = midnight > game->now.instant ? midnight : game->now.instant;
        game_add_format(game, &deferred);
    }
}

static void note_morning(struct game *game)
{
    struct old_mornings *old = &game->channel.old_mornings;
    int *times = db_new(game->db, old->count + 1, sizeof *times);
    old->times = memcpy(times, old->times, old->count * sizeof *times);
    old_mornings_note(old, (struct wall_time){game_today(game), game->channel.options.morning},
                      game->timeline.announced_through);
}

static int tell_features(struct game *game, enum setting setting, const struct options *wanted)
{
    int first_day = 0;
    for (const struct game_hooks *const *hooks = game_hooks(); *hooks != NULL; hooks++) {
        int day = (*hooks)->choose != NULL ? (*hooks)->choose(game, setting, wanted) : 0;
        first_day = day > first_day ? day : first_day;
    }
    return first_day;
}

static void change_options(struct game *game, struct options wanted)
{
    if (wanted.morning != game->channel.options.morning) {
        note_morning(game);
        game_make_due(game);
    }
    if (wanted.late && !game->channel.options.late) {
        game->channel.late_since = game_today(game);
    }
    game->channel.options = wanted;
    game->changed = true;
}

/* What is stored of each of these messages. */
static struct db_rows **request_versions(struct game *game, const struct player_entry *messages,
                                         size_t count)
{
    struct db_rows **versions = db_new(game->db, count, sizeof(struct db_rows *));
    for (size_t i = 0; i < count; i++) {
        versions[i] = db_entries_request(game->db, game->channel.key, messages[i].player,
                                         messages[i].entry.ts, NULL, 0);
    }
    return versions;
}

/* Its author withdrew it by editing the message into a share that counted, and must keep that. */
static bool was_edited_away(struct db_rows *versions, const struct entry *refused)
{
    const struct entry *entries = NULL;
    size_t count = db_entries_read(db_of(versions), versions, &entries);
    for (size_t i = 0; i < count; i++) {
        const struct entry *entry = &entries[i];
        if (entry->ts == refused->ts && entry->puzzle != refused->puzzle &&
            (outcome_is_submission(entry->outcome) || entry->outcome == OUTCOME_VOIDED)) {
            return true;
        }
    }
    return false;
}

static bool counts_now(struct db_rows *versions, const struct entry *refused)
{
    const struct entry *entries = NULL;
    size_t count = db_entries_read(db_of(versions), versions, &entries);
    for (size_t i = 0; i < count; i++) {
        if (entries[i].ts == refused->ts && entries[i].sent_at == refused->sent_at) {
            return outcome_is_submission(entries[i].outcome);
        }
    }
    return false;
}

static void take_in_refused(struct game *game, int puzzle, enum outcome refusal,
                            struct setting_change *change)
{
    if (puzzle <= game->timeline.announced_through) {
        return;
    }
    struct player_entry *refused = NULL;
    struct entry_filter filter = {NULL, puzzle, refusal};
    size_t count = db_entries_remove(game->db, game->channel.key, filter, &refused);
    struct db_rows **versions = request_versions(game, refused, count);
    size_t standing = 0;
    for (size_t i = 0; i < count; i++) {
        if (was_edited_away(versions[i], &refused[i].entry)) {
            db_entry_add(game->db, game->channel.key, refused[i].player, &refused[i].entry);
        } else {
            refused[standing++] = refused[i];
        }
    }
    intake_retake(game, refused, standing);
    versions = request_versions(game, refused, standing);
    struct submission *taken = db_new(game->db, standing, sizeof *taken);
    for (size_t i = 0; i < standing; i++) {
        const struct entry *entry = &refused[i].entry;
        if (counts_now(versions[i], entry)) {
            taken[change->taken_count++] = (struct submission){
                .user = refused[i].player, .puzzle = entry->puzzle, .score = entry->score};
        }
    }
    change->taken = taken;
}

static enum change_effect effect_of(const struct game *game, enum setting setting,
                                    const struct settings *wanted)
{
    struct settings in_force = configure_in_force(game);
    struct settings chosen = configure_chosen(game);
    bool waits = setting_home(setting) == SETTING_IN_FORMAT &&
                 timeline_change_waits(&game->timeline, game->now);
    bool is_in_force = settings_agree(wanted, &in_force, setting);
    struct settings next = undeferred(game);
    if (settings_agree(wanted, &chosen, setting) && settings_agree(wanted, &next, setting)) {
        return is_in_force ? CHANGE_NEEDLESS : CHANGE_WAITS_ALREADY;
    }
    if (is_in_force) {
        return CHANGE_CALLED_OFF;
    }
    return waits ? CHANGE_WAITS : CHANGE_APPLIES;
}

static bool is_needless(const struct setting_change *change)
{
    return change->effect == CHANGE_NEEDLESS || change->effect == CHANGE_WAITS_ALREADY;
}

static struct setting_change apply(struct game *game, const char *user, enum setting setting,
                                   const struct settings *wanted, bool takes_role)
{
    const struct round *open = timeline_open_round(&game->timeline, game->now);
    struct setting_change change = {
        .user = user,
        .setting = setting,
        .wanted = wanted,
        .effect = effect_of(game, setting, wanted),
        .takes_role = takes_role,
        .open_round = open != NULL ? open->number : 0,
    };
    if (is_needless(&change)) {
        return change;
    }
    if (setting_home(setting) == SETTING_IN_FORMAT) {
        change_format(game, setting, wanted);
    } else {
        change.first_day = tell_features(game, setting, &wanted->options);
        change_options(game, wanted->options);
    }
    if (setting == SETTING_EARLY && wanted->options.early) {
        take_in_refused(game, game_today(game) + 1, OUTCOME_EARLY, &change);
        change.offers_import = game->channel.import_missed_early;
    } else if (setting == SETTING_LATE && wanted->options.late) {
        take_in_refused(game, game_today(game) - 1, OUTCOME_WRONG_DAY, &change);
        change.offers_import = game->channel.import_missed_late;
    }
    change.today = game_today(game);
    change.day_end = game_instant(game, change.today + 1, 0);
    return change;
}

json_t *configure_change(struct game *game, const char *user, enum setting setting,
                         const struct settings *wanted, bool takes_role)
{
    struct setting_change change = apply(game, user, setting, wanted, takes_role);
    if (is_needless(&change)) {
        return settings_needless(&change);
    }
    game_tell(game, "setting_changed", setting_name(setting), settings_announcement(&change));
    return NULL;
}

bool configure_change_all(struct game *game, const char *user, const struct settings *wanted,
                          bool takes_role)
{
    struct setting_change changes[SETTING_COUNT];
    struct settings steps[SETTING_COUNT];
    size_t count = 0;
    for (enum setting each = 0; each < SETTING_COUNT; each++) {
        steps[count] = configure_chosen(game);
        if (!settings_agree(&steps[count], wanted, each)) {
            settings_take(&steps[count], wanted, each);
            changes[count] = apply(game, user, each, &steps[count], takes_role);
            count++;
        }
    }
    if (count > 0) {
        game_tell(game, "setting_changed", "setup",
                  settings_announcement_of_all(changes, count, configure_is_new(game)));
    }
    return count > 0;
}

bool configure_is_new(const struct game *game)
{
    return game->timeline.announced_rounds == 0;
}
