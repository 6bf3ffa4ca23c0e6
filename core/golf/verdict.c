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

static const struct share *find_share(const struct claim *claim, int puzzle, enum share_flaw flaw)
{
    for (size_t i = 0; i < claim->share_count; i++) {
        if (claim->shares[i].puzzle == puzzle && claim->shares[i].flaw == flaw) {
            return &claim->shares[i];
        }
    }
    return NULL;
}

static const struct share *find_real_share(const struct claim *claim)
{
    for (size_t i = 0; i < claim->share_count; i++) {
        if (claim->shares[i].flaw != SHARE_REMARK) {
            return &claim->shares[i];
        }
    }
    return NULL;
}

bool claim_is_near(const struct claim *claim, const struct share *share)
{
    return abs(share->puzzle - calendar_utc_day(claim->sent_at)) <= DAYS_FROM_UTC_MAX;
}

static void keep_if_candidate(const struct share *share, void *context)
{
    struct claim *claim = context;
    bool remark = share->flaw == SHARE_REMARK;
    bool candidate = (share->flaw == SHARE_SOUND || remark) && claim_is_near(claim, share) &&
                     find_share(claim, share->puzzle, share->flaw) == NULL;
    if (candidate || (!remark && find_real_share(claim) == NULL)) {
        claim->shares[claim->share_count++] = *share;
    }
}

bool claim_read_text(struct claim *claim, const char *text, size_t length)
{
    claim->share_count = 0;
    share_scan(text, length, keep_if_candidate, claim);
    return claim->share_count > 0;
}

size_t claim_split(const struct claim *claim, struct claim parts[static CLAIM_SHARES_MAX])
{
    size_t count = 0;
    int day = calendar_utc_day(claim->sent_at);
    for (int puzzle = day - DAYS_FROM_UTC_MAX; puzzle <= day + DAYS_FROM_UTC_MAX; puzzle++) {
        const struct share *share = find_share(claim, puzzle, SHARE_SOUND);
        if (share != NULL) {
            struct claim *part = &parts[count++];
            *part = *claim;
            part->partial = part->optional = true;
            part->shares[0] = *share;
            part->share_count = 1;
        }
    }
    return count > 1 ? count : 0;
}

struct claim claim_from_entry(const struct entry *entry)
{
    struct share share = {.puzzle = entry->puzzle, .score = entry->score, .hard = entry->hard};
    if (entry->outcome == OUTCOME_ARCHIVE) {
        share.flaw = SHARE_ARCHIVE;
    } else if (entry->outcome == OUTCOME_BAD_GRID) {
        share.flaw = SHARE_GRID_MISMATCH;
    }
    return (struct claim){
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
static int morning_at_midnight(const struct docket *docket, int day)
{
    struct old_mornings old = docket->old_mornings;
    for (size_t i = 0; i < old.count && day >= docket->joined_day; i++) {
        if (old.times[i] / DAY_MINUTES >= day) {
            return old.times[i] % DAY_MINUTES;
        }
    }
    return docket->morning;
}

int docket_grace_end(const struct docket *docket, int day)
{
    int end = morning_at_midnight(docket, day);
    /* A result that is out came at the morning time, which may have been brought forward. */
    bool result_is_out = day - 1 <= docket->timeline->announced_through;
    return result_is_out && docket->morning < end ? docket->morning : end;
}

static bool is_within_grace(const struct docket *docket, struct wall_time sent, int puzzle)
{
    return puzzle == sent.day - 1 && sent.minute < docket_grace_end(docket, sent.day);
}

/* The announced round that has this day or comes next, or NULL. */
static const struct announced_round *result_after(const struct docket *docket, int day)
{
    for (size_t i = 0; i < docket->result_count; i++) {
        if (docket->results[i].round.last_day >= day) {
            return &docket->results[i];
        }
    }
    return NULL;
}

const struct round *docket_round_of(const struct docket *docket, int day)
{
    const struct announced_round *result = result_after(docket, day);
    return result != NULL && round_hole_index(&result->round, day) >= 0
               ? &result->round
               : timeline_round_of(docket->timeline, day);
}

/* Allowing late shares must not reopen a round whose scores are all known. */
static bool round_ended_before_late(const struct docket *docket, int puzzle)
{
    int since = docket->late ? docket->late_since : puzzle + 1;
    const struct announced_round *result = result_after(docket, puzzle);
    const struct round *round = result != NULL ? &result->round : NULL;
    for (size_t i = 0; round == NULL && i < docket->timeline->round_count; i++) {
        round =
            docket->timeline->rounds[i].last_day >= puzzle ? &docket->timeline->rounds[i] : NULL;
    }
    return round != NULL && round->holes[0] <= puzzle && round->last_day < since;
}

static enum outcome judge_timing(const struct docket *docket, int puzzle)
{
    if (puzzle > docket->timeline->announced_through) {
        /* With `late`, the day that closed last stays within reach, whatever date a move west
         * shows. */
        return timeline_day_is_past(docket->timeline, puzzle + docket->late, docket->sent)
                   ? OUTCOME_LATE
                   : OUTCOME_PLAYED;
    }
    const struct announced_round *result = result_after(docket, puzzle);
    bool before_result = result != NULL && (result->announcement.at == 0 ||
                                            docket->sent.instant < result->announcement.at);
    return before_result && (docket_round_of(docket, puzzle) != NULL ||
                             day_list_has(result->announcement.days_off, puzzle))
               ? OUTCOME_PLAYED
               : OUTCOME_LATE;
}

static enum outcome judge_date(const struct docket *docket, struct wall_time sent, int puzzle)
{
    if (puzzle == sent.day + 1 && puzzle <= calendar_latest_day(docket->sent.instant)) {
        return docket->early ? judge_timing(docket, puzzle) : OUTCOME_EARLY;
    }
    bool in_time = puzzle == sent.day || (docket->late && is_within_grace(docket, sent, puzzle) &&
                                          !round_ended_before_late(docket, puzzle));
    return in_time ? judge_timing(docket, puzzle) : OUTCOME_WRONG_DAY;
}

bool docket_is_open_for(const struct docket *docket, int puzzle)
{
    return judge_date(docket, timeline_time_at(docket->timeline, docket->sent), puzzle) ==
           OUTCOME_PLAYED;
}

/* The outcome if the player had sent nothing else. */
static enum outcome judge_alone(const struct claim *claim, const struct docket *docket,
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
    enum outcome outcome = judge_date(docket, sent, share->puzzle);
    bool imported = claim->recalled && share->puzzle < docket->joined_day &&
                    docket_round_of(docket, share->puzzle) == NULL;
    return imported && outcome_is_submission(outcome) ? OUTCOME_IMPORTED : outcome;
}

static struct strike strike_in(const struct docket *docket, int puzzle)
{
    return strike_of(puzzle, docket->entries, docket->entry_count);
}

/* The share that can count, or else the one most worth a note. NULL if there is only chat. */
static const struct share *choose_share(const struct claim *claim, const struct docket *docket,
                                        struct wall_time sent)
{
    const struct share *const end = claim->shares + claim->share_count;
    const struct share *chosen = find_share(claim, sent.day, SHARE_SOUND);
    for (const struct share *each = claim->shares; chosen == NULL && each < end; each++) {
        chosen = outcome_is_submission(judge_alone(claim, docket, each, sent)) ? each : NULL;
    }
    for (const struct share *each = claim->shares; chosen == NULL && each < end; each++) {
        bool worth_asking = each->flaw == SHARE_REMARK && !claim->recalled &&
                            each->puzzle >= docket->first_puzzle &&
                            judge_date(docket, sent, each->puzzle) == OUTCOME_PLAYED &&
                            strike_is_empty(strike_in(docket, each->puzzle));
        chosen = worth_asking ? each : NULL;
    }
    if (chosen == NULL) {
        chosen = find_share(claim, sent.day + 1, SHARE_SOUND);
    }
    return chosen != NULL ? chosen : find_real_share(claim);
}

/* G3: the earliest wins, but never by taking a score off a card that it cannot get onto. */
static void judge_against_rivals(const struct docket *docket, struct verdict *verdict)
{
    struct entry *entry = &verdict->entry;
    struct strike strike = strike_in(docket, entry->puzzle);
    const struct entry *rival = strike.submission;
    bool beats_rival = rival == NULL ||
                       ((entry->sent_at < rival->sent_at || rival->guessed) && !rival->corrected &&
                        (entry->outcome == OUTCOME_PLAYED || rival->outcome != OUTCOME_PLAYED));
    if (beats_rival && entry->puzzle >= docket->first_puzzle &&
        strike_bar(strike.struck, entry) == BAR_NONE) {
        verdict->displaced = rival;
    } else {
        entry->outcome = OUTCOME_SECOND;
    }
}

/* The other versions of the claim's message. */
struct other_versions {
    const struct entry *same;
    const struct entry *earlier_counted; /* and perhaps voided since */
    const struct entry *later_submission;
    const struct entry *guess; /* a submission that this claim shows up as a guess */
    bool later_valid;
    bool answered;
};

static struct other_versions find_versions(const struct claim *claim, const struct docket *docket)
{
    struct other_versions versions = {0};
    for (size_t i = 0; i < docket->entry_count; i++) {
        const struct entry *entry = &docket->entries[i];
        if (entry->ts != claim->ts) {
            continue;
        }
        bool submission = outcome_is_submission(entry->outcome);
        bool counted = submission || entry->outcome == OUTCOME_VOIDED;
        versions.answered |= entry->answered && entry->outcome != OUTCOME_REMARK;
        bool knows_better = !claim->guessed && (claim->sent_at == claim->ts || !claim->recalled);
        if (submission && entry->guessed && knows_better && !claim->optional) {
            versions.guess = entry;
            counted = false;
        }
        if (entry->sent_at == claim->sent_at) {
            bool other_part = claim->partial && entry->puzzle != claim->shares[0].puzzle;
            versions.same = other_part ? versions.same : entry;
        } else if (entry->sent_at < claim->sent_at) {
            versions.earlier_counted = counted ? entry : versions.earlier_counted;
        } else {
            bool other_part = claim->optional && entry->puzzle != claim->shares[0].puzzle;
            versions.later_submission =
                submission && !other_part ? entry : versions.later_submission;
            versions.later_valid |= counted || entry->outcome == OUTCOME_SECOND;
        }
    }
    return versions;
}

/* An edit that changes a remark's score needs a new button. */
static bool was_asked_about(const struct docket *docket, const struct entry *remark)
{
    for (size_t i = 0; i < docket->entry_count; i++) {
        const struct entry *entry = &docket->entries[i];
        if (entry->ts == remark->ts && entry->outcome == OUTCOME_REMARK &&
            entry->puzzle == remark->puzzle && entry->score == remark->score) {
            return true;
        }
    }
    return false;
}

/* Every submission gets its reply, and a refused message one note however often it is edited. */
static bool is_owed_answer(const struct claim *claim, const struct docket *docket,
                           const struct entry *entry, struct other_versions versions)
{
    bool silent = claim->recalled && (entry->outcome != OUTCOME_LATE || versions.same != NULL);
    if (silent || entry->answered || entry->outcome == OUTCOME_IMPORTED ||
        entry->outcome == OUTCOME_VOIDED) {
        return false;
    }
    if (entry->outcome == OUTCOME_REMARK) {
        return !was_asked_about(docket, entry);
    }
    return outcome_is_submission(entry->outcome) ||
           (!versions.answered && versions.earlier_counted == NULL);
}

/* For history from before the bot joined, the newest clock is the best guess at the team's own. */
static struct wall_time time_sent(const struct claim *claim, const struct docket *docket)
{
    struct wall_time sent = timeline_time_at(docket->timeline, docket->sent);
    if (claim->recalled && sent.day < docket->joined_day) {
        return docket->sent.local[docket->timeline->format_count - 1];
    }
    return sent;
}

static void judge_again(const struct claim *claim, const struct docket *docket,
                        struct verdict *verdict)
{
    struct entry *entry = &verdict->entry;
    const struct share *share = find_share(claim, entry->puzzle, SHARE_SOUND);
    verdict->kind = VERDICT_PROMOTED;
    if (claim->confirmed) {
        entry->outcome = OUTCOME_PLAYED;
        entry->answered = false;
    } else if (entry->outcome == OUTCOME_IMPORTED && !claim->recalled) {
        entry->outcome = judge_timing(docket, entry->puzzle);
    } else if (entry->guessed && !claim->guessed && share != NULL) {
        entry->score = share->score;
        entry->guessed = false;
    } else {
        verdict->kind = VERDICT_KNOWN;
    }
}

/*
 * G15: editing a submission changes nothing. But that submission may yet prove to be a second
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
static bool may_guess(const struct claim *claim, const struct docket *docket,
                      struct other_versions versions, const struct share *share)
{
    struct wall_time sent = time_sent(claim, docket);
    if (sent.day < docket->joined_day && share->puzzle < docket->joined_day) {
        return !versions.later_valid;
    }
    return !versions.later_valid && !versions.answered &&
           outcome_is_submission(judge_alone(claim, docket, share, sent)) &&
           strike_is_empty(strike_in(docket, share->puzzle));
}

static void judge_afresh(const struct claim *claim, const struct docket *docket,
                         struct other_versions versions, struct verdict *verdict)
{
    struct wall_time sent = time_sent(claim, docket);
    bool before_joining = claim->recalled && sent.day < docket->joined_day;
    const struct share *share = choose_share(claim, docket, sent);
    if (share == NULL || (claim->guessed && !may_guess(claim, docket, versions, share))) {
        return;
    }
    struct entry *entry = &verdict->entry;
    *entry = (struct entry){
        .ts = claim->ts,
        .sent_at = claim->sent_at,
        .puzzle = share->puzzle,
        .score = share->score,
        .hard = share->hard,
        .outcome = judge_alone(claim, docket, share, sent),
    };
    entry->guessed = claim->guessed && entry->outcome != OUTCOME_IMPORTED;
    if (versions.earlier_counted != NULL) {
        judge_edit_of(versions.earlier_counted, verdict);
        return;
    }
    if (outcome_is_submission(entry->outcome)) {
        judge_against_rivals(docket, verdict);
    } else if (before_joining) {
        return; /* not kept, so that an import with other settings can still take it */
    }
    const struct entry *edit = versions.later_submission;
    if (outcome_is_submission(entry->outcome) && edit != NULL && edit != verdict->displaced) {
        verdict->retracted = edit;
    }
    verdict->kind = VERDICT_NEW;
}

struct verdict verdict_reach(const struct claim *claim, const struct docket *docket)
{
    struct wall_time sent = time_sent(claim, docket);
    struct verdict verdict = {.day = sent.day};
    const struct entry *entry = &verdict.entry;
    struct other_versions versions = find_versions(claim, docket);
    if (versions.same != NULL) {
        verdict.entry = *versions.same;
        judge_again(claim, docket, &verdict);
    } else {
        judge_afresh(claim, docket, versions, &verdict);
    }
    if (versions.guess != NULL && versions.guess != verdict.displaced &&
        !(versions.guess == versions.same && verdict.kind == VERDICT_PROMOTED)) {
        verdict.retracted = versions.guess;
    }
    if (claim->optional && !outcome_is_submission(entry->outcome)) {
        return (struct verdict){.day = sent.day};
    }
    struct strike strike = strike_in(docket, entry->puzzle);
    verdict.standing = strike.submission;
    verdict.struck = strike.struck;
    bool in_grace =
        entry->outcome == OUTCOME_WRONG_DAY && is_within_grace(docket, sent, entry->puzzle);
    verdict.round_was_over = in_grace && round_ended_before_late(docket, entry->puzzle);
    verdict.needs_late = in_grace && !docket->late && !verdict.round_was_over;
    verdict.answer =
        verdict.kind != VERDICT_IGNORE && is_owed_answer(claim, docket, entry, versions);
    return verdict;
}
