#include "test/sandbox/files.h"

#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>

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
