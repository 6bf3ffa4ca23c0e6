#include "core/golf/leaders.h"
#include "core/golf/settings.h"
#include "core/text/places.h"
#include "core/text/typed.h"

#include <stdio.h>
#include <string.h>

#include "test/unit/support.h"

static struct reading typed_setting(enum setting setting, const char *text)
{
    return settings_read(&(struct settings){0}, setting, text, (struct zones){0});
}

static struct reading typed_holes(const char *text)
{
    return typed_setting(SETTING_HOLES, text);
}

static struct reading typed_replies(const char *text)
{
    return typed_setting(SETTING_REPLIES, text);
}

enum {
    MOST_ZONES = 1000,
    LINE_SIZE = 512
};

/* Every name in the system's time zone database, which is where Postgres finds its own. */
static char zone_names[MOST_ZONES][READING_CHOICE_SIZE];
static const char *zones[MOST_ZONES];
static size_t zone_count;

static int load_zones(void **state)
{
    (void)state;
    FILE *file = fopen("/usr/share/zoneinfo/tzdata.zi", "r");
    if (file == NULL) {
        perror("the tzdata package is needed");
        return -1;
    }
    zones[zone_count++] = "posix/Europe/Berlin";
    char line[LINE_SIZE];
    while (zone_count < MOST_ZONES && fgets(line, sizeof line, file) != NULL) {
        char *name = zone_names[zone_count];
        if (sscanf(line, "Z %47s", name) == 1 || sscanf(line, "L %*s %47s", name) == 1) {
            zones[zone_count++] = name;
        }
    }
    return fclose(file);
}

static struct reading read_zone(const char *text)
{
    return typed_zone(text, zones, zone_count);
}

/* `expected` is the value, or else `?` (ambiguous) or `!` (unknown) and then the choices. */
struct example {
    const char *text;
    const char *expected;
};

static void check(struct reading (*parse)(const char *), const struct example *examples)
{
    for (; examples->text != NULL; examples++) {
        struct reading reading = parse(examples->text);
        char actual[LINE_SIZE];
        int value = reading.value;
        if (reading.outcome != READING_UNDERSTOOD) {
            assert_int_not_equal(reading.flaw, MISREAD_NOTHING);
            int length = sprintf(actual, "%s", reading.outcome == READING_AMBIGUOUS ? "?" : "!");
            for (size_t i = 0; i < reading.choice_count; i++) {
                assert_int_equal(parse(reading.choices[i]).outcome, READING_UNDERSTOOD);
                length += sprintf(actual + length, " %s", reading.choices[i]);
            }
        } else if (parse == read_zone) {
            sprintf(actual, "%s", zones[value]);
        } else if (parse == typed_time || parse == typed_morning) {
            sprintf(actual, "%02d:%02d", value / 60, value % 60);
        } else {
            sprintf(actual, "%d", value);
        }
        if (strcmp(actual, examples->expected) != 0) {
            fail_msg("`%s` gave `%s`, not `%s`", examples->text, actual, examples->expected);
        }
    }
}

static void times_are_read_as_people_write_them(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"8am", "08:00"},
        {"8:30 PM", "20:30"},
        {"8:30\u202FPM", "20:30"},
        {"20.30", "20:30"},
        {"0830", "08:30"},
        {"830pm", "20:30"},
        {"Noon", "12:00"},
        {"midnight", "00:00"},
        {"8h30", "08:30"},
        {"8 h 30", "08:30"},
        {"8h", "08:00"},
        {"12am", "00:00"},
        {"12:30 p.m.", "12:30"},
        {"at 6p", "18:00"},
        {"18", "18:00"},
        {"08", "08:00"},
        {"0", "00:00"},
        {"24:00", "00:00"},
        {"10:30", "10:30"},
        {"20:30pm", "20:30"},
        {"`07:15:00`", "07:15"},
        {"8", "? 8:00am 8:00pm"},
        {"12", "? 12:00am 12:00pm"},
        {"6:30", "? 6:30am 6:30pm"},
        {"8 o\u2019clock", "? 8:00am 8:00pm"},
        {"", "!"},
        {"25", "!"},
        {"24:01", "!"},
        {"8:60", "!"},
        {"8:3", "!"},
        {"13am", "!"},
        {"0pm", "!"},
        {"-8", "!"},
        {"1 2", "!"},
        {"8am PST", "!"},
        {"08:30:15", "!"},
        {"99999999999", "!"},
        {0},
    };
    check(typed_time, examples);
}

static void a_morning_needs_no_am(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"7:30", "07:30"},
        {"7:30pm", "19:30"},
        {"1:30", "? 1:30am 1:30pm"},
        {"8", "? 8:00am 8:00pm"},
        {0},
    };
    check(typed_morning, examples);
}

static void every_minute_reads_back_on_both_clocks(void **state)
{
    (void)state;
    for (int minute = 0; minute < 24 * 60; minute++) {
        int hour = minute / 60;
        char long_clock[LINE_SIZE];
        char short_clock[LINE_SIZE];
        sprintf(long_clock, "%02d:%02d", hour, minute % 60);
        sprintf(short_clock, "%d:%02d %s", (hour + 11) % 12 + 1, minute % 60,
                hour < 12 ? "AM" : "PM");
        check(typed_time,
              (struct example[]){{long_clock, long_clock}, {short_clock, long_clock}, {0}});
    }
}

static void switches_take_the_usual_words(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"ON", "1"}, {" yes! ", "1"},  {"*true*", "1"},    {"Off", "0"},           {"no", "0"},
        {"0", "0"},  {"", "! on off"}, {"of", "! on off"}, {"on off", "! on off"}, {0},
    };
    check(typed_switch, examples);
}

static void holes_run_from_one_to_eighteen(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"1", "1"},         {"18", "18"},
        {"09", "9"},        {"Nine holes", "9"},
        {"eighteen", "18"}, {"0", "!"},
        {"19", "!"},        {"-3", "!"},
        {"3.5", "!"},       {"3 weeks", "!"},
        {"1 8", "!"},       {"4294967299", "!"},
        {"", "!"},          {0},
    };
    check(typed_holes, examples);
}

static void replies_and_periods_are_named(void **state)
{
    (void)state;
    check(typed_replies, (struct example[]){{"Channel", "0"},
                                            {"in a thread", "1"},
                                            {"emoji", "2"},
                                            {"off", "! channel thread reaction board"},
                                            {0}});
    check(leaders_period_read,
          (struct example[]){
              {"This  Week", "0"}, {"all-time", "3"}, {"last week", "! week month year all"}, {0}});
    for (enum leaders_period period = LEADERS_WEEK; period <= LEADERS_ALL; period++) {
        assert_int_equal(leaders_period_read(leaders_period_name(period)).value, period);
    }
}

static void zones_are_found_by_any_of_their_names(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"europe/berlin", "Europe/Berlin"},
        {"berlin", "Europe/Berlin"},
        {"CET", "Europe/Berlin"},
        {"New York", "America/New_York"},
        {"america / new york", "America/New_York"},
        {"EST", "America/New_York"},
        {"PST", "America/Los_Angeles"},
        {"Pacific", "America/Los_Angeles"},
        {"US/Pacific", "America/Los_Angeles"},
        {"Pacific Standard Time", "America/Los_Angeles"},
        {"San Francisco", "America/Los_Angeles"},
        {"Bangalore", "Asia/Kolkata"},
        {"Asia/Mumbai", "Asia/Kolkata"},
        {"SÃO PAULO", "America/Sao_Paulo"},
        {"München", "Europe/Berlin"},
        {"St. John's", "America/St_Johns"},
        {"Port-au-Prince", "America/Port-au-Prince"},
        {"Buenos Aires", "America/Argentina/Buenos_Aires"},
        {"Singapore", "Asia/Singapore"},
        {"Japan", "Asia/Tokyo"},
        {"utc", "UTC"},
        {"Etc/UTC", "UTC"},
        {0},
    };
    check(read_zone, examples);
}

static void doubtful_zones_come_with_choices(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"IST", "? Asia/Kolkata Europe/Dublin Asia/Jerusalem"},
        {"CST", "? America/Chicago America/Mexico_City Asia/Shanghai"},
        {"MST", "? America/Denver America/Phoenix"},
        {"GMT", "? UTC Europe/London"},
        {"Portland", "? America/Los_Angeles America/New_York"},
        {"Samoa", "? Pacific/Apia Pacific/Pago_Pago"},
        {"UTC+2", "? Europe/Berlin Europe/Athens Africa/Johannesburg"},
        {"Etc/GMT-2", "? Europe/Berlin Europe/Athens Africa/Johannesburg"},
        {"GMT +5:30", "? Asia/Kolkata"},
        {"+0545", "? Asia/Kathmandu"},
        {"utc\u221210", "? Pacific/Honolulu"},
        {"UTC+99", "!"},
        {"Europe/Berln", "! Europe/Berlin Europe/Zurich" /* for Bern */},
        {"Bangalor", "! Asia/Kolkata"},
        {"America/London", "! Europe/London"},
        {"Berlin, Germany", "! Europe/Berlin"},
        {"foo7", "!"},
        {"", "!"},
        {0},
    };
    check(read_zone, examples);
}

static void only_an_area_and_city_or_utc_is_ever_chosen(void **state)
{
    (void)state;
    static const char areas[] =
        "Africa America Antarctica Arctic Asia Atlantic Australia Europe Indian Pacific";
    assert_true(zone_count > 400);
    for (size_t i = 0; i < zone_count; i++) {
        char area[LINE_SIZE];
        char slash = 0;
        struct reading reading = read_zone(zones[i]);
        if (sscanf(zones[i], "%47[^/]%c", area, &slash) == 2 && strstr(areas, area) != NULL) {
            check(read_zone, (struct example[]){{zones[i], zones[i]}, {0}});
        } else if (reading.outcome == READING_UNDERSTOOD &&
                   strcmp(zones[reading.value], "UTC") != 0) {
            assert_int_equal(sscanf(zones[reading.value], "%47[^/]%c", area, &slash), 2);
            assert_non_null(strstr(areas, area));
        }
    }
}

static void every_name_of_a_place_leads_to_it(void **state)
{
    (void)state;
    for (size_t i = 0; i < place_count; i++) {
        char name[LINE_SIZE];
        int length = 0;
        for (const char *at = places[i].names; sscanf(at, "%47s%n", name, &length) == 1;
             at += length) {
            struct reading reading = read_zone(name);
            int found = reading.outcome == READING_UNDERSTOOD &&
                        strcmp(zones[reading.value], places[i].zone) == 0;
            for (size_t choice = 0; choice < reading.choice_count; choice++) {
                found += reading.outcome == READING_AMBIGUOUS &&
                         strcmp(reading.choices[choice], places[i].zone) == 0;
            }
            if (found != 1) {
                fail_msg("`%s` does not lead to %s", name, places[i].zone);
            }
        }
    }
}

static void a_zone_the_caller_lacks_is_not_chosen(void **state)
{
    (void)state;
    static const char *const few[] = {"Europe/Dublin"};
    assert_int_equal(typed_zone("PST", few, 1).outcome, READING_UNKNOWN);
    assert_int_equal(typed_zone("UTC", NULL, 0).outcome, READING_UNKNOWN);
    struct reading reading = typed_zone("IST", few, 1);
    assert_int_equal(reading.outcome, READING_AMBIGUOUS);
    assert_int_equal(reading.choice_count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(times_are_read_as_people_write_them),
        cmocka_unit_test(a_morning_needs_no_am),
        cmocka_unit_test(every_minute_reads_back_on_both_clocks),
        cmocka_unit_test(switches_take_the_usual_words),
        cmocka_unit_test(holes_run_from_one_to_eighteen),
        cmocka_unit_test(replies_and_periods_are_named),
        cmocka_unit_test(zones_are_found_by_any_of_their_names),
        cmocka_unit_test(doubtful_zones_come_with_choices),
        cmocka_unit_test(only_an_area_and_city_or_utc_is_ever_chosen),
        cmocka_unit_test(every_name_of_a_place_leads_to_it),
        cmocka_unit_test(a_zone_the_caller_lacks_is_not_chosen),
    };
    return cmocka_run_group_tests(tests, load_zones, NULL);
}
