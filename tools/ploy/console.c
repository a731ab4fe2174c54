#include "console.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "escape.h"

static bool stdout_has_colour, stderr_has_colour;
static int output_error; // the errno of the first write that failed

void open_console(void) {
    static char output_buffer[1 << 16], error_buffer[1 << 12];
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    bool wanted = !(no_colour && *no_colour) && !(terminal && strcmp(terminal, "dumb") == 0);
    stdout_has_colour = wanted && isatty(STDOUT_FILENO);
    stderr_has_colour = wanted && isatty(STDERR_FILENO);
    setvbuf(stdout, output_buffer, isatty(STDOUT_FILENO) ? _IOLBF : _IOFBF, sizeof output_buffer);
    setvbuf(stderr, error_buffer, _IOLBF, sizeof error_buffer);
}

bool output_failed(void) {
    if (!output_error && ferror(stdout)) output_error = errno ? errno : EIO;
    return output_error != 0;
}

// Where both streams lead to one place, this keeps them in order.
static void flush_output(void) {
    fflush(stdout);
    output_failed();
}

bool close_console(void) {
    flush_output();
    if (output_failed()) complain("cannot write the output: %s", strerror(output_error));
    return !output_failed();
}

LIKE_PRINTF(3, 0)
static void write_formatted(FILE *file, Escaping escaping, const char *format, va_list list) {
    char usual[512], *text = usual;
    va_list again;
    va_copy(again, list);
    size_t size = (size_t)vsnprintf(usual, sizeof usual, format, list) + 1;
    if (size > sizeof usual) {
        text = allocate(size, 1);
        vsnprintf(text, size, format, again);
    }
    va_end(again);
    write_escaped(file, text, escaping);
    if (text != usual) free(text);
}

void say(FILE *file, Colour colour, const char *format, ...) {
    static const char *const codes[] = {[BOLD] = "1", [RED] = "1;31", [GREEN] = "32", [YELLOW] = "1;33"};
    bool coloured =
        colour && ((file == stdout && stdout_has_colour) || (file == stderr && stderr_has_colour));
    if (file == stderr) flush_output();
    if (coloured) fprintf(file, "\033[%sm", codes[colour]);
    va_list arguments;
    va_start(arguments, format);
    write_formatted(file, AS_LINES, format, arguments);
    va_end(arguments);
    if (coloured) fputs("\033[0m", file);
}

void complain(const char *format, ...) {
    say(stderr, PLAIN, "ploy: ");
    va_list arguments;
    va_start(arguments, format);
    write_formatted(stderr, AS_LINE, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}

const char *cause_of(const ploy_error *error) {
    const char *colon = error->message + strspn(error->message, "abcdefghijklmnopqrstuvwxyz_");
    return strncmp(error->message, "ploy_", 5) == 0 && strncmp(colon, ": ", 2) == 0 ? colon + 2
                                                                                    : error->message;
}

void say_indented(FILE *file, int spaces, const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        say(file, PLAIN, "%*s%.*s\n", length ? spaces : 0, "", (int)length, text);
        text += length + (text[length] == '\n');
    }
}

void show_diagnostic(void *file, const ploy_diagnostic *diagnostic) {
    const char *text = diagnostic->text;
    int headline = (int)strcspn(text, "\n");
    say(file, diagnostic->severity == PLOY_SEVERITY_ERROR ? RED : YELLOW, "%.*s", headline, text);
    say(file, PLAIN, "%s", text + headline);
}
