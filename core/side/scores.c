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
    bool better = side_strokes(sent->game, sent->score) < side_strokes(sent->game, standing->score);
    /* By `ts`, so that no edit brings a struck share back. */
    if (standing->corrected || sent->ts <= standing->voided_at || (standing->withdrawn && better)) {
        return SIDE_IGNORED;
    }
    if (standing->struck || standing->imported || sent->sent_at < standing->sent_at) {
        return SIDE_COUNTS;
    }
    return sent->ts == standing->ts && sent->sent_at == standing->sent_at ? SIDE_KNOWN
                                                                          : SIDE_IGNORED;
}

static int direction(const struct side_game *game)
{
    return game->best < game->worst ? 1 : -1;
}

int side_strokes(const struct side_game *game, int score)
{
    return (score - game->best) * direction(game) + 1;
}

int side_score_of(const struct side_game *game, int strokes)
{
    return game->best + (strokes - 1) * direction(game);
}

int side_average_of(const struct side_game *game, int hundredths)
{
    return 100 * game->best + (hundredths - 100) * direction(game);
}

bool side_score_fits(const struct side_game *game, int score)
{
    return direction(game) > 0 ? game->best <= score && score <= game->worst
                               : game->worst <= score && score <= game->best;
}

bool side_is_loss(const struct side_game *game, int score)
{
    return game->worst_is_loss && score == game->worst;
}

struct entry side_to_entry(const struct side_score *score)
{
    return (struct entry){
        .ts = score->ts,
        .sent_at = score->sent_at,
        .puzzle = score->day,
        .score = side_strokes(score->game, score->score),
        .outcome = score->struck ? OUTCOME_VOIDED : OUTCOME_PLAYED,
        .answered = score->answered,
        .voided_at = score->voided_at,
        .withdrawn = score->withdrawn,
        .corrected = score->corrected,
    };
}

struct side_score side_from_entry(const struct side_game *game, const char *player,
                                  const struct entry *entry)
{
    bool struck = entry->outcome == OUTCOME_VOIDED;
    return (struct side_score){
        .game = game,
        .day = entry->puzzle,
        .player = player,
        .score = struck && entry->corrected ? 0 : side_score_of(game, entry->score),
        .ts = entry->ts,
        .sent_at = entry->sent_at,
        .voided_at = entry->voided_at,
        .struck = struck,
        .corrected = entry->corrected,
        .answered = entry->answered,
        .withdrawn = entry->withdrawn,
    };
}

bool side_typed_score(const struct side_game *game, const char *word, int *score)
{
    struct lexer lexer = lexer_start(word, strlen(word));
    struct side_share share = {.game = game, .score = game->worst};
    bool found = false;
    if (strchr(word, ':') != NULL) {
        found = game->unit == NULL && side_read_time(&lexer, &share);
    } else if (strchr(word, '/') != NULL) {
        found = game->read_score == fraction_read_score && side_read_fraction(&lexer, &share);
    } else if (lexer_accept_word(&lexer, "x")) {
        found = game->worst_is_loss;
    } else {
        int sign = lexer_accept(&lexer, TOKEN_SIGN, '-') ? -1 : 1;
        share.score = sign * (int)lexer.token.value;
        found = lexer_accept(&lexer, TOKEN_DIGITS, lexer.token.value);
    }
    *score = share.score;
    return found && lexer.token.kind == TOKEN_END && side_score_fits(game, share.score);
}

int side_total_strokes(const struct side_game *game, int games, int total)
{
    int strokes = (total - games * game->best) * direction(game) + games;
    return game->unit != NULL ? strokes : (strokes + games / 2) / games * games;
}

static int compare_ints(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

struct side_summary side_summarise(int *strokes, size_t count)
{
    int64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += strokes[i];
    }
    qsort(strokes, count, sizeof *strokes, compare_ints);
    return (struct side_summary){
        .best = strokes[0],
        .average_hundredths = stats_average(sum, (int64_t)count),
        .median = (strokes[(count - 1) / 2] + strokes[count / 2] + 1) / 2,
    };
}
