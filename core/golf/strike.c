#include "core/golf/strike.h"

static struct strike find_for(int puzzle, const struct entry *entries, size_t count)
{
    struct strike strike = {.puzzle = puzzle};
    for (size_t i = 0; i < count; i++) {
        const struct entry *entry = &entries[i];
        if (entry->puzzle != puzzle) {
            continue;
        }
        if (outcome_is_submission(entry->outcome)) {
            strike.submission = entry;
        } else if (entry->outcome == OUTCOME_VOIDED &&
                   (strike.struck == NULL || entry->voided_at > strike.struck->voided_at)) {
            strike.struck = entry;
        }
    }
    return strike;
}

static bool is_empty(struct strike strike)
{
    return strike.submission == NULL && strike.struck == NULL;
}

struct strike strike_find(const struct timeline *timeline, struct moment now,
                          const struct entry *entries, size_t count)
{
    int today = timeline_time_at(timeline, now).day;
    struct strike strike = find_for(today, entries, count);
    struct strike early = find_for(today + 1, entries, count);
    if (is_empty(strike) && !is_empty(early)) {
        strike = early;
    }
    /* A move to a zone further west can bring back the date of a hole that has closed. */
    strike.closed = strike.puzzle < timeline_change_first_puzzle(timeline, now, today);
    return strike;
}
