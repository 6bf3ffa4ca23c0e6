#include "server/game/intake.h"

#include "db/workspaces/people.h"
#include "server/base/metrics.h"
#include "server/game/answer.h"
#include "server/game/membership.h"
#include "server/game/names.h"

struct intake_request intake_request(struct db *db, struct channel_key key,
                                     const struct delivery *delivery, int64_t now)
{
    const struct claim *claim = &delivery->claim;
    int puzzles[CLAIM_SHARES_MAX];
    for (size_t i = 0; i < claim->share_count; i++) {
        puzzles[i] = claim->shares[i].puzzle;
    }
    struct intake_request request;
    /* Every zone is a whole number of minutes from UTC, and most shares arrive within theirs. */
    bool same_minute = claim->sent_at / INSTANT_MINUTE == now / INSTANT_MINUTE;
    request.clocks = same_minute ? NULL : db_formats_request(db, key, claim->sent_at);
    request.entries =
        db_entries_request(db, key, delivery->player, claim->ts, puzzles, claim->share_count);
    request.person = db_person_request(db, key.team, delivery->player);
    return request;
}

static void count_share(void *outcome)
{
    metrics_count_share(outcome);
}

static void demote(struct game *game, const struct entry *entry)
{
    struct entry second = *entry;
    second.outcome = OUTCOME_SECOND;
    db_entry_update(game->db, game->channel.key, &second);
}

/* With the edit out of the way, a share that was refused because of it may count. */
static void retract(struct game *game, const char *player, const struct entry *edit)
{
    struct player_entry *refused = NULL;
    struct entry_filter filter = {player, edit->puzzle, OUTCOME_SECOND};
    size_t count = db_entries_remove(game->db, game->channel.key, filter, &refused);
    demote(game, edit);
    game_review_day(game, edit->puzzle);
    intake_retake(game, refused, count);
}

static void note_activity(struct game *game, const struct claim *claim, int day)
{
    struct channel *channel = &game->channel;
    if (day > channel->active_day) {
        channel->active_day = day;
        game->changed = true;
    }
    if (channel->due_at == CHANNEL_NEVER_DUE) {
        game_make_due(game);
    }
    /* Slack sends events only from channels that the bot is in. */
    if (!claim->recalled && channel->absence != ABSENCE_NONE) {
        membership_set(game, ABSENCE_NONE, claim->sent_at);
    }
}

static void store(struct game *game, const char *player, const struct verdict *verdict)
{
    const struct entry *entry = &verdict->entry;
    if (verdict->displaced != NULL) {
        demote(game, verdict->displaced);
    }
    db_entry_add(game->db, game->channel.key, player, entry);
    db_on_commit(game->db, count_share, (void *)outcome_name(entry->outcome));
    if (verdict->retracted != NULL) {
        retract(game, player, verdict->retracted);
    }
}

/* True if it is the first submission of its day. */
static bool put_on_card(struct game *game, const struct entry *entry)
{
    if (entry->outcome != OUTCOME_PLAYED) {
        return false;
    }
    if (entry->puzzle < game->channel.joined_day) {
        game->channel.joined_day = entry->puzzle;
        game->changed = true;
    }
    return game_add_day(game, entry->puzzle);
}

static bool decide(struct game *game, const struct delivery *delivery,
                   struct intake_request request, bool answered_before)
{
    const struct claim *claim = &delivery->claim;
    struct docket docket = {
        .timeline = &game->timeline,
        .sent = {claim->sent_at, game->now.local},
        .early = game->channel.options.early,
        .joined_day = game->channel.joined_day,
    };
    if (request.clocks != NULL) {
        db_formats_read(game->db, request.clocks, NULL, &docket.sent.local);
    }
    docket.entry_count = db_entries_read(game->db, request.entries, &docket.entries);
    struct person person = db_person_read(request.person);
    if (db_failed(game->db) || (person.erased_at != 0 && claim->ts <= person.erased_at)) {
        return false;
    }
    struct verdict verdict = verdict_reach(claim, &docket);
    verdict.entry.answered |= verdict.answer || answered_before;
    bool submitted = verdict.kind == VERDICT_NEW && outcome_is_submission(verdict.entry.outcome);
    bool first_of_day = false;
    if (verdict.kind == VERDICT_NEW) {
        store(game, delivery->player, &verdict);
    } else if (verdict.kind == VERDICT_PROMOTED || verdict.answer) {
        db_entry_update(game->db, game->channel.key, &verdict.entry);
    }
    if (verdict.kind == VERDICT_NEW || verdict.kind == VERDICT_PROMOTED) {
        first_of_day = put_on_card(game, &verdict.entry);
        note_activity(game, claim, verdict.day);
    }
    if (submitted) {
        names_ask_if_missing(game->db, game->channel.key.team, delivery->player, &person,
                             game->now.instant);
    }
    if (verdict.answer) {
        answer_share(game, delivery, &docket, &verdict, first_of_day);
    }
    return submitted;
}

bool intake_decide(struct game *game, const struct delivery *delivery,
                   struct intake_request request)
{
    return decide(game, delivery, request, false);
}

static struct intake_request request_now(struct game *game, const struct delivery *delivery)
{
    game_save(game); /* the request reads the played days */
    return intake_request(game->db, game->channel.key, delivery, game->now.instant);
}

bool intake_take(struct game *game, const struct delivery *delivery)
{
    return decide(game, delivery, request_now(game, delivery), false);
}

size_t intake_retake(struct game *game, const struct player_entry *entries, size_t count)
{
    size_t submissions = 0;
    for (size_t i = 0; i < count; i++) {
        const struct entry *entry = &entries[i].entry;
        struct delivery delivery = {.player = entries[i].player, .claim = claim_from_entry(entry)};
        if (entry->outcome == OUTCOME_VOIDED) {
            db_entry_add(game->db, game->channel.key, delivery.player, entry);
        } else if (decide(game, &delivery, request_now(game, &delivery), entry->answered)) {
            submissions++;
        }
    }
    return submissions;
}
