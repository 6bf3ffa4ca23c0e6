#include "server/features/caddie/buttons.h"

#include <string.h>

#include "server/features/caddie/wording.h"

enum {
    INPUT_MAX = 150 /* generous, so that it is we who say what is wrong */
};

static const char FIELD[] = "guesses";

json_t *caddie_form_button(const char *channel, int puzzle)
{
    return block_button(CADDIE_BUTTON_LABEL, FORM_ACTION, request_reference(channel, puzzle).text);
}

static json_t *draw_form(struct db *db, const struct interaction *interaction, void *context)
{
    (void)context;
    struct caddie_request request = request_of_reference(interaction->text);
    struct modal modal = {.title = CADDIE_TITLE, .close = "Close"};
    struct message message = {0};
    request_check(db, interaction, &request);
    if (request.state == REQUEST_NO_SHARE) {
        caddie_explain(&message.line, &request);
        return message_finish_modal(&message, modal);
    }
    caddie_add_invitation(&message, &request.share);
    message_add_block(&message, block_input(FIELD,
                                            request.share.score == SCORE_FAILED
                                                ? "Your guesses, then the answer"
                                                : "Your guesses",
                                            FIELD, INPUT_MAX));
    struct share_reference reference = request_reference(request.channel, request.puzzle);
    modal.submit = "Review";
    modal.callback_id = FORM_ACTION;
    modal.metadata = reference.text;
    return message_finish_modal(&message, modal);
}

json_t *caddie_form_open(const struct interaction *interaction)
{
    interaction_open_modal(interaction, draw_form,
                           "Slack did not open the caddie's form. Press the button again, or type "
                           "`/wordle caddie` and your guesses.");
    return NULL;
}

/* What was typed stays in the form. */
static json_t *refuse(const struct caddie_request *request)
{
    struct buffer reason = {0};
    caddie_explain(&reason, request);
    json_t *answer =
        json_pack("{s:s, s:{s:s}}", "response_action", "errors", "errors", FIELD, reason.bytes);
    buffer_release(&reason);
    return answer;
}

static json_t *draw_review(const struct caddie_request *request)
{
    struct modal modal = {.title = CADDIE_TITLE, .close = "Close"};
    struct buffer shown = {0};
    if (request->can_post) {
        shown_write(&shown, request);
        modal = (struct modal){CADDIE_TITLE, SHOW_BUTTON_LABEL, "Close", SHOWN_ACTION, shown.bytes};
    }
    struct message message = {0};
    caddie_add_review(&message, request);
    json_t *view = message_finish_modal(&message, modal);
    buffer_release(&shown);
    return json_pack("{s:s, s:o}", "response_action", "update", "view", view);
}

json_t *caddie_form_submit(const struct interaction *interaction)
{
    const struct caddie_request *done = interaction_computed(interaction);
    if (done != NULL) {
        request_keep_totals(interaction, done);
        return done->state == REQUEST_REVIEWED ? draw_review(done) : refuse(done);
    }
    const char *text = view_field_value(json_object_get(interaction->payload, "view"), FIELD);
    struct phrase words = {0};
    if (text != NULL && !phrase_split(&words, text, strlen(text))) {
        return json_pack("{s:s, s:{s:s}}", "response_action", "errors", "errors", FIELD,
                         "That is too long. I need only your guesses, in order.");
    }
    struct caddie_request request = request_of_reference(interaction->text);
    request.typed = typed_guesses_read(&words, 0, DATES_EXPECTED);
    json_t *apology = interaction_transact(interaction, request_check, &request);
    if (apology != NULL || request.state != REQUEST_READY) {
        return apology != NULL ? apology : refuse(&request);
    }
    request_review(interaction, &request);
    return NULL;
}
