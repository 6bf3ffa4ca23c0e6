/*
 * The job's payload has the `organiser`, and either the time of the import to `undo` or a `guest`
 * and a `player`. The confirming button holds the same and, as `shown`, a checksum of the changes
 * that it showed. Done twice, either finds nothing left to do.
 */
#include "server/features/import/revising.h"

#include "core/golf/anonymous.h"
#include "core/golf/guest.h"
#include "core/text/spelling.h"
#include "db/golf/guests.h"
#include "db/golf/shares.h"
#include "server/features/import/wording.h"
#include "server/game/names.h"
#include "server/game/wording/amendment.h"
#include "server/inbound/command.h"
#include "server/inbound/game_action.h"
#include "server/inbound/naming.h"
#include "server/outbox/lanes.h"
#include "server/slack/guests.h"

enum {
    GUESTS_LISTED_MAX = 20
};

static const char DEED[] = "change what was imported";

static json_t *enqueue(struct game_action *action, json_t *payload)
{
    struct game *game = action->game;
    json_set_text(payload, "organiser", action->user);
    job_enqueue(game->db, &REVISION_JOB, lane_of_channel(game->channel.key, LANE_REVISIONS),
                payload, game->now.instant);
    return NULL;
}

static json_t *order_undo(struct game_action *action, void *context)
{
    (void)context;
    int64_t latest = db_latest_import(action->game->db, action->game->channel.key);
    return latest != 0 ? enqueue(action, json_pack("{s:s}", "undo", ts_format(latest).text))
                       : message_of_mrkdwn("Nothing to undo: no score here came from a file.");
}

json_t *revising_undo(const struct interaction *interaction)
{
    return action_run(interaction, DEED, order_undo, NULL);
}

struct merging {
    const struct phrase *words; /* `merge`, the guest's name, and one word for the player */
    const char *player;
};

/* 0 unless the typed words begin the name. More if they are all of it, and with its accents. */
static int fit_of(const struct phrase *words, const char *name)
{
    struct phrase parts;
    size_t typed = words->count - 2;
    bool fits = phrase_split(&parts, name, strlen(name));
    bool exact = true;
    for (size_t i = 0; fits && i < typed; i++) {
        exact &= strcmp(phrase_word(&parts, i), phrase_word(words, i + 1)) == 0;
        fits = strcmp(spelling_plain(phrase_word(&parts, i)).text,
                      spelling_plain(phrase_word(words, i + 1)).text) == 0;
    }
    return fits ? 1 + exact + 2 * (typed == parts.count) : 0;
}

/* NULL unless just one fits best. */
static const char *find_guest(const struct phrase *words, const struct named_player *guests,
                              size_t count)
{
    const char *found = NULL;
    int best = 0;
    for (size_t i = 0; i < count; i++) {
        int fit = fit_of(words, guests[i].name);
        if (fit >= best) {
            found = fit > best ? guests[i].user : NULL;
            best = fit;
        }
    }
    return found;
}

static json_t *list_guests(const struct named_player *guests, size_t count)
{
    struct message message = {0};
    buffer_add(&message.line, count > 0 ? "That is not the name of one guest here. The guests are "
                                        : "This channel has no guests: they come from files");
    for (size_t i = 0; i < count && i < GUESTS_LISTED_MAX; i++) {
        buffer_add(&message.line, i > 0 ? ", " : "");
        message_add_name(&message, guests[i].name, guests[i].user);
    }
    message_printf(&message, LINE_PLAIN, "%s.", count > GUESTS_LISTED_MAX ? " and others" : "");
    return message_finish(&message);
}

static json_t *order_merge(struct game_action *action, void *context)
{
    const struct merging *merging = context;
    const struct named_player *guests = NULL;
    size_t count = db_guests(action->game->db, action->game->channel.key, &guests);
    const char *guest = find_guest(merging->words, guests, count);
    if (guest == NULL) {
        return list_guests(guests, count);
    }
    if (strcmp(guest, merging->player) == 0 ||
        lookup_account(action->interaction, merging->player).is_bot) {
        return message_of_mrkdwn("Nothing has changed. After the guest's name, mention the person "
                                 "whose scores they are.");
    }
    return enqueue(action, json_pack("{s:s, s:s}", "guest", guest, "player", merging->player));
}

json_t *revising_merge(const struct interaction *interaction, const struct phrase *words)
{
    if (words->count < 3) {
        return command_correct(words, "Name a guest, and then the member whose scores they are.");
    }
    struct named player;
    json_t *refusal = naming_read(interaction, words, words->count - 1, &player);
    return refusal != NULL ? refusal
                           : action_run(interaction, DEED, order_merge,
                                        &(struct merging){words, player.player});
}

/* Each of these two returns the channel's line, or NULL if there was nothing to do. */
static json_t *undo(struct game *game, const char *organiser, int64_t imported_at)
{
    int scores = storing_undo(game, imported_at);
    if (scores == 0) {
        return NULL;
    }
    struct message message = {0};
    buffer_printf(&message.line, "📚 <@%s> took back the last imported file, with its ", organiser);
    wording_add_scores(&message.line, scores);
    buffer_add(&message.line, ".");
    return message_finish(&message);
}

static json_t *merge(struct game *game, const char *organiser, const char *guest,
                     const char *player)
{
    struct db *db = game->db;
    const char *team = game->channel.key.team;
    struct person person = db_person_read(db_person_request(db, team, player));
    bool is_nobody = person.erased_at != 0 || (guest_is(player) && person.profile.name == NULL);
    bool disqualified =
        db_player_read(db_player_request(db, game->channel.key, guest)).disqualified.count > 0;
    if (is_nobody || storing_merge(game, guest, player) == 0) {
        return NULL;
    }
    names_ask_if_missing(db, team, player, &person, game->now.instant);
    /* Named now, since the guest is about to go. */
    return guests_named(
        db, team,
        message_of_mrkdwn(db_printf(
            db, "📚 <@%s> gave the scores of the guest <@%s> to <@%s>%s.", organiser, guest, player,
            disqualified ? ", and the guest's disqualification with them" : "")));
}

static json_t *ask_first(const struct job *job, const struct amendment *amendments)
{
    struct message message = {0};
    message_printf(&message, LINE_MRKDWN, "*That would change who won.* Shall I go ahead?");
    return amendment_ask(&message, amendments, json_copy(job->payload), REVISE_ACTION "confirm",
                         REVISE_ACTION "cancel");
}

/* Returns what only the organiser is told, or NULL. */
static json_t *carry_out(struct game *game, const struct job *job)
{
    const json_t *order = job->payload;
    const char *organiser = json_text_at(order, "organiser");
    int64_t imported_at = 0;
    bool undoes = slack_ts_at(order, "undo", &imported_at);
    db_savepoint(game->db);
    json_t *line = undoes ? undo(game, organiser, imported_at)
                          : merge(game, organiser, json_text_at(order, "guest"),
                                  json_text_at(order, "player"));
    if (line == NULL) {
        return message_of_mrkdwn(undoes ? "That file was taken back already."
                                        : "Nothing has changed: that guest is gone already, or the "
                                          "member once asked to be forgotten.");
    }
    const struct amendment *amendments = recount_run(game);
    if (amendments != NULL && amendment_checksum(amendments) != json_int_at(order, "shown")) {
        db_roll_back_to_savepoint(game->db);
        json_decref(line);
        return ask_first(job, amendments);
    }
    storing_tidy(game);
    game_tell(game, undoes ? "import_undone" : "guest_merged", "file", line);
    recount_post(game, amendments);
    game_save(game);
    return NULL;
}

static enum job_step finish(struct db *db, struct job *job, const json_t *reply)
{
    (void)reply;
    return recount_finish_order(db, job, carry_out);
}

const struct job_kind REVISION_JOB = {
    .name = "import_revision",
    .queue = QUEUE_FILES,
    .prepare = job_prepare_no_call,
    .finish = finish,
    .finish_locks = true,
};

static json_t *confirm(struct game_action *action, void *order)
{
    return order != NULL ? enqueue(action, json_copy(order))
                         : message_of_mrkdwn("Nothing has changed.");
}

json_t *revising_press(const struct interaction *interaction)
{
    json_t *order = json_loads(interaction->text, 0, NULL);
    const char *guest = slack_id_at(order, "guest");
    const char *player = slack_id_at(order, "player");
    bool is_order = slack_ts_at(order, "undo", &(int64_t){0}) ||
                    (guest != NULL && guest_is(guest) && player != NULL && !anonymous_is(player) &&
                     strcmp(guest, player) != 0);
    json_t *answer = action_run(interaction, DEED, confirm, is_order ? order : NULL);
    json_decref(order);
    return answer;
}
