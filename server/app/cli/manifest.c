#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/app/cli/cli.h"
#include "server/app/manifest.h"
#include "server/base/form.h"
#include "server/base/url.h"

static void print_link(const json_t *manifest)
{
    struct buffer compact = {0};
    struct buffer escaped = {0};
    json_write(&compact, manifest);
    form_escape(&escaped, buffer_text(&compact));
    fprintf(stderr,
            "\nTo create the app from this manifest, open:\n"
            "https://api.slack.com/apps?new_app=1&manifest_json=%s\n",
            buffer_text(&escaped));
    buffer_release(&compact);
    buffer_release(&escaped);
}

static int print_manifest(const char *url)
{
    struct arena texts = {0};
    json_t *manifest = manifest_new(url != NULL ? url_without_final_slash(&texts, url) : NULL);
    int status = EXIT_SUCCESS;
    if (json_dumpf(manifest, stdout, JSON_INDENT(2)) != 0 || puts("") < 0 || fflush(stdout) != 0) {
        status = cli_fail(EXIT_FAILURE, "cannot write the manifest: %s", strerror(errno));
    } else {
        print_link(manifest);
    }
    json_decref(manifest);
    arena_release(&texts);
    return status;
}

int cli_manifest(int argc, char **argv)
{
    static const struct option OPTIONS[] = {
        {"url", required_argument, NULL, 'u'}, {"socket", no_argument, NULL, 's'}, {0}};
    const char *url = NULL;
    bool socket = false;
    for (int option = 0; (option = getopt_long(argc, argv, "", OPTIONS, NULL)) != -1;) {
        if (option == '?') {
            return EXIT_USAGE;
        }
        socket |= option == 's';
        url = option == 'u' ? optarg : url;
    }
    if (optind < argc) {
        return cli_fail(EXIT_USAGE, "manifest does not take '%s': give the address with --url",
                        argv[optind]);
    }
    if (socket) {
        return url == NULL ? print_manifest(NULL)
                           : cli_fail(EXIT_USAGE, "--socket needs no address: leave out --url");
    }
    const char *source = url != NULL ? "--url" : "WORDLE_GOLF_URL";
    url = url != NULL ? url : getenv(source);
    if (url == NULL || *url == '\0') {
        return cli_fail(EXIT_USAGE, "manifest needs --socket or --url, " PUBLIC_URL_EXPECTED);
    }
    if (!url_is_base(url) || !url_is_https(url)) {
        return cli_fail(EXIT_USAGE, "%s must be " PUBLIC_URL_EXPECTED, source);
    }
    return print_manifest(url);
}
