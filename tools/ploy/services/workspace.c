#include "services/workspace.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "lang/paths.h"

typedef LIST(struct KnownScript *) KnownScripts;

// It is read and parsed only if a search needs that.
typedef struct KnownScript {
    char *path;
    const char *draft; // or NULL
    size_t draft_length;
    Contents contents;
    KnownScripts imports, importers;
    bool is_read, has_imports, has_importers; // whether the three above have been found
    bool is_looked_up, is_on_disk;            // by stat, which has given these two
    dev_t device;
    ino_t inode;
    bool is_below_root; // while roots are sought
    size_t walk;        // the last that came to it
} KnownScript;

void free_workspace(Workspace *workspace) {
    for (size_t i = 0; i < workspace->scripts.count; i++) {
        KnownScript *script = workspace->scripts.items[i];
        free(script->path);
        free(script->contents.bytes);
        free(script->imports.items);
        free(script->importers.items);
        free(script);
    }
    free(workspace->scripts.items);
    json_decref(workspace->indices);
}

static KnownScript *find_script(const Workspace *workspace, const char *path) {
    const json_t *index = json_object_get(workspace->indices, path);
    return index ? workspace->scripts.items[json_integer_value(index)] : NULL;
}

static KnownScript *script_at(Workspace *workspace, const char *path) {
    KnownScript *script = find_script(workspace, path);
    if (script) return script;
    script = allocate(1, sizeof *script);
    script->path = text_of("%s", path);
    if (!workspace->indices) workspace->indices = must(json_object());
    json_object_set_new_nocheck(workspace->indices, path, json_integer((json_int_t)workspace->scripts.count));
    APPEND(workspace->scripts, script);
    return script;
}

void add_script(Workspace *workspace, const char *path) {
    script_at(workspace, path);
}

void add_draft(Workspace *workspace, const char *path, const char *text, size_t length) {
    KnownScript *script = script_at(workspace, path);
    script->draft = text;
    script->draft_length = length;
}

Contents read_script(void *workspace, const char *path) {
    const KnownScript *script = find_script(workspace, path);
    Reader disk = ((Workspace *)workspace)->disk;
    return script && script->draft ? copy_contents(script->draft, script->draft_length)
                                   : disk.read(disk.user, path);
}

static const char *text_of_script(Workspace *workspace, KnownScript *script) {
    if (!script->is_read) script->contents = read_script(workspace, script->path);
    script->is_read = true;
    return script->contents.error ? "" : script->contents.bytes;
}

static KnownScripts imports_of(Workspace *workspace, KnownScript *script) {
    if (script->has_imports) return script->imports;
    script->has_imports = true;
    const char *text = text_of_script(workspace, script);
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena};
    const SourceFile *file = must(pl_parse(&diagnostics, script->path, text, strlen(text)));
    for (const Syntax *item = file->syntax->items; item; item = item->next) {
        if (item->kind != SYNTAX_IMPORT || item->flags & IS_MODULE) continue;
        KnownScript *imported = find_script(workspace, pl_path_resolve(&arena, script->path, item->name));
        if (imported) APPEND(script->imports, imported);
    }
    pl_arena_free(&arena);
    return script->imports;
}

static bool imports_script(Workspace *workspace, KnownScript *script, const KnownScript *other) {
    // Most files can be ruled out without parsing them. An import spells these three characters twice.
    const char *slash = strrchr(other->path, '/'), *name = slash ? slash + 1 : other->path;
    if (!script->has_imports && !strpbrk(name, "\"{}") && !strstr(text_of_script(workspace, script), name))
        return false;
    KnownScripts imports = imports_of(workspace, script);
    for (size_t i = 0; i < imports.count; i++) {
        if (imports.items[i] == other) return true;
    }
    return false;
}

static KnownScripts importers_of(Workspace *workspace, KnownScript *script) {
    for (size_t i = 0; i < workspace->scripts.count && !script->has_importers; i++) {
        KnownScript *other = workspace->scripts.items[i];
        if (other != script && imports_script(workspace, other, script)) APPEND(script->importers, other);
    }
    script->has_importers = true;
    return script->importers;
}

// A script and all that `next` leads to from it, each once. free() the items.
static KnownScripts walk_from(Workspace *workspace, KnownScript *start,
                              KnownScripts (*next)(Workspace *, KnownScript *)) {
    KnownScripts found = {0};
    APPEND(found, start);
    start->walk = ++workspace->walks;
    for (size_t at = 0; at < found.count; at++) {
        KnownScripts neighbours = next(workspace, found.items[at]);
        for (size_t i = 0; i < neighbours.count; i++) {
            if (neighbours.items[i]->walk != workspace->walks) APPEND(found, neighbours.items[i]);
            neighbours.items[i]->walk = workspace->walks;
        }
    }
    return found;
}

// What was found out before a script was known has left it out.
static KnownScript *admit_script(Workspace *workspace, const char *path) {
    bool is_new = !find_script(workspace, path);
    for (size_t i = 0; is_new && i < workspace->scripts.count; i++) {
        KnownScript *script = workspace->scripts.items[i];
        script->has_imports = script->has_importers = false;
        script->imports.count = script->importers.count = 0;
    }
    return script_at(workspace, path);
}

static void add_root(Workspace *workspace, Words *roots, KnownScript *root) {
    APPEND(*roots, root->path);
    KnownScripts below = walk_from(workspace, root, imports_of);
    for (size_t i = 0; i < below.count; i++) below.items[i]->is_below_root = true;
    free(below.items);
}

Words roots_above(Workspace *workspace, const char *path) {
    KnownScripts above = walk_from(workspace, admit_script(workspace, path), importers_of);
    Words roots = {0};
    for (size_t i = 0; i < above.count; i++) above.items[i]->is_below_root = false;
    for (size_t i = 0; i < above.count; i++) {
        if (!above.items[i]->importers.count) add_root(workspace, &roots, above.items[i]);
    }
    if (!roots.count) add_root(workspace, &roots, above.items[0]); // in a cycle, as `ploy check` would begin
    for (size_t i = above.count; i--;) {
        if (!above.items[i]->is_below_root) add_root(workspace, &roots, above.items[i]);
    }
    free(above.items);
    return roots;
}

static bool look_up_on_disk(KnownScript *script) {
    struct stat about;
    if (!script->is_looked_up && stat(script->path, &about) == 0) {
        script->is_on_disk = true;
        script->device = about.st_dev;
        script->inode = about.st_ino;
    }
    script->is_looked_up = true;
    return script->is_on_disk;
}

const char *other_name_of(Workspace *workspace, const char *path) {
    KnownScript *script = admit_script(workspace, path);
    for (size_t i = 0; look_up_on_disk(script) && i < workspace->scripts.count; i++) {
        KnownScript *other = workspace->scripts.items[i];
        if (other != script && look_up_on_disk(other) && other->device == script->device &&
            other->inode == script->inode)
            return other->path;
    }
    return NULL;
}

const char *root_script_of(Workspace *workspace, const char *path) {
    Words roots = roots_above(workspace, path);
    const char *root = roots.items[0];
    for (size_t i = 0, most = 0; roots.count > 1 && i < roots.count; i++) {
        KnownScripts below = walk_from(workspace, script_at(workspace, roots.items[i]), imports_of);
        free(below.items);
        if (below.count < most || (below.count == most && strcmp(roots.items[i], root) > 0)) continue;
        most = below.count;
        root = roots.items[i];
    }
    free(roots.items);
    return root;
}
