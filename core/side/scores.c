#include "core/side/scores.h"

#include <stdlib.h>

#include "core/golf/stats.h"
#include "core/side/readers.h"

enum side_verdict side_judge(const struct side_score *sent, int sent_day,
                             const struct side_score *standing)
{
    if (abs(sent->day - sent_day) > 1) {
        return SIDE_IGNORED;
    }
    if (standing == NULL) {
        return SIDE_COUNTS;
    }
    /* By `ts`, so that no edit brings a struck share back. */
    if (standing->corrected || sent->ts <= standing->voided_at) {
        return SIDE_IGNORED;
    }
    if (standing->struck || sent->sent_at < standing->sent_at) {
        return SIDE_COUNTS;
    }
    return sent->ts == standing->ts && sent->sent_at == standing->sent_at ? SIDE_KNOWN
                                                                          : SIDE_IGNORED;
}

bool side_is_loss(const struct side_game *game, int score)
{
    return game->max_is_loss && score == game->score_max;
}

int side_typed_score(const struct side_game *game, const char *word)
{
    struct lexer lexer = lexer_start(word, strlen(word));
    struct token first = lexer.token;
    bool timed = game->unit == NULL;
    struct side_share share = {.score = -1};
    if (lexer.next < lexer.length) {
        return timed && side_read_time(&lexer, &share) && lexer.token.kind == TOKEN_END
                   ? share.score
                   : -1;
    }
    if (game->max_is_loss && token_is_word(first, "x")) {
        return game->score_max;
    }
    bool fits = first.value <= (uint32_t)game->score_max && (first.value > 0 || !timed);
    return first.kind == TOKEN_DIGITS && fits ? (int)first.value : -1;
}

static int compare_ints(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

struct side_summary side_summarise(int *scores, size_t count)
{
    int64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += scores[i];
    }
    qsort(scores, count, sizeof *scores, compare_ints);
    return (struct side_summary){
        .best = scores[0],
        .average_hundredths = stats_average(sum, (int64_t)count),
        .median = (scores[(count - 1) / 2] + scores[count / 2] + 1) / 2,
    };
}

static struct leader add_up(const struct side_game *game, const struct side_history *history,
                            int first_day, const int *lowest)
{
    struct leader leader = {.games = (int)history->count};
    for (size_t i = 0; i < history->count; i++) {
        int score = history->scores[i];
        leader.strokes += score;
        leader.rounds_won +=
            score == lowest[history->days[i] - first_day] && !side_is_loss(game, score);
    }
    if (game->unit == NULL && leader.games > 0) {
        leader.strokes = (leader.strokes + leader.games / 2) / leader.games * leader.games;
    }
    return leader;
}

void side_add_up(const struct side_game *game, const struct side_history *histories, size_t count,
                 int first_day, int last_day, int *lowest, struct leader *leaders)
{
    for (int day = first_day; day <= last_day; day++) {
        lowest[day - first_day] = game->score_max;
    }
    for (const struct side_history *each = histories; each < histories + count; each++) {
        for (size_t i = 0; i < each->count; i++) {
            int *best = &lowest[each->days[i] - first_day];
            *best = each->scores[i] < *best ? each->scores[i] : *best;
        }
    }
    for (size_t i = 0; i < count; i++) {
        leaders[i] = add_up(game, &histories[i], first_day, lowest);
        leaders[i].player = i;
    }
}
