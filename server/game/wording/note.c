#include "server/game/wording/note.h"

#include "core/golf/strike.h"
#include "server/game/organisers.h"
#include "server/game/wording/settings.h"
#include "server/game/wording/text.h"
#include "server/slack/message.h"

static void add_day_end(struct buffer *text, const struct note *note)
{
    text_add_midnight(text, note->day_end, note->timezone, note->readers_zone);
}

static void add_todays_hole(struct buffer *text, const struct note *note)
{
    if (note->has_played_it) {
        buffer_add(text, " Your score for ");
        text_add_puzzle(text, note->open_puzzle);
        buffer_add(text, " stands.");
        return;
    }
    if (note->open_puzzle == note->today) {
        buffer_add(text, " Today's puzzle here is *");
        text_add_puzzle(text, note->today);
        buffer_add(text, "*: you can share it until ");
    } else {
        buffer_add(text, " You can share *");
        text_add_puzzle(text, note->open_puzzle);
        buffer_add(text, "* until ");
    }
    deadline_add(text, note->deadline, note->readers_zone);
    buffer_add(text, ".");
}

/* When tomorrow's puzzle starts to count. */
static void add_opening(struct buffer *text, const struct note *note)
{
    if (note->early) {
        buffer_add(text, " as soon as it is out where you are.");
    } else {
        buffer_add(text, " from ");
        add_day_end(text, note);
        buffer_add(text, ".");
    }
}

static void add_next_hole(struct buffer *text, const struct note *note)
{
    buffer_add(text, " You can share ");
    text_add_puzzle(text, note->today + 1);
    add_opening(text, note);
}

static void add_what_is_open(struct buffer *text, const struct note *note)
{
    if (note->entry->puzzle == note->today) {
        add_next_hole(text, note);
    } else if (note->entry->puzzle < note->today) {
        add_todays_hole(text, note);
    }
}

static void explain_struck(struct buffer *text, const struct note *note)
{
    const struct entry *struck = note->struck;
    if (note->entry->puzzle < note->first_puzzle) {
        buffer_add(text, "You had already played this puzzle when your data was erased, so this "
                         "share doesn't count. "
                         "You start afresh with ");
        text_add_puzzle(text, note->first_puzzle);
        buffer_add(text, ".");
    } else if (strike_bar(struck, note->entry) == BAR_BETTER) {
        buffer_printf(text, "You withdrew *%s/6* for ", text_score(struck->score));
        text_add_puzzle(text, struck->puzzle);
        buffer_add(text, ", so a better score can't take its place.");
    } else {
        buffer_add(text, "That share was sent before your score was struck, so it doesn't count.");
        add_todays_hole(text, note);
    }
}

static void explain_second(struct buffer *text, const struct note *note)
{
    if (note->standing == NULL) {
        explain_struck(text, note);
        return;
    }
    buffer_printf(text, "You already have *%s/6* for ", text_score(note->standing->score));
    text_add_puzzle(text, note->entry->puzzle);
    if (note->standing->corrected) {
        buffer_add(text, ", which an organiser set, so this share doesn't count.");
    } else if (note->entry->sent_at > note->standing->sent_at) {
        buffer_add(text, ", and only your first share of the day counts.");
    } else {
        buffer_add(text,
                   strike_bar(note->struck, note->entry) != BAR_NONE
                       ? ". This earlier share can't take the place of the one that was struck."
                       : ". This earlier share reached me too late to change a finished round.");
    }
    add_what_is_open(text, note);
}

static void explain_wrong_day(struct buffer *text, const struct note *note)
{
    int puzzle = note->entry->puzzle;
    buffer_add(text, "That's ");
    text_add_puzzle(text, puzzle);
    if (puzzle == note->today + 1) {
        buffer_add(text, ", tomorrow's puzzle here, so it doesn't count yet. Share it again");
        add_opening(text, note);
        return;
    }
    if (note->round_was_over) {
        buffer_add(text, ", whose round ended at midnight, so it doesn't count.");
    } else if (note->grace_end != 0) {
        buffer_add(text, ", yesterday's puzzle, which counted only until ");
        text_add_time(text, note->grace_end, false, note->grace_minute, note->timezone);
        buffer_add(text, ".");
    } else {
        buffer_add(text, puzzle > note->sent_day
                             ? ", which hadn't opened here when you sent it, so it doesn't count."
                             : ", an earlier day's puzzle, so it doesn't count.");
    }
    add_todays_hole(text, note);
}

/* Someone may have tomorrow's score already, from another time zone or while `early` was on. */
static enum outcome cause_of(const struct note *note)
{
    bool repeats = note->entry->outcome == OUTCOME_EARLY && note->standing != NULL &&
                   note->standing->sent_at < note->entry->sent_at;
    return repeats ? OUTCOME_SECOND : note->entry->outcome;
}

static void explain_disqualified(struct buffer *text, const struct note *note)
{
    buffer_add(text, "An organiser has disqualified you ");
    text_add_period(text, *note->disqualification, note->today);
    buffer_add(
        text,
        periods_have((struct periods){note->disqualification, 1}, note->entry->puzzle)
            ? ", so this score doesn't count. I've kept it in case you are reinstated."
            : ". That takes you out of this round, so this score counts only for your statistics.");
}

static void explain(struct buffer *text, const struct note *note)
{
    if (note->disqualification != NULL) {
        explain_disqualified(text, note);
        return;
    }
    switch (cause_of(note)) {
    case OUTCOME_PLAYED:
        buffer_add(text, "That is a day off in this channel, so ");
        text_add_puzzle(text, note->entry->puzzle);
        buffer_add(text, " is not a hole. Scores on days off count only for your statistics, and I "
                         "won't mention it again.");
        break;
    case OUTCOME_LATE:
        text_add_puzzle(text, note->entry->puzzle);
        buffer_add(text, " reached me after its round had ended, so your score counts only for "
                         "your statistics.");
        add_what_is_open(text, note);
        break;
    case OUTCOME_SECOND:
        explain_second(text, note);
        break;
    case OUTCOME_REMARK:
        buffer_printf(text, "Is *%s/6* your score for ", text_score(note->entry->score));
        text_add_puzzle(text, note->entry->puzzle);
        buffer_add(text, "? Without a grid I can't tell it from chat, so I haven't counted it.");
        break;
    case OUTCOME_ARCHIVE:
        buffer_add(text, "That's a puzzle from the archive, so it doesn't count.");
        add_todays_hole(text, note);
        break;
    case OUTCOME_BAD_GRID:
        buffer_printf(text,
                      "That grid doesn't match its %s/6, so it doesn't count. "
                      "Copy your result from Wordle again, and paste it unchanged.",
                      text_score(note->entry->score));
        add_todays_hole(text, note);
        break;
    default:
        explain_wrong_day(text, note);
        break;
    }
}

static void add_count_button(struct message *message, const struct note *note, const char *more)
{
    struct buffer label = {0};
    struct buffer value = {0};
    buffer_printf(&label, "Count my %s/6%s", text_score(note->entry->score), more);
    buffer_printf(&value, "%d %s %s", note->entry->puzzle, ts_format(note->entry->sent_at).text,
                  note->thread_ts != NULL ? note->thread_ts : "-");
    message_add_button(message, block_button(label.bytes, NOTE_COUNT_ACTION, value.bytes));
    buffer_release(&label);
    buffer_release(&value);
}

static void add_whom_to_ask(struct buffer *text, struct id_list organisers)
{
    if (organisers.count == 0) {
        buffer_add(text, "a workspace admin");
    } else {
        buffer_add(text, organisers.count == 1 ? "the organiser, " : "an organiser, ");
        organisers_mention(text, organisers, "or");
    }
}

/* Anyone may take a worse score, but a better one needs an organiser. */
static void offer_exchange(struct message *message, const struct note *note)
{
    const struct entry *entry = note->entry;
    const struct entry *first = note->standing != NULL ? note->standing : note->struck;
    if (first == NULL || first->corrected || entry->score == first->score ||
        entry->sent_at < first->sent_at ||
        (note->standing == NULL && strike_bar(first, entry) != BAR_BETTER)) {
        return;
    }
    if (entry->score > first->score && !note->closed) {
        message_printf(
            message, LINE_HINT,
            "Was the first a mistake? You can count this one instead, and I'll tell the channel.");
        add_count_button(message, note, " instead");
    } else {
        buffer_add(&message->line, "If the first was a mistake, ask ");
        add_whom_to_ask(&message->line, note->organisers);
        message_printf(message, LINE_SMALL, ".");
    }
}

static void offer_setting(struct message *message, const struct note *note, const char *hint,
                          const char *label, const char *name)
{
    if (note->may_set) {
        message_printf(message, LINE_HINT, "%s", hint);
        setting_button_add(message, label, name, "on");
    } else {
        buffer_add(&message->line, "To have it count, ask ");
        add_whom_to_ask(&message->line, note->organisers);
        message_printf(message, LINE_SMALL, ", to type `/wordle set %s on`.", name);
    }
}

json_t *note_message(const struct note *note)
{
    struct message message = {0};
    explain(&message.line, note);
    message_end_line(&message, LINE_MRKDWN);
    if (note->entry->outcome == OUTCOME_SECOND) {
        offer_exchange(&message, note);
    } else if (note->entry->outcome == OUTCOME_REMARK) {
        add_count_button(&message, note, "");
    } else if (note->needs_late) {
        offer_setting(&message, note,
                      "If you allow late shares, yesterday's puzzle counts until the morning post, "
                      "starting with this one.",
                      "Allow late shares", "late");
    } else if (cause_of(note) == OUTCOME_EARLY && note->entry->puzzle == note->today + 1) {
        offer_setting(&message, note,
                      "Already tomorrow where you are? If you allow early time zones now, this "
                      "share counts as it is.",
                      "Allow early time zones", "early");
    }
    return message_finish(&message);
}
