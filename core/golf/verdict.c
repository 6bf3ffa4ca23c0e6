#include "core/golf/verdict.h"

#include <string.h>

static const char *const OUTCOME_NAMES[OUTCOME_COUNT] = {
    [OUTCOME_PLAYED] = "played",       [OUTCOME_LATE] = "late",
    [OUTCOME_IMPORTED] = "imported",   [OUTCOME_VOIDED] = "voided",
    [OUTCOME_SECOND] = "second",       [OUTCOME_EARLY] = "early",
    [OUTCOME_WRONG_DAY] = "wrong_day", [OUTCOME_ARCHIVE] = "archive",
    [OUTCOME_BAD_GRID] = "bad_grid",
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

static const struct share *find_sound_share(const struct claim *claim, int puzzle)
{
    for (size_t i = 0; i < claim->share_count; i++) {
        if (claim->shares[i].puzzle == puzzle && claim->shares[i].flaw == SHARE_SOUND) {
            return &claim->shares[i];
        }
    }
    return NULL;
}

static void keep_if_candidate(const struct share *share, void *context)
{
    struct claim *claim = context;
    /* The channel's day is within one of UTC's, and `early` reaches one further. */
    int distance = share->puzzle - calendar_utc_day(claim->sent_at);
    bool candidate = share->flaw == SHARE_SOUND && distance >= -1 && distance <= 2 &&
                     find_sound_share(claim, share->puzzle) == NULL;
    if (claim->share_count == 0 || candidate) {
        claim->shares[claim->share_count++] = *share;
    }
}

bool claim_read_text(struct claim *claim, const char *text, size_t length)
{
    claim->share_count = 0;
    share_scan(text, length, keep_if_candidate, claim);
    return claim->share_count > 0;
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
        .shares = {share},
        .share_count = 1,
    };
}

static const struct share *choose_share(const struct claim *claim, int day)
{
    const struct share *share = find_sound_share(claim, day);
    if (share == NULL) {
        share = find_sound_share(claim, day + 1);
    }
    return share != NULL ? share : &claim->shares[0];
}

/* Besides an announced result: a move to a zone further west can bring a closed day back. */
static bool is_too_late(const struct docket *docket, int puzzle)
{
    const struct timeline *timeline = docket->timeline;
    for (size_t i = 0; i < timeline->round_count; i++) {
        const struct round *round = &timeline->rounds[i];
        if (puzzle <= round_last_hole(round) &&
            timeline_is_finished(timeline, round, docket->sent)) {
            return true;
        }
    }
    return puzzle <= timeline->announced_through;
}

static enum outcome judge_timing(const struct docket *docket, int puzzle)
{
    return is_too_late(docket, puzzle) ? OUTCOME_LATE : OUTCOME_PLAYED;
}

/* The outcome if the player had sent nothing else. */
static enum outcome judge_alone(const struct claim *claim, const struct docket *docket,
                                const struct share *share, int day)
{
    if (share->flaw != SHARE_SOUND) {
        return share->flaw == SHARE_ARCHIVE ? OUTCOME_ARCHIVE : OUTCOME_BAD_GRID;
    }
    if (share->puzzle != day) {
        if (share->puzzle != day + 1 || share->puzzle > calendar_latest_day(claim->sent_at)) {
            return OUTCOME_WRONG_DAY;
        }
        if (!docket->early) {
            return OUTCOME_EARLY;
        }
    }
    if (claim->recalled && share->puzzle < docket->joined_day) {
        return OUTCOME_IMPORTED;
    }
    return judge_timing(docket, share->puzzle);
}

static const struct entry *find_submission(const struct docket *docket, int puzzle)
{
    for (size_t i = 0; i < docket->entry_count; i++) {
        const struct entry *entry = &docket->entries[i];
        if (entry->puzzle == puzzle && outcome_is_submission(entry->outcome)) {
            return entry;
        }
    }
    return NULL;
}

static bool sent_before_a_void(const struct docket *docket, const struct entry *sent)
{
    for (size_t i = 0; i < docket->entry_count; i++) {
        const struct entry *entry = &docket->entries[i];
        if (entry->outcome == OUTCOME_VOIDED && entry->puzzle == sent->puzzle &&
            sent->sent_at <= entry->voided_at) {
            return true;
        }
    }
    return false;
}

/* G3: the earliest wins, but never by taking a score off a card that it cannot get onto. */
static void judge_against_rivals(const struct docket *docket, struct verdict *verdict)
{
    struct entry *entry = &verdict->entry;
    const struct entry *rival = find_submission(docket, entry->puzzle);
    bool beats_rival =
        rival == NULL || (entry->sent_at < rival->sent_at &&
                          (entry->outcome == OUTCOME_PLAYED || rival->outcome != OUTCOME_PLAYED));
    if (beats_rival && !sent_before_a_void(docket, entry)) {
        verdict->displaced = rival;
    } else {
        entry->outcome = OUTCOME_SECOND;
        verdict->standing = rival;
    }
}

/* The other versions of the claim's message. */
struct versions {
    const struct entry *same;
    const struct entry *later_submission;
    bool earlier_counted;
    bool answered;
};

static struct versions find_versions(const struct claim *claim, const struct docket *docket)
{
    struct versions versions = {0};
    for (size_t i = 0; i < docket->entry_count; i++) {
        const struct entry *entry = &docket->entries[i];
        if (entry->ts != claim->ts) {
            continue;
        }
        bool submission = outcome_is_submission(entry->outcome);
        versions.answered |= entry->answered;
        if (entry->sent_at == claim->sent_at) {
            versions.same = entry;
        } else if (entry->sent_at < claim->sent_at) {
            versions.earlier_counted |= submission || entry->outcome == OUTCOME_VOIDED;
        } else if (submission) {
            versions.later_submission = entry;
        }
    }
    return versions;
}

/* Every submission gets its reply, and a refused message one note however often it is edited. */
static bool is_owed_answer(const struct claim *claim, const struct entry *entry,
                           struct versions versions)
{
    if (claim->recalled || entry->answered || entry->outcome == OUTCOME_IMPORTED ||
        entry->outcome == OUTCOME_VOIDED) {
        return false;
    }
    return outcome_is_submission(entry->outcome) || !versions.answered;
}

/* For history from before the bot joined, the newest clock is the best guess at the team's own. */
static int day_sent(const struct claim *claim, const struct docket *docket)
{
    int day = timeline_time_at(docket->timeline, docket->sent).day;
    if (claim->recalled && day < docket->joined_day) {
        return docket->sent.local[docket->timeline->format_count - 1].day;
    }
    return day;
}

struct verdict verdict_reach(const struct claim *claim, const struct docket *docket)
{
    struct verdict verdict = {.day = day_sent(claim, docket)};
    struct versions versions = find_versions(claim, docket);
    if (versions.same != NULL) {
        verdict.kind = VERDICT_KNOWN;
        verdict.entry = *versions.same;
        if (verdict.entry.outcome == OUTCOME_IMPORTED && !claim->recalled) {
            verdict.kind = VERDICT_PROMOTED;
            verdict.entry.outcome = judge_timing(docket, verdict.entry.puzzle);
        }
        verdict.standing = find_submission(docket, verdict.entry.puzzle);
        verdict.answer = is_owed_answer(claim, &verdict.entry, versions);
        return verdict;
    }
    if (versions.earlier_counted) {
        return verdict;
    }
    const struct share *share = choose_share(claim, verdict.day);
    verdict.entry = (struct entry){
        .ts = claim->ts,
        .sent_at = claim->sent_at,
        .puzzle = share->puzzle,
        .score = share->score,
        .hard = share->hard,
        .outcome = judge_alone(claim, docket, share, verdict.day),
    };
    if (outcome_is_submission(verdict.entry.outcome)) {
        judge_against_rivals(docket, &verdict);
    } else if (claim->recalled && verdict.day < docket->joined_day) {
        /* Not kept, so that an import repeated with the right time zone can still take it. */
        return verdict;
    } else if (verdict.entry.outcome == OUTCOME_EARLY) {
        verdict.standing = find_submission(docket, share->puzzle);
    }
    const struct entry *edit = versions.later_submission;
    if (outcome_is_submission(verdict.entry.outcome) && edit != NULL && edit != verdict.displaced &&
        edit->puzzle > docket->timeline->announced_through) {
        verdict.retracted = edit;
    }
    verdict.kind = VERDICT_NEW;
    verdict.answer = is_owed_answer(claim, &verdict.entry, versions);
    return verdict;
}
