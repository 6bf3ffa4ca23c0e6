#include "server/game/intake.h"

#include <string.h>

#include "db/golf/rounds.h"
#include "db/workspaces/people.h"
#include "server/base/metrics.h"
#include "server/game/answer.h"
#include "server/game/hooks.h"
#include "server/game/membership.h"
#include "server/game/names.h"
#include "server/game/rulings.h"

/* A share, and what was asked of Postgres to judge it. */
struct pending_share {
    const struct player_paste *pasted;
    struct db_rows *clocks; /* NULL if they show what they show now */
    struct db_rows *entries;
    struct db_rows *person;
    struct db_rows *status;
    struct db_rows *for_reply; /* a feature's, or NULL */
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
        int64_t sent_at = each->pasted->paste.sent_at;
        /* Zones are whole minutes from UTC, and most shares arrive within their minute. */
        bool same_minute = sent_at / INSTANT_MINUTE == now / INSTANT_MINUTE;
        each->clocks = same_minute ? NULL : db_formats_request(db, key, sent_at);
    }
    for (struct pending_share *each = intake->pending; each < end; each++) {
        const struct paste *paste = &each->pasted->paste;
        int puzzles[PASTE_SHARES_MAX];
        for (size_t i = 0; i < paste->share_count; i++) {
            puzzles[i] = paste->shares[i].puzzle;
        }
        each->entries = db_entries_request(db, key, each->pasted->player, paste->ts, puzzles,
                                           paste->share_count);
    }
    for (struct pending_share *each = intake->pending; each < end; each++) {
        each->person = db_person_request(db, key.team, each->pasted->player);
    }
    for (struct pending_share *each = intake->pending; each < end; each++) {
        each->status = db_player_request(db, key, each->pasted->player);
    }
    intake->written = NULL;
    intake->written_end = &intake->written;
    intake->written_count = 0;
}

struct intake *intake_request(struct db *db, struct channel_key key,
                              const struct player_paste *player_pastes, size_t count, int64_t now)
{
    struct intake *intake = db_new(db, 1, sizeof *intake);
    struct paste parts[PASTE_SHARES_MAX];
    size_t room = 0;
    for (size_t i = 0; i < count; i++) {
        room += player_pastes[i].paste.share_count + 1;
    }
    intake->pending = db_new(db, room, sizeof *intake->pending);
    for (size_t i = 0; i < count; i++) {
        size_t optional = paste_split(&player_pastes[i].paste, parts);
        for (size_t part = 0; part < optional; part++) {
            struct player_paste *pasted = db_new(db, 1, sizeof *pasted);
            *pasted = player_pastes[i];
            pasted->paste = parts[part];
            intake->pending[intake->count++].pasted = pasted;
        }
        intake->pending[intake->count++].pasted = &player_pastes[i];
    }
    request(db, key, intake, now);
    return intake;
}

static const struct game_hooks *find_reply_hooks(void)
{
    const struct game_hooks *const *hooks = game_hooks();
    while (*hooks != NULL && (*hooks)->add_to_reply == NULL) {
        hooks++;
    }
    return *hooks;
}

/* The latest in the message whose day has begun, or -1. */
static int latest_puzzle(const struct paste *paste, int today)
{
    int latest = -1;
    for (const struct share *each = paste->shares; each < paste->shares + paste->share_count;
         each++) {
        if (paste_is_near(paste, each) && each->puzzle <= today && each->puzzle > latest) {
            latest = each->puzzle;
        }
    }
    return latest;
}

void intake_prepare(const struct game *game, struct intake *intake)
{
    const struct game_hooks *hooks = find_reply_hooks();
    enum replies replies = game->channel.options.replies;
    if (hooks == NULL || replies == REPLIES_REACTION || replies == REPLIES_BOARD) {
        return;
    }
    for (struct pending_share *each = intake->pending; each < intake->pending + intake->count;
         each++) {
        const struct paste *paste = &each->pasted->paste;
        int puzzle = latest_puzzle(paste, game_today(game));
        if (puzzle >= 0 && !paste->optional && !paste->recalled) {
            each->for_reply = hooks->request_for_reply(game, each->pasted->player, puzzle);
        }
    }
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
                         struct game_state *state)
{
    struct db *db = intake->game->db;
    const struct player_paste *pasted = share->pasted;
    state->entry_count = db_entries_read(db, share->entries, &state->entries);
    struct entry *merged = NULL;
    for (const struct written_entry *each = intake->written; each != NULL; each = each->next) {
        if (each->entry.ts != pasted->paste.ts && strcmp(each->player, pasted->player) != 0) {
            continue;
        }
        if (merged == NULL) {
            merged = db_new(db, state->entry_count + intake->written_count, sizeof *merged);
            state->entries = memcpy(merged, state->entries, state->entry_count * sizeof *merged);
        }
        state->entry_count = put_entry(merged, state->entry_count, &each->entry);
    }
}

static void count_share(void *outcome)
{
    metrics_count(COUNTER_SHARES, outcome);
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
        intake_prepare(game, intake);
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

static void store(struct intake *intake, const struct player_paste *pasted,
                  const struct verdict *verdict)
{
    struct game *game = intake->game;
    if (verdict->displaced != NULL) {
        demote(intake, pasted->player, verdict->displaced);
    }
    write_entry(intake, pasted->player, &verdict->entry, true);
    if (verdict->retracted != NULL) {
        retract(intake, pasted->player, verdict->retracted);
    }
    if (verdict->displaced != NULL) {
        /* It is a refused share now, which an edit can turn into a valid one. */
        struct player_entry *edits = NULL;
        size_t count =
            db_entries_remove_edits(game->db, game->channel.key, verdict->displaced, &edits);
        reopen(intake, edits, count, pasted->paste.recalled);
    }
}

static void put_on_card(struct game *game, const struct game_state *state,
                        const struct entry *entry)
{
    bool announced = entry->puzzle <= game->timeline.announced_through;
    if (entry->outcome != OUTCOME_PLAYED ||
        (!announced && periods_have(state->disqualified, entry->puzzle))) {
        return;
    }
    if (!announced && entry->puzzle < game->channel.joined_day) {
        game->channel.joined_day = entry->puzzle;
        game->changed = true;
    }
    game_add_day(game, entry->puzzle);
}

static struct game_state state_now(const struct game *game)
{
    const struct channel *channel = &game->channel;
    return (struct game_state){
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

struct game_state intake_state(struct game *game, const char *player, const int *puzzles,
                               size_t count)
{
    struct game_state state = state_now(game);
    struct db_rows *rows =
        db_entries_request(game->db, game->channel.key, player, 0, puzzles, count);
    state.disqualified =
        db_player_read(db_player_request(game->db, game->channel.key, player)).disqualified;
    state.entry_count = db_entries_read(game->db, rows, &state.entries);
    return state;
}

static struct verdict judge(const struct game *game, const struct pending_share *share,
                            const struct game_state *state)
{
    const struct player_paste *pasted = share->pasted;
    struct verdict verdict = verdict_reach(&pasted->paste, state);
    if (verdict.entry.outcome == OUTCOME_REMARK) {
        /* Nobody is offered a button that is dead already. */
        struct game_state now = state_now(game);
        verdict.answer &= state_is_open_for(&now, verdict.entry.puzzle);
    }
    verdict.answer &= !pasted->answered;
    verdict.entry.answered |= verdict.answer || pasted->answered;
    if (pasted->verdict != NULL) {
        *pasted->verdict = verdict;
    }
    return verdict;
}

static bool decide(struct intake *intake, const struct pending_share *share)
{
    struct game *game = intake->game;
    const struct player_paste *pasted = share->pasted;
    const struct paste *paste = &pasted->paste;
    struct game_state state = state_now(game);
    state.sent.instant = paste->sent_at;
    if (share->clocks != NULL) {
        db_formats_read(game->db, share->clocks, NULL, &state.sent.local);
    }
    read_entries(intake, share, &state);
    struct person person = db_person_read(share->person);
    if (db_failed(game->db) || (person.erased_at != 0 && paste->ts <= person.erased_at)) {
        return false;
    }
    state.first_puzzle = person.first_puzzle;
    state.results = intake->results;
    state.result_count = intake->result_count;
    struct player_status status = db_player_read(share->status);
    state.disqualified = status.disqualified;
    struct verdict verdict = judge(game, share, &state);
    bool is_news = verdict.kind == VERDICT_NEW || paste->confirmed;
    bool submitted = is_news && outcome_is_submission(verdict.entry.outcome);
    if (verdict.kind == VERDICT_NEW) {
        store(intake, pasted, &verdict);
    } else if (verdict.kind == VERDICT_PROMOTED || verdict.answer) {
        write_entry(intake, pasted->player, &verdict.entry, false);
    }
    if (verdict.kind != VERDICT_NEW && verdict.retracted != NULL) {
        retract(intake, pasted->player, verdict.retracted);
    }
    if (verdict.kind == VERDICT_NEW || verdict.kind == VERDICT_PROMOTED) {
        put_on_card(game, &state, &verdict.entry);
        membership_note_share(game, verdict.day, paste->recalled ? 0 : paste->sent_at);
    }
    if (is_news) {
        db_on_commit(game->db, count_share, (void *)outcome_name(verdict.entry.outcome));
    }
    if (submitted) {
        names_ask_if_missing(game->db, game->channel.key.team, pasted->player, &person,
                             game->now.instant);
    }
    if (verdict.answer) {
        answer_share(game, pasted, &state, &verdict, person.profile.timezone,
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
        const struct paste *paste = &intake->pending[i].pasted->paste;
        for (const struct share *each = paste->shares; each < paste->shares + paste->share_count;
             each++) {
            if (each->puzzle <= game->timeline.announced_through && paste_is_near(paste, each)) {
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
        if (share->for_reply != NULL && intake->reply.line.length > 0) {
            struct reply_facts facts = {share->pasted->player, share->for_reply, intake->written};
            find_reply_hooks()->add_to_reply(&intake->reply, game, &facts);
        }
        if (!share->pasted->paste.optional) {
            answer_post(game, share->pasted, &intake->reply);
        }
    }
    return submissions;
}

size_t intake_take(struct game *game, const struct player_paste *player_pastes, size_t count)
{
    game_save(game); /* the request reads the played days */
    struct intake *intake =
        intake_request(game->db, game->channel.key, player_pastes, count, game->now.instant);
    intake_prepare(game, intake);
    return intake_decide(game, intake);
}

static size_t retake(struct game *game, const struct player_entry *entries, size_t count,
                     bool silently)
{
    struct player_paste *player_pastes = db_new(game->db, count, sizeof *player_pastes);
    size_t judged = 0;
    for (size_t i = 0; i < count; i++) {
        const struct entry *entry = &entries[i].entry;
        if (entry->corrected) {
            rulings_restore_correction(game, entries[i].player, entry);
        } else if (entry->outcome == OUTCOME_VOIDED || entry->outcome == OUTCOME_REMARK) {
            db_entry_add(game->db, game->channel.key, entries[i].player, entry);
        } else {
            struct paste paste = paste_from_entry(entry);
            paste.recalled = silently && !entry->answered;
            player_pastes[judged++] = (struct player_paste){
                .player = entries[i].player, .paste = paste, .answered = entry->answered};
        }
    }
    return intake_take(game, player_pastes, judged);
}

size_t intake_retake(struct game *game, const struct player_entry *entries, size_t count)
{
    return retake(game, entries, count, true);
}
