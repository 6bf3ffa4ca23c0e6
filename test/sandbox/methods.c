#include "test/sandbox/methods.h"

#include "test/sandbox/files.h"

#include <string.h>

#define MESSAGE "channel,text,blocks,attachments,parse,link_names,"
#define HISTORY "channel,cursor,limit,oldest,latest,inclusive,include_all_metadata"

static const struct method methods[] = {
    {"apps.connections.open", true, NULL, NULL, sockets_open, NULL},
    {"auth.test", true, NULL, NULL, reads_identity, NULL},
    {"chat.postMessage", true, "chat:write", NULL, posts_message,
     MESSAGE "thread_ts,reply_broadcast,metadata,mrkdwn,unfurl_links,unfurl_media"},
    {"chat.postEphemeral", true, "chat:write", NULL, posts_ephemeral, MESSAGE "thread_ts,user"},
    {"chat.update", true, "chat:write", NULL, posts_update,
     MESSAGE "ts,reply_broadcast,metadata,file_ids"},
    {"reactions.add", true, "reactions:write", NULL, posts_reaction, "channel,timestamp,name"},
    {"users.info", false, "users:read", NULL, reads_user, "user,include_locale"},
    {"conversations.history", true, "channels:history", "groups:history", reads_history, HISTORY},
    {"conversations.replies", false, "channels:history", "groups:history", reads_replies,
     HISTORY ",ts"},
    {"conversations.info", false, "channels:read", "groups:read", reads_channel,
     "channel,include_locale,include_num_members"},
    {"conversations.members", false, "channels:read", "groups:read", reads_members,
     "channel,cursor,limit"},
    {"views.open", true, NULL, NULL, views_open, "view,trigger_id"},
    {"views.update", true, NULL, NULL, views_update, "view,view_id,external_id,hash"},
    {"views.publish", true, NULL, NULL, views_publish, "view,user_id,hash"},
    {"files.getUploadURLExternal", false, "files:write", NULL, uploads_begin,
     "filename,length,alt_txt,snippet_type"},
    {"files.completeUploadExternal", true, "files:write", NULL, uploads_complete,
     "files,channel_id,thread_ts,initial_comment,blocks"},
    {"files.info", false, "files:read", NULL, files_info, "file"},
    {"oauth.v2.access", false, NULL, NULL, oauth_access, NULL},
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
