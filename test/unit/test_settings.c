#include "core/golf/settings.h"
#include "server/game/wording/setting_words.h"

#include <string.h>

#include "test/unit/support.h"

static const char *const NAMES[] = {"America/Los_Angeles", "America/New_York", "Europe/Berlin",
                                    "UTC"};
static const struct zones ZONES = {NAMES, sizeof NAMES / sizeof *NAMES};

static void an_example_changes_its_own_setting_and_no_other(void **state)
{
    (void)state;
    struct settings before = settings_default();
    for (enum setting changed = 0; changed < SETTING_COUNT; changed++) {
        struct settings after = before;
        settings_read(&after, changed, SETTING_ROWS[changed].example, ZONES);
        for (enum setting each = 0; each < SETTING_COUNT; each++) {
            assert_int_equal(settings_agree(&before, &after, each), each != changed);
        }
    }
}

static void assert_shown_and_explained(const struct settings *settings, enum setting setting)
{
    struct settings read = settings_default();
    struct setting_text shown = settings_text(settings, setting);
    assert_int_equal(settings_read(&read, setting, shown.text, ZONES).outcome, READING_UNDERSTOOD);
    assert_true(settings_agree(settings, &read, setting));
    assert_non_null(settings_wording(settings, setting).meaning);
}

static void every_row_is_complete(void **state)
{
    (void)state;
    for (enum setting each = 0; each < SETTING_COUNT; each++) {
        struct settings settings = settings_default();
        assert_int_equal(setting_named(setting_name(each)), each);
        assert_shown_and_explained(&settings, each);
        settings_read(&settings, each, SETTING_ROWS[each].example, ZONES);
        assert_shown_and_explained(&settings, each);
        struct reading refusal = settings_read(&settings, each, "perhaps", ZONES);
        assert_non_null(setting_refusal(each, &refusal));
        for (size_t i = 0; i < refusal.choice_count; i++) {
            settings_read(&settings, each, refusal.choices[i], ZONES);
            assert_shown_and_explained(&settings, each);
        }
    }
}

static void every_morning_can_be_typed_as_it_is_shown(void **state)
{
    (void)state;
    for (int minute = 0; minute < 24 * 60; minute++) {
        struct setting_text shown =
            settings_text(&(struct settings){.options.morning = minute}, SETTING_MORNING);
        struct settings read = {.options.morning = -1};
        settings_read(&read, SETTING_MORNING, shown.text, ZONES);
        assert_int_equal(read.options.morning, minute);
    }
}

static void a_value_that_is_not_understood_changes_nothing(void **state)
{
    (void)state;
    struct settings before = settings_default();
    for (enum setting each = 0; each < SETTING_COUNT; each++) {
        struct settings after = before;
        assert_int_equal(settings_read(&after, each, "perhaps", ZONES).outcome, READING_UNKNOWN);
        assert_true(settings_agree(&before, &after, each));
    }
}

static void a_name_is_parted_from_its_value(void **state)
{
    (void)state;
    static const struct {
        const char *typed;
        enum setting setting;
        const char *value;
    } EXAMPLES[] = {
        {"set Time  Zone to New York", SETTING_TIMEZONE, "new york"},
        {"set tz Toronto", SETTING_TIMEZONE, "toronto"},
        {"set holes=9", SETTING_HOLES, "9"},
        {"set weekend: off", SETTING_WEEKENDS, "off"},
        {"set early", SETTING_EARLY, ""},
        {"set earyl on", SETTING_COUNT, "on"},
        {"set time 9am", SETTING_COUNT, "9am"},
        {"set", SETTING_COUNT, ""},
    };
    for (size_t i = 0; i < sizeof EXAMPLES / sizeof *EXAMPLES; i++) {
        struct phrase words;
        const char *value = NULL;
        assert_true(phrase_split(&words, EXAMPLES[i].typed, strlen(EXAMPLES[i].typed)));
        assert_int_equal(setting_find(&words, 1, &value), EXAMPLES[i].setting);
        assert_string_equal(value, EXAMPLES[i].value);
    }
    assert_int_equal(setting_nearest("earyl"), SETTING_EARLY);
    assert_int_equal(setting_nearest(""), SETTING_COUNT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_example_changes_its_own_setting_and_no_other),
        cmocka_unit_test(every_row_is_complete),
        cmocka_unit_test(every_morning_can_be_typed_as_it_is_shown),
        cmocka_unit_test(a_value_that_is_not_understood_changes_nothing),
        cmocka_unit_test(a_name_is_parted_from_its_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
