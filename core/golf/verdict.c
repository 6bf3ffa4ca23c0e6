#include "core/golf/verdict.h"

#include <stdlib.h>
#include <string.h>

#include "core/golf/strike.h"

enum {
    DAY_MINUTES = 24 * 60,
    /* The channel's day is within one of UTC's, and `early` and `late` reach one further. */
    DAYS_FROM_UTC_MAX = 2,
};

static const char *const OUTCOME_NAMES[OUTCOME_COUNT] = {
    [OUTCOME_PLAYED] = "played",       [OUTCOME_LATE] = "late",
    [OUTCOME_IMPORTED] = "imported",   [OUTCOME_VOIDED] = "voided",
    [OUTCOME_SECOND] = "second",       [OUTCOME_EARLY] = "early",
    [OUTCOME_WRONG_DAY] = "wrong_day", [OUTCOME_ARCHIVE] = "archive",
    [OUTCOME_BAD_GRID] = "bad_grid",   [OUTCOME_REMARK] = "remark",
};

const char *outcome_name(enum outcome outcome)
{
    return OUTCOME_NAMES[outcome];
}

enum outcome outcome_named(const char *name)
{
    enum outcome outcome = OUTCOME_PLAYED;
    while (outcome < OUTCOME_COUNT && strcmp(OUTCOME_NAMES[outcome], name) != 0) {
        outcome++;
    }
    return outcome;
}

bool outcome_is_submission(enum outcome outcome)
{
    return outcome == OUTCOME_PLAYED || outcome == OUTCOME_LATE || outcome == OUTCOME_IMPORTED;
}

static const struct share *find_share(const struct paste *paste, int puzzle, enum share_flaw flaw)
{
    for (size_t i = 0; i < paste->share_count; i++) {
        if (paste->shares[i].puzzle == puzzle && paste->shares[i].flaw == flaw) {
            return &paste->shares[i];
        }
    }
    return NULL;
}

static const struct share *find_real_share(const struct paste *paste)
{
    for (size_t i = 0; i < paste->share_count; i++) {
        if (paste->shares[i].flaw != SHARE_REMARK) {
            return &paste->shares[i];
        }
    }
    return NULL;
}

bool paste_is_near(const struct paste *paste, const struct share *share)
{
    return abs(share->puzzle - calendar_utc_day(paste->sent_at)) <= DAYS_FROM_UTC_MAX;
}

static void keep_if_candidate(const struct share *share, void *context)
{
    struct paste *paste = context;
    bool remark = share->flaw == SHARE_REMARK;
    bool candidate = (share->flaw == SHARE_SOUND || remark) && paste_is_near(paste, share) &&
                     find_share(paste, share->puzzle, share->flaw) == NULL;
    if (candidate || (!remark && find_real_share(paste) == NULL)) {
        paste->shares[paste->share_count++] = *share;
    }
}

bool paste_read_text(struct paste *paste, const char *text, size_t length)
{
    paste->share_count = 0;
    share_scan(text, length, keep_if_candidate, paste);
    return paste->share_count > 0;
}

size_t paste_split(const struct paste *paste, struct paste parts[static PASTE_SHARES_MAX])
{
    size_t count = 0;
    int day = calendar_utc_day(paste->sent_at);
    for (int puzzle = day - DAYS_FROM_UTC_MAX; puzzle <= day + DAYS_FROM_UTC_MAX; puzzle++) {
        const struct share *share = find_share(paste, puzzle, SHARE_SOUND);
        if (share != NULL) {
            struct paste *part = &parts[count++];
            *part = *paste;
            part->partial = part->optional = true;
            part->shares[0] = *share;
            part->share_count = 1;
        }
    }
    return count > 1 ? count : 0;
}

struct paste paste_from_entry(const struct entry *entry)
{
    struct share share = {
        .puzzle = entry->puzzle, .score = entry->score, .hard = entry->hard, .grid = entry->grid};
    if (entry->outcome == OUTCOME_ARCHIVE) {
        share.flaw = SHARE_ARCHIVE;
    } else if (entry->outcome == OUTCOME_BAD_GRID) {
        share.flaw = SHARE_GRID_MISMATCH;
    }
    return (struct paste){
        .ts = entry->ts,
        .sent_at = entry->sent_at,
        .recalled = true,
        .partial = true,
        .shares = {share},
        .share_count = 1,
    };
}

void old_mornings_note(struct old_mornings *old, struct wall_time morning, int announced_through)
{
    size_t kept = 0;
    for (size_t i = 0; i < old->count; i++) {
        old->times[kept] = old->times[i];
        kept += old->times[i] / DAY_MINUTES > announced_through;
    }
    if (kept == 0 || old->times[kept - 1] / DAY_MINUTES < morning.day) {
        old->times[kept++] = morning.day * DAY_MINUTES + morning.minute;
    }
    old->count = kept;
}

/* Before the bot joined, the newest is the best guess at the team's own. */
static int morning_at_midnight(const struct game_state *state, int day)
{
    struct old_mornings old = state->old_mornings;
    for (size_t i = 0; i < old.count && day >= state->joined_day; i++) {
        if (old.times[i] / DAY_MINUTES >= day) {
            return old.times[i] % DAY_MINUTES;
        }
    }
    return state->morning;
}

int state_grace_end(const struct game_state *state, int day)
{
    int end = morning_at_midnight(state, day);
    /* A result that is out came at the morning time, which may have been brought forward. */
    bool result_is_out = day - 1 <= state->timeline->announced_through;
    return result_is_out && state->morning < end ? state->morning : end;
}

static bool is_within_grace(const struct game_state *state, struct wall_time sent, int puzzle)
{
    return puzzle == sent.day - 1 && sent.minute < state_grace_end(state, sent.day);
}

/* The announced round that has this day or comes next, or NULL. */
static const struct announced_round *result_after(const struct game_state *state, int day)
{
    for (size_t i = 0; i < state->result_count; i++) {
        if (state->results[i].round.last_day >= day) {
            return &state->results[i];
        }
    }
    return NULL;
}

const struct round *state_round_of(const struct game_state *state, int day)
{
    const struct announced_round *result = result_after(state, day);
    return result != NULL && round_hole_index(&result->round, day) >= 0
               ? &result->round
               : timeline_round_of(state->timeline, day);
}

/* Allowing late shares must not reopen a round whose scores are all known. */
static bool round_ended_before_late(const struct game_state *state, int puzzle)
{
    int since = state->late ? state->late_since : puzzle + 1;
    const struct announced_round *result = result_after(state, puzzle);
    const struct round *round = result != NULL ? &result->round : NULL;
    for (size_t i = 0; round == NULL && i < state->timeline->round_count; i++) {
        round = state->timeline->rounds[i].last_day >= puzzle ? &state->timeline->rounds[i] : NULL;
    }
    return round != NULL && round->holes[0] <= puzzle && round->last_day < since;
}

static enum outcome judge_timing(const struct game_state *state, int puzzle)
{
    if (puzzle > state->timeline->announced_through) {
        /* With `late`, the day that closed last stays within reach, whatever date a move west
         * shows. */
        return timeline_day_is_past(state->timeline, puzzle + state->late, state->sent)
                   ? OUTCOME_LATE
                   : OUTCOME_PLAYED;
    }
    const struct announced_round *result = result_after(state, puzzle);
    bool before_result = result != NULL && (result->announcement.at == 0 ||
                                            state->sent.instant < result->announcement.at);
    return before_result && (state_round_of(state, puzzle) != NULL ||
                             day_list_has(result->announcement.days_off, puzzle))
               ? OUTCOME_PLAYED
               : OUTCOME_LATE;
}

static enum outcome judge_date(const struct game_state *state, struct wall_time sent, int puzzle)
{
    if (puzzle == sent.day + 1 && puzzle <= calendar_latest_day(state->sent.instant)) {
        return state->early ? judge_timing(state, puzzle) : OUTCOME_EARLY;
    }
    bool in_time = puzzle == sent.day || (state->late && is_within_grace(state, sent, puzzle) &&
                                          !round_ended_before_late(state, puzzle));
    return in_time ? judge_timing(state, puzzle) : OUTCOME_WRONG_DAY;
}

bool state_is_open_for(const struct game_state *state, int puzzle)
{
    return judge_date(state, timeline_time_at(state->timeline, state->sent), puzzle) ==
           OUTCOME_PLAYED;
}

/* The outcome if the player had sent nothing else. */
static enum outcome judge_alone(const struct paste *paste, const struct game_state *state,
                                const struct share *share, struct wall_time sent)
{
    static const enum outcome OF_FLAW[] = {
        [SHARE_ARCHIVE] = OUTCOME_ARCHIVE,
        [SHARE_GRID_MISMATCH] = OUTCOME_BAD_GRID,
        [SHARE_REMARK] = OUTCOME_REMARK,
    };
    if (share->flaw != SHARE_SOUND) {
        return OF_FLAW[share->flaw];
    }
    enum outcome outcome = judge_date(state, sent, share->puzzle);
    bool imported = paste->recalled && share->puzzle < state->joined_day &&
                    state_round_of(state, share->puzzle) == NULL;
    return imported && outcome_is_submission(outcome) ? OUTCOME_IMPORTED : outcome;
}

static struct strike strike_in(const struct game_state *state, int puzzle)
{
    return strike_of(puzzle, state->entries, state->entry_count);
}

/* The share that can count, or else the one most worth a note. NULL if there is only chat. */
static const struct share *choose_share(const struct paste *paste, const struct game_state *state,
                                        struct wall_time sent)
{
    const struct share *const end = paste->shares + paste->share_count;
    const struct share *chosen = find_share(paste, sent.day, SHARE_SOUND);
    for (const struct share *each = paste->shares; chosen == NULL && each < end; each++) {
        chosen = outcome_is_submission(judge_alone(paste, state, each, sent)) ? each : NULL;
    }
    for (const struct share *each = paste->shares; chosen == NULL && each < end; each++) {
        bool worth_asking = each->flaw == SHARE_REMARK && !paste->recalled &&
                            each->puzzle >= state->first_puzzle &&
                            judge_date(state, sent, each->puzzle) == OUTCOME_PLAYED &&
                            strike_is_empty(strike_in(state, each->puzzle));
        chosen = worth_asking ? each : NULL;
    }
    if (chosen == NULL) {
        chosen = find_share(paste, sent.day + 1, SHARE_SOUND);
    }
    return chosen != NULL ? chosen : find_real_share(paste);
}

/* The earliest wins, but never by taking a score off a card that it cannot get onto. */
static void judge_against_rivals(const struct game_state *state, struct verdict *verdict)
{
    struct entry *entry = &verdict->entry;
    struct strike strike = strike_in(state, entry->puzzle);
    const struct entry *rival = strike.submission;
    bool beats_rival = rival == NULL ||
                       ((entry->sent_at < rival->sent_at || rival->guessed) && !rival->corrected &&
                        (entry->outcome == OUTCOME_PLAYED || rival->outcome != OUTCOME_PLAYED));
    if (beats_rival && entry->puzzle >= state->first_puzzle &&
        strike_bar(strike.struck, entry) == BAR_NONE) {
        verdict->displaced = rival;
    } else {
        entry->outcome = OUTCOME_SECOND;
    }
}

/* The other versions of the paste's message. */
struct other_versions {
    const struct entry *same;
    const struct entry *earlier_counted; /* and perhaps voided since */
    const struct entry *later_submission;
    const struct entry *guess; /* a submission that this paste shows up as a guess */
    bool later_valid;
    bool answered;
};

static struct other_versions find_versions(const struct paste *paste,
                                           const struct game_state *state)
{
    struct other_versions versions = {0};
    for (size_t i = 0; i < state->entry_count; i++) {
        const struct entry *entry = &state->entries[i];
        if (entry->ts != paste->ts) {
            continue;
        }
        bool submission = outcome_is_submission(entry->outcome);
        bool counted = submission || entry->outcome == OUTCOME_VOIDED;
        versions.answered |= entry->answered && entry->outcome != OUTCOME_REMARK;
        bool knows_better = !paste->guessed && (paste->sent_at == paste->ts || !paste->recalled);
        if (submission && entry->guessed && knows_better && !paste->optional) {
            versions.guess = entry;
            counted = false;
        }
        if (entry->sent_at == paste->sent_at) {
            bool other_part = paste->partial && entry->puzzle != paste->shares[0].puzzle;
            versions.same = other_part ? versions.same : entry;
        } else if (entry->sent_at < paste->sent_at) {
            versions.earlier_counted = counted ? entry : versions.earlier_counted;
        } else {
            bool other_part = paste->optional && entry->puzzle != paste->shares[0].puzzle;
            versions.later_submission =
                submission && !other_part ? entry : versions.later_submission;
            versions.later_valid |= counted || entry->outcome == OUTCOME_SECOND;
        }
    }
    return versions;
}

/* An edit that changes a remark's score needs a new button. */
static bool was_asked_about(const struct game_state *state, const struct entry *remark)
{
    for (size_t i = 0; i < state->entry_count; i++) {
        const struct entry *entry = &state->entries[i];
        if (entry->ts == remark->ts && entry->outcome == OUTCOME_REMARK &&
            entry->puzzle == remark->puzzle && entry->score == remark->score) {
            return true;
        }
    }
    return false;
}

/* Every submission gets its reply, and a refused message one note however often it is edited. */
static bool is_owed_answer(const struct paste *paste, const struct game_state *state,
                           const struct entry *entry, struct other_versions versions)
{
    bool silent = paste->recalled && (entry->outcome != OUTCOME_LATE || versions.same != NULL);
    if (silent || entry->answered || entry->outcome == OUTCOME_IMPORTED ||
        entry->outcome == OUTCOME_VOIDED) {
        return false;
    }
    if (entry->outcome == OUTCOME_REMARK) {
        return !was_asked_about(state, entry);
    }
    return outcome_is_submission(entry->outcome) ||
           (!versions.answered && versions.earlier_counted == NULL);
}

/* For history from before the bot joined, the newest clock is the best guess at the team's own. */
static struct wall_time time_sent(const struct paste *paste, const struct game_state *state)
{
    struct wall_time sent = timeline_time_at(state->timeline, state->sent);
    if (paste->recalled && sent.day < state->joined_day) {
        return state->sent.local[state->timeline->format_count - 1];
    }
    return sent;
}

static void judge_again(const struct paste *paste, const struct game_state *state,
                        struct verdict *verdict)
{
    struct entry *entry = &verdict->entry;
    const struct share *share = find_share(paste, entry->puzzle, SHARE_SOUND);
    verdict->kind = VERDICT_PROMOTED;
    if (paste->confirmed) {
        entry->outcome = OUTCOME_PLAYED;
        entry->answered = false;
    } else if (entry->outcome == OUTCOME_IMPORTED && !paste->recalled) {
        entry->outcome = judge_timing(state, entry->puzzle);
    } else if (entry->guessed && !paste->guessed && share != NULL) {
        entry->score = share->score;
        entry->grid = share->grid;
        entry->guessed = false;
    } else {
        verdict->kind = VERDICT_KNOWN;
    }
}

/*
 * Editing a submission changes nothing. But that submission may yet prove to be a second
 * share, so an edit that could then count for another day is kept.
 */
static void judge_edit_of(const struct entry *counted, struct verdict *verdict)
{
    struct entry *edit = &verdict->entry;
    if (outcome_is_submission(edit->outcome) && edit->puzzle != counted->puzzle &&
        counted->outcome != OUTCOME_VOIDED) {
        edit->outcome = OUTCOME_SECOND;
        verdict->kind = VERDICT_NEW;
    } else {
        *edit = (struct entry){0};
    }
}

/*
 * An edited message is taken for what was first sent only if nobody saw it unedited, and the edit
 * does not count as it stands. Once the bot has joined, it never takes another score's place.
 */
static bool may_guess(const struct paste *paste, const struct game_state *state,
                      struct other_versions versions, const struct share *share)
{
    struct wall_time sent = time_sent(paste, state);
    if (sent.day < state->joined_day && share->puzzle < state->joined_day) {
        return !versions.later_valid;
    }
    return !versions.later_valid && !versions.answered &&
           outcome_is_submission(judge_alone(paste, state, share, sent)) &&
           strike_is_empty(strike_in(state, share->puzzle));
}

static void judge_afresh(const struct paste *paste, const struct game_state *state,
                         struct other_versions versions, struct verdict *verdict)
{
    struct wall_time sent = time_sent(paste, state);
    bool before_joining = paste->recalled && sent.day < state->joined_day;
    const struct share *share = choose_share(paste, state, sent);
    if (share == NULL || (paste->guessed && !may_guess(paste, state, versions, share))) {
        return;
    }
    struct entry *entry = &verdict->entry;
    *entry = (struct entry){
        .ts = paste->ts,
        .sent_at = paste->sent_at,
        .puzzle = share->puzzle,
        .score = share->score,
        .hard = share->hard,
        .grid = share->grid,
        .outcome = judge_alone(paste, state, share, sent),
    };
    entry->guessed = paste->guessed && entry->outcome != OUTCOME_IMPORTED;
    if (versions.earlier_counted != NULL) {
        judge_edit_of(versions.earlier_counted, verdict);
        return;
    }
    if (outcome_is_submission(entry->outcome)) {
        judge_against_rivals(state, verdict);
    } else if (before_joining) {
        return; /* not kept, so that an import with other settings can still take it */
    }
    const struct entry *edit = versions.later_submission;
    if (outcome_is_submission(entry->outcome) && edit != NULL && edit != verdict->displaced) {
        verdict->retracted = edit;
    }
    verdict->kind = VERDICT_NEW;
}

struct verdict verdict_reach(const struct paste *paste, const struct game_state *state)
{
    struct wall_time sent = time_sent(paste, state);
    struct verdict verdict = {.day = sent.day};
    const struct entry *entry = &verdict.entry;
    struct other_versions versions = find_versions(paste, state);
    if (versions.same != NULL) {
        verdict.entry = *versions.same;
        judge_again(paste, state, &verdict);
    } else {
        judge_afresh(paste, state, versions, &verdict);
    }
    if (versions.guess != NULL && versions.guess != verdict.displaced &&
        !(versions.guess == versions.same && verdict.kind == VERDICT_PROMOTED)) {
        verdict.retracted = versions.guess;
    }
    if (paste->optional && !outcome_is_submission(entry->outcome)) {
        return (struct verdict){.day = sent.day};
    }
    struct strike strike = strike_in(state, entry->puzzle);
    verdict.standing = strike.submission;
    verdict.struck = strike.struck;
    bool in_grace =
        entry->outcome == OUTCOME_WRONG_DAY && is_within_grace(state, sent, entry->puzzle);
    verdict.round_was_over = in_grace && round_ended_before_late(state, entry->puzzle);
    verdict.needs_late = in_grace && !state->late && !verdict.round_was_over;
    verdict.answer =
        verdict.kind != VERDICT_IGNORE && is_owed_answer(paste, state, entry, versions);
    return verdict;
}
