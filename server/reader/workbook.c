/* XLSX, by expat: the values that its cells last had. A date is a number, as core/ expects. */
#include "server/reader/formats.h"

#include <expat.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/import/sheet.h"

enum {
    DAYS_1900_TO_1904 = 1462,
    FIRST_DATE_1904 = 42000, /* in 2018; scores and puzzles are far below it */
    LAST_DATE_1904 = 60000,
    TABS_MAX = 1000,
};

struct tab {
    const char *name;
    const char *relation;
    const char *path;
};

struct workbook {
    struct bundle *bundle;
    struct tab tabs[TABS_MAX];
    size_t tab_count;
    bool from_1904;
    struct buffer strings;       /* the shared ones, each with a terminator */
    struct buffer string_starts; /* of size_t */

    XML_Parser parser;
    struct buffer text;
    bool in_text;
    bool in_phonetics;
    char type; /* of the cell: `s`hared, `b`oolean, `n`umber or `t`ext */
    size_t column;
    uint32_t row;
    struct table table;
    struct arena arena;
};

static const char *local_name(const char *name)
{
    const char *colon = strrchr(name, ':');
    return colon != NULL ? colon + 1 : name;
}

static bool is(const char *name, const char *wanted)
{
    return strcmp(local_name(name), wanted) == 0;
}

static const char *attribute(const char **attributes, const char *name)
{
    while (*attributes != NULL && !is(*attributes, name)) {
        attributes += 2;
    }
    return *attributes != NULL ? attributes[1] : "";
}

static void add_tab(struct workbook *book, const char **attributes)
{
    if (book->tab_count == TABS_MAX) {
        findings_refuse(book->bundle->findings, TROUBLE_MANY_CELLS, NULL);
        return;
    }
    book->tabs[book->tab_count++] =
        (struct tab){arena_copy_text(&book->bundle->findings->arena, attribute(attributes, "name")),
                     arena_copy_text(&book->arena, attribute(attributes, "id")), ""};
}

static void relate(struct workbook *book, const char *relation, const char *target)
{
    for (struct tab *tab = book->tabs; tab < book->tabs + book->tab_count; tab++) {
        if (strcmp(tab->relation, relation) == 0) {
            buffer_clear(&book->text);
            buffer_printf(&book->text, "%s%s", *target == '/' ? "" : "xl/",
                          target + (*target == '/'));
            tab->path = arena_copy_text(&book->arena, book->text.bytes);
        }
    }
}

static void open_cell(struct workbook *book, const char *reference, const char *type)
{
    size_t column = 0;
    for (; *reference >= 'A' && *reference <= 'Z' && column <= TABLE_COLUMNS_MAX; reference++) {
        column = column * 26 + (size_t)(*reference - 'A' + 1);
    }
    book->column = column > 0 ? column - 1 : book->column;
    book->type = (char)(strlen(type) == 1 ? type[0] : 't');
    book->type = (char)(type[0] == '\0' ? 'n' : book->type);
    buffer_clear(&book->text);
}

static void open_element(void *context, const char *name, const char **attributes)
{
    struct workbook *book = context;
    if (is(name, "c")) {
        open_cell(book, attribute(attributes, "r"), attribute(attributes, "t"));
    } else if (is(name, "v") || is(name, "t")) {
        book->in_text = !book->in_phonetics;
    } else if (is(name, "row")) {
        uint32_t row = (uint32_t)strtoul(attribute(attributes, "r"), NULL, 10);
        book->row = row > 0 ? row : book->row + 1;
        book->column = 0;
    } else if (is(name, "si")) {
        buffer_clear(&book->text);
    } else if (is(name, "rPh")) {
        book->in_phonetics = true;
    } else if (is(name, "sheet")) {
        add_tab(book, attributes);
    } else if (is(name, "Relationship")) {
        relate(book, attribute(attributes, "Id"), attribute(attributes, "Target"));
    } else if (is(name, "workbookPr")) {
        book->from_1904 |= strpbrk(attribute(attributes, "date1904"), "1t") != NULL;
    }
}

static void take_text(void *context, const char *text, int length)
{
    struct workbook *book = context;
    if (book->in_text) {
        buffer_add_bytes(&book->text, text, (size_t)length);
    }
}

/* Excel spells out the carriage returns of a pasted share. */
static const char *finished_text(struct workbook *book)
{
    static const char RETURN[] = "_x000D_";
    for (char *at = book->text.bytes; at != NULL && (at = strstr(at, RETURN)) != NULL;) {
        memset(at, ' ', strlen(RETURN));
    }
    return buffer_text(&book->text);
}

static void close_cell(struct workbook *book)
{
    const char *text = finished_text(book);
    char *end = NULL;
    double number = strtod(text, &end);
    size_t shared_count = book->string_starts.length / sizeof(size_t);
    char digits[32];
    if (end == text) {
        /* It is text, whatever its type. */
    } else if (book->type == 's' && number >= 0 && number < (double)shared_count) {
        text = &book->strings.bytes[((size_t *)book->string_starts.bytes)[(size_t)number]];
    } else if (book->type == 's') {
        findings_refuse(book->bundle->findings, TROUBLE_DAMAGED, "a cell's text is missing");
    } else if (book->type == 'b') {
        text = number != 0 ? "true" : "false";
    } else if (book->type == 'n' && number < 1e15) {
        bool is_date = book->from_1904 && number > FIRST_DATE_1904 && number < LAST_DATE_1904;
        snprintf(digits, sizeof digits, "%.15g", number + (is_date ? DAYS_1900_TO_1904 : 0));
        text = digits;
    }
    table_put(&book->table, book->column++, text, strlen(text));
}

static void close_element(void *context, const char *name)
{
    struct workbook *book = context;
    book->in_text = false;
    if (is(name, "c")) {
        close_cell(book);
    } else if (is(name, "row")) {
        table_end_row(&book->table, book->row);
    } else if (is(name, "si")) {
        buffer_add_bytes(&book->string_starts, &book->strings.length, sizeof(size_t));
        buffer_add_bytes(&book->strings, finished_text(book), book->text.length + 1);
    } else if (is(name, "rPh")) {
        book->in_phonetics = false;
    }
}

static bool feed(const char *bytes, size_t length, void *context)
{
    struct workbook *book = context;
    if (XML_Parse(book->parser, bytes, (int)length, length == 0) != XML_STATUS_OK) {
        findings_refuse(book->bundle->findings, TROUBLE_DAMAGED,
                        XML_ErrorString(XML_GetErrorCode(book->parser)));
    }
    return !findings_are_hopeless(book->bundle->findings);
}

/* No two kinds of part share the name of an element, so one pair of handlers reads them all. */
static bool read_part(struct workbook *book, const char *path)
{
    const struct bundle_entry *entry = bundle_find(book->bundle, path);
    if (entry == NULL) {
        findings_refuse(book->bundle->findings, TROUBLE_DAMAGED,
                        "a part of the workbook is missing");
        return false;
    }
    book->parser = XML_ParserCreate(NULL);
    if (book->parser == NULL) {
        abort();
    }
    XML_SetUserData(book->parser, book);
    XML_SetElementHandler(book->parser, open_element, close_element);
    XML_SetCharacterDataHandler(book->parser, take_text);
    bool whole = bundle_stream(book->bundle, entry, feed, book) && feed("", 0, book);
    XML_ParserFree(book->parser);
    return whole;
}

bool workbook_read(struct bundle *bundle)
{
    static const char STRINGS[] = "xl/sharedStrings.xml";
    if (bundle_find(bundle, "xl/workbook.xml") == NULL) {
        return false;
    }
    struct findings *findings = bundle->findings;
    struct workbook book = {.bundle = bundle};
    findings->unit = UNIT_ROW;
    bool whole = read_part(&book, "xl/workbook.xml") &&
                 read_part(&book, "xl/_rels/workbook.xml.rels") &&
                 (bundle_find(bundle, STRINGS) == NULL || read_part(&book, STRINGS));
    for (const struct tab *tab = book.tabs; whole && tab < book.tabs + book.tab_count; tab++) {
        if (findings_want(findings, IMPORT_TAB, tab->name)) {
            findings->place.source = book.tab_count > 1 ? tab->name : NULL;
            book.row = 0;
            whole = read_part(&book, tab->path);
            sheet_read(findings, &book.table, tab->name);
            table_release(&book.table);
        }
    }
    table_release(&book.table);
    buffer_release(&book.strings);
    buffer_release(&book.string_starts);
    buffer_release(&book.text);
    arena_release(&book.arena);
    return true;
}
