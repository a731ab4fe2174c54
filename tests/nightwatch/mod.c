#include "mod.h"

#include <stdio.h>
#include <string.h>

#include "sim/minds.h"

static const char *old_text, *new_text;

static const char *read_edited(void *user, const char *path, ploy_file *file) {
    (void)user;
    const ploy_source *mind = default_minds;
    while (mind->name && strcmp(mind->name, path) != 0) mind++;
    if (!mind->name) return "no such file";
    const char *rest = mind->text, *found = strstr(rest, old_text);
    if (found) {
        ploy_file_add(file, rest, (size_t)(found - rest));
        ploy_file_add(file, new_text, strlen(new_text));
        rest = found + strlen(old_text);
    }
    ploy_file_add(file, rest, strlen(rest));
    return NULL;
}

Minds mod_with(const char *old, const char *replacement) {
    old_text = old;
    new_text = replacement;
    return (Minds){.path = NIGHT_MINDS_FILE, .read = read_edited};
}

void note_change(void *changes, const ploy_change *change) {
    Changes *noted = changes;
    if (change->kind == PLOY_CHANGE_KEPT) {
        noted->kept += change->count;
    } else {
        noted->others++;
    }
    if (change->kind == PLOY_CHANGE_RESTARTED)
        snprintf(noted->restarted, sizeof noted->restarted, "%s", change->name);
}
