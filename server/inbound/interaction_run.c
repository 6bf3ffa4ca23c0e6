#include "server/inbound/interaction_run.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "db/golf/repeats.h"
#include "server/base/clock.h"
#include "server/base/workers.h"
#include "server/slack/client.h"
#include "server/slack/fields.h"
#include "server/slack/message.h"
#include "server/slack/tokens.h"

enum {
    CALLS_MAX = 24 /* the set-up form asks about 15 members */
};

static const char SLACK_SILENT[] =
    "Slack isn't answering me just now. Please try again in a moment.";
static const char BUSY[] = "I have too much to do just now. Please try again in a moment.";

struct interaction_run {
    struct arrival arrival;
    struct interaction interaction;
    interaction_handler *handle; /* NULL once there is nothing more to do */
    bool installed;
    bool is_first; /* of its deliveries, as far as is known */
    struct buffer token;
    struct slack_call calls[CALLS_MAX];
    size_t call_count;
    bool waits; /* for the last of `calls` */

    /* See interaction_compute(). */
    void (*work)(void *task); /* NULL unless it is still to be done */
    void *task;
    int64_t work_by_ms;
};

bool interaction_waits(const struct interaction *interaction)
{
    return interaction->run->waits || interaction->run->work != NULL;
}

static struct slack_call *add_call(struct interaction_run *run, struct slack_call call)
{
    assert(run->call_count < CALLS_MAX);
    run->calls[run->call_count] = call;
    return &run->calls[run->call_count++];
}

static bool agree_on(const json_t *args, const json_t *asked, const char *name)
{
    const char *value = json_text_at(asked, name);
    return value == NULL || json_text_is(args, name, value);
}

/* With NULL for `args`, any call of the method. */
static const struct slack_call *find_ended(const struct interaction_run *run, const char *method,
                                           const json_t *args)
{
    for (size_t i = 0; i < run->call_count - run->waits; i++) {
        const struct slack_call *call = &run->calls[i];
        if (strcmp(call->method, method) == 0 && agree_on(call->args, args, "user") &&
            agree_on(call->args, args, "cursor")) {
            return call;
        }
    }
    return NULL;
}

const struct slack_call *interaction_called(const struct interaction *interaction,
                                            const char *method)
{
    return find_ended(interaction->run, method, NULL);
}

const struct slack_call *interaction_call(const struct interaction *interaction, const char *method,
                                          json_t *args, int reserve_ms)
{
    struct interaction_run *run = interaction->run;
    const struct slack_call *ended = find_ended(run, method, args);
    if (ended != NULL || run->waits) {
        json_decref(args);
        return ended;
    }
    int timeout_ms = (int)(interaction->deadline_ms - clock_steady_ms()) - reserve_ms;
    struct slack_call *call = add_call(
        run, (struct slack_call){.method = method, .args = args, .timeout_ms = timeout_ms});
    if (timeout_ms <= 0 || run->token.length == 0) {
        slack_call_fail(call, SLACK_UNREACHED, "there was no time or no token");
        return call;
    }
    buffer_add(&call->token, run->token.bytes);
    run->waits = true;
    return NULL;
}

void interaction_compute(const struct interaction *interaction, void (*work)(void *task),
                         const void *task, size_t size, int reserve_ms)
{
    struct interaction_run *run = interaction->run;
    if (!run->waits && run->task == NULL) {
        run->work = work;
        run->task = memcpy(memory_new(1, size), task, size);
        run->work_by_ms = interaction->deadline_ms - reserve_ms;
    }
}

const void *interaction_computed(const struct interaction *interaction)
{
    return interaction->run->work == NULL ? interaction->run->task : NULL;
}

void interaction_run_end_with(struct interaction_run *run, json_t *message, int timeout_ms)
{
    add_call(run, (struct slack_call){
                      .method = "response_url",
                      .url = run->interaction.response_url,
                      .args = message,
                      .timeout_ms = timeout_ms,
                  });
    run->waits = true;
    run->handle = NULL;
}

static void take_token(struct interaction_run *run, struct db_rows *request)
{
    buffer_clear(&run->token);
    run->installed = tokens_read(run->interaction.inbound->config, request,
                                 run->interaction.key.team, &run->token) != TOKEN_NONE;
}

static json_t *find_installation(struct db *db, const struct interaction *interaction,
                                 void *context)
{
    const struct config *config = interaction->inbound->config;
    struct interaction_run *run = context;
    take_token(run, tokens_request(config, db, interaction->key.team));
    if (run->installed || interaction->spoken ||
        json_text_at(interaction->payload, "command") == NULL) {
        return NULL;
    }
    return message_of_mrkdwn(
        db_printf(db, "Wordle Golf isn't set up in this workspace. <%s/slack/install|Add it here>.",
                  config->public_url));
}

/*
 * In a channel that sister workspaces share, a command can carry either's id. Events carry that of
 * the installation, and so must the game.
 */
static json_t *adopt_own_team(struct interaction_run *run)
{
    if (run->interaction.spoken || slack_enterprise(run->interaction.payload) == NULL) {
        return NULL;
    }
    if (slack_bot_team() == NULL &&
        interaction_call(&run->interaction, "auth.test", json_object(), ARRIVAL_ACT_MS) == NULL) {
        return NULL;
    }
    if (slack_bot_team() == NULL) {
        return interaction_apologise(&run->interaction, SLACK_SILENT);
    }
    run->interaction.key.team = slack_bot_team();
    return NULL;
}

static json_t *claim_delivery(struct db *db, const struct interaction *interaction, void *context)
{
    struct interaction_run *run = context;
    run->is_first = db_heard_first(db, (struct channel_key){interaction->key.team, ""},
                                   run->arrival.delivery, interaction->now);
    return NULL;
}

static json_t *handle_if_installed(struct interaction_run *run)
{
    json_t *refusal = NULL;
    if (!run->interaction.inbound->config->many_workspaces) {
        take_token(run, NULL);
        refusal = adopt_own_team(run);
    } else if (!run->installed) {
        refusal = interaction_transact(&run->interaction, find_installation, run);
    }
    if (refusal == NULL && !run->is_first) {
        refusal = interaction_transact(&run->interaction, claim_delivery, run);
    }
    bool ready = run->installed && run->is_first && !run->waits && run->handle != NULL;
    return ready && refusal == NULL ? run->handle(&run->interaction) : refusal;
}

static void free_run(struct interaction_run *run)
{
    for (size_t i = 0; i < run->call_count; i++) {
        slack_call_release(&run->calls[i]);
    }
    buffer_release(&run->token);
    free(run->task);
    json_decref(run->arrival.payload);
    free(run);
}

/* A modal has no channel, but its metadata names what it may lock. */
static struct task_owner owner_of(const struct interaction *interaction)
{
    const char *place = interaction->key.channel;
    if (place == NULL) {
        place = interaction->text[0] != '\0' ? interaction->text : interaction->user;
    }
    return inbound_owner(interaction->inbound, interaction->key.team, place);
}

static void go_on(void *context);

static void resume(void *context)
{
    struct interaction_run *run = context;
    workers_resume(run->interaction.inbound->workers,
                   run->handle != NULL ? owner_of(&run->interaction) : TASK_OF_NOBODY, go_on, run);
}

static void compute(void *context)
{
    struct interaction_run *run = context;
    if (clock_steady_ms() < run->work_by_ms) {
        run->work(run->task);
    }
    run->work = NULL;
    resume(run);
}

static void start_computing(struct interaction_run *run)
{
    const struct interaction *interaction = &run->interaction;
    struct task_owner owner =
        inbound_owner(interaction->inbound, interaction->key.team, interaction->user);
    if (!workers_submit(interaction->inbound->computer, owner, compute, run)) {
        run->work = NULL;
        resume(run);
    }
}

/* Starts what the run waits for, or else ends it. Takes over `answer`. */
static void call_or_answer(struct interaction_run *run, json_t *answer)
{
    if (run->waits) {
        json_decref(answer);
        slack_client_send(run->interaction.inbound->slack, &run->calls[run->call_count - 1], resume,
                          run);
    } else if (run->work != NULL) {
        json_decref(answer);
        start_computing(run);
    } else {
        arrival_accept(&run->arrival, answer);
        free_run(run);
    }
}

static void go_on(void *context)
{
    struct interaction_run *run = context;
    const struct inbound *inbound = run->interaction.inbound;
    if (run->waits) {
        slack_call_conclude(&run->calls[run->call_count - 1]);
        run->waits = false;
    } else if (run->task == NULL) {
        run->interaction.now = config_now(inbound->config); /* before any answer was given */
    }
    call_or_answer(run, run->handle != NULL ? handle_if_installed(run) : NULL);
}

void interaction_run_start(const struct arrival *arrival, const struct interaction *interaction,
                           interaction_handler *handle)
{
    struct interaction_run *run = memory_new(1, sizeof *run);
    run->arrival = *arrival;
    run->handle = handle;
    run->is_first = arrival->delivery == NULL;
    run->interaction = *interaction;
    run->interaction.inbound = arrival->inbound;
    run->interaction.deadline_ms = arrival->deadline_ms;
    run->interaction.run = run;
    if (!workers_submit(arrival->inbound->workers, owner_of(&run->interaction), go_on, run)) {
        call_or_answer(run, interaction_apologise(&run->interaction, BUSY));
    }
}
