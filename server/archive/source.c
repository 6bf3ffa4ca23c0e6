/* Where a document's text comes from. */
#include "server/archive/document.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 64 * 1024
};

static bool fail(struct buffer *problem, const char *step)
{
    buffer_printf(problem, "%s: %s", step, strerror(errno));
    return false;
}

static bool fail_to_copy(struct buffer *problem)
{
    return fail(problem, "cannot keep a copy in TMPDIR");
}

static FILE *open_spool(void)
{
    const char *directory = getenv("TMPDIR");
    struct buffer path = {0};
    buffer_printf(&path, "%s/wordle-golf-XXXXXX",
                  directory != NULL && *directory != '\0' ? directory : "/tmp");
    int file = mkostemp(path.bytes, O_CLOEXEC);
    if (file >= 0) {
        unlink(path.bytes);
    }
    buffer_release(&path);
    return file >= 0 ? fdopen(file, "w+") : NULL;
}

static bool map(FILE *file, struct document *document, struct buffer *problem)
{
    struct stat status;
    if (fstat(fileno(file), &status) != 0) {
        return fail(problem, "cannot read it");
    }
    *document = (struct document){.text = ""};
    if (status.st_size > 0) {
        void *text = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, fileno(file), 0);
        if (text == MAP_FAILED) {
            return fail(problem, "cannot read it");
        }
        *document = (struct document){text, (size_t)status.st_size, .mapped = true};
    }
    return true;
}

static bool copy(FILE *from, FILE *to, struct buffer *problem)
{
    char chunk[CHUNK_BYTES];
    for (size_t size = 0; (size = fread(chunk, 1, sizeof chunk, from)) > 0;) {
        if (fwrite(chunk, 1, size, to) != size) {
            return fail_to_copy(problem);
        }
    }
    return !ferror(from) || fail(problem, "cannot read it");
}

/* By its byte order mark, or by the zero beside its first character. NULL for UTF-8. */
static const char *wide_encoding(const struct document *document)
{
    const unsigned char *bytes = (const unsigned char *)document->text;
    if (document->length < 2) {
        return NULL;
    }
    if ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] == '{' && bytes[1] == 0)) {
        return "UTF-16LE";
    }
    bool big = (bytes[0] == 0xFE && bytes[1] == 0xFF) || (bytes[0] == 0 && bytes[1] == '{');
    return big ? "UTF-16BE" : NULL;
}

static bool transcode(const struct document *from, FILE *to, struct buffer *problem)
{
    iconv_t converter = iconv_open("UTF-8", wide_encoding(from));
    if ((intptr_t)converter == -1) {
        return fail(problem, "it is in UTF-16: save it as UTF-8");
    }
    char *rest = (char *)from->text;
    bool sound = true;
    for (size_t left = from->length; sound && left > 0;) {
        char chunk[CHUNK_BYTES];
        char *end = chunk;
        size_t room = sizeof chunk;
        if (iconv(converter, &rest, &left, &end, &room) == (size_t)-1 && errno != E2BIG) {
            buffer_printf(problem, "byte %zu: not valid UTF-16", from->length - left + 1);
            sound = false;
        } else if (fwrite(chunk, 1, sizeof chunk - room, to) != sizeof chunk - room) {
            sound = fail_to_copy(problem);
        }
    }
    iconv_close(converter);
    return sound;
}

/* Takes the bytes from `pipe`, or without one from `wide`. */
static bool map_copy(FILE *pipe, const struct document *wide, struct document *document,
                     struct buffer *problem)
{
    FILE *spool = open_spool();
    if (spool == NULL) {
        return fail_to_copy(problem);
    }
    bool mapped = (pipe != NULL ? copy(pipe, spool, problem) : transcode(wide, spool, problem)) &&
                  (fflush(spool) == 0 || fail_to_copy(problem)) && map(spool, document, problem);
    (void)fclose(spool);
    return mapped;
}

bool document_open(const char *path, struct document *document, struct buffer *problem)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rbe");
    if (file == NULL) {
        return fail(problem, "cannot open it");
    }
    struct stat status;
    bool plain = fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) && ftello(file) == 0;
    bool opened = plain ? map(file, document, problem) : map_copy(file, NULL, document, problem);
    if (file != stdin) {
        (void)fclose(file);
    }
    if (opened && wide_encoding(document) != NULL) {
        struct document wide = *document;
        opened = map_copy(NULL, &wide, document, problem);
        document_close(&wide);
    }
    return opened;
}

void document_close(struct document *document)
{
    if (document->mapped) {
        munmap((void *)document->text, document->length);
    }
}
