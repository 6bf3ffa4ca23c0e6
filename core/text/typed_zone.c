#include "core/text/nearest.h"
#include "core/text/phrase.h"
#include "core/text/places.h"
#include "core/text/spelling.h"
#include "core/text/typed.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    NOT_FOUND = -1,
    SHORTEST_LEADING_NAME = 4,
    ZONES_OFFERED_MAX = 6,
};

struct zone_list {
    const char *const *names;
    size_t count;
};

/* A name without its case, accents, spaces and punctuation: "São Paulo" is "saopaulo". */
struct key {
    char text[PHRASE_SIZE];
};

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static struct key key_of(const char *name)
{
    struct spelling plain = spelling_plain(name);
    struct key key = {{0}};
    size_t length = 0;
    for (const char *at = plain.text; *at != '\0'; at++) {
        if (strchr(" /_-.,'", *at) == NULL) {
            key.text[length++] = *at;
        }
    }
    return key;
}

/* "pacificstandardtime" is "pacific". */
static struct key without_filler(struct key key)
{
    static const char *const fillers[] = {"zone",     "time",     "savings", "saving",
                                          "daylight", "standard", "summer"};
    for (size_t i = 0; i < sizeof fillers / sizeof *fillers; i++) {
        size_t length = strlen(key.text);
        size_t filler = strlen(fillers[i]);
        if (length > filler && strcmp(key.text + length - filler, fillers[i]) == 0) {
            key.text[length - filler] = '\0';
        }
    }
    return key;
}

static bool is_area_and_city(const char *zone)
{
    static const char *const areas[] = {"Africa/", "America/",  "Antarctica/", "Arctic/",
                                        "Asia/",   "Atlantic/", "Australia/",  "Europe/",
                                        "Indian/", "Pacific/"};
    for (size_t i = 0; i < sizeof areas / sizeof *areas; i++) {
        if (starts_with(zone, areas[i])) {
            return true;
        }
    }
    return false;
}

/* Empty where the last part means nothing alone, as in Australia/North. */
static struct key city_of(const char *zone)
{
    static const char *const directions[] = {"North", "South", "West", "Center"};
    const char *city = strrchr(zone, '/') + 1;
    for (size_t i = 0; i < sizeof directions / sizeof *directions; i++) {
        if (strcmp(city, directions[i]) == 0) {
            return key_of("");
        }
    }
    return key_of(city);
}

static int find_zone(struct zone_list zones, const char *zone)
{
    for (size_t i = 0; i < zones.count; i++) {
        if (strcmp(zones.names[i], zone) == 0) {
            return (int)i;
        }
    }
    return NOT_FOUND;
}

static void offer_zone(struct reading *reading, const char *zone)
{
    if (reading->choice_count < ZONES_OFFERED_MAX) {
        reading_offer(reading, zone);
    }
}

static void offer_place(struct reading *reading, struct zone_list zones, const struct place *place)
{
    if (find_zone(zones, place->zone) != NOT_FOUND) {
        offer_zone(reading, place->zone);
    }
}

/* Takes the next of a place's names from `*names`; false after the last. */
static bool next_name(const char **names, struct key *name)
{
    size_t length = strcspn(*names, " ");
    memcpy(name->text, *names, length);
    name->text[length] = '\0';
    *names += length + strspn(*names + length, " ");
    return length > 0;
}

static bool is_called(const struct place *place, const struct key *key)
{
    struct key name;
    for (const char *names = place->names; next_name(&names, &name);) {
        if (strcmp(name.text, key->text) == 0) {
            return true;
        }
    }
    return false;
}

static int find_full_name(struct zone_list zones, const struct key *key)
{
    if (strcmp(key->text, "utc") == 0 || strcmp(key->text, "etcutc") == 0) {
        return find_zone(zones, "UTC");
    }
    for (size_t i = 0; i < zones.count; i++) {
        if (is_area_and_city(zones.names[i]) &&
            strcmp(key_of(zones.names[i]).text, key->text) == 0) {
            return (int)i;
        }
    }
    return NOT_FOUND;
}

/* A city that is listed twice has one clock. The longer name is as a rule the current one. */
static int find_city(struct zone_list zones, const struct key *key)
{
    int found = NOT_FOUND;
    for (size_t i = 0; i < zones.count; i++) {
        const char *zone = zones.names[i];
        if (is_area_and_city(zone) && strcmp(city_of(zone).text, key->text) == 0 &&
            (found == NOT_FOUND || strlen(zone) > strlen(zones.names[found]))) {
            found = (int)i;
        }
    }
    return found;
}

/* Reads a city, country or abbreviation, and is READING_UNKNOWN for anything else. */
static struct reading read_short_name(struct zone_list zones, const struct key *key)
{
    struct reading reading = reading_ambiguous(MISREAD_ZONE_SEVERAL);
    size_t meanings = 0;
    for (size_t i = 0; i < place_count; i++) {
        if (is_called(&places[i], key)) {
            meanings++;
            offer_place(&reading, zones, &places[i]);
        }
    }
    if (reading.choice_count > 0) {
        return meanings > 1 ? reading : reading_understood(find_zone(zones, reading.choices[0]));
    }
    int city = key->text[0] != '\0' ? find_city(zones, key) : NOT_FOUND;
    if (city != NOT_FOUND) {
        return reading_understood(city);
    }
    return reading_unknown(MISREAD_ZONE);
}

/* Reads `+2`, `-05:30` or `+0530` as minutes. */
static bool scan_offset(const char *at, int *offset)
{
    static const char digits[] = "0123456789";
    int sign = *at++ == '-' ? -1 : 1;
    at += strspn(at, " ");
    size_t length = strspn(at, digits);
    if (length < 1 || length > 4) {
        return false;
    }
    int number = (int)strtol(at, NULL, 10);
    int minutes = length > 2 ? number / 100 * 60 + number % 100 : number * 60;
    at += length;
    if (strcmp(at, ".5") == 0) {
        minutes += 30;
    } else if ((*at == ':' || *at == '.') && strspn(at + 1, digits) == 2) {
        minutes += (int)strtol(at + 1, NULL, 10);
    }
    *offset = sign * minutes;
    return true;
}

static bool is_offset(const char *text, int *offset)
{
    /* Zones under Etc/ count westwards: Etc/GMT+2 is two hours behind UTC. */
    static const struct {
        const char *text;
        int direction;
    } prefixes[] = {{"", 1}, {"utc", 1}, {"utc ", 1}, {"gmt", 1}, {"gmt ", 1}, {"etc/gmt", -1}};
    size_t length = strcspn(text, "+-");
    if (text[length] == '\0' || !scan_offset(text + length, offset)) {
        return false;
    }
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        if (strlen(prefixes[i].text) == length && starts_with(text, prefixes[i].text)) {
            *offset *= prefixes[i].direction;
            return true;
        }
    }
    return false;
}

/* Offers the first place for each way of keeping the clock that has this offset at some time. */
static struct reading refuse_offset(struct zone_list zones, int offset)
{
    struct reading reading = reading_ambiguous(MISREAD_ZONE_OFFSET);
    for (size_t i = 0; i < place_count; i++) {
        const struct place *place = &places[i];
        const struct place *first = places;
        while (first->standard_offset != place->standard_offset ||
               first->summer_offset != place->summer_offset) {
            first++;
        }
        if (first == place &&
            (place->standard_offset == offset || place->summer_offset == offset)) {
            offer_place(&reading, zones, place);
        }
    }
    return reading.choice_count > 0 ? reading : reading_unknown(MISREAD_ZONE_OFFSET);
}

/* As nearest_distance(), but "berlingermany" is also near "berlin". */
static int distance_to(const struct key *typed, struct key name)
{
    int distance = nearest_distance(typed->text, name.text);
    if (distance == NEAREST_FAR && strlen(name.text) >= SHORTEST_LEADING_NAME &&
        starts_with(typed->text, name.text)) {
        return NEAREST_FAR - 1;
    }
    return distance;
}

/* Offers only what is nearest: a choice that is further off than another is noise. */
struct suggestions {
    struct reading *reading;
    int distance;
};

static void suggest(struct suggestions *suggestions, const char *zone, int distance)
{
    if (distance < suggestions->distance) {
        suggestions->distance = distance;
        suggestions->reading->choice_count = 0;
    }
    if (distance == suggestions->distance && distance < NEAREST_FAR) {
        offer_zone(suggestions->reading, zone);
    }
}

static void offer_nearest(struct reading *reading, struct zone_list zones, const struct key *whole,
                          const struct key *city)
{
    struct suggestions suggestions = {reading, NEAREST_FAR};
    for (size_t i = 0; i < zones.count; i++) {
        const char *zone = zones.names[i];
        if (is_area_and_city(zone)) {
            suggest(&suggestions, zone, distance_to(whole, key_of(zone)));
            suggest(&suggestions, zone, distance_to(city, city_of(zone)));
        }
    }
    for (size_t i = 0; i < place_count; i++) {
        if (find_zone(zones, places[i].zone) == NOT_FOUND) {
            continue;
        }
        struct key name;
        for (const char *names = places[i].names; next_name(&names, &name);) {
            suggest(&suggestions, places[i].zone, distance_to(city, name));
        }
    }
}

/* "asia/mumbai" is no zone, but Mumbai's zone is in Asia. "america/london" stays unknown. */
static bool is_in_typed_area(const char *typed, const char *zone)
{
    size_t length = strcspn(zone, "/");
    return strcspn(typed, "/") == length && strncmp(typed, key_of(zone).text, length) == 0;
}

struct reading typed_zone(const char *text, const char *const *zones, size_t count)
{
    struct zone_list list = {zones, count};
    struct phrase phrase;
    const char *typed = phrase_split(&phrase, text, strlen(text)) ? phrase_rest(&phrase, 0) : "";

    int offset = 0;
    if (is_offset(typed, &offset)) {
        return refuse_offset(list, offset);
    }
    struct key whole = without_filler(key_of(typed));
    int zone = find_full_name(list, &whole);
    if (zone != NOT_FOUND) {
        return reading_understood(zone);
    }
    struct reading reading = read_short_name(list, &whole);
    if (reading.outcome != READING_UNKNOWN) {
        return reading;
    }
    const char *slash = strrchr(typed, '/');
    struct key city = slash != NULL ? key_of(slash + 1) : whole;
    struct reading by_city = read_short_name(list, &city);
    if (by_city.outcome == READING_UNDERSTOOD && is_in_typed_area(typed, zones[by_city.value])) {
        return by_city;
    }
    offer_nearest(&reading, list, &whole, &city);
    return reading;
}
