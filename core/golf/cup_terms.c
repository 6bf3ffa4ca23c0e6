#include "core/golf/cup_terms.h"

static struct cup_term term_on(const struct cup_terms *terms, int day)
{
    size_t count = terms->count;
    while (count > 0 && terms->list[count - 1].first_day > day) {
        count--;
    }
    return count > 0 ? terms->list[count - 1] : (struct cup_term){0, terms->chosen};
}

bool cup_terms_days(const struct cup_terms *terms, int day, struct period *days)
{
    static const int MONTHS[] = {[CUP_MONTH] = 1, [CUP_QUARTER] = 3, [CUP_YEAR] = 12};
    struct cup_term term = term_on(terms, day);
    if (term.span == CUP_OFF || day < 0) {
        return false;
    }
    *days = period_of_months(day, MONTHS[term.span]);
    days->first = term.first_day > days->first ? term.first_day : days->first;
    return true;
}

int cup_terms_choose(struct cup_terms *terms, enum cup_span span, int today)
{
    struct cup_term in_force = term_on(terms, today);
    struct period running;
    int first_day = (cup_terms_days(terms, today, &running) ? running.last : today) + 1;
    while (terms->count > 0 && terms->list[terms->count - 1].first_day > today) {
        terms->count--;
    }
    if (terms->count == 0) {
        terms->list[terms->count++] = in_force;
    }
    if (span != in_force.span) {
        terms->list[terms->count++] = (struct cup_term){first_day, span};
    }
    terms->chosen = span;
    return first_day;
}
