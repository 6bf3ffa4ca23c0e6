/* What the bot says about settings. */
#pragma once

#include "core/golf/settings.h"
#include "core/golf/tally.h"
#include "server/slack/message.h"

enum change_effect {
    CHANGE_APPLIES,
    CHANGE_WAITS,      /* for the next round */
    CHANGE_CALLED_OFF, /* back to what is in force, so that nothing waits any more */
    /* These change nothing. */
    CHANGE_NEEDLESS,
    CHANGE_WAITS_ALREADY,
};

struct setting_change {
    const char *user;
    enum setting setting;
    const struct settings *wanted;
    enum change_effect effect;
    bool takes_role; /* the channel had no active organiser */
    int first_day;   /* from which a feature applies it; 0 for at once */
    int open_round;  /* its number, if there is one to wait for */

    /* For the announcement, as they are after the change. */
    int today;
    int64_t day_end;
    const struct submission *taken; /* the refused shares that `early` or `late` took in */
    size_t taken_count;
    bool offers_import; /* the last import skipped shares that would count now */
};

/* For the channel; and for the one who asked, if nothing changes. */
json_t *settings_announcement(const struct setting_change *change);
json_t *settings_needless(const struct setting_change *change);

/* One post for several changes. In a new channel, it offers the import. */
json_t *settings_announcement_of_all(const struct setting_change *changes, size_t count,
                                     bool channel_is_new);

/* `/wordle settings` */
void settings_add_overview(struct message *message, const struct settings *in_force,
                           const struct settings *chosen, int64_t now);

/* Opens the set-up form. Where a button is in no channel, its value is the channel. */
#define SETUP_OPEN_ACTION "setup:open"

/* Asks before a change of zone closes the hole of `today`. The button's value is "DAY ZONE". */
#define CLOSE_HOLE_ACTION "settings:close-hole"
json_t *settings_ask_before_closing(int today, const char *timezone);

/* For a value that was not understood: why, and a button for each choice. */
json_t *settings_refusal(enum setting setting, const struct reading *reading, bool has_value);

/* For a name that is no setting's. `nearest` may be SETTING_COUNT. */
json_t *settings_unknown_name(enum setting nearest, bool has_name);

/* For `/wordle settings NAME VALUE`. */
json_t *settings_use_set(enum setting setting);

/* A setting's button has as action_id this, the setting's name, a colon and its place in its row.
 */
#define SETTING_ACTION_PREFIX "set:"

/* Adds a button that does what `/wordle set NAME VALUE` does. */
void setting_button_add(struct message *message, const char *label, const char *name,
                        const char *value);
