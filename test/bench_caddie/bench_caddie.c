/* `make bench-caddie`. docs/performance.md has the method. Fails if a target is missed. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

#include "core/shares/share.h"
#include "test/unit/plain_search.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum {
    GAMES = 1000,
    PLAIN_GAMES = 100,
};

static bool missed;

static double processor_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void report(const char *measure, double value, double least, double most)
{
    bool met = value >= least && value <= most;
    printf("%-66s %9.3f%s\n", measure, value, met ? "" : "  MISSED");
    missed |= !met;
}

static struct word word_of(const char *letters)
{
    struct word word = {0};
    memcpy(word.letters, letters, WORD_LENGTH);
    return word;
}

static double random_fraction(void)
{
    static uint64_t seed = 1;
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (double)(seed >> 33U) / (1U << 31U);
}

/* By weight, among the answers that fit the game's rows from `first` on. */
static struct word draw(const struct word_lists *lists, const struct played_game *game, int first)
{
    struct word drawn = {0};
    double total = 0;
    for (size_t i = 0; i < lists->answer_count; i++) {
        struct weighted_word answer = lists->answers[i];
        bool fits = true;
        for (int row = first; fits && row < game->count; row++) {
            struct marks marks = marks_for(game->guesses[row], answer.word);
            struct marks shown = marks_for(game->guesses[row], game->answer);
            fits = memcmp(&marks, &shown, sizeof marks) == 0;
        }
        total += fits ? answer.weight : 0;
        drawn = fits && random_fraction() * total < answer.weight ? answer.word : drawn;
    }
    return drawn;
}

static struct played_game play_like_a_person(const struct word_lists *lists)
{
    static const char *const OPENERS[] = {"adieu", "audio", "stare", "crane", "slate",
                                          "raise", "arise", "house", "irate", "least"};
    struct played_game game = {.hard = random_fraction() < 0.2};
    game.answer = draw(lists, &game, 0);
    struct word next = random_fraction() < 0.6
                           ? word_of(OPENERS[(size_t)(random_fraction() * (int)COUNT(OPENERS))])
                           : draw(lists, &game, 0);
    for (;;) {
        game.guesses[game.count++] = next;
        if (game.count == SHARE_GUESSES_MAX || dictionary_same_word(next, game.answer)) {
            return game;
        }
        bool ignores_opener = game.count == 1 && !game.hard && random_fraction() < 0.3;
        next = draw(lists, &game, ignores_opener);
    }
}

static double time_review(const struct played_game *game, struct review *review)
{
    double start = processor_ms();
    struct arena arena = {0};
    struct word_lists lists = word_lists_daily(&arena);
    *review = review_game(&lists, game);
    arena_release(&arena);
    return processor_ms() - start;
}

static int compare_times(const void *one, const void *other)
{
    return (*(const double *)one > *(const double *)other) -
           (*(const double *)one < *(const double *)other);
}

static void time_ordinary_games(const struct played_game *games)
{
    static double times[GAMES];
    struct review review;
    for (size_t i = 0; i < GAMES; i++) {
        times[i] = time_review(&games[i], &review);
    }
    qsort(times, GAMES, sizeof *times, compare_times);
    report("A review: median, ms", times[GAMES / 2], 0, 5);
    report("A review: 99th percentile, ms", times[GAMES * 99 / 100], 0, 100);
}

static void time_perverse_games(void)
{
    static const char *const PERVERSE[] = {
        "qajaq immix fuzzy crone ",
        "immix fuzzy qajaq xylyl jujus stare ",
        "fuzzy fuzzy fuzzy fuzzy fuzzy later ",
        "qqqqq jjjjj xxxxx zzzzz vvvvv arose ",
        "qqqqq jjjjj xxxxx zzzzz vvvvv wwwww fffff kkkkk bbbbb ggggg hhhhh arose ",
    };
    double slowest = 0;
    for (size_t i = 0; i < 2 * COUNT(PERVERSE); i++) {
        struct played_game game = {.hard = i % 2};
        for (const char *word = PERVERSE[i / 2]; *word != '\0'; word += WORD_LENGTH + 1) {
            game.answer = game.guesses[game.count++] = word_of(word);
        }
        struct review review;
        slowest = fmax(slowest, time_review(&game, &review));
    }
    report("The slowest perverse game, ms", slowest, 0, 1000);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    report("Peak resident memory so far, MB", (double)usage.ru_maxrss / 1024, 0, 20);
}

static void compare_with_plain(const struct word_lists *lists, const struct played_game *games)
{
    double fast = 0;
    double plain = 0;
    double apart = 0;
    for (size_t i = 0; i < PLAIN_GAMES; i++) {
        struct review review;
        struct plain_verdict verdicts[REVIEW_ROWS_MAX] = {0};
        fast += time_review(&games[i], &review);
        double start = processor_ms();
        plain_review(lists, &games[i], REVIEW_WIDTH, verdicts);
        plain += processor_ms() - start;
        apart += fabs(review.expected - 1 - verdicts[1].best);
    }
    report("The plain search: mean, ms", plain / PLAIN_GAMES, 0, INFINITY);
    report("... as a multiple of ours on the same games", plain / fast, 10, INFINITY);
    report("... mean difference in what best play averages", apart / PLAIN_GAMES, 0, 0.01);
}

int main(void)
{
    static struct played_game games[GAMES];
    struct arena arena = {0};
    struct word_lists lists = word_lists_daily(&arena);
    for (size_t i = 0; i < GAMES; i++) {
        games[i] = play_like_a_person(&lists);
    }
    time_ordinary_games(games);
    time_perverse_games();
    compare_with_plain(&lists, games);
    arena_release(&arena);
    return missed ? EXIT_FAILURE : EXIT_SUCCESS;
}
