/* Random weeks of shares, ticks, rulings and changes of settings: core/ against a naive model. */
#include <stdlib.h>
#include <string.h>

#include "core/golf/strike.h"
#include "test/unit/golf_support.h"
#include "test/unit/settings_model.h"

enum {
    SEEDS = 300,
    PLAYING_DAYS = 28,
    LAST_DAYS = 14, /* of ticks alone, enough for any result to come */
    ENTRIES_MAX = 512,
};

static const char *const ZONES[] = {"-11", "-8", "0", "1", "5", "9", "14"};
static const int MORNINGS[] = {0, 6 * 60, 8 * 60, 12 * 60 + 30, 23 * 60};
static const int HOLES[] = {1, 1, 2, 3, 4, 18, 7, 7}; /* 7 is a week */

/* A channel as the server keeps it, beside the model. */
struct trial {
    unsigned number;
    uint64_t seed;
    struct model model;

    struct course course;
    struct entry entries[MODEL_PLAYERS][ENTRIES_MAX];
    size_t entry_counts[MODEL_PLAYERS];
    int morning;
    bool early;
    int standings_day;
    int64_t now;

    int waited; /* changes made in mid-round */
};

static void expect(const struct trial *trial, const char *what, long found, long wanted)
{
    if (found != wanted) {
        struct wall_time now = wall_time_in("0", trial->now);
        fail_msg("seed %u, day %d minute %d UTC: %s is %ld, not %ld", trial->number, now.day,
                 now.minute, what, found, wanted);
    }
}

static int roll(struct trial *trial, size_t bound)
{
    return seeded_below(&trial->seed, (int)bound);
}

static struct moment now_of(struct trial *trial)
{
    return course_moment(&trial->course, trial->now);
}

static struct verdict judge(struct trial *trial, int player, const struct paste *paste)
{
    struct game_state state = {
        .timeline = &trial->course.timeline,
        .sent = course_moment(&trial->course, paste->sent_at),
        .early = trial->early,
        .entries = trial->entries[player],
        .entry_count = trial->entry_counts[player],
    };
    return verdict_reach(paste, &state);
}

static enum outcome take(struct trial *trial, int player, const struct paste *paste)
{
    struct verdict verdict = judge(trial, player, paste);
    expect(trial, "the kind of verdict", verdict.kind, VERDICT_NEW);
    assert_true(trial->entry_counts[player] < ENTRIES_MAX);
    if (verdict.displaced != NULL) {
        trial->entries[player][verdict.displaced - trial->entries[player]].outcome = OUTCOME_SECOND;
    }
    trial->entries[player][trial->entry_counts[player]++] = verdict.entry;
    if (verdict.entry.outcome == OUTCOME_PLAYED) {
        course_set_played(&trial->course, verdict.entry.puzzle, true);
    }
    return verdict.entry.outcome;
}

static void share(struct trial *trial)
{
    static const int AHEAD[] = {0, 0, 0, 0, 1, 1, -1, 2};
    int player = roll(trial, MODEL_PLAYERS);
    int puzzle = model_today(&trial->model) + AHEAD[roll(trial, sizeof AHEAD / sizeof *AHEAD)];
    struct paste paste = {.ts = trial->now, .sent_at = trial->now, .share_count = 1};
    paste.shares[0] = (struct share){.puzzle = puzzle, .score = 4};
    expect(trial, "the outcome", take(trial, player, &paste),
           model_share(&trial->model, player, puzzle));
}

static void take_in_refused(struct trial *trial, int player, int puzzle)
{
    struct entry *entries = trial->entries[player];
    for (size_t i = 0, left = trial->entry_counts[player]; left > 0; left--) {
        if (entries[i].outcome != OUTCOME_EARLY || entries[i].puzzle != puzzle) {
            i++;
            continue;
        }
        struct paste paste = paste_from_entry(&entries[i]);
        memmove(&entries[i], &entries[i + 1],
                (--trial->entry_counts[player] - i) * sizeof *entries);
        take(trial, player, &paste);
    }
}

static struct settings with_random(struct trial *trial, enum setting setting)
{
    struct settings wanted = trial->model.chosen;
    if (setting == SETTING_TIMEZONE) {
        wanted.format.timezone = ZONES[roll(trial, sizeof ZONES / sizeof *ZONES)];
    } else if (setting == SETTING_MORNING) {
        wanted.options.morning = MORNINGS[roll(trial, sizeof MORNINGS / sizeof *MORNINGS)];
    } else if (setting == SETTING_HOLES) {
        wanted.format.holes = HOLES[roll(trial, sizeof HOLES / sizeof *HOLES)];
        wanted.format.weekly = wanted.format.holes == 7;
    } else if (setting == SETTING_DROP) {
        wanted.format.scoring.drop = roll(trial, ROUND_DROP_MAX + 1);
    } else if (setting == SETTING_TIES) {
        wanted.format.scoring.ties = (enum ties)roll(trial, 2);
    }
    wanted.format.weekends ^= setting == SETTING_WEEKENDS;
    wanted.options.early ^= setting == SETTING_EARLY;
    return wanted;
}

static void change(struct trial *trial, enum setting setting)
{
    struct timeline *timeline = &trial->course.timeline;
    struct settings wanted = with_random(trial, setting);
    if (timeline->format_count == COURSE_FORMATS_MAX) {
        return;
    }
    bool waits = setting_home(setting) == SETTING_IN_FORMAT &&
                 timeline_change_waits(timeline, now_of(trial));
    trial->waited += timeline_change_waits(timeline, now_of(trial));
    if (setting_home(setting) == SETTING_IN_FORMAT) {
        course_add_format(&trial->course, trial->now, wanted.format);
    }
    trial->morning = wanted.options.morning;
    trial->early = wanted.options.early;
    for (int player = 0; setting == SETTING_EARLY && wanted.options.early && player < MODEL_PLAYERS;
         player++) {
        take_in_refused(trial, player, timeline_time_at(timeline, now_of(trial)).day + 1);
    }
    expect(trial, "waiting", waits, model_set(&trial->model, setting, &wanted));
}

static bool is_on_card(const struct trial *trial, int player, int puzzle)
{
    for (size_t i = 0; i < trial->entry_counts[player]; i++) {
        const struct entry *entry = &trial->entries[player][i];
        if (entry->puzzle == puzzle && entry->outcome == OUTCOME_PLAYED) {
            return true;
        }
    }
    return false;
}

static void strike_one(struct trial *trial)
{
    int player = roll(trial, MODEL_PLAYERS);
    struct entry *entries = trial->entries[player];
    int today = timeline_time_at(&trial->course.timeline, now_of(trial)).day;
    struct strike strike = strike_find(today, entries, trial->entry_counts[player]);
    bool possible = strike.submission != NULL &&
                    !strike_day_has_closed(&trial->course.timeline, now_of(trial), strike.puzzle);
    expect(trial, "the struck puzzle", possible ? strike.puzzle : -1,
           model_void(&trial->model, player));
    if (!possible) {
        return;
    }
    entries[strike.submission - entries].outcome = OUTCOME_VOIDED;
    entries[strike.submission - entries].voided_at = trial->now;
    course_set_played(&trial->course, strike.puzzle, false);
    for (int other = 0; other < MODEL_PLAYERS; other++) {
        if (is_on_card(trial, other, strike.puzzle)) {
            course_set_played(&trial->course, strike.puzzle, true);
        }
    }
}

static void skip_or_unskip(struct trial *trial)
{
    struct model *model = &trial->model;
    int day = model->next_day + roll(trial, 4);
    /* Either can move the last day of a finished week, which the model cannot live again. */
    if (model->finished > model->announced && trial->course.rounds[0].format->weekly) {
        return;
    }
    bool skipped = model->finished > model->announced || roll(trial, 3) > 0;
    day_list_set(&trial->course.timeline.days_off, day, day, skipped);
    timeline_plan(&trial->course.timeline);
    model_skip(model, day, skipped);
}

static void end_round(struct trial *trial)
{
    struct timeline *timeline = &trial->course.timeline;
    const struct round *open = timeline_open_round(timeline, now_of(trial));
    int last_day = open != NULL ? timeline_ending_day(timeline, open, now_of(trial)) : -1;
    expect(trial, "the ended round's last day", last_day, model_end_round(&trial->model));
    if (open != NULL) {
        day_list_set(&timeline->round_ends, last_day, last_day, true);
        timeline_plan(timeline);
    }
}

static void compare_round(struct trial *trial, const struct round *round)
{
    const struct model_round *wanted = &trial->model.rounds[round->number - 1];
    expect(trial, "the count of closed holes",
           timeline_closed_holes(&trial->course.timeline, round, now_of(trial)),
           wanted->hole_count);
    for (int i = 0; i < wanted->hole_count; i++) {
        expect(trial, "a hole", round->holes[i], wanted->holes[i]);
    }
    if (round->number <= trial->model.finished) {
        expect(trial, "the last day", round->last_day, wanted->last_day);
    }
}

static void tick(struct trial *trial)
{
    struct timeline *timeline = &trial->course.timeline;
    struct agenda agenda = {timeline, now_of(trial), trial->morning, trial->standings_day, 0};
    enum standings_due wanted = model_tick(&trial->model);
    while (agenda_result_due(&agenda)) {
        compare_round(trial, &timeline->rounds[0]);
        assert_true(timeline->rounds[0].holes[0] > timeline->announced_through); /* no hole twice */
        timeline_announce(timeline);
    }
    expect(trial, "the count of results", timeline->announced_rounds, trial->model.announced);
    expect(trial, "the standings post", agenda_standings_due(&agenda), wanted);
    if (wanted != STANDINGS_NOT_DUE) {
        int today = timeline_time_at(timeline, agenda.now).day;
        assert_true(today > trial->standings_day); /* one a day */
        trial->standings_day = today;
    }
}

static void compare_state(struct trial *trial)
{
    const struct format *format = timeline_format_at(&trial->course.timeline, now_of(trial));
    const struct settings *in_force = &trial->model.in_force;
    expect(trial, "the zone's difference", strcmp(format->timezone, in_force->format.timezone), 0);
    expect(trial, "holes", format->holes, in_force->format.holes);
    expect(trial, "drop", format->scoring.drop, in_force->format.scoring.drop);
    expect(trial, "ties", format->scoring.ties, in_force->format.scoring.ties);
    expect(trial, "weekends", format->weekends, in_force->format.weekends);
    for (size_t i = 0; i < trial->course.timeline.round_count; i++) {
        compare_round(trial, &trial->course.timeline.rounds[i]);
    }
}

/* Whatever has changed since, every share that is seen again keeps its day and its outcome. */
static void compare_submissions(struct trial *trial, int player)
{
    for (size_t i = 0; i < trial->entry_counts[player]; i++) {
        const struct entry *entry = &trial->entries[player][i];
        struct paste paste = paste_from_entry(entry);
        struct verdict verdict = judge(trial, player, &paste);
        expect(trial, "a repeat's verdict", verdict.kind, VERDICT_KNOWN);
        expect(trial, "a repeat's puzzle", verdict.entry.puzzle, entry->puzzle);
    }
    for (int day = 0; day < MODEL_DAYS; day++) {
        expect(trial, "a score on the card", is_on_card(trial, player, MODEL_FIRST_DAY + day),
               trial->model.on_card[day][player]);
    }
}

static void start(struct trial *trial, unsigned number, bool at_random)
{
    *trial = (struct trial){.number = number, .seed = number, .now = utc(MONDAY, 17, 0)};
    trial->model.chosen = settings_default();
    trial->model.chosen.format.timezone = "-8";
    for (int i = 0; at_random && i < 2 * SETTING_COUNT; i++) {
        trial->model.chosen = with_random(trial, (enum setting)roll(trial, SETTING_COUNT));
    }
    struct settings first = trial->model.chosen;
    model_start(&trial->model, &first, trial->now);
    course_start(&trial->course, first.format.holes);
    trial->course.formats[0] = first.format;
    trial->morning = first.options.morning;
    trial->early = first.options.early;
}

/* By the hour, so that the model meets every midnight. */
static void pass_hours(struct trial *trial, int hours)
{
    for (trial->now += INSTANT_SECOND; hours > 0; hours--) {
        trial->now += INSTANT_HOUR;
        model_advance(&trial->model, trial->now);
    }
    model_advance(&trial->model, trial->now);
}

/* `setting` is the one that changes; with SETTING_COUNT, any may. */
static void play(struct trial *trial, enum setting setting)
{
    static const int HOURS[] = {0, 0, 0, 1, 1, 2, 3, 5, 8, 13};
    while (trial->now < utc(MONDAY + PLAYING_DAYS, 0, 0)) {
        bool lull = roll(trial, 60) == 0;
        pass_hours(trial, lull ? 70 : HOURS[roll(trial, sizeof HOURS / sizeof *HOURS)]);
        int act = roll(trial, 20);
        if (act < 7) {
            share(trial);
        } else if (act < 10) {
            change(trial,
                   setting != SETTING_COUNT ? setting : (enum setting)roll(trial, SETTING_COUNT));
        } else if (act < 11) {
            strike_one(trial);
        } else if (act < 12) {
            (roll(trial, 2) == 0 ? skip_or_unskip : end_round)(trial);
        } else {
            tick(trial);
        }
        compare_state(trial);
    }
    pass_hours(trial, 24 * LAST_DAYS);
    tick(trial);
    expect(trial, "results in the end", trial->course.timeline.announced_rounds,
           trial->model.finished);
    for (int player = 0; player < MODEL_PLAYERS; player++) {
        compare_submissions(trial, player);
    }
}

static void core_agrees_with_the_model(void **state)
{
    enum setting setting = *(const enum setting *)*state;
    const char *asked = getenv("WORDLE_GOLF_SEEDS");
    unsigned seeds = asked != NULL ? (unsigned)strtoul(asked, NULL, 10) : SEEDS;
    static struct trial trial;
    unsigned results = 0;
    unsigned waited = 0;
    for (unsigned number = 0; number < seeds; number++) {
        start(&trial, number, number % 4 != 0);
        play(&trial, setting);
        results += (unsigned)trial.course.timeline.announced_rounds;
        waited += (unsigned)trial.waited;
    }
    assert_true(results > seeds && waited > seeds);
}

static void a_round_on_a_clock_far_ahead_waits_for_the_one_before(void **state)
{
    (void)state;
    static struct trial trial;
    start(&trial, 0, false);
    trial.course.formats[0] = (struct format){0, 0, "-11", 2, .weekends = true};
    trial.course.formats[1] = (struct format){trial.now, TUESDAY, "14", 1, .weekends = true};
    trial.course.timeline.format_count = 2;
    for (int day = MONDAY; day <= WEDNESDAY; day++) {
        course_set_played(&trial.course, day, true);
    }
    /* Tuesday 23:30 by the first clock, and Thursday 00:30 by the second. */
    struct paste paste = {.ts = utc(WEDNESDAY, 10, 30), .share_count = 1};
    paste.sent_at = paste.ts;
    paste.shares[0] = (struct share){.puzzle = TUESDAY, .score = 4};
    assert_int_equal(take(&trial, 0, &paste), OUTCOME_PLAYED);
}

static void a_round_on_a_deferred_clock_is_not_open_before_midnight(void **state)
{
    (void)state;
    static struct trial trial;
    start(&trial, 0, false);
    trial.course.formats[1] =
        (struct format){utc(TUESDAY, 8, 0), TUESDAY, "14", 3, .weekends = true};
    trial.course.timeline.format_count = 2;
    course_set_played(&trial.course, TUESDAY, true);
    assert_null(timeline_open_round(&trial.course.timeline, now_of(&trial)));
    assert_non_null(timeline_open_round(&trial.course.timeline,
                                        course_moment(&trial.course, utc(TUESDAY, 8, 0))));
}

int main(void)
{
    static enum setting changing[] = {SETTING_TIMEZONE, SETTING_MORNING, SETTING_HOLES,
                                      SETTING_WEEKENDS, SETTING_EARLY,   SETTING_DROP,
                                      SETTING_TIES,     SETTING_COUNT};
    struct CMUnitTest tests[2 + sizeof changing / sizeof *changing] = {
        cmocka_unit_test(a_round_on_a_clock_far_ahead_waits_for_the_one_before),
        cmocka_unit_test(a_round_on_a_deferred_clock_is_not_open_before_midnight),
    };
    for (size_t i = 0; i < sizeof changing / sizeof *changing; i++) {
        tests[2 + i] = (struct CMUnitTest){
            .name = changing[i] != SETTING_COUNT ? setting_name(changing[i]) : "all together",
            .test_func = core_agrees_with_the_model,
            .initial_state = &changing[i],
        };
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
