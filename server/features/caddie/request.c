#include "server/features/caddie/request.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text/typed_day.h"
#include "db/golf/departures.h"
#include "db/golf/records.h"
#include "db/golf/reviews.h"
#include "server/game/game.h"

enum {
    REVIEW_MS = 1000, /* the longest that one takes */
    LOCK_WAIT_MS = 500,
};

struct caddie_request request_of_words(const char *channel, const struct phrase *words,
                                       size_t first)
{
    struct caddie_request request = {.puzzle = LATEST_PUZZLE,
                                     .typed = typed_guesses_read(words, first, DATES_EXPECTED)};
    snprintf(request.channel, sizeof request.channel, "%s", channel);
    return request;
}

struct share_reference request_reference(const char *channel, int puzzle)
{
    struct share_reference reference;
    snprintf(reference.text, sizeof reference.text, "%s %d", channel, puzzle);
    return reference;
}

struct caddie_request request_of_reference(const char *reference)
{
    size_t length = strcspn(reference, " ");
    long puzzle = strtol(&reference[length], NULL, 10);
    struct caddie_request request = {.puzzle =
                                         puzzle >= 0 && puzzle <= PUZZLE_MAX ? (int)puzzle : 0};
    snprintf(request.channel, sizeof request.channel, "%.*s", (int)length, reference);
    return request;
}

static bool find_share(struct db *db, const struct interaction *interaction,
                       struct caddie_request *request)
{
    struct channel_key key = {interaction->key.team, request->channel};
    if (slack_is_id(key.channel) &&
        db_share_to_review(db, key, interaction->user, request->puzzle, &request->share)) {
        return true;
    }
    const char **channels = NULL;
    size_t count = db_channels_played(db, key.team, interaction->user, &channels);
    for (size_t i = 0; i < count; i++) {
        key.channel = channels[i];
        if (db_share_to_review(db, key, interaction->user, request->puzzle, &request->share)) {
            snprintf(request->channel, sizeof request->channel, "%s", key.channel);
            return true;
        }
    }
    return false;
}

/* TODAY could be an opener, so it is one if the share has room for it. */
static void take_off_today(struct typed_guesses *typed, const struct share *share)
{
    if (typed->count != share->score && typed->rest[0] == '\0' &&
        strcmp(typed->words[0].letters, "today") == 0) {
        snprintf(typed->rest, sizeof typed->rest, "today");
        memmove(typed->words, &typed->words[1], (size_t)--typed->count * sizeof *typed->words);
    }
}

static struct reading read_day(const char *text, int today)
{
    int number = 0;
    size_t digits = 0;
    const char *at = text + (*text == '#');
    for (; digits < 6 && *at != '\0' && strchr("0123456789,", *at) != NULL; at++) {
        number = *at == ',' ? number : 10 * number + *at - '0';
        digits += *at != ',';
    }
    return *at == '\0' && digits > 2 ? reading_understood(number)
                                     : typed_day(text, today, DAY_PAST);
}

static enum request_state check(struct db *db, const struct interaction *interaction,
                                struct caddie_request *request)
{
    struct channel_key key = {interaction->key.team, request->channel};
    struct game game;
    if (!find_share(db, interaction, request) || !game_view(&game, db, key, interaction->now)) {
        return REQUEST_NO_SHARE;
    }
    take_off_today(&request->typed, &request->share);
    if (request->typed.rest[0] != '\0') {
        struct reading day = read_day(request->typed.rest, game_today(&game));
        if (day.outcome != READING_UNDERSTOOD || day.value < 0) {
            return day.outcome == READING_AMBIGUOUS ? REQUEST_DAY_IN_DOUBT : REQUEST_NOT_UNDERSTOOD;
        }
        request->puzzle = day.value;
        if (!find_share(db, interaction, request) || !game_view(&game, db, key, interaction->now)) {
            return REQUEST_NO_SHARE;
        }
    }
    request->puzzle = request->share.puzzle;
    request->can_post =
        game.channel.absence == ABSENCE_NONE && !db_has_departed(db, key, interaction->user);
    request->misfit = typed_guesses_fit(&request->typed, &request->share, &request->game);
    return request->misfit.kind == MISFIT_NONE ? REQUEST_READY : REQUEST_MISFIT;
}

json_t *request_check(struct db *db, const struct interaction *interaction, void *context)
{
    struct caddie_request *request = context;
    request->state = check(db, interaction, request);
    return NULL;
}

static void review(void *task)
{
    struct caddie_request *request = task;
    struct arena arena = {0};
    struct word_lists lists =
        request->in_room ? word_lists_rooms(&arena) : word_lists_daily(&arena);
    request->review = review_game(&lists, &request->game);
    request->state = REQUEST_REVIEWED;
    arena_release(&arena);
}

void request_review(const struct interaction *interaction, const struct caddie_request *request)
{
    interaction_compute(interaction, review, request, sizeof *request, REVIEW_MS);
}

static json_t *store_totals(struct db *db, const struct interaction *interaction, void *context)
{
    const struct caddie_request *request = context;
    struct channel_key key = {interaction->key.team, request->channel};
    struct game game;
    db_limit_lock_waits(db, LOCK_WAIT_MS);
    if (game_open(&game, db, key, interaction->now)) {
        db_review_store(db, key, interaction->user, request->puzzle,
                        (struct review_totals){(int)lround(100 * request->review.strokes_lost),
                                               (int)lround(100 * request->review.luck)});
    }
    return NULL;
}

void request_keep_totals(const struct interaction *interaction,
                         const struct caddie_request *request)
{
    if (request->state == REQUEST_REVIEWED) {
        json_decref(interaction_transact(interaction, store_totals, (void *)request));
    }
}
