#include "server/features/settings/form.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/game/wording/setting_words.h"
#include "server/game/wording/text.h"
#include "server/slack/fields.h"

#define ZONES_RECIPE "Several time zones"

/* Each leaves the other fields as they are, so that recipes can be combined. */
static const struct recipe {
    const char *label;
    const char *outcome;
    const char *values[SETTING_COUNT];
} RECIPES[] = {
    {"Classic",
     "A round is three played days, every score counts, and I answer each share in the channel.",
     {[SETTING_HOLES] = "3",
      [SETTING_REPLIES] = "channel",
      [SETTING_WEEKENDS] = "on",
      [SETTING_EARLY] = "off",
      [SETTING_LATE] = "off",
      [SETTING_DROP] = "0",
      [SETTING_TIES] = "share"}},
    {"Small team",
     "A round runs from Monday to Friday, and everyone's worst score is dropped.",
     {[SETTING_HOLES] = "week", [SETTING_WEEKENDS] = "off", [SETTING_DROP] = "1"}},
    {"Large channel",
     "Shares get a reaction, one post a day keeps the live standings, and the best seven of nine "
     "holes count.",
     {[SETTING_HOLES] = "9",
      [SETTING_REPLIES] = "board",
      [SETTING_DROP] = "2",
      [SETTING_TIES] = "countback"}},
    {ZONES_RECIPE,
     "Everyone can share a puzzle as soon as they have it, and until the next morning's post. "
     "Choose the time zone of your westernmost players.",
     {[SETTING_EARLY] = "on", [SETTING_LATE] = "on"}},
    {0},
};

static struct setting_text id_of(const struct form *form, enum setting setting)
{
    struct setting_text id;
    (void)snprintf(id.text, sizeof id.text, "%s:%ld", setting_name(setting), form->edition);
    return id;
}

struct form form_read(const json_t *view)
{
    const char *callback = json_text_at(view, "callback_id");
    if (callback == NULL || strncmp(callback, FORM_CALLBACK, strlen(FORM_CALLBACK)) != 0) {
        return (struct form){0};
    }
    struct form form = {.channel = slack_id_at(view, "private_metadata"),
                        .edition = strtol(callback + strlen(FORM_CALLBACK), NULL, 10)};
    for (enum setting each = 0; each < SETTING_COUNT; each++) {
        form.values[each] = view_field_value(view, id_of(&form, each).text);
    }
    return form;
}

/* A field's hint and errors are plain text, which would show the marks. */
static void add_without_code_marks(struct buffer *text, const char *mrkdwn)
{
    for (; *mrkdwn != '\0'; mrkdwn++) {
        buffer_add_bytes(text, mrkdwn, *mrkdwn != '`');
    }
}

static void add_meaning(struct buffer *hint, enum setting setting, const char *value)
{
    struct settings sample = settings_default();
    settings_read(&sample, setting, value, (struct zones){0});
    buffer_printf(hint, "%s“%s”: ", hint->length > 0 ? " " : "", value);
    add_without_code_marks(hint, settings_wording(&sample, setting).meaning);
}

/* NULL for a setting whose value is typed. */
static json_t *choices_of(const struct setting_row *row)
{
    if (row->type == SETTING_IS_FLAG) {
        return json_pack("[s, s]", "on", "off");
    }
    json_t *names = row->choices != NULL ? json_array() : NULL;
    for (const struct choice *each = row->choices; each != NULL && each->spellings[0] != NULL;
         each++) {
        json_array_append_new(names, json_string(each->spellings[0]));
    }
    return names;
}

json_t *form_field(const struct form *form, enum setting setting)
{
    json_t *choices = choices_of(&SETTING_ROWS[setting]);
    struct buffer hint = {0};
    for (size_t i = 0; i < json_array_size(choices); i++) {
        add_meaning(&hint, setting, json_string_value(json_array_get(choices, i)));
    }
    if (choices == NULL) {
        const char *range = setting_refusal(setting, &(struct reading){.flaw = MISREAD_VALUE});
        buffer_printf(&hint, "%s%sFor example,", range != NULL ? range : "",
                      range != NULL ? " " : "");
        add_meaning(&hint, setting, SETTING_ROWS[setting].example);
    }
    struct setting_text label;
    const char *name = setting_name(setting);
    (void)snprintf(label.text, sizeof label.text, "%c%s", toupper(name[0]), name + 1);
    json_t *field = block_field(id_of(form, setting).text, label.text, buffer_text(&hint),
                                form->values[setting], choices);
    buffer_release(&hint);
    return field;
}

static void add_recipes(struct message *message, const char *advice)
{
    message_printf(message, LINE_MRKDWN, "*Recipes* fill in the fields below. %s", advice);
    for (const struct recipe *each = RECIPES; each->label != NULL; each++) {
        char action[sizeof FORM_RECIPE_ACTION + sizeof "-2147483648"];
        (void)snprintf(action, sizeof action, FORM_RECIPE_ACTION "%d", (int)(each - RECIPES));
        message_add_button(message, block_button(each->label, action, each->label));
    }
    message_end_buttons(message);
}

static json_t *finish(struct message *message, const struct form *form, const char *advice)
{
    for (enum setting each = 0; each < SETTING_COUNT; each++) {
        message_add_block(message, form_field(form, each));
        if (each == SETTING_TIMEZONE) {
            add_recipes(message, advice);
        }
    }
    message_printf(message, LINE_SMALL, "Saving tells <#%s> what has changed, in one post.",
                   form->channel);
    char callback[sizeof FORM_CALLBACK + 24];
    (void)snprintf(callback, sizeof callback, FORM_CALLBACK "%ld", form->edition);
    return message_finish_modal(
        message, (struct modal){"Set up Wordle Golf", "Save", "Cancel", callback, form->channel});
}

static void advise(struct buffer *advice, const struct options *options, struct zone_spread spread)
{
    int ahead = options->early ? 0 : spread.ahead;
    int behind = options->late ? 0 : spread.behind;
    if (ahead + behind > 0) {
        buffer_printf(advice,
                      "At least %d %s in another time zone, so some of their shares would not "
                      "count. Press *" ZONES_RECIPE "* to count them.",
                      ahead + behind, ahead + behind == 1 ? "person here is" : "people here are");
    } else if (!options->early || !options->late) {
        buffer_add(advice, "If anyone plays from another time zone, press *" ZONES_RECIPE "*.");
    }
}

json_t *form_open(const struct form *form, const struct settings *chosen, const char *own_zone,
                  struct zone_spread spread)
{
    struct message message = {0};
    const char *zone = form->values[SETTING_TIMEZONE];
    if (strcmp(zone, chosen->format.timezone) != 0) {
        message_printf(
            &message, LINE_MRKDWN,
            "I have filled in your own time zone. Until you save, the channel's is `%s`.",
            chosen->format.timezone);
    } else if (own_zone != NULL && strcmp(zone, own_zone) != 0) {
        message_printf(&message, LINE_MRKDWN, "Your own time zone is `%s`.", own_zone);
    }
    struct buffer advice = {0};
    advise(&advice, &chosen->options, spread);
    json_t *view = finish(&message, form, buffer_text(&advice));
    buffer_release(&advice);
    return view;
}

json_t *form_with_recipe(struct form form, const char *label)
{
    const struct recipe *recipe = RECIPES;
    while (recipe->label != NULL && strcmp(recipe->label, label) != 0) {
        recipe++;
    }
    if (recipe->label == NULL) {
        return NULL;
    }
    for (enum setting each = 0; each < SETTING_COUNT; each++) {
        form.values[each] = recipe->values[each] != NULL ? recipe->values[each] : form.values[each];
    }
    form.edition = form.edition % 1000 + 1;
    struct buffer advice = {0};
    buffer_printf(&advice, "\nWith *%s*: %s", recipe->label, recipe->outcome);
    json_t *view = finish(&(struct message){0}, &form, buffer_text(&advice));
    buffer_release(&advice);
    return view;
}

void form_refuse_value(json_t *errors, const struct form *form, enum setting setting,
                       const struct reading *reading)
{
    struct buffer text = {0};
    add_without_code_marks(&text, setting_refusal(setting, reading));
    for (size_t i = 0; i < reading->choice_count; i++) {
        buffer_add(&text, i == 0 ? " Try " : "");
        text_add_separator(&text, i, reading->choice_count, "or");
        buffer_printf(&text, "%s%s", reading->choices[i],
                      i + 1 == reading->choice_count ? "." : "");
    }
    json_set_text(errors, id_of(form, setting).text, buffer_text(&text));
    buffer_release(&text);
}

void form_refuse_closing(json_t *errors, const struct form *form, const char *timezone)
{
    json_object_set_new(errors, id_of(form, SETTING_TIMEZONE).text,
                        json_sprintf("It is already tomorrow there, so today's hole would close "
                                     "now. Keep the channel's time zone here, and then move it "
                                     "with /wordle set timezone %s, which asks you first.",
                                     timezone));
}
