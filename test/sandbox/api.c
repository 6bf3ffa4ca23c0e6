/* What every call from the bot goes through: token, encoding, scope, faults and the log. */
#include "test/sandbox/faults.h"
#include "test/sandbox/files.h"
#include "test/sandbox/methods.h"

#include <string.h>

#define BEARER "Bearer "

static const char *decode_form(struct call *call)
{
    static const char *const nested[] = {"blocks", "view", "files", "metadata"};
    json_object_update_new(call->args, form_decode(call->request->body));
    for (size_t i = 0; i < COUNT_OF(nested); i++) {
        if (field_has(call->args, nested[i])) {
            json_t *value = json_loads(field_text(call->args, nested[i]), 0, NULL);
            if (json_object_set_new(call->args, nested[i], value) != 0) {
                call->detail = "blocks, view, files and metadata must be JSON";
                return "invalid_arguments";
            }
        }
    }
    return NULL;
}

static const char *decode(struct call *call, bool takes_json)
{
    const struct request *request = call->request;
    if (!text_starts(request->content_type, "application/json")) {
        if (request->size > 0 &&
            !text_starts(request->content_type, "application/x-www-form-urlencoded")) {
            return "invalid_post_type";
        }
        json_object_update(call->args, request->query);
        return decode_form(call);
    }
    if (!takes_json || json_object_size(request->query) > 0) {
        call->detail = "this call cannot have a JSON body";
        return "invalid_arguments";
    }
    json_t *body = json_loadb(request->body, request->size, 0, NULL);
    if (json_object_update_new(call->args, body) != 0) {
        return "invalid_json";
    }
    if (!strstr(request->content_type, "charset")) {
        field_set_text(call->result, "warning", "missing_charset");
    }
    return NULL;
}

static const char *authenticate(struct call *call, const struct method *method)
{
    const char *header = call->request->authorization;
    if (!text_starts(header, BEARER)) {
        return "not_authed";
    }
    const json_t *token = json_object_get(call->world->tokens, header + strlen(BEARER));
    call->team = json_object_get(call->world->teams, field_text(token, "team"));
    bool is_apps = strcmp(header + strlen(BEARER), call->world->settings.app_token) == 0;
    if ((is_apps || call->team) && is_apps != (method->handle == sockets_open)) {
        return "not_allowed_token_type";
    }
    return call->team || is_apps ? field_text_or(token, "dead", NULL) : "invalid_auth";
}

static const char *check_scope(struct call *call, const struct method *method)
{
    const json_t *channel = world_channel(call->team, field_text(call->args, "channel"));
    const char *scope = method->private_scope && field_flag(channel, "is_private")
                            ? method->private_scope
                            : method->scope;
    if (scope && !text_lists(field_text(call->team, "scopes"), scope)) {
        field_set_text(call->result, "needed", scope);
        return "missing_scope";
    }
    return NULL;
}

/* The first that the method does not have, or NULL. */
static const char *find_foreign_argument(const struct method *method, json_t *args)
{
    void *each = method->arguments ? json_object_iter(args) : NULL;
    while (each && text_lists(method->arguments, json_object_iter_key(each))) {
        each = json_object_iter_next(args, each);
    }
    return json_object_iter_key(each);
}

static void reply_as_method(const struct call *call, const char *error, struct reply *reply)
{
    json_object_set_new(call->result, "ok", json_boolean(!error));
    if (error) {
        field_set_text(call->result, "error", error);
    }
    if (error && call->detail) {
        json_object_set_new(call->result, "response_metadata",
                            json_pack("{s[s]}", "messages", call->detail));
    }
    if (call->team) {
        field_set_text(reply->headers, "x-oauth-scopes", field_text(call->team, "scopes"));
    }
    http_reply_json(reply, 200, json_incref(call->result));
}

/* Uploads and response URLs tell failure by their status, and do not answer in JSON. */
static void reply_as_hook(const char *error, struct reply *reply)
{
    unsigned status = 200;
    if (error) {
        status = text_lists("used_url,expired_url,unknown_url", error) ? 404 : 400;
    }
    http_reply(reply, status, "text/plain", error ? error : "ok");
}

/* The log has the call from its arrival; `outcome` is "" until it has been carried out. */
static json_t *log_call(const struct call *call, const char *name, const char *channel,
                        const json_t *fault)
{
    json_t *entry = json_pack("{sI ss* ss ss sO sf ss ss}", "seq",
                              (json_int_t)json_array_size(call->world->calls) + 1, "method", name,
                              "team", field_text(call->team, "id"), "channel", channel, "args",
                              call->args, "time", (double)world_real_microseconds() / MICROSECONDS,
                              "fault", field_text(fault, "kind"), "outcome", "");
    json_array_append_new(call->world->calls, entry);
    return entry;
}

/* Carries out a call that has no `error` so far, and releases it. */
static void perform(struct call *call, const struct method *method, const char *error,
                    struct reply *reply)
{
    const char *channel =
        field_text_or(call->args, "channel", field_text(call->args, "channel_id"));
    json_t *fault = faults_draw(call->world, method->name, field_text(call->team, "id"), channel);
    json_t *entry = log_call(call, method->name, channel, fault);
    if (faults_before(call->world, fault, reply)) {
        field_set_text(entry, "outcome", field_text_or(fault, "error", field_text(fault, "kind")));
    } else {
        error = error ? error : method->handle(call);
        field_set_text(entry, "outcome", error ? error : "ok");
        field_set_text(entry, "detail", error && call->detail ? call->detail : "");
        if (text_lists("upload,download,response_url", method->name)) {
            reply_as_hook(error, reply);
        } else {
            reply_as_method(call, error, reply);
        }
        faults_after(call->world, fault, reply);
    }
    json_decref(fault);
    json_decref(call->args);
    json_decref(call->result);
}

static struct call new_call(struct world *world, const struct request *request)
{
    return (struct call){
        .world = world, .request = request, .args = json_object(), .result = json_object()};
}

static const char *refuse_unknown(struct call *call)
{
    (void)call;
    return "unknown_method";
}

void api_serve_method(struct world *world, const struct request *request, struct reply *reply)
{
    const struct method unknown = {"unknown", true, .handle = refuse_unknown};
    const struct method *method = methods_find(request->path);
    method = method ? method : &unknown;
    struct call call = new_call(world, request);
    const char *refusal = method->handle == oauth_access ? NULL : authenticate(&call, method);
    const char *error = decode(&call, method->takes_json);
    error = refusal ? refusal : error;
    if (!error && (call.detail = find_foreign_argument(method, call.args))) {
        error = "invalid_arguments";
    }
    perform(&call, method, error ? error : check_scope(&call, method), reply);
}

static struct call new_hook_call(struct world *world, const struct request *request)
{
    struct call call = new_call(world, request);
    const json_t *ticket = json_object_get(world->tickets, request->path);
    call.team = json_object_get(world->teams, field_text(ticket, "team"));
    field_copy(call.args, ticket, "channel");
    return call;
}

void api_serve_upload(struct world *world, const struct request *request, struct reply *reply)
{
    static const struct method upload = {.name = "upload", .handle = uploads_receive};
    struct call call = new_hook_call(world, request);
    perform(&call, &upload, NULL, reply);
}

void api_serve_download(struct world *world, const struct request *request, struct reply *reply)
{
    static const struct method download = {
        .name = "download", .scope = "files:read", .handle = files_download};
    struct call call = new_call(world, request);
    const char *error = authenticate(&call, &download);
    perform(&call, &download, error ? error : check_scope(&call, &download), reply);
    if (reply->status == 200 && strcmp(reply->body, "ok") == 0) {
        files_reply(world, request->path, reply);
    }
}

void api_serve_response(struct world *world, const struct request *request, struct reply *reply)
{
    static const struct method response = {.name = "response_url", .handle = posts_response};
    struct call call = new_hook_call(world, request);
    json_t *body = json_loadb(request->body, request->size, 0, NULL);
    bool decoded = json_object_update_new(call.args, body) == 0;
    perform(&call, &response, decoded ? NULL : "invalid_payload", reply);
}
