#include <stdio.h>
#include <string.h>

#include "core/text/sentence.h"
#include "core/text/spelling.h"
#include "server/app/features.h"
#include "server/inbound/command.h"
#include "server/inbound/meaning.h"
#include "server/inbound/phrasings.h"
#include "test/unit/support.h"

/* Each case is a text, and the command that runs or, after a question mark, is offered first. */
static void check_meanings(const char *const (*cases)[2])
{
    int wrong = 0;
    for (; (*cases)[0] != NULL; cases++) {
        struct meaning meaning = meaning_of((*cases)[0], false);
        char actual[sizeof meaning.guesses[0].command + 1];
        (void)snprintf(actual, sizeof actual, "%s%s", meaning.kind == MEANING_UNSURE ? "?" : "",
                       meaning.guesses[0].command);
        if (strcmp(actual, (*cases)[1]) != 0 ||
            (meaning.kind == MEANING_UNSURE && meaning.count != GUESSES_OFFERED)) {
            print_error("%s: %s\n", (*cases)[0], actual);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

static void questions_are_answered(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {"who is winning?", "standings"},
        {"Who’s in the lead", "standings"},
        {"whos ahead right now", "standings"},
        {"am I winning?", "standings"},
        {"who hasn't played yet?", "standings"},
        {"can you show me the scores", "standings"},
        {"wordle standings", "standings"},
        {"when does the round end?", "standings"},
        {"who is winning this month?", "leaders this month"},
        {"standings last week", "leaders last week"},
        {"leaderboard", "leaders"},
        {"leaderboard all time", "leaders all time"},
        {"who has the best average?", "leaders"},
        {"who won?", "round"},
        {"who won round 3?", "round 3"},
        {"who won the cup in march?", "cup march"},
        {"who is winning the cup?", "cup"},
        {"who is winning connections?", "games connections"},
        {"connections", "games connections"},
        {"my strands stats", "stats strands"},
        {"my stats", "stats"},
        {"what's my streak?", "stats"},
        {"how am I doing?", "stats"},
        {"how is Sam Park doing?", "stats sam park"},
        {"bob's average", "stats bob's"},
        {"<@UBOB> stats", "stats <@UBOB>"},
        {"why is my streak wrong", "stats"},
        {"what is my score", "card"},
        {"what's the score?", "standings"},
        {"did I play today?", "card"},
        {"who are the champions?", "champions"},
        {"who has the longest streak?", "records"},
        {"my best streak", "stats"},
        {"who is my opponent?", "match"},
        {"which team is winning?", "teams"},
        {"what team am I on?", "teams"},
        {"how do I join a team?", "teams"},
        {"who plays whom?", "matches"},
        {"fixtures", "matches"},
        {"who is winning the matches?", "match-table"},
        {"show my year", "year me"},
        {"wordle wrapped", "year"},
        {"is there a website?", "link"},
        {"what's the link?", "link"},
        {"me vs bob", "vs bob"},
        {"how do I join?", "help playing"},
        {"how does this work", "help playing"},
        {"what is a birdie", "help words"},
        {"what does par mean?", "help words"},
        {"what are the rules", "rules"},
        {"what happens if I miss a day?", "rules"},
        {"what time zone is this?", "settings"},
        {"how do I change the timezone?", "help setup"},
        {"I posted the wrong score", "help void"},
        {"how do I disqualify someone?", "help disqualify"},
        {"what can you do?", "help"},
        {"good morning", "help"},
        {"is there a dashboard?", "link"},
        {"how do I import old scores", "help import"},
        {"how many points do I have", "cup"},
        {"can we skip weekends", "help setup"},
        {"standngs", "standings"},
        {"crad <@UBOB|bob>", "card <@UBOB|bob>"},
        {NULL},
    };
    check_meanings(CASES);
}

static void a_change_is_only_offered_unless_it_was_named(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {"ooo 11-15 jan", "away 11-15 jan"},
        {"vacation for 2 weeks", "away for 2 weeks"},
        {"reminder 6pm", "remind 6pm"},
        {"ooo tomorrow?", "?away tomorrow"},
        {"I'm on holiday next week", "?away next week"},
        {"I was ooo friday", "?away friday"},
        {"bob is ooo tomorrow", "?away tomorrow"},
        {"stop", "?remind off"},
        {"stop reminding me", "?remind off"},
        {"can you ping me at 6pm", "?remind at 6pm"},
        {"leave the draw", "?matches out"},
        {"I'm back", "?back"},
        {"delete my data", "?forget-me"},
        {"end round", "?end-round"},
        {"improt", "?import"},
        {"corect <@UBOB|bob> 4", "?correct <@UBOB|bob> 4"},
        {"early on", "?set early on"},
        {"time zone Berlin", "?set time zone Berlin"},
        {"join Lunch club", "?room join Lunch club"},
        {"set a reminder for 6pm", "?remind 6pm"},
        {"give me a hint", "?standings"},
        {"export the scores", "?export"},
        {"analyse my game", "?caddie"},
        {"join", "?help playing"},
        {"4/6", "?help playing"},
        {"leave", "?away"},
        {"new round", "?end-round"},
        {"pedal", "?guess pedal"},
        {"is the moon made of cheese?", "?standings"},
        {NULL},
    };
    check_meanings(CASES);
}

static void every_phrasing_leads_to_a_command(void **state)
{
    (void)state;
    for (const struct phrasing *each = PHRASINGS; each->command != NULL; each++) {
        assert_non_null(command_named(each->command));
    }
}

static void a_mention_is_chat_unless_it_asks_for_something(void **state)
{
    (void)state;
    static const char *const ASKS[] = {
        "",
        "who is winning",
        "/wordle standings",
        "is this thing on?",
        "my stats",
        "show me the leaderboard please",
        "ooo next week",
        "standngs",
        "stats of bob",
        "leaders of the month",
        "cup in march",
        "help I forgot to post",
        "guess looks",
        "set the timezone to Berlin",
    };
    static const char *const REMARKS[] = {
        "thanks!",
        "thank you",
        "me too",
        "today was hard",
        "is the best",
        "what a day",
        "how rude!",
        "nice stats",
        "you are winning",
        "ooo that was close",
        "hi everyone",
        "hard one",
        "leaderboard looks grim this week",
        "look <https://a.example/?q=1>",
        "birdie!",
        "stats are wrong",
        "rules the world",
        "round of applause for bob",
        "history in the making",
        "guess I lost",
        "stats don't lie",
        "correct as always",
    };
    for (size_t i = 0; i < sizeof ASKS / sizeof *ASKS; i++) {
        if (!command_is_meant(ASKS[i])) {
            fail_msg("%s", ASKS[i]);
        }
    }
    for (size_t i = 0; i < sizeof REMARKS / sizeof *REMARKS; i++) {
        if (command_is_meant(REMARKS[i])) {
            fail_msg("%s", REMARKS[i]);
        }
    }
}

static void courtesies_are_left_out(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {" Hi, please /wordle card bob", "card bob"},
        {"standings, thank you!", "standings"},
        {"thank you", "thank you"},
        {"history", "history"},
        {"hello", ""},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        struct markup_span request = sentence_request(CASES[i][0]);
        assert_int_equal(request.length, strlen(CASES[i][1]));
        assert_memory_equal(request.start, CASES[i][1], request.length);
    }
}

static void names_are_spelt_plainly(void **state)
{
    (void)state;
    assert_string_equal(
        spelling_plain("Jürgen Ju\u0308rgen ÉLODIE Łukasz Şule Nguyễn Groß Ольга 李").text,
        "jurgen jurgen elodie lukasz sule nguyen gross ольга 李");
    assert_string_equal(spelling_written_out("Jürgen Søren Åse").text, "juergen soeren aase");
}

int main(void)
{
    features_hand_down();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(questions_are_answered),
        cmocka_unit_test(a_change_is_only_offered_unless_it_was_named),
        cmocka_unit_test(every_phrasing_leads_to_a_command),
        cmocka_unit_test(a_mention_is_chat_unless_it_asks_for_something),
        cmocka_unit_test(courtesies_are_left_out),
        cmocka_unit_test(names_are_spelt_plainly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
