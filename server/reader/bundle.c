#include "server/reader/bundle.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

enum {
    FOLDER_DEPTH_MAX = 3,
    CHUNK_BYTES = 64 * 1024,
};

static void add_entry(struct bundle *bundle, const char *name, uint64_t size, uint64_t index)
{
    if (name[0] == '.' || strstr(name, "/.") != NULL || strstr(name, "__MACOSX/") != NULL) {
        return;
    }
    size_t count = bundle->count++;
    if ((count & (count - 1)) == 0) {
        bundle->entries = memory_resize(bundle->entries, (2 * count + 1) * sizeof *bundle->entries);
    }
    char *copy = arena_copy_text(&bundle->arena, name);
    for (char *slash = copy; (slash = strchr(slash, '\\')) != NULL;) {
        *slash = '/'; /* as some tools on Windows write them */
    }
    bundle->entries[count] = (struct bundle_entry){copy, size, index};
}

static int compare_entries(const void *left, const void *right)
{
    return strcmp(((const struct bundle_entry *)left)->name,
                  ((const struct bundle_entry *)right)->name);
}

static bool sort_entries(struct bundle *bundle)
{
    if (bundle->count > 0) {
        qsort(bundle->entries, bundle->count, sizeof *bundle->entries, compare_entries);
    }
    return !findings_are_hopeless(bundle->findings);
}

static bool fail_in_zip(struct bundle *bundle, zip_error_t *error)
{
    int code = zip_error_code_zip(error);
    bool locked = code == ZIP_ER_NOPASSWD || code == ZIP_ER_ENCRNOTSUPP;
    findings_refuse(bundle->findings, locked ? TROUBLE_LOCKED : TROUBLE_DAMAGED,
                    code == ZIP_ER_NOZIP ? "its end is missing" : zip_error_strerror(error));
    return false;
}

static bool fail_in_folder(struct bundle *bundle)
{
    findings_refuse(bundle->findings, TROUBLE_DAMAGED, strerror(errno));
    return false;
}

bool bundle_open_zip(struct bundle *bundle, const char *bytes, size_t length)
{
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t *source = zip_source_buffer_create(bytes, length, 0, &error);
    bundle->zip = source != NULL ? zip_open_from_source(source, ZIP_RDONLY, &error) : NULL;
    if (bundle->zip == NULL) {
        fail_in_zip(bundle, &error);
        zip_source_free(source);
    }
    zip_error_fini(&error);
    zip_stat_t entry;
    for (uint64_t i = 0; bundle->zip != NULL && zip_stat_index(bundle->zip, i, 0, &entry) == 0;
         i++) {
        add_entry(bundle, entry.name, entry.size, i);
    }
    return sort_entries(bundle);
}

/* `prefix` is "", or ends in a slash. Links are not followed. */
static void list_folder(struct bundle *bundle, const char *prefix, int depth)
{
    DIR *folder = opendir(prefix[0] != '\0' ? prefix : ".");
    if (folder == NULL) {
        fail_in_folder(bundle);
        return;
    }
    struct buffer path = {0};
    struct stat status;
    for (const struct dirent *entry = NULL; (entry = readdir(folder)) != NULL;) {
        buffer_clear(&path);
        buffer_printf(&path, "%s%s", prefix, entry->d_name);
        if (entry->d_name[0] == '.' || lstat(path.bytes, &status) != 0) {
            continue;
        }
        if (S_ISREG(status.st_mode)) {
            add_entry(bundle, path.bytes, (uint64_t)status.st_size, 0);
        } else if (S_ISDIR(status.st_mode) && depth < FOLDER_DEPTH_MAX) {
            buffer_add(&path, "/");
            list_folder(bundle, path.bytes, depth + 1);
        }
    }
    buffer_release(&path);
    closedir(folder);
}

bool bundle_open_working_directory(struct bundle *bundle)
{
    list_folder(bundle, "", 1);
    return sort_entries(bundle);
}

const struct bundle_entry *bundle_find(const struct bundle *bundle, const char *name)
{
    return bundle->count > 0 ? bsearch(&(struct bundle_entry){.name = name}, bundle->entries,
                                       bundle->count, sizeof *bundle->entries, compare_entries)
                             : NULL;
}

static bool fits(struct bundle *bundle, uint64_t more)
{
    if (more > IMPORT_READ_BYTES_MAX - bundle->unpacked) {
        findings_refuse(bundle->findings, TROUBLE_UNPACKS_LARGE, NULL);
    }
    return !findings_are_hopeless(bundle->findings);
}

bool bundle_stream(struct bundle *bundle, const struct bundle_entry *entry, bundle_sink *sink,
                   void *context)
{
    if (!fits(bundle, entry->size)) {
        return false;
    }
    zip_file_t *packed = bundle->zip != NULL ? zip_fopen_index(bundle->zip, entry->index, 0) : NULL;
    int file = bundle->zip == NULL ? open(entry->name, O_RDONLY | O_CLOEXEC) : -1;
    if (packed == NULL && file < 0) {
        return bundle->zip != NULL ? fail_in_zip(bundle, zip_get_error(bundle->zip))
                                   : fail_in_folder(bundle);
    }
    char chunk[CHUNK_BYTES];
    int64_t length = 0;
    do {
        length = packed != NULL ? zip_fread(packed, chunk, sizeof chunk)
                                : read(file, chunk, sizeof chunk);
        bundle->unpacked += length > 0 && fits(bundle, (uint64_t)length) ? (size_t)length : 0;
    } while (length > 0 && fits(bundle, 0) && sink(chunk, (size_t)length, context));
    if (length < 0) {
        packed != NULL ? fail_in_zip(bundle, zip_file_get_error(packed)) : fail_in_folder(bundle);
    }
    packed != NULL ? zip_fclose(packed) : close(file);
    return length == 0;
}

static bool append(const char *bytes, size_t length, void *context)
{
    buffer_add_bytes(context, bytes, length);
    return true;
}

bool bundle_load(struct bundle *bundle, const struct bundle_entry *entry, struct buffer *contents)
{
    buffer_clear(contents);
    return bundle_stream(bundle, entry, append, contents);
}

void bundle_close(struct bundle *bundle)
{
    if (bundle->zip != NULL) {
        zip_discard(bundle->zip);
    }
    free(bundle->entries);
    arena_release(&bundle->arena);
}
