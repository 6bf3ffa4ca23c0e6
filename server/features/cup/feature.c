/* The Cup: a champion for each month's rounds. */
#include "server/inbound/feature.h"

#include "db/golf/cups.h"
#include "server/features/cup/cup.h"

#define SHOW_ACTION "cup:show"

static const struct showable TABLE = {"cup", SHOW_ACTION, answers_table, NULL};

static json_t *run_cup(const struct interaction *interaction, const struct phrase *words)
{
    const char *argument = phrase_rest(words, 1);
    if (answers_understand(argument)) {
        return show_privately(interaction, &TABLE, words->count > 1 ? argument : NULL);
    }
    return choice_read(CUP_CHOICES, argument).outcome == READING_UNDERSTOOD
               ? message_of_mrkdwn("`/wordle cup` shows the table. To change how long a Cup lasts, "
                                   "an organiser types `/wordle set cup`.")
               : command_correct(words, "Name a month or a year, or nothing for the running Cup.");
}

static json_t *on_show(const struct interaction *interaction)
{
    return show_to_channel(interaction, &TABLE);
}

static void forget(struct db *db, const struct erasure *erasure)
{
    db_cups_pass_on(db, erasure->team, erasure->user, erasure->anonymous);
}

static const struct command COMMANDS[] = {
    {"cup", "[last|MONTH|YEAR]", "Who is winning the Cup, or won an earlier one",
     .only_looks = true, .run = run_cup},
    {"season", "[last|MONTH|YEAR]", NULL, .only_looks = true, .run = run_cup},
    {0},
};

static const struct interaction_route INTERACTIONS[] = {{"block_actions", SHOW_ACTION, on_show},
                                                        {0}};

static const struct job_kind *const JOBS[] = {&RACE_JOB, NULL};

static const struct board_offer BOARDS[] = {{"cup", "Cup", answers_describe, BOARD_OWN_ROW_ON_HOME},
                                            {0}};

const struct feature CUP_FEATURE = {
    .commands = COMMANDS,
    .interactions = INTERACTIONS,
    .jobs = JOBS,
    .boards = BOARDS,
    .game = {.prepare = keeping_prepare,
             .add_to_result = keeping_add_to_result,
             .post_after_golf = keeping_post_after_golf,
             .recount = cup_recount,
             .choose = keeping_choose,
             .rewrite_post = keeping_rewrite_post},
    .add_to_stats = answers_add_to_stats,
    .forget = forget,
};
