/* A Slack export: users.json, and a folder for each channel with a file for each day. */
#include "server/reader/formats.h"

#include <fnmatch.h>

#include "core/import/chat.h"

enum {
    CHANNEL_SIZE = 512
};

/* The member of a row's object, or "". */
static const char *member(const struct table *table, size_t row, const char *key)
{
    for (size_t column = 0; column < table_width(table, 0); column++) {
        if (strcmp(table_cell(table, 0, column), key) == 0) {
            return table_cell(table, row, column);
        }
    }
    return "";
}

static const char *first_of(const struct table *table, size_t row, const char *const keys[])
{
    while (keys[1] != NULL && member(table, row, keys[0])[0] == '\0') {
        keys++;
    }
    return member(table, row, keys[0]);
}

static void read_messages(const struct table *table, const char *name, void *context)
{
    (void)name;
    static const char *const NAMES[] = {"user_profile.display_name", "user_profile.real_name",
                                        NULL};
    struct findings *findings = context;
    for (size_t row = 1; row < table->row_count; row++) {
        const char *subtype = member(table, row, "subtype");
        if (member(table, row, "bot_id")[0] != '\0' ||
            (subtype[0] != '\0' && !plain_is_listed("file_share|thread_broadcast|me_message|",
                                                    subtype, strlen(subtype)))) {
            continue;
        }
        const char *text = member(table, row, "text");
        int64_t sent = 0;
        const char *ts = member(table, row, "ts");
        int day = ts_parse(ts, strlen(ts), &sent) ? calendar_utc_day(sent) : -1;
        findings->place.line = table_line(table, row);
        chat_read_message(findings, &(struct chat_message){
                                        member(table, row, "user"), first_of(table, row, NAMES),
                                        text, strlen(text), .from_slack = true,
                                        .sent = {.form = DATE_WHOLE, .days = {day, day, day}}});
    }
}

static void read_users(const struct table *table, const char *name, void *context)
{
    (void)name;
    static const char *const NAMES[] = {"profile.display_name", "profile.real_name", "real_name",
                                        "name", NULL};
    struct findings *findings = context;
    for (size_t row = 1; row < table->row_count; row++) {
        roster_rename(&findings->roster, member(table, row, "id"), first_of(table, row, NAMES));
    }
}

/* False unless it is a day's file. */
static bool find_channel(const struct bundle_entry *entry, char channel[static CHANNEL_SIZE])
{
    static const char DAY[] = "[12][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9].json";
    const char *slash = strrchr(entry->name, '/');
    const char *start = slash;
    while (start != NULL && start > entry->name && start[-1] != '/') {
        start--;
    }
    size_t length = slash != NULL ? (size_t)(slash - start) : 0;
    length = length < CHANNEL_SIZE ? length : CHANNEL_SIZE - 1;
    memcpy(channel, slash != NULL ? start : "", length);
    channel[length] = '\0';
    return fnmatch(DAY, slash != NULL ? slash + 1 : entry->name, 0) == 0;
}

static void read_entry(struct bundle *bundle, const struct bundle_entry *entry,
                       records_visitor *visit)
{
    struct findings *findings = bundle->findings;
    struct buffer text = {0};
    findings->place.source = arena_copy_text(&findings->arena, entry->name);
    if (bundle_load(bundle, entry, &text)) {
        records_read(findings, buffer_text(&text), text.length, visit, findings);
    }
    buffer_release(&text);
}

/* Where all of it would be too much to read, asks first, with the likeliest channels on top. */
static void offer_channels(struct bundle *bundle)
{
    char channel[CHANNEL_SIZE];
    for (int likely = 1; likely >= 0; likely--) {
        for (size_t i = 0; i < bundle->count; i++) {
            if (find_channel(&bundle->entries[i], channel) &&
                (strcasestr(channel, "wordle") != NULL) == likely) {
                findings_note(bundle->findings, &bundle->findings->parts[IMPORT_CHANNEL], channel);
            }
        }
    }
}

bool slack_export_read(struct bundle *bundle)
{
    struct findings *findings = bundle->findings;
    const struct bundle_entry *end = bundle->entries + bundle->count;
    char channel[CHANNEL_SIZE];
    size_t days = 0;
    double bytes = 0;
    for (const struct bundle_entry *entry = bundle->entries; entry < end; entry++) {
        bool is_day = find_channel(entry, channel);
        days += is_day;
        bytes +=
            is_day && findings_want(findings, IMPORT_CHANNEL, channel) ? (double)entry->size : 0;
    }
    if (days == 0) {
        return false;
    }
    findings->shape = SHAPE_SLACK;
    findings->unit = UNIT_MESSAGE;
    findings_refuse(findings, TROUBLE_NO_SHARES, NULL);
    if (bytes > IMPORT_READ_BYTES_MAX) {
        offer_channels(bundle);
        findings->unread = true;
        if (findings->request.answers[IMPORT_CHANNEL] != NULL ||
            findings->parts[IMPORT_CHANNEL].count < 2) {
            findings_refuse(findings, TROUBLE_UNPACKS_LARGE, NULL);
        }
        return true;
    }
    for (const struct bundle_entry *entry = bundle->entries; entry < end; entry++) {
        size_t before = findings->score_count;
        if (find_channel(entry, channel) && findings_want(findings, IMPORT_CHANNEL, channel)) {
            read_entry(bundle, entry, read_messages);
        }
        if (findings->score_count > before && channel[0] != '\0') {
            findings_note(findings, &findings->parts[IMPORT_CHANNEL], channel);
        }
    }
    for (const struct bundle_entry *entry = bundle->entries; entry < end; entry++) {
        if (fnmatch("*users.json", entry->name, 0) == 0) {
            read_entry(bundle, entry, read_users);
        }
    }
    return true;
}
