#include "server/game/intake.h"

#include <string.h>

#include "db/golf/rounds.h"
#include "db/workspaces/people.h"
#include "server/base/metrics.h"
#include "server/game/answer.h"
#include "server/game/membership.h"
#include "server/game/names.h"
#include "server/game/rulings.h"

/* A share, and what was asked of Postgres to judge it. */
struct pending_share {
    const struct delivery *delivery;
    struct db_rows *clocks; /* NULL if they show what they show now */
    struct db_rows *entries;
    struct db_rows *person;
    struct db_rows *status;
};

struct written_entry {
    const char *player;
    struct entry entry;
    struct written_entry *next;
};

struct intake {
    struct game *game;
    struct pending_share *pending; /* those still to be decided */
    size_t count;
    /* What the requests could not see, oldest first. So write only through write_entry(). */
    struct written_entry *written;
    struct written_entry **written_end;
    size_t written_count;
    const struct announced_round *results; /* those that the shares concern */
    size_t result_count;
    struct message reply; /* to the message whose parts are being decided */
};

/* A loop for each statement, so that each is executed once. */
static void request(struct db *db, struct channel_key key, struct intake *intake, int64_t now)
{
    struct pending_share *const end = intake->pending + intake->count;
    for (struct pending_share *each = intake->pending; each < end; each++) {
        int64_t sent_at = each->delivery->claim.sent_at;
        /* Zones are whole minutes from UTC, and most shares arrive within their minute. */
        bool same_minute = sent_at / INSTANT_MINUTE == now / INSTANT_MINUTE;
        each->clocks = same_minute ? NULL : db_formats_request(db, key, sent_at);
    }
    for (struct pending_share *each = intake->pending; each < end; each++) {
        const struct claim *claim = &each->delivery->claim;
        int puzzles[CLAIM_SHARES_MAX];
        for (size_t i = 0; i < claim->share_count; i++) {
            puzzles[i] = claim->shares[i].puzzle;
        }
        each->entries = db_entries_request(db, key, each->delivery->player, claim->ts, puzzles,
                                           claim->share_count);
    }
    for (struct pending_share *each = intake->pending; each < end; each++) {
        each->person = db_person_request(db, key.team, each->delivery->player);
    }
    for (struct pending_share *each = intake->pending; each < end; each++) {
        each->status = db_player_request(db, key, each->delivery->player);
    }
    intake->written = NULL;
    intake->written_end = &intake->written;
    intake->written_count = 0;
}

struct intake *intake_request(struct db *db, struct channel_key key,
                              const struct delivery *deliveries, size_t count, int64_t now)
{
    struct intake *intake = db_new(db, 1, sizeof *intake);
    struct claim parts[CLAIM_SHARES_MAX];
    size_t room = 0;
    for (size_t i = 0; i < count; i++) {
        room += deliveries[i].claim.share_count + 1;
    }
    intake->pending = db_new(db, room, sizeof *intake->pending);
    for (size_t i = 0; i < count; i++) {
        size_t optional = claim_split(&deliveries[i].claim, parts);
        for (size_t part = 0; part < optional; part++) {
            struct delivery *delivery = db_new(db, 1, sizeof *delivery);
            *delivery = deliveries[i];
            delivery->claim = parts[part];
            intake->pending[intake->count++].delivery = delivery;
        }
        intake->pending[intake->count++].delivery = &deliveries[i];
    }
    request(db, key, intake, now);
    return intake;
}

static void write_entry(struct intake *intake, const char *player, const struct entry *entry,
                        bool is_new)
{
    struct game *game = intake->game;
    if (is_new) {
        db_entry_add(game->db, game->channel.key, player, entry);
    } else {
        db_entry_update(game->db, game->channel.key, entry);
    }
    struct written_entry *written = db_new(game->db, 1, sizeof *written);
    *written = (struct written_entry){.player = player, .entry = *entry};
    *intake->written_end = written;
    intake->written_end = &written->next;
    intake->written_count++;
}

/* Returns the new count. `entries` has room for one more. */
static size_t put_entry(struct entry *entries, size_t count, const struct entry *entry)
{
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        if (entries[i].ts == entry->ts && entries[i].sent_at == entry->sent_at &&
            entries[i].puzzle == entry->puzzle) {
            entries[i] = *entry;
            found = true;
        }
    }
    entries[count] = *entry;
    return count + !found;
}

/* The entries that Postgres had, with what this intake has written since. */
static void read_entries(const struct intake *intake, const struct pending_share *share,
                         struct docket *docket)
{
    struct db *db = intake->game->db;
    const struct delivery *delivery = share->delivery;
    docket->entry_count = db_entries_read(db, share->entries, &docket->entries);
    struct entry *merged = NULL;
    for (const struct written_entry *each = intake->written; each != NULL; each = each->next) {
        if (each->entry.ts != delivery->claim.ts && strcmp(each->player, delivery->player) != 0) {
            continue;
        }
        if (merged == NULL) {
            merged = db_new(db, docket->entry_count + intake->written_count, sizeof *merged);
            docket->entries = memcpy(merged, docket->entries, docket->entry_count * sizeof *merged);
        }
        docket->entry_count = put_entry(merged, docket->entry_count, &each->entry);
    }
}

static void count_share(void *outcome)
{
    metrics_count_share(outcome);
}

static void demote(struct intake *intake, const char *player, const struct entry *entry)
{
    struct entry second = *entry;
    second.outcome = OUTCOME_SECOND;
    write_entry(intake, player, &second, false);
}

static size_t retake(struct game *game, const struct player_entry *entries, size_t count,
                     bool silently);

/* That writes behind this intake's back, so the shares still to come ask again. */
static void reopen(struct intake *intake, const struct player_entry *refused, size_t count,
                   bool silently)
{
    struct game *game = intake->game;
    if (count > 0) {
        retake(game, refused, count, silently);
        game_save(game);
        request(game->db, game->channel.key, intake, game->now.instant);
    }
}

/* With the edit out of the way, a share that was refused because of it may count. */
static void retract(struct intake *intake, const char *player, const struct entry *edit)
{
    struct game *game = intake->game;
    struct player_entry *refused = NULL;
    struct entry_filter filter = {player, edit->puzzle, OUTCOME_SECOND};
    size_t count = db_entries_remove(game->db, game->channel.key, filter, &refused);
    demote(intake, player, edit);
    game_review_days(game, (struct period){edit->puzzle, edit->puzzle});
    reopen(intake, refused, count, true);
}

static void store(struct intake *intake, const struct delivery *delivery,
                  const struct verdict *verdict)
{
    struct game *game = intake->game;
    if (verdict->displaced != NULL) {
        demote(intake, delivery->player, verdict->displaced);
    }
    write_entry(intake, delivery->player, &verdict->entry, true);
    if (verdict->retracted != NULL) {
        retract(intake, delivery->player, verdict->retracted);
    }
    if (verdict->displaced != NULL) {
        /* It is a refused share now, which an edit can turn into a valid one. */
        struct player_entry *edits = NULL;
        size_t count =
            db_entries_remove_edits(game->db, game->channel.key, verdict->displaced, &edits);
        reopen(intake, edits, count, delivery->claim.recalled);
    }
}

static void put_on_card(struct game *game, const struct docket *docket, const struct entry *entry)
{
    bool announced = entry->puzzle <= game->timeline.announced_through;
    if (entry->outcome != OUTCOME_PLAYED ||
        (!announced && periods_have(docket->disqualified, entry->puzzle))) {
        return;
    }
    if (!announced && entry->puzzle < game->channel.joined_day) {
        game->channel.joined_day = entry->puzzle;
        game->changed = true;
    }
    game_add_day(game, entry->puzzle);
}

static struct docket docket_now(const struct game *game)
{
    const struct channel *channel = &game->channel;
    return (struct docket){
        .timeline = &game->timeline,
        .sent = game->now,
        .early = channel->options.early,
        .late = channel->options.late,
        .late_since = channel->late_since,
        .morning = channel->options.morning,
        .old_mornings = channel->old_mornings,
        .joined_day = channel->joined_day,
    };
}

struct docket intake_docket(struct game *game, const char *player, const int *puzzles, size_t count)
{
    struct docket docket = docket_now(game);
    struct db_rows *rows =
        db_entries_request(game->db, game->channel.key, player, 0, puzzles, count);
    docket.disqualified =
        db_player_read(db_player_request(game->db, game->channel.key, player)).disqualified;
    docket.entry_count = db_entries_read(game->db, rows, &docket.entries);
    return docket;
}

static struct verdict judge(const struct game *game, const struct pending_share *share,
                            const struct docket *docket)
{
    const struct delivery *delivery = share->delivery;
    struct verdict verdict = verdict_reach(&delivery->claim, docket);
    if (verdict.entry.outcome == OUTCOME_REMARK) {
        /* Nobody is offered a button that is dead already. */
        struct docket now = docket_now(game);
        verdict.answer &= docket_is_open_for(&now, verdict.entry.puzzle);
    }
    verdict.answer &= !delivery->answered;
    verdict.entry.answered |= verdict.answer || delivery->answered;
    if (delivery->verdict != NULL) {
        *delivery->verdict = verdict;
    }
    return verdict;
}

static bool decide(struct intake *intake, const struct pending_share *share)
{
    struct game *game = intake->game;
    const struct delivery *delivery = share->delivery;
    const struct claim *claim = &delivery->claim;
    struct docket docket = docket_now(game);
    docket.sent.instant = claim->sent_at;
    if (share->clocks != NULL) {
        db_formats_read(game->db, share->clocks, NULL, &docket.sent.local);
    }
    read_entries(intake, share, &docket);
    struct person person = db_person_read(share->person);
    if (db_failed(game->db) || (person.erased_at != 0 && claim->ts <= person.erased_at)) {
        return false;
    }
    docket.first_puzzle = person.first_puzzle;
    docket.results = intake->results;
    docket.result_count = intake->result_count;
    struct player_status status = db_player_read(share->status);
    docket.disqualified = status.disqualified;
    struct verdict verdict = judge(game, share, &docket);
    bool is_news = verdict.kind == VERDICT_NEW || claim->confirmed;
    bool submitted = is_news && outcome_is_submission(verdict.entry.outcome);
    if (verdict.kind == VERDICT_NEW) {
        store(intake, delivery, &verdict);
    } else if (verdict.kind == VERDICT_PROMOTED || verdict.answer) {
        write_entry(intake, delivery->player, &verdict.entry, false);
    }
    if (verdict.kind != VERDICT_NEW && verdict.retracted != NULL) {
        retract(intake, delivery->player, verdict.retracted);
    }
    if (verdict.kind == VERDICT_NEW || verdict.kind == VERDICT_PROMOTED) {
        put_on_card(game, &docket, &verdict.entry);
        membership_note_share(game, verdict.day, claim->recalled ? 0 : claim->sent_at);
    }
    if (is_news) {
        db_on_commit(game->db, count_share, (void *)outcome_name(verdict.entry.outcome));
    }
    if (submitted) {
        names_ask_if_missing(game->db, game->channel.key.team, delivery->player, &person,
                             game->now.instant);
    }
    if (verdict.answer) {
        answer_share(game, delivery, &docket, &verdict, person.profile.timezone,
                     status.told_of_days_off, &intake->reply);
    }
    return submitted;
}

/* Costs a round trip only if a share is of a day before the last result. */
static void read_results(struct intake *intake)
{
    struct game *game = intake->game;
    struct period days = {INT_MAX, -1};
    for (size_t i = 0; i < intake->count; i++) {
        const struct claim *claim = &intake->pending[i].delivery->claim;
        for (const struct share *each = claim->shares; each < claim->shares + claim->share_count;
             each++) {
            if (each->puzzle <= game->timeline.announced_through && claim_is_near(claim, each)) {
                days.first = each->puzzle < days.first ? each->puzzle : days.first;
                days.last = each->puzzle > days.last ? each->puzzle : days.last;
            }
        }
    }
    if (days.last >= 0) {
        intake->result_count =
            db_announced_rounds(game->db, game->channel.key, days, &intake->results);
    }
}

size_t intake_decide(struct game *game, struct intake *intake)
{
    size_t submissions = 0;
    intake->game = game;
    read_results(intake);
    while (intake->count > 0) {
        const struct pending_share *share = intake->pending++;
        intake->count--;
        submissions += decide(intake, share);
        if (!share->delivery->claim.optional) {
            answer_post(game, share->delivery, &intake->reply);
        }
    }
    return submissions;
}

size_t intake_take(struct game *game, const struct delivery *deliveries, size_t count)
{
    game_save(game); /* the request reads the played days */
    return intake_decide(
        game, intake_request(game->db, game->channel.key, deliveries, count, game->now.instant));
}

static size_t retake(struct game *game, const struct player_entry *entries, size_t count,
                     bool silently)
{
    struct delivery *deliveries = db_new(game->db, count, sizeof *deliveries);
    size_t judged = 0;
    for (size_t i = 0; i < count; i++) {
        const struct entry *entry = &entries[i].entry;
        if (entry->corrected) {
            rulings_restore_correction(game, entries[i].player, entry);
        } else if (entry->outcome == OUTCOME_VOIDED || entry->outcome == OUTCOME_REMARK) {
            db_entry_add(game->db, game->channel.key, entries[i].player, entry);
        } else {
            struct claim claim = claim_from_entry(entry);
            claim.recalled = silently && !entry->answered;
            deliveries[judged++] = (struct delivery){
                .player = entries[i].player, .claim = claim, .answered = entry->answered};
        }
    }
    return intake_take(game, deliveries, judged);
}

size_t intake_retake(struct game *game, const struct player_entry *entries, size_t count)
{
    return retake(game, entries, count, true);
}
