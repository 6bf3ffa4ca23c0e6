#include "server/reader/unicode.h"

#include <string.h>
#include <unicode/ucal.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

#include "core/base/calendar.h"

enum {
    CHUNK_BYTES = 16 * 1024,
    SOUND_UTF8 = 80, /* ICU's confidence where it finds some sequences, and no broken one */
    NAME_UNITS = 2 * IMPORT_NAME_LETTERS_MAX + 32,
    NORMAL_UNITS = 18 * NAME_UNITS, /* as far as Unicode lets one character grow */
};

static UCalendar *calendar;

/* In a table of few words, ICU can rate a code page above UTF-8 that has one or two accents. */
static const char *encoding_of(UCharsetDetector *detector, UErrorCode *status)
{
    int32_t count = 0;
    const UCharsetMatch **matches = ucsdet_detectAll(detector, &count, status);
    for (int32_t i = 1; i < count && ucsdet_getConfidence(matches[i], status) >= SOUND_UTF8; i++) {
        if (strcmp(ucsdet_getName(matches[i], status), "UTF-8") == 0) {
            return "UTF-8";
        }
    }
    return count > 0 ? ucsdet_getName(matches[0], status) : NULL;
}

bool unicode_decode(const char *bytes, size_t length, struct buffer *text)
{
    UErrorCode status = U_ZERO_ERROR;
    UCharsetDetector *detector = ucsdet_open(&status);
    ucsdet_setText(detector, bytes, (int32_t)length, &status);
    const char *encoding = encoding_of(detector, &status);
    UConverter *from = encoding != NULL ? ucnv_open(encoding, &status) : NULL;
    UConverter *to = ucnv_open("UTF-8", &status);
    UChar pivot[CHUNK_BYTES];
    UChar *pivot_source = pivot;
    UChar *pivot_target = pivot;
    const char *source = bytes;
    for (bool first = true; from != NULL && (first || status == U_BUFFER_OVERFLOW_ERROR);
         first = false) {
        char chunk[CHUNK_BYTES];
        char *target = chunk;
        status = U_ZERO_ERROR;
        ucnv_convertEx(to, from, &target, chunk + sizeof chunk, &source, bytes + length, pivot,
                       &pivot_source, &pivot_target, pivot + CHUNK_BYTES, (UBool)first, true,
                       &status);
        buffer_add_bytes(text, chunk, (size_t)(target - chunk));
    }
    ucnv_close(to);
    ucnv_close(from);
    ucsdet_close(detector);
    return from != NULL && U_SUCCESS(status);
}

void unicode_normalise(const char *text, bool fold, struct buffer *out)
{
    UErrorCode status = U_ZERO_ERROR;
    const UNormalizer2 *form =
        fold ? unorm2_getNFKCCasefoldInstance(&status) : unorm2_getNFCInstance(&status);
    UChar units[NAME_UNITS];
    UChar normal[NORMAL_UNITS];
    char bytes[3 * NORMAL_UNITS];
    int32_t length = 0;
    u_strFromUTF8(units, NAME_UNITS, &length, text, -1, &status);
    length = unorm2_normalize(form, units, length, normal, NORMAL_UNITS, &status);
    u_strToUTF8(bytes, sizeof bytes, &length, normal, length, &status);
    buffer_add(out, U_SUCCESS(status) ? bytes : text);
}

void unicode_set_zone(const char *zone)
{
    UErrorCode status = U_ZERO_ERROR;
    UChar name[NAME_UNITS];
    u_strFromUTF8(name, NAME_UNITS, NULL, zone, -1, &status);
    ucal_close(calendar);
    calendar = ucal_open(name, -1, "", UCAL_GREGORIAN, &status);
}

int unicode_local_day(int64_t instant)
{
    UErrorCode status = calendar != NULL ? U_ZERO_ERROR : U_INVALID_STATE_ERROR;
    ucal_setMillis(calendar, (double)instant / 1000, &status);
    int64_t offset_ms = ucal_get(calendar, UCAL_ZONE_OFFSET, &status);
    offset_ms += ucal_get(calendar, UCAL_DST_OFFSET, &status);
    return calendar_utc_day(instant + (U_SUCCESS(status) ? offset_ms * 1000 : 0));
}
