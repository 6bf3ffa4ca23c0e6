#include "core/golf/strike.h"

/* A correction to none strikes the submission in the same instant, and is the later of the two. */
static bool is_struck_after(const struct entry *entry, const struct entry *other)
{
    return other == NULL || entry->voided_at > other->voided_at ||
           (entry->voided_at == other->voided_at && entry->corrected);
}

struct strike strike_of(int puzzle, const struct entry *entries, size_t count)
{
    struct strike strike = {.puzzle = puzzle};
    for (size_t i = 0; i < count; i++) {
        const struct entry *entry = &entries[i];
        if (entry->puzzle != puzzle) {
            continue;
        }
        if (outcome_is_submission(entry->outcome)) {
            strike.submission = entry;
        } else if (entry->outcome == OUTCOME_VOIDED && is_struck_after(entry, strike.struck)) {
            strike.struck = entry;
        }
    }
    return strike;
}

bool strike_is_empty(struct strike strike)
{
    return strike.submission == NULL && strike.struck == NULL;
}

bool strike_is_corrected(struct strike strike)
{
    const struct entry *last = strike.submission != NULL ? strike.submission : strike.struck;
    return last != NULL && last->corrected;
}

bool strike_day_has_closed(const struct timeline *timeline, struct moment now, int puzzle)
{
    int today = timeline_time_at(timeline, now).day;
    return puzzle < timeline_change_first_puzzle(timeline, now, today);
}

struct strike strike_find(int today, const struct entry *entries, size_t count)
{
    struct strike strike = strike_of(today, entries, count);
    struct strike early = strike_of(today + 1, entries, count);
    return strike_is_empty(strike) && !strike_is_empty(early) ? early : strike;
}

enum bar strike_bar(const struct entry *struck, const struct entry *share)
{
    if (struck == NULL) {
        return BAR_NONE;
    }
    /* No edit undoes a correction, so there it is the message that must be new. */
    if ((struck->corrected ? share->ts : share->sent_at) <= struck->voided_at) {
        return BAR_OLDER;
    }
    return struck->withdrawn && share->score < struck->score ? BAR_BETTER : BAR_NONE;
}

struct entry strike_entry(struct entry entry, int64_t instant, bool withdrawn)
{
    entry.outcome = OUTCOME_VOIDED;
    entry.withdrawn = withdrawn;
    /* Slack's clock may be ahead of ours. */
    entry.voided_at = instant > entry.sent_at ? instant : entry.sent_at;
    return entry;
}

struct entry strike_correction(struct strike strike, int score, int64_t instant)
{
    struct entry correction = {
        .ts = instant,
        .sent_at = instant,
        .puzzle = strike.puzzle,
        .score = score != 0 ? score : SCORE_FAILED,
        .outcome = OUTCOME_PLAYED,
        .answered = true,
        .corrected = true,
    };
    /* No earlier than the submission is struck, whichever clock is ahead. */
    const struct entry *last = strike.submission != NULL ? strike.submission : &correction;
    return score != 0 ? correction : strike_entry(correction, last->sent_at, false);
}

enum appeal strike_may_count(const struct game_state *state, const struct entry *refused)
{
    struct strike strike = strike_of(refused->puzzle, state->entries, state->entry_count);
    if (refused->outcome == OUTCOME_REMARK && strike_is_empty(strike)) {
        return state_is_open_for(state, refused->puzzle) ? APPEAL_GRANTED : APPEAL_TOO_LATE;
    }
    const struct entry *first = strike.submission;
    if (refused->outcome != OUTCOME_SECOND || first == NULL || first->corrected ||
        refused->sent_at <= first->sent_at || refused->score <= first->score) {
        return APPEAL_OUTDATED;
    }
    return strike_day_has_closed(state->timeline, state->sent, refused->puzzle) ? APPEAL_TOO_LATE
                                                                                : APPEAL_GRANTED;
}
