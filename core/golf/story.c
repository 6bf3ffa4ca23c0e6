#include "core/golf/story.h"

#include <string.h>

#include "core/golf/anonymous.h"

enum {
    MONTH_DAYS_MAX = 31,
    HARD_WORD_MONTHS_MIN = 2,
    HARD_WORD_DAYS_BEATEN_MIN = 30,
    FIRST_WIN_ROUNDS_MIN = 4, /* until then nearly every win is someone's first */
    COMEBACK_MIN = 2,
    CHASE_MAX = 2,
};

static const int MILESTONES[] = {365, 200, 100, 50, 25};

/* Keeps those with the highest figure. */
static void consider(struct story *story, const char *user, const char *name, int figure)
{
    if (anonymous_is(user) || figure < story->figure) {
        return;
    }
    story->player_count = figure > story->figure ? 0 : story->player_count;
    story->figure = figure;
    if (story->player_count < STORY_NAMED_MAX) {
        story->players[story->player_count] = (struct board_player){user, name};
    }
    story->player_count++;
}

static int last_closed_hole(const struct tallied_round *round)
{
    return round->round->holes[round->closed_holes - 1];
}

/* Winning alone is no news. */
static size_t count_winners(const struct tallied_round *round)
{
    size_t count = 0;
    while (round->card_count > 1 && count < round->card_count && round->cards[count].won) {
        count++;
    }
    return count;
}

static bool find_record(const struct story_facts *facts, struct story *story)
{
    const struct card *cards = facts->round->cards;
    int beaten = 0;
    for (size_t i = 0; i < facts->wins.count; i++) {
        const struct win *win = &facts->wins.list[i];
        if (win_is_like(win, cards->hole_count, cards->scoring.drop)) {
            if (win->net <= cards->net) {
                return false;
            }
            beaten += i == 0 || win[-1].round != win->round;
        }
    }
    for (size_t i = 0; i < count_winners(facts->round); i++) {
        consider(story, cards[i].user, cards[i].name, cards[i].net);
    }
    return beaten >= STORY_PAST_ROUNDS && story->player_count > 0;
}

static bool find_hard_word(const struct story_facts *facts, struct story *story)
{
    const struct score_sheet *sheet = &facts->sheet;
    int hole = last_closed_hole(facts->round);
    if (!facts->fresh || sheet_field(sheet, hole).played < SHEET_FIELD_MIN) {
        return false;
    }
    int beaten = 0;
    for (int earlier = hole - 1; earlier >= sheet->days.first; earlier--) {
        if (sheet_field(sheet, earlier).played >= SHEET_FIELD_MIN) {
            if (!sheet_is_harder(sheet, hole, earlier)) {
                break;
            }
            beaten++;
            story->figure = (hole - earlier) / MONTH_DAYS_MAX;
        }
    }
    return story->figure >= HARD_WORD_MONTHS_MIN && beaten >= HARD_WORD_DAYS_BEATEN_MIN;
}

static bool find_first_win(const struct story_facts *facts, struct story *story)
{
    const struct win *wins = facts->wins.list;
    int rounds = 0;
    for (size_t i = 0; i < facts->wins.count; i++) {
        rounds += i == 0 || wins[i - 1].round != wins[i].round;
    }
    for (size_t i = 0, winners = count_winners(facts->round); i < winners; i++) {
        const struct card *card = &facts->round->cards[i];
        size_t other = 0;
        while (other < facts->wins.count && strcmp(wins[other].user, card->user) != 0) {
            other++;
        }
        if (other == facts->wins.count) {
            consider(story, card->user, card->name, 0);
        }
    }
    return rounds >= FIRST_WIN_ROUNDS_MIN && story->player_count > 0;
}

static bool find_streak(const struct story_facts *facts, struct story *story)
{
    const struct score_sheet *sheet = &facts->sheet;
    int hole = last_closed_hole(facts->round);
    for (size_t i = 0; facts->fresh && i < sheet->line_count; i++) {
        const struct sheet_line *line = &sheet->lines[i];
        int streak =
            sheet_score(sheet, line, hole) > 0 ? sheet_stats(sheet, line, hole).current_streak : 0;
        for (size_t each = 0; each < sizeof MILESTONES / sizeof *MILESTONES; each++) {
            if (streak == MILESTONES[each]) {
                consider(story, line->player.user, line->player.name, streak);
            }
        }
    }
    size_t suggested = story->player_count <= STORY_NAMED_MAX ? story->player_count : 0;
    story->player_count = 0;
    for (size_t i = 0; i < suggested; i++) {
        if (facts->streak_on(facts->context, story->players[i].user, hole) == story->figure) {
            story->players[story->player_count++] = story->players[i];
        }
    }
    return story->player_count > 0;
}

static bool find_run(const struct story_facts *facts, struct story *story)
{
    for (size_t i = 0, winners = count_winners(facts->round); i < winners; i++) {
        const struct card *card = &facts->round->cards[i];
        consider(story, card->user, card->name, wins_run(facts->wins, card->user) + 1);
    }
    /* Told every time, the best player's runs would be a third of all the news. */
    return story->figure == 3 || story->figure == 5 || story->figure >= STORY_PAST_ROUNDS;
}

static int net_before_last_hole(struct card card)
{
    card.hole_count--;
    card.scoring.drop = 0; /* as the standings then showed it */
    tally_add_up(&card);
    return card.net;
}

/* Of those who went on to play it: overtaking someone who stayed away is no news. */
static int lead_before_last_hole(const struct tallied_round *round)
{
    int lead = INT_MAX;
    bool played = false;
    for (size_t i = 0; round->closed_holes > 1 && i < round->card_count; i++) {
        int net = net_before_last_hole(round->cards[i]);
        played = (played && net >= lead) ||
                 (net <= lead && round->cards[i].played[round->closed_holes - 1]);
        lead = net < lead ? net : lead;
    }
    return played ? lead : INT_MAX;
}

static bool find_comeback(const struct story_facts *facts, struct story *story)
{
    int lead = lead_before_last_hole(facts->round);
    for (size_t i = 0, winners = count_winners(facts->round); lead < INT_MAX && i < winners; i++) {
        const struct card *card = &facts->round->cards[i];
        consider(story, card->user, card->name, net_before_last_hole(*card) - lead);
    }
    return story->figure >= COMEBACK_MIN;
}

/* By how much the first card leads a round that is still being played; or 0. */
static int open_lead(const struct story_facts *facts)
{
    const struct tallied_round *round = facts->round;
    bool open = facts->fresh && !round->finished && round->card_count > 1;
    return open && !anonymous_is(round->cards[0].user) ? round->cards[1].net - round->cards[0].net
                                                       : 0;
}

static bool find_new_leader(const struct story_facts *facts, struct story *story)
{
    const struct card *leader = facts->round->cards;
    int before = lead_before_last_hole(facts->round);
    consider(story, leader->user, leader->name, open_lead(facts));
    return story->figure > 0 && before < INT_MAX && net_before_last_hole(*leader) > before;
}

static bool find_chase(const struct story_facts *facts, struct story *story)
{
    const struct tallied_round *round = facts->round;
    int lead = open_lead(facts);
    if (lead == 0 || lead > CHASE_MAX || round->round->format->scoring.drop > 0 ||
        round->closed_holes + 1 != round->round->length) {
        return false;
    }
    bool is_last = true; /* of those who have played, which is never pointed out */
    for (size_t i = 1; i < round->card_count; i++) {
        const struct card *card = &round->cards[i];
        if (card->net == round->cards[1].net) {
            consider(story, card->user, card->name, lead);
        } else {
            is_last &= !card->played[round->closed_holes - 1];
        }
    }
    return !is_last && story->player_count > 0;
}

/* The everyday kinds rest longer, or every round would read the same. */
static const struct {
    bool (*find)(const struct story_facts *facts, struct story *story);
    int rest_days;
} KINDS[STORY_NONE] = {
    [STORY_RECORD] = {find_record, 1},
    [STORY_HARD_WORD] = {find_hard_word, 6},
    [STORY_FIRST_WIN] = {find_first_win, 1},
    [STORY_STREAK] = {find_streak, 3},
    [STORY_RUN] = {find_run, 1},
    [STORY_COMEBACK] = {find_comeback, 6},
    [STORY_NEW_LEADER] = {find_new_leader, 13},
    [STORY_CHASE] = {find_chase, 20},
};

struct story story_find(const struct story_facts *facts)
{
    for (enum story_kind kind = 0; kind < STORY_NONE; kind++) {
        struct story story = {.kind = kind};
        if (facts->today - facts->told[kind] > KINDS[kind].rest_days &&
            KINDS[kind].find(facts, &story) && story.player_count <= STORY_NAMED_MAX) {
            return story;
        }
    }
    return (struct story){.kind = STORY_NONE};
}

bool story_rests_on_wins(enum story_kind kind)
{
    return kind == STORY_RECORD || kind == STORY_FIRST_WIN || kind == STORY_RUN;
}
