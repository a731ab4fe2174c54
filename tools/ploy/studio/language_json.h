// The answers, in the shapes of studio/src/protocol/language.ts.
#ifndef PLOY_TOOL_STUDIO_LANGUAGE_JSON_H
#define PLOY_TOOL_STUDIO_LANGUAGE_JSON_H

#include <jansson.h>

#include "studio/language_offsets.h"
#include "studio/language_program.h"

// language_syntax.c

// Of any bytes; "" for NULL.
json_t *json_of_script_text(const char *text);
// {from, to}, which the caller can add to.
json_t *json_of_span(const Offsets *offsets, Span span);
json_t *json_of_syntax(Arena *arena, const Offsets *offsets, const Syntax *syntax);

// language_analysis.c
json_t *json_of_analysis(Compilation *compilation);

// language_dependencies.c. The program must have no errors.
json_t *json_of_dependencies(Program *program);

#endif
