#include "server/game/wording/settings.h"

#include "core/text/typed.h"
#include "server/game/wording/setting_words.h"
#include "server/game/wording/text.h"
#include "server/slack/message.h"

enum {
    TAKEN_NAMED_MAX = 30
};

static void add_usage(struct buffer *text, enum setting setting)
{
    buffer_printf(text, "`/wordle set %s %s`", setting_name(setting),
                  SETTING_ROWS[setting].example);
}

static void add_when(struct buffer *text, const struct setting_change *change)
{
    if (change->first_day > 0) {
        buffer_add(text, ", from ");
        text_add_date(text, change->first_day, change->today);
        buffer_add(text, ".");
    } else if (change->effect == CHANGE_APPLIES) {
        buffer_add(text, ", from now on.");
    } else if (change->effect == CHANGE_CALLED_OFF) {
        buffer_add(text, ", as it is now. The change that was waiting is called off.");
    } else {
        buffer_printf(text,
                      ", from the next round: round %d is under way and finishes as it began.",
                      change->open_round);
    }
}

static void add_taken(struct buffer *text, const struct setting_change *change)
{
    buffer_add(text, "\n");
    text_add_puzzle(text, change->taken[0].puzzle);
    buffer_add(text, " now counts for those who had shared it already:");
    for (size_t i = 0; i < change->taken_count && i < TAKEN_NAMED_MAX; i++) {
        buffer_printf(text, "%s <@%s> %s/6", i > 0 ? "," : "", change->taken[i].user,
                      text_score(change->taken[i].score));
    }
    if (change->taken_count > TAKEN_NAMED_MAX) {
        buffer_printf(text, " and %zu more", change->taken_count - TAKEN_NAMED_MAX);
    }
    buffer_add(text, ".");
}

/* On the same line for a list, and else on the next. */
static void add_effect(struct buffer *text, const struct setting_change *change, const char *gap)
{
    if (change->effect == CHANGE_APPLIES && change->setting == SETTING_TIMEZONE) {
        buffer_printf(text, "%sToday's puzzle here is ", gap);
        text_add_puzzle(text, change->today);
        buffer_add(text, ", until ");
        text_add_midnight(text, change->day_end, change->wanted->format.timezone, NULL);
        buffer_add(text, ".");
    } else if (change->effect == CHANGE_APPLIES) {
        buffer_printf(text, "%s%s", gap, settings_wording(change->wanted, change->setting).meaning);
    }
    if (change->taken_count > 0) {
        add_taken(text, change);
    }
}

static json_t *end_announcement(struct message *message, const struct setting_change *change,
                                bool import_missed)
{
    if (change->takes_role) {
        buffer_printf(&message->line,
                      "\nThis channel had no active organiser, so <@%s> is now the organiser.",
                      change->user);
    }
    if (import_missed) {
        buffer_add(&message->line,
                   "\nAnother import would now find scores that the last one skipped.");
        message_add_button(message, block_button("Import again", "import_start", NULL));
    }
    return message_finish(message);
}

json_t *settings_announcement(const struct setting_change *change)
{
    struct message message = {0};
    buffer_printf(&message.line, "⚙️ <@%s> set %s to *%s*", change->user,
                  setting_name(change->setting),
                  settings_text(change->wanted, change->setting).text);
    add_when(&message.line, change);
    add_effect(&message.line, change, "\n");
    return end_announcement(&message, change, change->offers_import);
}

json_t *settings_announcement_of_all(const struct setting_change *changes, size_t count,
                                     bool channel_is_new)
{
    struct message message = {0};
    bool import_missed = false;
    buffer_printf(&message.line, "⚙️ <@%s> changed how this channel plays.", changes->user);
    for (const struct setting_change *each = changes; each < changes + count; each++) {
        message_end_line(&message, LINE_MRKDWN);
        buffer_printf(&message.line, "• %s: *%s*", setting_name(each->setting),
                      settings_text(each->wanted, each->setting).text);
        if (each->effect == CHANGE_APPLIES && each->first_day == 0) {
            buffer_add(&message.line, ".");
        } else {
            add_when(&message.line, each);
        }
        add_effect(&message.line, each, " ");
        import_missed = import_missed || each->offers_import;
    }
    if (channel_is_new && !import_missed) {
        buffer_add(&message.line,
                   "\nIf people shared scores here before I came, I can read those too.");
        message_add_button(&message, block_button("Import past scores", "import_start", NULL));
    }
    return end_announcement(&message, changes, import_missed);
}

json_t *settings_needless(const struct setting_change *change)
{
    struct message message = {0};
    buffer_printf(&message.line, "Nothing to change: %s is already set to *%s*",
                  setting_name(change->setting),
                  settings_text(change->wanted, change->setting).text);
    if (change->effect == CHANGE_NEEDLESS) {
        buffer_add(&message.line, ".");
    } else {
        add_when(&message.line, change);
    }
    return message_finish(&message);
}

void settings_add_overview(struct message *message, const struct settings *in_force,
                           const struct settings *chosen, int64_t now)
{
    const char *when =
        chosen->format.since > now ? "for rounds that open after today" : "from the next round";
    buffer_add(&message->line, "⚙️ *This channel's settings*");
    for (enum setting each = 0; each < SETTING_COUNT; each++) {
        buffer_printf(&message->line, "\n• %s: *%s*", setting_name(each),
                      settings_text(in_force, each).text);
        if (!settings_agree(in_force, chosen, each)) {
            buffer_printf(&message->line, " (*%s* %s)", settings_text(chosen, each).text, when);
        }
        buffer_printf(&message->line, ". %s", settings_wording(in_force, each).meaning);
    }
    message_end_line(message, LINE_MRKDWN);
    message_printf(
        message, LINE_HINT,
        "Organisers and admins can change them with `/wordle setup`, or one at a time, as in "
        "`/wordle set morning 9am`. The channel is told.");
}

json_t *settings_ask_before_closing(int today, const char *timezone)
{
    struct message message = {0};
    struct buffer value = {0};
    buffer_printf(&message.line,
                  "Nothing has changed yet. The time zone is the whole channel's, and in *%s* it "
                  "is already tomorrow: today's hole, ",
                  timezone);
    text_add_puzzle(&message.line, today);
    buffer_add(&message.line, ", would close now, with a 7 for those who have not played it.");
    buffer_printf(&value, "%d %s", today, timezone);
    message_add_button(&message, block_button_in_red(block_button("Close the hole and move",
                                                                  CLOSE_HOLE_ACTION, value.bytes)));
    buffer_release(&value);
    return message_finish(&message);
}

json_t *settings_refusal(enum setting setting, const struct reading *reading, bool has_value)
{
    struct message message = {0};
    if (has_value) {
        buffer_printf(&message.line, "I haven't changed %s. ", setting_name(setting));
        buffer_add(&message.line, setting_refusal(setting, reading));
    } else {
        buffer_printf(&message.line, "What should %s be?", setting_name(setting));
    }
    if (reading->choice_count == 0) {
        buffer_add(&message.line, " For example: ");
        add_usage(&message.line, setting);
        return message_finish(&message);
    }
    buffer_add(&message.line,
               reading->outcome == READING_AMBIGUOUS ? " Which do you mean:" : " You can choose:");
    for (size_t i = 0; i < reading->choice_count; i++) {
        const char *choice = reading->choices[i];
        buffer_printf(&message.line, "%s `%s`", i > 0 ? "," : "", choice);
        setting_button_add(&message, choice, setting_name(setting), choice);
    }
    buffer_add(&message.line, reading->outcome == READING_AMBIGUOUS ? "?" : ".");
    return message_finish(&message);
}

json_t *settings_unknown_name(enum setting nearest, bool has_name)
{
    struct message message = {0};
    buffer_add(&message.line,
               has_name ? "There is no such setting." : "Name a setting and its new value.");
    if (nearest != SETTING_COUNT) {
        buffer_printf(&message.line, " Did you mean %s, as in ", setting_name(nearest));
        add_usage(&message.line, nearest);
        buffer_add(&message.line, "?");
        return message_finish(&message);
    }
    _Static_assert((int)SETTING_COUNT <= NUMBER_WORD_MAX, "their number needs a word");
    buffer_printf(&message.line,
                  " Only organisers and admins change settings, and these are all %s:",
                  number_word(SETTING_COUNT));
    for (enum setting each = 0; each < SETTING_COUNT; each++) {
        buffer_add(&message.line, "\n• ");
        add_usage(&message.line, each);
    }
    return message_finish(&message);
}

json_t *settings_use_set(enum setting setting)
{
    struct message message = {0};
    buffer_add(&message.line, "Nothing has changed: `settings` only lists them. Use `set`, as in ");
    add_usage(&message.line, setting);
    buffer_add(&message.line, ".");
    return message_finish(&message);
}

void setting_button_add(struct message *message, const char *label, const char *name,
                        const char *value)
{
    struct buffer action = {0};
    buffer_printf(&action, SETTING_ACTION_PREFIX "%s:%zu", name, message_button_count(message));
    message_add_button(message, block_button(label, action.bytes, value));
    buffer_release(&action);
}
