#include "core/text/reading.h"

#include <string.h>

struct reading reading_understood(int value)
{
    return (struct reading){.outcome = READING_UNDERSTOOD, .value = value};
}

struct reading reading_ambiguous(enum misreading flaw)
{
    return (struct reading){.outcome = READING_AMBIGUOUS, .flaw = flaw};
}

struct reading reading_unknown(enum misreading flaw)
{
    return (struct reading){.outcome = READING_UNKNOWN, .flaw = flaw};
}

void reading_offer(struct reading *reading, const char *choice)
{
    size_t size = strlen(choice) + 1;
    if (reading->choice_count == READING_MAX_CHOICES || size > READING_CHOICE_SIZE) {
        return;
    }
    for (size_t i = 0; i < reading->choice_count; i++) {
        if (strcmp(reading->choices[i], choice) == 0) {
            return;
        }
    }
    memcpy(reading->choices[reading->choice_count++], choice, size);
}
