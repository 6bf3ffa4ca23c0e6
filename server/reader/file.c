/* Tells the kinds of file apart. */
#include "server/reader/formats.h"

#include <fnmatch.h>

#include "core/import/chat.h"
#include "core/import/sheet.h"
#include "server/reader/unicode.h"

/* What people send by mistake. */
static const struct {
    const char *start;
    enum trouble trouble;
} SIGNATURES[] = {
    {"\xD0\xCF\x11\xE0", TROUBLE_OLD_WORKBOOK},
    {"%PDF-", TROUBLE_PICTURE},
    {"\x89PNG", TROUBLE_PICTURE},
    {"\xFF\xD8\xFF", TROUBLE_PICTURE},
    {"GIF8", TROUBLE_PICTURE},
    {"\x1F\x8B", TROUBLE_FORMAT},
    {"7z\xBC\xAF", TROUBLE_FORMAT},
    {"Rar!", TROUBLE_FORMAT},
    {"SQLite format", TROUBLE_FORMAT},
};

static bool starts_with(const char *bytes, size_t length, const char *start)
{
    return length >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

static void read_array(const struct table *table, const char *name, void *context)
{
    struct findings *findings = context;
    if (name == NULL || findings_want(findings, IMPORT_TAB, name)) {
        findings->place.source = name != NULL ? arena_copy_text(&findings->arena, name) : NULL;
        sheet_read(findings, table, name);
    }
}

/* A chat's `[1/7/25` and a table's `[Name]` are not JSON. A comment or a code fence may lead. */
static bool is_json(const char *text)
{
    text += strspn(text, " \t\r\n");
    if (strncmp(text, "//", 2) == 0 || strncmp(text, "```", 3) == 0) {
        text += strcspn(text, "\r\n");
        text += strspn(text, " \t\r\n");
    }
    return *text == '{' || (*text == '[' && strchr("{[]", text[1 + strspn(text + 1, " \t\r\n")]));
}

/* `name` is that of a file among others, or NULL. */
static void read_text(struct findings *findings, const char *bytes, size_t length, const char *name)
{
    static const char BYTE_ORDER_MARK[] = "\uFEFF";
    struct buffer decoded = {0};
    struct table table = {0};
    size_t before = findings->score_count;
    if (length > 0 && !unicode_decode(bytes, length, &decoded)) {
        findings_refuse(findings, TROUBLE_FORMAT, NULL);
    }
    const char *text = buffer_text(&decoded);
    size_t mark = starts_with(text, decoded.length, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    text += mark;
    length = decoded.length - mark;
    if (is_json(text) && name == NULL) {
        findings->unit = UNIT_ITEM;
        findings_refuse(findings, TROUBLE_NO_RECORDS, NULL);
        records_read(findings, text, length, read_array, findings);
    } else if (!chat_read_whatsapp(findings, text, length)) {
        delimited_read(findings, text, length, &table);
        buffer_release(&decoded);
        sheet_read(findings, &table, name);
    } else if (name != NULL && findings->score_count > before) {
        findings_note(findings, &findings->parts[IMPORT_TAB], name);
    }
    table_release(&table);
    buffer_release(&decoded);
}

static bool is_text_file(const char *name)
{
    return fnmatch("*.txt", name, FNM_CASEFOLD) == 0 ||
           fnmatch("*.[ct]sv", name, FNM_CASEFOLD) == 0;
}

void file_read_bundle(struct bundle *bundle)
{
    if (workbook_read(bundle) || slack_export_read(bundle)) {
        return;
    }
    struct findings *findings = bundle->findings;
    struct buffer bytes = {0};
    size_t count = 0;
    for (size_t i = 0; i < bundle->count; i++) {
        count += is_text_file(bundle->entries[i].name);
    }
    for (size_t i = 0; i < bundle->count; i++) {
        const char *name = bundle->entries[i].name;
        if (is_text_file(name) && findings_want(findings, IMPORT_TAB, name) &&
            bundle_load(bundle, &bundle->entries[i], &bytes)) {
            findings->place.source = count > 1 ? arena_copy_text(&findings->arena, name) : NULL;
            read_text(findings, buffer_text(&bytes), bytes.length, findings->place.source);
        }
    }
    if (count == 0) {
        findings_refuse(findings, TROUBLE_ARCHIVE, NULL);
    }
    buffer_release(&bytes);
}

void file_read(struct findings *findings, const char *bytes, size_t length)
{
    for (size_t i = 0; i < sizeof SIGNATURES / sizeof *SIGNATURES; i++) {
        if (starts_with(bytes, length, SIGNATURES[i].start)) {
            findings_refuse(findings, SIGNATURES[i].trouble, NULL);
            return;
        }
    }
    if (starts_with(bytes, length, "PK\3\4") || starts_with(bytes, length, "PK\5\6")) {
        struct bundle bundle = {.findings = findings};
        if (bundle_open_zip(&bundle, bytes, length)) {
            file_read_bundle(&bundle);
        }
        bundle_close(&bundle);
    } else if (length > IMPORT_READ_BYTES_MAX) {
        findings_refuse(findings, TROUBLE_UNPACKS_LARGE, NULL);
    } else {
        read_text(findings, bytes, length, NULL);
    }
}
