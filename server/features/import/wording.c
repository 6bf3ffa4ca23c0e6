#include "server/features/import/wording.h"

#include "core/golf/anonymous.h"
#include "core/golf/guest.h"
#include "server/game/wording/amendment.h"
#include "server/game/wording/text.h"

enum {
    GUESTS_LISTED_MAX = 60, /* members are all listed, since a wrong match does harm */
    THOUSAND = 1000,
};

/* NOLINTNEXTLINE(misc-no-recursion): once for each three digits */
static void add_number(struct buffer *text, int number)
{
    if (number >= THOUSAND) {
        add_number(text, number / THOUSAND);
    }
    buffer_printf(text, number >= THOUSAND ? ",%03d" : "%d", number % THOUSAND);
}

void wording_add_scores(struct buffer *text, int count)
{
    add_number(text, count);
    buffer_add(text, count == 1 ? " score" : " scores");
}

/* Always with the year, which is what a misread file gets wrong. */
static void add_days(struct buffer *text, struct period days)
{
    text_add_period(text, days, calendar_day((struct calendar_date){9999, 1, 1}));
}

static void add_contents(struct message *message, const struct score_file *file)
{
    struct period days = {PERIOD_UNENDING, 0};
    int failures = 0;
    int side = 0;
    for (const struct file_score *each = file->scores; each < file->scores + file->score_count;
         each++) {
        days.first = each->day < days.first ? each->day : days.first;
        days.last = each->day > days.last ? each->day : days.last;
        failures += each->game == NULL && each->score == SCORE_FAILED;
        side += each->game != NULL;
    }
    buffer_add(&message->line, "The file has ");
    wording_add_scores(&message->line, (int)file->score_count);
    buffer_add(&message->line, " ");
    add_days(&message->line, days);
    buffer_add(&message->line, ", with ");
    text_add_count(&message->line, failures, "failure");
    buffer_add(&message->line, " (X).");
    if (side > 0) {
        buffer_printf(&message->line,
                      " Side games have %d of them, which show where the setting \"games\" has "
                      "their game.",
                      side);
    }
    message_end_line(message, LINE_PLAIN);
}

static void add_player(struct message *message, const char *name, int scores,
                       const struct name_match *match, bool with_id)
{
    struct buffer *line = &message->line;
    buffer_add(line, "• ");
    message_add_name(message, name, match->player != NULL ? match->player : "");
    buffer_add(line, " · ");
    wording_add_scores(line, scores);
    buffer_add(line, " · ");
    if (match->player == NULL) {
        buffer_add(line, "skipped, since someone of that name asked to be forgotten");
    } else if (guest_is(match->player)) {
        buffer_add(line, "a guest");
    } else {
        buffer_add(line, "matched to ");
        text_add_name(line, anonymous_is(match->player) ? ANONYMOUS_NAME : match->name,
                      match->player);
        if (match->full_name != NULL && strcmp(match->full_name, match->name) != 0) {
            buffer_add(line, " (");
            text_add_escaped(line, match->full_name);
            buffer_add(line, ")");
        }
        buffer_add(line, match->takes_over ? ", who takes over the guest of that name" : "");
    }
    if (with_id && match->player != NULL && (match->name != NULL || guest_is(match->player))) {
        buffer_printf(line, " [%s]", match->player);
    }
    message_end_line(message, LINE_PLAIN);
}

static void add_players(struct message *message, const struct import_effect *effect,
                        bool for_operator)
{
    const struct score_file *file = effect->file;
    struct arena arena = {0};
    int *counts = arena_new(&arena, file->player_count, sizeof *counts);
    for (size_t i = 0; i < file->score_count; i++) {
        counts[file->scores[i].player]++;
    }
    int guests = 0;
    for (size_t i = 0; i < file->player_count; i++) {
        const struct name_match *match = &effect->matches[i];
        bool guest = match->player != NULL && guest_is(match->player);
        guests += guest;
        if (for_operator || !guest || guests <= GUESTS_LISTED_MAX) {
            add_player(message, file->players[i].name, counts[i], match, for_operator);
        }
    }
    if (!for_operator && guests > GUESTS_LISTED_MAX) {
        buffer_add(&message->line, "…and ");
        text_add_count(&message->line, guests - GUESTS_LISTED_MAX, "more guest");
        message_printf(message, LINE_PLAIN, ".");
    }
    if (guests > 0) {
        message_printf(
            message, LINE_PLAIN,
            "A guest is shown by that name, until /wordle merge joins them to a member.");
    }
    arena_release(&arena);
}

static bool reaches_earlier_rounds(const struct import_effect *effect)
{
    return effect->earlier.rounds > 0 && effect->added.golf > effect->added.played;
}

static void add_earlier(struct buffer *text, const struct import_effect *effect)
{
    text_add_count(text, effect->earlier.rounds, "round");
    if (effect->earlier.cups > 0) {
        buffer_add(text, " and ");
        text_add_count(text, effect->earlier.cups, "Cup");
    }
}

void wording_add_changes(struct message *message, const struct import_effect *effect)
{
    struct buffer *line = &message->line;
    int had = (int)effect->file->score_count - effect->barred - effect->added.scores;
    buffer_add(line, "The channel gains ");
    wording_add_scores(line, effect->added.scores);
    buffer_add(line, ".");
    if (had > 0) {
        buffer_add(line, " I skip ");
        wording_add_scores(line, had);
        buffer_add(line, " where the player has one for that day already.");
    }
    if (effect->barred > 0) {
        buffer_add(line, " I skip ");
        wording_add_scores(line, effect->barred);
        buffer_add(line, " of people who asked to be forgotten. If that is someone else, or they "
                         "play again, change the match.");
    }
    if (reaches_earlier_rounds(effect)) {
        buffer_add(line, " The days before round 1 then make ");
        add_earlier(line, effect);
        buffer_add(line, ", with ");
        text_add_round_length(line, &effect->earlier_format);
        buffer_add(line, " to a round.");
    }
    if (effect->added.played > 0) {
        buffer_add(line, " The rounds from round 1 on get ");
        wording_add_scores(line, effect->added.played);
        if (effect->new_holes > 0) {
            buffer_add(line, " and ");
            text_add_count(line, effect->new_holes, "new hole");
        }
        buffer_add(line, effect->amendments != NULL ? ", which changes who won:" : ".");
    }
    message_end_line(message, LINE_PLAIN);
    amendment_add_preview(message, effect->amendments);
}

void wording_add_findings(struct message *message, const struct import_effect *effect,
                          bool for_operator)
{
    const struct score_file *file = effect->file;
    text_add_escaped(&message->line, file->text);
    message_end_line(message, LINE_PLAIN);
    add_contents(message, file);
    add_players(message, effect, for_operator);
    for (size_t i = 0; i < file->reason_count; i++) {
        text_add_escaped(&message->line, file->skipped[i]);
        message_end_line(message, LINE_PLAIN);
    }
}

json_t *wording_imported(const struct import_effect *effect, const char *organiser)
{
    struct message message = {0};
    struct day_list days = effect->added.days;
    if (organiser != NULL) {
        buffer_printf(&message.line, "📚 <@%s>", organiser);
    } else {
        buffer_add(&message.line, "📚 The person who runs me");
    }
    if (effect->merged > 0) {
        buffer_add(&message.line, " joined ");
        text_add_count(&message.line, effect->merged, "guest");
        buffer_add(&message.line, effect->merged > 1 ? " to members" : " to a member");
    }
    if (effect->added.scores > 0) {
        buffer_add(&message.line, effect->merged > 0 ? " and imported " : " imported ");
        wording_add_scores(&message.line, effect->added.scores);
    }
    if (days.count > 0) {
        buffer_add(&message.line, " ");
        add_days(&message.line, (struct period){days.days[0], days.days[days.count - 1]});
    }
    buffer_add(&message.line, ".");
    if (reaches_earlier_rounds(effect)) {
        buffer_add(&message.line, " `/wordle history` now has ");
        text_add_count(&message.line, effect->earlier.rounds, "round");
        buffer_add(&message.line, " from before round 1.");
    }
    return message_finish(&message);
}
