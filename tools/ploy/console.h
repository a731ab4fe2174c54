// What people read: messages, diagnostics and colour.
#ifndef PLOY_TOOL_CONSOLE_H
#define PLOY_TOOL_CONSOLE_H

#include <stdio.h>

#include <ploy/lang/source.h>

#include "memory.h"

typedef enum Colour { PLAIN, BOLD, RED, GREEN, YELLOW } Colour;

// Sets up buffers and colour. The second flushes, and is false after a message if stdout was not all written.
void open_console(void);
bool close_console(void);

// True once stdout cannot be written, so that a long job can stop.
bool output_failed(void);

// printf, with what it makes escaped as lines. A colour shows only on a terminal, and not with NO_COLOR.
void say(FILE *file, Colour colour, const char *format, ...) LIKE_PRINTF(3, 4);

// One line on stderr that begins with "ploy: ".
void complain(const char *format, ...) LIKE_PRINTF(1, 2);

// An error of the library without the name of the function that it begins with, which means nothing here.
const char *cause_of(const ploy_error *error);

// Writes each line of a text after so many spaces.
void say_indented(FILE *file, int spaces, const char *text);

// A ploy_diagnose_fn for a FILE *.
void show_diagnostic(void *file, const ploy_diagnostic *diagnostic);

// The ending of a noun after this number.
static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

#endif
