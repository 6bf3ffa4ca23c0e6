#include "test/sandbox/methods.h"

#include "test/sandbox/files.h"

#include <string.h>

static const struct method methods[] = {
    {"apps.connections.open", true, NULL, NULL, sockets_open},
    {"auth.test", true, NULL, NULL, reads_identity},
    {"chat.postMessage", true, "chat:write", NULL, posts_message},
    {"chat.postEphemeral", true, "chat:write", NULL, posts_ephemeral},
    {"chat.update", true, "chat:write", NULL, posts_update},
    {"reactions.add", true, "reactions:write", NULL, posts_reaction},
    {"users.info", false, "users:read", NULL, reads_user},
    {"conversations.history", true, "channels:history", "groups:history", reads_history},
    {"conversations.replies", false, "channels:history", "groups:history", reads_replies},
    {"conversations.info", false, "channels:read", "groups:read", reads_channel},
    {"conversations.members", false, "channels:read", "groups:read", reads_members},
    {"views.open", true, NULL, NULL, views_open},
    {"views.update", true, NULL, NULL, views_update},
    {"views.publish", true, NULL, NULL, views_publish},
    {"files.getUploadURLExternal", false, "files:write", NULL, uploads_begin},
    {"files.completeUploadExternal", true, "files:write", NULL, uploads_complete},
    {"files.info", false, "files:read", NULL, files_info},
    {"oauth.v2.access", false, NULL, NULL, oauth_access},
};

const struct method *methods_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        if (strcmp(methods[i].name, name) == 0) {
            return &methods[i];
        }
    }
    return NULL;
}

json_t *methods_all_scopes(void)
{
    json_t *all = json_string("commands,im:history");
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        const char *scopes[] = {methods[i].scope, methods[i].private_scope};
        for (size_t j = 0; j < COUNT_OF(scopes); j++) {
            if (scopes[j] && !text_lists(json_string_value(all), scopes[j])) {
                json_t *longer = json_sprintf("%s,%s", json_string_value(all), scopes[j]);
                json_decref(all);
                all = longer;
            }
        }
    }
    return all;
}

json_t *methods_scope_table(void)
{
    json_t *table = json_object();
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        json_object_set_new(table, methods[i].name,
                            json_pack("[s* s*]", methods[i].scope, methods[i].private_scope));
    }
    return table;
}
