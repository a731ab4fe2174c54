#include "settings.h"

#include <stdlib.h>
#include <string.h>

#include "console.h"

#define SOURCE_NAME "<--set>"
#define CARRIER "SET_ON_THE_COMMAND_LINE_%zu"

static char *name_in(const char *setting) {
    return text_of("%.*s", (int)strcspn(setting, "="), setting);
}

// NULL after a message.
static const Symbol *find_constant(const Program *program, const char *setting) {
    char *name = name_in(setting);
    Suggestion nearest = {.wanted = name};
    const Symbol *found = NULL;
    for (uint32_t i = 0; i < program->constants.count; i++) {
        const Symbol *constant = program->constants.items[i];
        if (constant->is_built_in) continue;
        if (strcmp(constant->name, name) == 0) found = constant;
        pl_suggest(&nearest, constant->name);
    }
    if (!found && nearest.best)
        complain("--set %s: there is no constant `%s`; did you mean `%s`?", setting, name, nearest.best);
    else if (!found)
        complain("--set %s: there is no constant `%s`", setting, name);
    else if (found->type.capacity)
        complain("--set %s: `%s` is a list, which cannot be set", setting, name);
    free(name);
    return found && !found->type.capacity ? found : NULL;
}

// A shell makes quotes and brackets awkward, so `calm`, `1,2` and a bare string will do.
static void write_value(FILE *source, ValueType type, const char *type_text, const char *value) {
    if (type.kind == VALUE_STRING && *value != '"') {
        fputc('"', source);
        for (; *value; value++) fprintf(source, strchr("\"{}", *value) ? "%c%c" : "%c", *value, *value);
        fputc('"', source);
    } else if (type.kind == VALUE_ENUM && !strchr(value, '.')) {
        fprintf(source, "%s.%s", type_text, value);
    } else if ((type.kind == VALUE_VEC2 || type.kind == VALUE_VEC3) && strchr(value, ',') &&
               !strchr(value, '(')) {
        fprintf(source, "%s(%s)", type_text, value);
    } else {
        fputs(value, source);
    }
}

// Setting i is line i + 1.
static bool write_setting(FILE *source, Script *script, const Program *program, const char *setting,
                          size_t i) {
    const char *equals = strchr(setting, '=');
    if (!equals || strpbrk(setting, "\r\n")) {
        complain("--set needs NAME=VALUE on one line, not '%s'", setting);
        return false;
    }
    const Symbol *constant = find_constant(program, setting);
    if (!constant) return false;
    const char *type_text = pl_type_text(&script->arena, constant->type);
    // In brackets it can be nothing but one expression.
    fprintf(source, "const " CARRIER ": %s = (", i, type_text);
    write_value(source, constant->type, type_text, equals + 1);
    fputs(")\n", source);
    return true;
}

bool add_settings(Script *script, const Words *settings) {
    const Program *program = settings->count ? check_script(script) : NULL;
    if (!program) return true; // Any errors are the load's to show.
    Contents text = {0};
    FILE *source = must(open_memstream(&text.bytes, &text.length));
    bool well = true;
    for (size_t i = 0; i < settings->count; i++)
        well &= write_setting(source, script, program, settings->items[i], i);
    if (fclose(source) != 0) out_of_memory();
    add_source(script, SOURCE_NAME, text);
    return well;
}

bool apply_settings(ploy_world *world, const Words *settings) {
    bool well = true;
    for (size_t i = 0; well && i < settings->count; i++) {
        char *name = name_in(settings->items[i]), *carrier = text_of(CARRIER, i);
        ploy_value value;
        well = ploy_constant_get(world, carrier, &value) == PLOY_OK &&
               ploy_constant_set(world, name, &value) == PLOY_OK;
        if (!well) complain("--set %s: %s", settings->items[i], ploy_last_error(world)->message);
        free(name);
        free(carrier);
    }
    return well;
}

const char *setting_at(const Words *settings, const ploy_diagnostic *diagnostic) {
    if (!settings->count || strcmp(diagnostic->place.file, SOURCE_NAME) != 0) return NULL;
    size_t line = diagnostic->place.line;
    return settings->items[line >= 1 && line <= settings->count ? line - 1 : settings->count - 1];
}
