#include "test/sandbox/arguments.h"

#include "test/sandbox/fields.h"

#include <string.h>

#define MESSAGE "channel,text,blocks,attachments,parse,link_names,"
#define HISTORY "channel,cursor,limit,oldest,latest,inclusive,include_all_metadata"

static const struct {
    const char *method;
    const char *names;
} ARGUMENTS[] = {
    {"chat.postMessage",
     MESSAGE "thread_ts,reply_broadcast,metadata,mrkdwn,unfurl_links,unfurl_media"},
    {"chat.postEphemeral", MESSAGE "thread_ts,user"},
    {"chat.update", MESSAGE "ts,reply_broadcast,metadata,file_ids"},
    {"reactions.add", "channel,timestamp,name"},
    {"users.info", "user,include_locale"},
    {"conversations.history", HISTORY},
    {"conversations.replies", HISTORY ",ts"},
    {"conversations.info", "channel,include_locale,include_num_members"},
    {"conversations.members", "channel,cursor,limit"},
    {"views.open", "view,trigger_id"},
    {"views.update", "view,view_id,external_id,hash"},
    {"views.publish", "view,user_id,hash"},
    {"files.info", "file"},
    {"files.getUploadURLExternal", "filename,length,alt_txt,snippet_type"},
    {"files.completeUploadExternal", "files,channel_id,thread_ts,initial_comment,blocks"},
};

const char *arguments_find_foreign(const char *method, json_t *args)
{
    for (size_t i = 0; i < COUNT_OF(ARGUMENTS); i++) {
        void *each = strcmp(ARGUMENTS[i].method, method) == 0 ? json_object_iter(args) : NULL;
        for (; each; each = json_object_iter_next(args, each)) {
            if (!text_lists(ARGUMENTS[i].names, json_object_iter_key(each))) {
                return json_object_iter_key(each);
            }
        }
    }
    return NULL;
}
