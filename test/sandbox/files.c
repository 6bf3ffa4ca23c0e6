#include "test/sandbox/files.h"

#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_ALT_TEXT = 1000
};

static size_t decoded_size(const char *base64)
{
    return strcspn(base64, "=") * 3 / 4;
}

static json_t *describe(const struct world *world, const json_t *file)
{
    const char *id = field_text(file, "id");
    return json_pack("{ss ss sI so}", "id", id, "name", field_text(file, "name"), "size",
                     (json_int_t)decoded_size(field_text(file, "base64")), "url_private_download",
                     json_sprintf("%s/files/%s", world->origin, id));
}

json_t *files_keep(struct world *world, const json_t *team, const json_t *file)
{
    json_t *ticket = json_pack("{ss ss ss}", "team", field_text(team, "id"), "name",
                               field_text(file, "name"), "base64", field_text(file, "base64"));
    world_issue(world, "F", ticket);
    return json_pack("[o]", describe(world, ticket));
}

static const json_t *find(const struct call *call, const char *id)
{
    const json_t *file = world_ticket(call->world, "F", id);
    return field_is(file, "team", field_text(call->team, "id")) ? file : NULL;
}

const char *files_info(struct call *call)
{
    const json_t *file = find(call, field_text(call->args, "file"));
    if (!file) {
        return "file_not_found";
    }
    json_object_set_new(call->result, "file", describe(call->world, file));
    return NULL;
}

const char *files_download(struct call *call)
{
    return find(call, call->request->path) ? NULL : "unknown_url";
}

void files_reply(const struct world *world, const char *id, struct reply *reply)
{
    const char *base64 = field_text(world_ticket(world, "F", id), "base64");
    free(reply->body);
    reply->type = "application/octet-stream";
    reply->body = calloc(strlen(base64) + 1, 1);
    if (reply->body) {
        EVP_DecodeBlock((unsigned char *)reply->body, (const unsigned char *)base64,
                        (int)strlen(base64));
        reply->size = decoded_size(base64);
    }
}

json_t *files_load(const char *path)
{
    FILE *in = fopen(path, "rb");
    if (!in) {
        return NULL;
    }
    struct text base64;
    FILE *out = text_open(&base64);
    unsigned char bytes[3 * 1024];
    unsigned char encoded[4 * 1024 + 1];
    for (size_t count; (count = fread(bytes, 1, sizeof bytes, in)) > 0;) {
        fwrite(encoded, 1, (size_t)EVP_EncodeBlock(encoded, bytes, (int)count), out);
    }
    bool whole = !ferror(in);
    fclose(in);
    char *text = text_close(&base64);
    const char *slash = strrchr(path, '/');
    json_t *file =
        whole ? json_pack("{ss ss}", "name", slash ? slash + 1 : path, "base64", text) : NULL;
    free(text);
    return file;
}

const char *uploads_begin(struct call *call)
{
    int64_t length = field_number(call->args, "length", 0);
    const char *alt_text = field_text(call->args, "alt_txt");
    if (!field_has(call->args, "filename") || length <= 0) {
        call->detail = "filename and length are required";
        return "invalid_arguments";
    }
    if (text_characters(alt_text) > LONGEST_ALT_TEXT) {
        return "alt_txt_too_large";
    }
    const char *id = world_issue(call->world, "file",
                                 json_pack("{ss ss sI ss}", "team", field_text(call->team, "id"),
                                           "filename", field_text(call->args, "filename"), "length",
                                           (json_int_t)length, "alt_txt", alt_text));
    field_set_text(call->result, "file_id", id);
    json_object_set_new(call->result, "upload_url",
                        json_sprintf("%s/upload/%s", call->world->origin, id));
    return NULL;
}

const char *uploads_receive(struct call *call)
{
    const struct request *request = call->request;
    json_t *file = world_ticket(call->world, "file", request->path);
    if (!file) {
        return "unknown_url";
    }
    if (field_number(file, "length", 0) != (int64_t)request->size) {
        return "wrong_length";
    }
    unsigned char *encoded = malloc(EVP_ENCODE_LENGTH(request->size));
    if (!encoded) {
        return "internal_error";
    }
    EVP_EncodeBlock(encoded, (const unsigned char *)request->body, (int)request->size);
    field_set_text(file, "base64", (const char *)encoded);
    free(encoded);
    return NULL;
}

static json_t *finished_file(const struct call *call, const json_t *item)
{
    json_t *file = world_ticket(call->world, "file", field_text(item, "id"));
    bool ready = field_is(file, "team", field_text(call->team, "id")) && field_has(file, "base64");
    return ready && !field_flag(file, "completed") ? file : NULL;
}

const char *uploads_complete(struct call *call)
{
    json_t *items = json_object_get(call->args, "files");
    const char *channel = field_text(call->args, "channel_id");
    const char *error = *channel ? posts_check_channel(world_channel(call->team, channel)) : NULL;
    if (error || json_array_size(items) == 0) {
        return error ? error : "invalid_arguments";
    }
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        json_t *file = finished_file(call, item);
        if (!file) {
            return "file_not_found";
        }
        json_t *entry = world_record(call->world, "upload", call->team, channel, file);
        json_object_set_new(file, "completed", json_true());
        field_copy(entry, item, "title");
        field_copy(entry, call->args, "thread_ts");
        field_set_text(entry, "text", field_text(call->args, "initial_comment"));
    }
    json_object_set(call->result, "files", items);
    return NULL;
}
