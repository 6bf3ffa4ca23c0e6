/* `/wordle export`: a channel's scores as CSV, in a direct message to the member who asks. */
#include "server/inbound/feature.h"

#include <stdlib.h>

#include "db/archive/csv.h"
#include "server/game/csv.h"
#include "server/game/upload.h"
#include "server/inbound/presence.h"
#include "server/inbound/show.h"
#include "server/slack/fields.h"

static bool describe(struct db *db, const struct job *job, struct picture *file)
{
    struct channel_key key = {job_channel(job).team, json_text_at(job->payload, "of")};
    bool side = json_true_at(job->payload, "side");
    struct game game;
    char *text = NULL;
    size_t length = 0;
    FILE *out = game_view(&game, db, key, job->now) ? open_memstream(&text, &length) : NULL;
    if (out == NULL) {
        return false;
    }
    fputs("\uFEFF", out); /* without which Excel garbles accents */
    fputs(side ? CSV_SIDE_HEADINGS : CSV_HEADINGS, out);
    if (side) {
        csv_write_side_scores(db, key, out);
    } else {
        csv_write_scores(&game, false, out);
    }
    bool whole = fclose(out) == 0;
    *file = (struct picture){.filename = side ? "side-games.csv" : "wordle-scores.csv",
                             .drawing = whole ? json_stringn_nocheck(text, length) : NULL};
    free(text);
    return whole;
}

static void prepare(struct db *db, struct job *job)
{
    bool side = json_true_at(job->payload, "side");
    upload_prepare(db, job, side ? "The file of side games' scores" : "The file of Wordle scores",
                   describe);
}

static const struct job_kind EXPORT_JOB = {.name = "export", .prepare = prepare, UPLOAD_JOB_STEPS};

static json_t *queue_files(struct db *db, const struct interaction *interaction, void *context)
{
    (void)context;
    struct channel_key key = presence_channel_meant(db, interaction);
    struct game game;
    if (slack_is_direct(key.channel) || !game_view(&game, db, key, interaction->now)) {
        return show_no_game();
    }
    struct lane_key lane = lane_of_person(db, key.team, LANE_UPLOADS, interaction->user);
    if (db_lane_has_jobs(db, lane)) {
        return message_of_mrkdwn("I am still sending you a file. Ask again once it has come.");
    }
    int files = 1 + db_export_has_side_scores(db, key);
    for (int side = 0; side < files; side++) {
        job_enqueue(
            db, &EXPORT_JOB, lane,
            json_pack("{s:s, s:s, s:b}", "to", interaction->user, "of", key.channel, "side", side),
            interaction->now);
    }
    return message_of_mrkdwn(db_printf(
        db, "I am sending you the scores of <#%s> in a direct message, as CSV for a spreadsheet.",
        key.channel));
}

static json_t *run_export(const struct interaction *interaction, const struct phrase *words)
{
    (void)words;
    /* A slash command does not say which organisation its author is of. */
    struct account account = lookup_account(interaction, interaction->user);
    if (!account.known) {
        return message_of_mrkdwn("Slack did not tell me in time whether you are a member of this "
                                 "workspace, so I have sent nothing. Please try again.");
    }
    if (account.outsider) {
        return message_of_mrkdwn("Only members of the workspace that I am installed in can export "
                                 "its scores. Ask one of them for the file.");
    }
    return interaction_transact(interaction, queue_files, NULL);
}

static const struct command COMMANDS[] = {
    {.name = "export",
     .topic = HELP_PERSONAL,
     .summary = "get this channel's scores as CSV, in a direct message",
     .run = run_export},
    {0},
};

static const struct job_kind *const JOBS[] = {&EXPORT_JOB, NULL};

const struct feature EXPORT_FEATURE = {.commands = COMMANDS, .jobs = JOBS};
