// Writing the user's text so that it stays text, whatever its bytes.
//
// Bytes that are no UTF-8, and characters that steer a terminal or that XML forbids, become U+FFFD.
#ifndef PLOY_TOOL_ESCAPE_H
#define PLOY_TOOL_ESCAPE_H

#include <stdio.h>

typedef enum Escaping {
    AS_LINES, // keeps line ends
    AS_LINE,  // replaces them too
    AS_XML,   // between tags, or in an attribute
    AS_DOT,   // between the quotes of a Graphviz label
} Escaping;

void write_escaped(FILE *file, const char *text, Escaping escaping);

// A copy, to free(), that is UTF-8 and otherwise the same. JSON can carry all the rest.
char *valid_utf8(const char *text);

#endif
