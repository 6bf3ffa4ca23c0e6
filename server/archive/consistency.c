#include "server/archive/consistency.h"

static bool enter_file(struct ledger *ledger, const struct record *record)
{
    (void)record;
    ledger_renew(&ledger->in_file);
    return true;
}

static bool enter_channel(struct ledger *ledger, const struct record *record)
{
    return golf_enter_channel(ledger, record) && side_check_games(record);
}

static bool enter_reminder(struct ledger *ledger, const struct record *record)
{
    if (record_is_null(record, "minute") != record_is_null(record, "due_at")) {
        return record_refuse(record, "due_at", "must be null when `minute` is, and only then");
    }
    return ledger_is_first(ledger->in_file, record, "the reminder of %s in %s",
                           record_text(record, "user"), record_text(record, "team"));
}

static bool enter_workspace(struct ledger *ledger, const struct record *record)
{
    ledger_renew(&ledger->in_section);
    bool has_token = !record_is_null(record, "sealed_token");
    bool ended = !record_is_null(record, "uninstalled_at");
    if ((has_token && ended) || (has_token || ended) == record_is_null(record, "installed_at")) {
        return record_refuse(record, "installed_at",
                             "goes with either `sealed_token` or `uninstalled_at`");
    }
    if (record_is_true(record, "erasing") && !ended) {
        return record_refuse(record, "erasing", "needs `uninstalled_at`");
    }
    return ledger_is_first(ledger->in_file, record, "workspace %s", record_text(record, "team"));
}

static bool enter_lane(struct ledger *ledger, const struct record *record)
{
    return ledger_is_first(ledger->in_section, record, "%s %s", record_text(record, "channel"),
                           record_text(record, "lane")) ||
           record_refuse(record, "lane", "is in the file twice");
}

static const struct {
    bool (*enter)(struct ledger *ledger, const struct record *record);
    bool (*leave)(struct ledger *ledger, const struct record *record);
    const char *unique; /* a field that tells such records apart in their channel or workspace */
} RULES[PART_COUNT] = {
    [PART_FILE] = {.enter = enter_file},
    [PART_CHANNEL] = {.enter = enter_channel, .leave = golf_leave_channel},
    [PART_FORMAT] = {.enter = golf_enter_format},
    [PART_DISQUALIFICATION] = {.enter = golf_enter_disqualification},
    [PART_SUBMISSION] = {.enter = golf_enter_submission},
    [PART_REFUSAL] = {.enter = golf_enter_refusal},
    [PART_ROUND] = {.enter = golf_enter_round, .leave = golf_leave_round},
    [PART_EARLIER_ROUND] = {.enter = golf_enter_earlier_round, .leave = golf_leave_round},
    [PART_EARLIER_SETTINGS] = {.unique = "channel"},
    [PART_ALIAS] = {.unique = "guest"},
    [PART_CARD] = {.enter = golf_enter_card},
    [PART_CUP_TERM] = {.enter = cup_enter_term},
    [PART_CUP] = {.enter = cup_enter_cup, .leave = cup_leave_cup},
    [PART_CUP_ENTRY] = {.enter = cup_enter_entry},
    [PART_MATCH] = {.enter = weekly_enter_match},
    [PART_BYE] = {.enter = weekly_enter_bye},
    [PART_MATCH_OPT_OUT] = {.unique = "user"},
    [PART_LINEUP] = {.enter = weekly_enter_lineup},
    [PART_SQUAD_MEMBER] = {.enter = weekly_enter_member},
    [PART_QUARTER] = {.enter = weekly_enter_quarter},
    [PART_LEAVE] = {.enter = golf_enter_leave},
    [PART_DAY_OFF_NOTE] = {.unique = "user"},
    [PART_REMINDER] = {.enter = enter_reminder},
    [PART_ROOM] = {.enter = rooms_enter_room, .leave = rooms_leave_room},
    [PART_BOARD] = {.enter = rooms_enter_board},
    [PART_ROOM_WINS] = {.unique = "user"},
    [PART_SIDE_SCORE] = {.enter = side_enter_score},
    [PART_SIDE_STRIKE] = {.enter = side_enter_score},
    [PART_WORKSPACE] = {.enter = enter_workspace},
    [PART_PERSON] = {.unique = "user"},
    [PART_ERASURE] = {.unique = "digest"},
    [PART_MOVE] = {.unique = "from"},
    [PART_LANE] = {.enter = enter_lane},
};

bool consistency_enter(void *context, const struct record *record)
{
    struct ledger *ledger = context;
    const char *unique = RULES[record->part].unique;
    if (unique != NULL) {
        return ledger_is_first(ledger->in_section, record, "\"%s\": \"%s\" of `%s`", unique,
                               record_text(record, unique), ARCHIVE_PARTS[record->part].name);
    }
    return RULES[record->part].enter == NULL || RULES[record->part].enter(ledger, record);
}

bool consistency_leave(void *context, const struct record *record)
{
    return RULES[record->part].leave == NULL || RULES[record->part].leave(context, record);
}
