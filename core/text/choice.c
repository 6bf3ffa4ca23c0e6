#include "core/text/choice.h"

#include <string.h>

#include "core/text/phrase.h"

struct reading choice_read(const struct choice *choices, const char *text)
{
    struct phrase phrase;
    const char *typed = phrase_split(&phrase, text, strlen(text)) ? phrase_rest(&phrase, 0) : "";
    struct reading refusal = reading_unknown(MISREAD_VALUE);
    for (const struct choice *choice = choices; choice->spellings[0] != NULL; choice++) {
        for (size_t i = 0; i < CHOICE_SPELLINGS_MAX && choice->spellings[i] != NULL; i++) {
            if (strcmp(typed, choice->spellings[i]) == 0) {
                return reading_understood(choice->value);
            }
        }
        reading_offer(&refusal, choice->spellings[0]);
    }
    return refusal;
}

const char *choice_name(const struct choice *choices, int value)
{
    while (choices->spellings[0] != NULL && choices->value != value) {
        choices++;
    }
    return choices->spellings[0];
}

int choice_named(const struct choice *choices, const char *name, int otherwise)
{
    for (; name != NULL && choices->spellings[0] != NULL; choices++) {
        if (strcmp(choices->spellings[0], name) == 0) {
            return choices->value;
        }
    }
    return otherwise;
}
