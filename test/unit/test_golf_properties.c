/* Random timelines, delivered in any order and with repeats, against a naive model of the rules. */
#include "core/golf/verdict.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "test/unit/golf_support.h"

enum {
    GAMES = 1500,
    PLAYERS = 4,
    DAYS = 14,
    PUZZLES = DAYS + 3, /* that a late share, or an early edit on the next day, can reach */
    SLOTS = 3,          /* a player's messages in a day */
    VERSIONS_MAX = 2 * SLOTS * DAYS,
    MESSAGES_MAX = PLAYERS * DAYS * SLOTS,
};

/* A message as it was sent or edited, and what the generator meant it to be. */
struct version {
    int player;
    int message;
    int64_t ts;
    int64_t sent_at;
    int day;   /* of its puzzle, from Monday */
    int score; /* 0 unless it is a valid share */
    char text[96];
};

struct script {
    uint64_t seed;
    int holes;
    bool early;
    bool late;
    struct version versions[2 * MESSAGES_MAX];
    int count;
};

static int roll(struct script *script, int bound)
{
    return seeded_below(&script->seed, bound);
}

static void add_version(struct script *script, struct version version)
{
    int puzzle = MONDAY + version.day;
    int score = 1 + roll(script, SCORE_FAILED);
    int kind = roll(script, 10);
    const char *before = kind == 0 ? "I never tried " : "";
    const char *after = kind == 1 ? "\n⬛⬛⬛⬛⬛" : "";
    int shift = kind >= 7 ? 2 * roll(script, 2) - 1 : 0;
    bool in_time = shift == 0 || (shift > 0 ? script->early && version.sent_at >= utc(puzzle, 10, 0)
                                            : script->late && version.sent_at < utc(puzzle, 8, 0));
    version.score = kind > 1 && in_time ? score : 0;
    version.day += shift;
    (void)snprintf(version.text, sizeof version.text, "%sWordle %d %c/6%s", before, puzzle + shift,
                   "123456X"[score - 1], after);
    script->versions[script->count++] = version;
}

static void add_message(struct script *script, int player, int day, int slot)
{
    int message = (player * DAYS + day - 1) * SLOTS + slot;
    int64_t ts = utc(MONDAY + day, 8 * slot, 0) + message;
    struct version version = {player, message, ts, ts, .day = day};
    add_version(script, version);
    int edit = roll(script, 5);
    if (edit == 0) {
        version.sent_at += roll(script, 24 - 8 * slot) * INSTANT_HOUR + INSTANT_MINUTE;
        add_version(script, version);
    } else if (edit == 1) {
        version.day++;
        version.sent_at = utc(MONDAY + version.day, roll(script, 24), 2) + message;
        add_version(script, version);
    }
}

static void write_script(struct script *script, uint64_t seed)
{
    *script = (struct script){.seed = seed, .early = seed % 2 == 1, .late = seed % 4 >= 2};
    script->holes = 1 + roll(script, 5);
    int one_in = 2 + roll(script, 10);
    for (int i = 0; i < MESSAGES_MAX; i++) {
        if (roll(script, one_in) == 0) {
            add_message(script, i / (DAYS * SLOTS), 1 + i / SLOTS % DAYS, i % SLOTS);
        }
    }
}

/* The model sees everything in the order it happened. */

struct model {
    int scores[PUZZLES][PLAYERS];
};

static int by_time(const void *left, const void *right)
{
    int64_t gap =
        ((const struct version *)left)->sent_at - ((const struct version *)right)->sent_at;
    return (gap > 0) - (gap < 0);
}

static struct model run_model(struct script *script)
{
    struct model model = {0};
    bool counted[MESSAGES_MAX] = {0};
    qsort(script->versions, (size_t)script->count, sizeof *script->versions, by_time);
    for (int i = 0; i < script->count; i++) {
        const struct version *version = &script->versions[i];
        int *score = &model.scores[version->day][version->player];
        if (version->score == 0 || *score != 0 || counted[version->message]) {
            continue;
        }
        *score = version->score;
        counted[version->message] = true;
    }
    return model;
}

/* The game carries out verdicts as server/game/intake.c does, with arrays for tables. */

struct game {
    struct course course;
    struct entry entries[PLAYERS][VERSIONS_MAX];
    size_t counts[PLAYERS];
    int retractions;
    int revivals;
};

static void replan(struct game *game)
{
    struct timeline *timeline = &game->course.timeline;
    timeline->day_count = 0;
    timeline_plan(timeline);
    for (int player = 0; player < PLAYERS; player++) {
        for (size_t i = 0; i < game->counts[player]; i++) {
            if (game->entries[player][i].outcome == OUTCOME_PLAYED) {
                course_set_played(&game->course, game->entries[player][i].puzzle, true);
            }
        }
    }
}

/* Takes the second shares of that puzzle or message out of the table, to be judged again. */
static size_t remove_seconds(struct game *game, int player, int puzzle, int64_t ts,
                             struct paste *removed)
{
    struct entry *entries = game->entries[player];
    size_t count = 0;
    for (size_t i = game->counts[player]; i-- > 0;) {
        if ((entries[i].puzzle == puzzle || entries[i].ts == ts) &&
            entries[i].outcome == OUTCOME_SECOND) {
            removed[count++] = paste_from_entry(&entries[i]);
            entries[i] = entries[--game->counts[player]];
        }
    }
    return count;
}

static void deliver(struct game *game, const struct script *script, const struct version *version)
{
    int player = version->player;
    struct entry *entries = game->entries[player];
    struct paste pastes[VERSIONS_MAX] = {{.ts = version->ts, .sent_at = version->sent_at}};
    size_t waiting = paste_read_text(pastes, version->text, strlen(version->text));
    while (waiting > 0) {
        struct paste paste = pastes[--waiting];
        struct game_state state = {&game->course.timeline,
                                   course_moment(&game->course, paste.sent_at),
                                   .early = script->early,
                                   .late = script->late,
                                   .morning = EIGHT_O_CLOCK,
                                   .entries = entries,
                                   .entry_count = game->counts[player]};
        struct verdict verdict = verdict_reach(&paste, &state);
        if (verdict.kind != VERDICT_NEW) {
            continue;
        }
        entries[game->counts[player]++] = verdict.entry;
        int64_t displaced = 0;
        int retracted = -1;
        if (verdict.displaced != NULL) {
            entries[verdict.displaced - entries].outcome = OUTCOME_SECOND;
            displaced = verdict.displaced->ts;
        }
        if (verdict.retracted != NULL) {
            entries[verdict.retracted - entries].outcome = OUTCOME_SECOND;
            retracted = verdict.retracted->puzzle;
            game->retractions++;
        }
        size_t removed = remove_seconds(game, player, retracted, displaced, &pastes[waiting]);
        game->revivals += retracted < 0 && removed > 1;
        waiting += removed;
        replan(game);
    }
}

static void deliver_shuffled(struct game *game, struct script *script)
{
    for (int left = script->count; left > 0; left--) {
        struct version *picked = &script->versions[roll(script, left)];
        struct version version = *picked;
        *picked = script->versions[left - 1];
        script->versions[left - 1] = version;
        deliver(game, script, &version);
        if (roll(script, 3) == 0) {
            deliver(game, script, &script->versions[roll(script, script->count)]);
        }
    }
}

/* What rounds and cards come of the scores is for test_round_properties.c. */
static bool scores_agree(const struct game *game, const struct model *model)
{
    int scores[PUZZLES][PLAYERS] = {0};
    for (int player = 0; player < PLAYERS; player++) {
        for (size_t i = 0; i < game->counts[player]; i++) {
            const struct entry *entry = &game->entries[player][i];
            if (entry->outcome == OUTCOME_PLAYED) {
                assert_in_range(entry->puzzle, MONDAY, MONDAY + PUZZLES - 1);
                assert_int_equal(scores[entry->puzzle - MONDAY][player], 0);
                scores[entry->puzzle - MONDAY][player] = entry->score;
            }
        }
    }
    return memcmp(scores, model->scores, sizeof scores) == 0;
}

static void any_delivery_order_gives_the_scores_of_the_model(void **state)
{
    (void)state;
    static struct script script;
    static struct game game;
    int retractions = 0;
    int revivals = 0;
    for (unsigned seed = 0; seed < GAMES; seed++) {
        write_script(&script, seed);
        struct model model = run_model(&script);
        game = (struct game){0};
        course_start(&game.course, script.holes);
        deliver_shuffled(&game, &script);
        if (!scores_agree(&game, &model)) {
            fail_msg("seed %u disagrees with the model", seed);
        }
        retractions += game.retractions;
        revivals += game.revivals;
    }
    assert_true(retractions > GAMES / 10 &&
                revivals > GAMES / 50); /* they reach the rarest paths */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_delivery_order_gives_the_scores_of_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
