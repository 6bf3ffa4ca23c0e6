#include "test/sandbox/editor.h"

#include "test/sandbox/fields.h"

#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

enum {
    KEY_END_OF_INPUT = 0x04,
    KEY_ERASE_LINE = 0x15,
    KEY_ERASE_WORD = 0x17,
    KEY_ESCAPE = 0x1B,
    KEY_DELETE = 0x7F,
    USUAL_COLUMNS = 80,
};

/* Static, for the signal handlers. */
static struct termios usual_mode;

static void take_terminal(int signal_number)
{
    (void)signal_number;
    struct termios mode = usual_mode;
    mode.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    mode.c_cc[VMIN] = 1;
    mode.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &mode);
}

static void restore_and_end(int signal_number)
{
    tcsetattr(STDIN_FILENO, TCSANOW, &usual_mode);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

void editor_start(void)
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    tcgetattr(STDIN_FILENO, &usual_mode);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (signal(endings[i], restore_and_end) == SIG_IGN) {
            signal(endings[i], SIG_IGN);
        }
    }
    signal(SIGCONT, take_terminal);
    take_terminal(0);
}

void editor_stop(void)
{
    signal(SIGCONT, SIG_DFL);
    tcsetattr(STDIN_FILENO, TCSANOW, &usual_mode);
}

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0U) == 0x80;
}

static void erase_character(struct editor *editor)
{
    while (editor->length > 0 && continues_character(editor->line[--editor->length])) {
    }
}

static void erase_word(struct editor *editor)
{
    while (editor->length > 0 && editor->line[editor->length - 1] == ' ') {
        editor->length--;
    }
    while (editor->length > 0 && editor->line[editor->length - 1] != ' ') {
        editor->length--;
    }
}

/* Arrows and the like come as ESC, `[` or `O`, and bytes up to one from `@` on. */
static void follow_escape(struct editor *editor, char byte)
{
    if (editor->escape == ESCAPE_BEGUN) {
        editor->escape = byte == '[' || byte == 'O' ? ESCAPE_SEQUENCE : ESCAPE_NONE;
    } else if (byte >= '@') {
        editor->escape = ESCAPE_NONE;
        if (byte == 'A') {
            memcpy(editor->line, editor->previous, sizeof editor->line);
            editor->length = strlen(editor->line);
        }
    }
}

static void edit(struct editor *editor, char byte)
{
    if (editor->escape != ESCAPE_NONE) {
        follow_escape(editor, byte);
    } else if (byte == KEY_ESCAPE) {
        editor->escape = ESCAPE_BEGUN;
    } else if (byte == KEY_DELETE || byte == '\b') {
        erase_character(editor);
    } else if (byte == KEY_ERASE_WORD) {
        erase_word(editor);
    } else if (byte == KEY_ERASE_LINE) {
        editor->length = 0;
    } else if ((unsigned char)byte >= ' ' && editor->length + 1 < sizeof editor->line) {
        editor->line[editor->length++] = byte;
    }
    editor->line[editor->length] = '\0';
}

enum editor_result editor_read(struct editor *editor)
{
    char byte = 0;
    /* A Ctrl-D from before editor_start() arrives as a zero. */
    if (read(STDIN_FILENO, &byte, 1) != 1 ||
        (editor->length == 0 && (byte == KEY_END_OF_INPUT || byte == '\0'))) {
        return EDITOR_ENDED;
    }
    if (byte != '\n' && byte != '\r') {
        edit(editor, byte);
        return EDITOR_TYPING;
    }
    memcpy(editor->previous, editor->line, sizeof editor->previous);
    editor->escape = ESCAPE_NONE;
    edit(editor, KEY_ERASE_LINE);
    return EDITOR_ENTERED;
}

void editor_erase_row(void)
{
    fputs("\r\033[K", stdout);
}

void editor_draw(const struct editor *editor, const char *prompt)
{
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    size_t columns = size.ws_col > 0 ? size.ws_col : USUAL_COLUMNS;
    /* No character is wider than its bytes are many, so the row cannot wrap. */
    size_t room = columns > strlen(prompt) ? columns - strlen(prompt) - 1 : 0;
    const char *shown = editor->line + (editor->length > room ? editor->length - room : 0);
    while (continues_character(*shown)) {
        shown++;
    }
    editor_erase_row();
    printf("%s%s", prompt, shown);
    fflush(stdout);
}
