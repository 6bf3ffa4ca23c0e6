/* `/wordle skip` and `/wordle unskip`. */
#include "core/text/typed_day.h"
#include "server/features/league/commands.h"
#include "server/game/wording/text.h"
#include "server/inbound/game_action.h"
#include "server/slack/fields.h"

enum {
    RUNS_LISTED_MAX = 20,
    DAYS_BACK_MAX = 366, /* where no result bounds them */
};

struct skip_asked {
    const char *typed;
    bool off;
};

static json_t *list_days_off(const struct game *game, const struct skip_asked *request)
{
    struct day_list off = game->timeline.days_off;
    struct message message = {0};
    buffer_add(&message.line,
               off.count > 0 ? "Days off here: " : "This channel has no days off planned");
    size_t first = 0;
    for (int runs = 0; first < off.count && runs < RUNS_LISTED_MAX; runs++) {
        size_t end = first + 1;
        while (end < off.count && off.days[end] == off.days[end - 1] + 1) {
            end++;
        }
        buffer_add(&message.line, runs > 0 ? ", " : "");
        days_add(&message.line, off.days[first], off.days[end - 1], game_today(game));
        first = end;
    }
    buffer_printf(&message.line, "%s. To change that, name the days: `/wordle %s 24 Dec to 2 Jan`.",
                  first < off.count ? " and more" : "", request->off ? "skip" : "unskip");
    return message_finish(&message);
}

/* NULL if they can change. */
static json_t *check_reach(const struct game *game, int first, int last)
{
    int today = game_today(game);
    struct message message = {0};
    if (first <= game->timeline.announced_through) {
        buffer_add(&message.line, "Nothing has changed. The last result covers the days through ");
        days_add(&message.line, game->timeline.announced_through, game->timeline.announced_through,
                 today);
        buffer_add(&message.line, ", and a finished round keeps its holes.");
        return message_finish(&message);
    }
    return last > days_a_year_ahead(today) || first < today - DAYS_BACK_MAX
               ? message_of_mrkdwn("Nothing has changed. Days off must be within a year of today.")
               : NULL;
}

static int count_holes(const struct timeline *timeline)
{
    int holes = 0;
    for (size_t i = 0; i < timeline->round_count; i++) {
        holes += timeline->rounds[i].hole_count;
    }
    return holes;
}

static void add_consequence(struct buffer *text, bool off, bool single, int holes_gained)
{
    if (off) {
        buffer_printf(text, " %s off: scores count only for statistics.",
                      single ? "a day" : "days");
    } else {
        buffer_printf(text, " %s again.", single ? "an ordinary day" : "ordinary days");
    }
    if (holes_gained != 0) {
        buffer_add(text, off ? " That takes " : " That puts ");
        text_add_count(text, holes_gained < 0 ? -holes_gained : holes_gained, "played hole");
        buffer_add(text, off ? " off the cards." : " on the cards.");
    }
}

static json_t *change(struct game_action *action, bool off, int first, int last)
{
    struct game *game = action->game;
    struct message message = {0};
    int holes_before = count_holes(&game->timeline);
    if (!game_set_days(game, &game->timeline.days_off, first, last, off)) {
        buffer_add(&message.line, "Nothing to change: ");
        days_add(&message.line, first, last, game_today(game));
        buffer_add(&message.line, off ? " is already off." : " is not off.");
        return message_finish(&message);
    }
    buffer_printf(&message.line, "📅 <@%s> made *", action->user);
    days_add(&message.line, first, last, game_today(game));
    buffer_add(&message.line, "*");
    add_consequence(&message.line, off, first == last, count_holes(&game->timeline) - holes_before);
    game_tell(game, off ? "days_skipped" : "days_unskipped", action->user,
              message_finish(&message));
    return NULL;
}

/* A player who types `skip` most likely means only themselves. */
static json_t *offer_away(const char *days)
{
    struct message message = {0};
    struct buffer command = {0};
    buffer_add(&message.line, "`skip` gives the whole channel days off, so an organiser types it "
                              "there. Is it just you who will be away?");
    buffer_printf(&command, "away %s", days);
    command_add_button(&message, "Yes, mark me as away", command.bytes);
    buffer_release(&command);
    return message_finish(&message);
}

static json_t *act(struct game_action *action, void *context)
{
    const struct skip_asked *request = context;
    if (request->typed[0] == '\0') {
        return list_days_off(action->game, request);
    }
    if (request->off && action_is_by_organiser(action) == LOOKUP_NO) {
        return offer_away(request->typed);
    }
    json_t *refusal = action_refusal(action, "change the days off");
    if (refusal != NULL) {
        return refusal;
    }
    int last = 0;
    struct reading first = typed_days(request->typed, game_today(action->game), DAY_FUTURE, &last);
    if (first.outcome != READING_UNDERSTOOD) {
        return days_misread(&first, request->off ? "skip" : "unskip");
    }
    refusal = check_reach(action->game, first.value, last);
    return refusal != NULL ? refusal : change(action, request->off, first.value, last);
}

json_t *skip_command(const struct interaction *interaction, const struct phrase *words)
{
    struct skip_asked asked = {phrase_rest(words, 1), true};
    return slack_is_direct(interaction->key.channel) ? offer_away(asked.typed)
                                                     : action_run(interaction, NULL, act, &asked);
}

json_t *unskip_command(const struct interaction *interaction, const struct phrase *words)
{
    return action_run(interaction, NULL, act, &(struct skip_asked){phrase_rest(words, 1), false});
}
