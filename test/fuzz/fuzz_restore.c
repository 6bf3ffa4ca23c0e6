/* Any bytes as an export: the syntax check agrees with jansson, and a refusal has a reason. */
#include "server/archive/restore.h"

#include <assert.h>
#include <string.h>

static bool jansson_accepts(const char *text, size_t length)
{
    static const char MARK[] = "\xEF\xBB\xBF";
    size_t start =
        length >= strlen(MARK) && memcmp(text, MARK, strlen(MARK)) == 0 ? strlen(MARK) : 0;
    json_t *whole = json_loadb(text + start, length - start, JSON_REJECT_DUPLICATES, NULL);
    bool accepted = json_is_object(whole);
    json_decref(whole);
    return accepted;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const ZONES[] = {"America/Los_Angeles", "Europe/Berlin"};
    const char *text = (const char *)data;
    struct restore restore = {.document = {.text = text, .length = size}};
    bool sound = document_check(&restore.document, &restore.problem);
    /* jansson has limits of its own on NULs and on depth. */
    if (memmem(text, size, "\\u0000", 6) == NULL && memchr(text, 0, size) == NULL && size < 4000) {
        assert(sound == jansson_accepts(text, size));
    }
    bool is_json = sound;
    buffer_clear(&restore.problem);
    sound = restore_check(&restore, (struct zones){ZONES, sizeof ZONES / sizeof *ZONES});
    assert(is_json ? !restore.document.malformed : !sound);
    assert(sound == (restore.problem.length == 0));
    buffer_release(&restore.problem);
    return 0;
}
