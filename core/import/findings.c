#include "core/import/findings.h"

#include <limits.h>
#include <stdlib.h>

#include "core/import/cell.h"

enum {
    ALL_ORDERS = (1 << DATE_ORDER_COUNT) - 1,
};

static const char *const ORDERS[DATE_ORDER_COUNT] = {"dmy", "mdy", "ymd"};

struct findings *findings_new(const struct import_request *request)
{
    struct findings *findings = memory_new(1, sizeof *findings);
    const char *game = request->answers[IMPORT_GAME];
    const char *order = request->answers[IMPORT_DATES];
    findings->request = *request;
    findings->roster.normalise = request->normalise;
    findings->question = IMPORT_QUESTION_COUNT;
    findings->game_given = game != NULL;
    if (game != NULL && cell_game(game, &findings->game) != GAME_NAMED) {
        findings_refuse(findings, TROUBLE_UNKNOWN_GAME, game);
    }
    findings->orders = ALL_ORDERS;
    if (order != NULL) {
        while (findings->order < YEAR_FIRST &&
               strcmp(plain_of(order).text, ORDERS[findings->order]) != 0) {
            findings->order++;
        }
        if (strcmp(plain_of(order).text, ORDERS[findings->order]) != 0) {
            findings_refuse(findings, TROUBLE_UNKNOWN_ORDER, order);
        }
    }
    return findings;
}

static bool is_same_line(struct file_place left, struct file_place right)
{
    return left.source == right.source && left.line == right.line;
}

static void skip_at(struct findings *findings, enum import_skip reason, struct file_place place)
{
    struct skipped *skipped = &findings->skipped[reason];
    skipped->count++;
    size_t at = 0;
    for (size_t i = 0; i < skipped->place_count; i++) {
        if (is_same_line(skipped->places[i], place)) {
            return;
        }
        at += skipped->places[i].order < place.order;
    }
    if (at <= SKIP_PLACES_MAX) {
        skipped->place_count += skipped->place_count <= SKIP_PLACES_MAX;
        memmove(&skipped->places[at + 1], &skipped->places[at],
                (skipped->place_count - 1 - at) * sizeof place);
        skipped->places[at] = place;
    }
}

void findings_skip(struct findings *findings, enum import_skip reason)
{
    findings->place.order++;
    skip_at(findings, reason, findings->place);
}

static bool is_played(const struct findings *findings, int day)
{
    return day >= 0 && day <= findings->request.today;
}

/* A bit for each order that gives a puzzle's day, up to `last`. */
static unsigned orders_up_to(const int days[DATE_ORDER_COUNT], int last)
{
    unsigned orders = 0;
    for (enum date_order order = 0; order < DATE_ORDER_COUNT; order++) {
        orders |= (unsigned)(days[order] >= 0 && days[order] <= last) << order;
    }
    return orders;
}

/* A date that no order explains tells nothing. */
static unsigned narrow(unsigned orders, unsigned fitting)
{
    return fitting != 0 ? orders & fitting : orders;
}

void findings_weigh_date(struct findings *findings, const struct written_date *date, int puzzle)
{
    findings->orders = narrow(findings->orders, orders_up_to(date->days, INT_MAX));
    if (puzzle >= FIRST_LIKELY_PUZZLE) {
        findings->orders = narrow(findings->orders, written_date_orders_near(date, puzzle, 1));
    }
}

void findings_add(struct findings *findings, const char *id, const char *name,
                  struct found_score score)
{
    if (findings->game_given && score.game != findings->game) {
        findings_skip(findings, SKIP_OTHER_GAME);
        return;
    }
    enum roster_outcome outcome = roster_enter(&findings->roster, id, name, &score.player);
    size_t count = findings->score_count;
    if (outcome == ROSTER_FULL || count == IMPORT_SCORES_MAX) {
        findings_refuse(findings,
                        outcome == ROSTER_FULL ? TROUBLE_MANY_PLAYERS : TROUBLE_MANY_SCORES, NULL);
        return;
    }
    if (outcome != ROSTER_FOUND) {
        findings_skip(findings, outcome == ROSTER_NAMELESS ? SKIP_NO_PLAYER : SKIP_LONG_NAME);
        return;
    }
    if ((count & (count - 1)) == 0) {
        findings->scores = memory_resize(findings->scores, (2 * count + 1) * sizeof score);
    }
    findings->place.order++;
    score.place = findings->place;
    findings->scores[findings->score_count++] = score;
    const int *days = score.days;
    if (days[DAY_FIRST] != days[MONTH_FIRST] ||
        (days[YEAR_FIRST] >= 0 && days[YEAR_FIRST] != days[DAY_FIRST])) {
        findings->two_readings = score;
    }
}

void findings_refuse(struct findings *findings, enum trouble trouble, const char *subject)
{
    if (trouble > findings->trouble) {
        findings->trouble = trouble;
        findings->subject = arena_copy_text(&findings->arena, subject != NULL ? subject : "");
        findings->trouble_place = findings->place;
    }
}

bool findings_are_hopeless(const struct findings *findings)
{
    return findings->trouble >= TROUBLE_FATAL;
}

bool findings_want_all(const struct findings *findings, enum import_question question)
{
    const char *answer = findings->request.answers[question];
    return answer != NULL && strcmp(answer, IMPORT_ALL) == 0;
}

bool findings_want(struct findings *findings, enum import_question question, const char *name)
{
    const char *answer = findings->request.answers[question];
    if (answer == NULL || findings_want_all(findings, question)) {
        return true;
    }
    /* A choice's value is tidy, and a channel may be typed with its `#`. */
    struct buffer tidy = {0};
    roster_tidy(name, &tidy);
    bool wanted = strcmp(answer, buffer_text(&tidy)) == 0 ||
                  (answer[0] == '#' && strcmp(answer + 1, buffer_text(&tidy)) == 0);
    buffer_release(&tidy);
    findings->part_missed[question] |= !wanted;
    findings->part_found[question] |= wanted;
    return wanted;
}

void findings_note(struct findings *findings, struct name_list *names, const char *name)
{
    for (size_t i = 0; i < names->count; i++) {
        if (strcmp(names->list[i], name) == 0) {
            return;
        }
    }
    if (names->count < sizeof names->list / sizeof *names->list) {
        names->list[names->count++] = arena_copy_text(&findings->arena, name);
    } else {
        names->more = true;
    }
}

/* Of a set that has one. */
static enum date_order first_order(unsigned orders)
{
    enum date_order order = 0;
    while (order < DATE_ORDER_COUNT - 1 && (orders & 1U << order) == 0) {
        order++;
    }
    return order;
}

static bool readings_differ(const struct found_score *score, unsigned orders)
{
    for (enum date_order order = 0; order < DATE_ORDER_COUNT; order++) {
        if ((orders & 1U << order) != 0 && score->days[order] != score->days[first_order(orders)]) {
            return true;
        }
    }
    return false;
}

/* False if the file does not tell. What the calendar rules out weighs more than what is to come. */
static bool settle_order(struct findings *findings)
{
    if (findings->request.answers[IMPORT_DATES] != NULL ||
        findings->two_readings.place.order == 0) {
        return true;
    }
    const struct found_score *const end = findings->scores + findings->score_count;
    int today = findings->request.today;
    unsigned possible = findings->orders;
    unsigned played = possible;
    for (const struct found_score *score = findings->scores; score < end; score++) {
        played = narrow(played, possible & orders_up_to(score->days, today));
    }
    findings->orders = narrow(narrow(ALL_ORDERS, possible), played);
    findings->order = first_order(findings->orders);
    bool settled = true;
    for (const struct found_score *score = findings->scores; score < end; score++) {
        settled &= !readings_differ(score, findings->orders);
        if (readings_differ(score, findings->orders & orders_up_to(score->days, today))) {
            findings->two_readings = *score;
        }
    }
    return settled;
}

static enum import_question choose_question(struct findings *findings)
{
    for (enum import_question part = IMPORT_TAB; part <= IMPORT_CHANNEL; part++) {
        if (findings->request.answers[part] == NULL && findings->parts[part].count > 1) {
            return part;
        }
    }
    if (findings->game_in_doubt) {
        return IMPORT_GAME;
    }
    return settle_order(findings) ? IMPORT_QUESTION_COUNT : IMPORT_DATES;
}

static int compare_holes(const struct found_score *left, const struct found_score *right)
{
    if (left->game != right->game) {
        return left->game == NULL || (right->game != NULL && left->game < right->game) ? -1 : 1;
    }
    return left->days[0] != right->days[0] ? left->days[0] - right->days[0]
                                           : (int)left->player - (int)right->player;
}

static int compare_scores(const void *one, const void *other)
{
    const struct found_score *left = one;
    const struct found_score *right = other;
    int order = compare_holes(left, right);
    return order != 0 ? order : (int)left->place.order - (int)right->place.order;
}

static void keep_first_scores(struct findings *findings)
{
    struct found_score *scores = findings->scores;
    size_t count = findings->score_count;
    for (size_t i = 0; i < count; i++) {
        scores[i].days[0] = scores[i].days[findings->order];
    }
    qsort(scores, count, sizeof *scores, compare_scores);
    size_t kept = 0;
    for (const struct found_score *score = scores; score < scores + count; score++) {
        if (!is_played(findings, score->days[0])) {
            skip_at(findings, score->days[0] < 0 ? SKIP_BAD_DAY : SKIP_FUTURE, score->place);
        } else if (kept > 0 && compare_holes(&scores[kept - 1], score) == 0) {
            skip_at(findings, scores[kept - 1].score == score->score ? SKIP_REPEAT : SKIP_SECOND,
                    score->place);
        } else {
            scores[kept++] = *score;
        }
    }
    findings->score_count = kept;
}

static void keep_scoring_players(struct findings *findings)
{
    struct roster *roster = &findings->roster;
    uint32_t *numbers = memory_new(roster->count, sizeof *numbers);
    for (size_t i = 0; i < findings->score_count; i++) {
        numbers[findings->scores[i].player] = 1;
    }
    uint32_t kept = 0;
    for (size_t i = 0; i < roster->count; i++) {
        if (numbers[i] > 0) {
            roster->players[kept] = roster->players[i];
            roster_claim_name(roster, kept);
            numbers[i] = kept++;
        }
    }
    roster->count = kept;
    for (size_t i = 0; i < findings->score_count; i++) {
        findings->scores[i].player = numbers[findings->scores[i].player];
    }
    free(numbers);
}

void findings_finish(struct findings *findings)
{
    if (findings_are_hopeless(findings)) {
        return;
    }
    findings->question = choose_question(findings);
    if (findings->question == IMPORT_QUESTION_COUNT && findings->score_count > 0) {
        keep_first_scores(findings);
        keep_scoring_players(findings);
    }
    if (findings->question != IMPORT_QUESTION_COUNT || findings->score_count > 0) {
        findings->trouble = TROUBLE_NONE;
        return;
    }
    findings->place = (struct file_place){0};
    findings_refuse(findings, TROUBLE_EMPTY, NULL);
    for (enum import_skip reason = 0; reason < IMPORT_SKIP_COUNT; reason++) {
        if (findings->skipped[reason].count > 0 && reason != SKIP_TABLE) {
            findings_refuse(findings, TROUBLE_ALL_SKIPPED, NULL);
        }
    }
    for (enum import_question part = IMPORT_TAB; part <= IMPORT_CHANNEL; part++) {
        if (findings->part_missed[part] && !findings->part_found[part]) {
            findings_refuse(findings, TROUBLE_NO_SUCH_PART, findings->request.answers[part]);
        }
    }
}

void findings_free(struct findings *findings)
{
    roster_release(&findings->roster);
    arena_release(&findings->arena);
    free(findings->scores);
    free(findings);
}
