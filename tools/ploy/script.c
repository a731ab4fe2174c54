#include "script.h"

#include <stdlib.h>
#include <string.h>

#include <ploy/stock.h>

#include "folder.h"
#include "lang/limits.h"
#include "lang/paths.h"

static const Contents *contents_of(Script *script, const char *path) {
    size_t i = 0;
    while (i < script->read.count && strcmp(script->read.items[i].path, path) != 0) i++;
    if (i == script->read.count)
        APPEND(script->read, (ReadFile){text_of("%s", path), script->reader.read(script->reader.user, path)});
    return &script->read.items[i].contents;
}

const char *serve_file(void *script, const char *path, ploy_file *file) {
    const Contents *contents = contents_of(script, path);
    if (contents->error) return folder_reason(contents->error);
    ploy_file_add(file, contents->bytes, contents->length);
    return NULL;
}

static Contents read_from_disk(void *user, const char *path) {
    (void)user;
    return read_file(path);
}

void open_script(Script *script, char *const *paths, size_t count) {
    open_script_from(script, (Reader){.read = read_from_disk}, paths, count);
}

void open_script_from(Script *script, Reader reader, char *const *paths, size_t count) {
    *script = (Script){.reader = reader, .diagnostics.arena = &script->arena};
    for (size_t i = 0; i < count; i++)
        APPEND(script->sources, (ploy_source){.name = pl_path_resolve(&script->arena, "", paths[i])});
    ploy_source stock = {.name = "stock", .text = ploy_stock_module()};
    Origins origins = {.sources = script->sources.items,
                       .source_count = (uint32_t)count,
                       .modules = &stock,
                       .module_count = 1,
                       .read = serve_file,
                       .read_user = script,
                       .most_bytes = USUAL_SOURCE_BYTES};
    script->files = pl_parse_all(&script->diagnostics, &origins);
    if (script->arena.starved) out_of_memory();
}

void close_script(Script *script) {
    for (size_t i = 0; i < script->read.count; i++) {
        free(script->read.items[i].path);
        free(script->read.items[i].contents.bytes);
    }
    free(script->read.items);
    free(script->sources.items);
    pl_arena_free(&script->arena);
}

void add_source(Script *script, const char *name, Contents contents) {
    APPEND(script->read, (ReadFile){text_of("%s", name), contents});
    APPEND(script->sources, (ploy_source){.name = name});
}

bool is_named_file(const Script *script, const char *name) {
    for (size_t i = 0; i < script->sources.count; i++) {
        if (strcmp(script->sources.items[i].name, name) == 0) return true;
    }
    return false;
}

bool imports_module(const Script *script) {
    for (uint32_t i = 0; i < script->files.count; i++) {
        for (const Syntax *item = script->files.items[i]->syntax->items; item; item = item->next) {
            if (item->kind == SYNTAX_IMPORT && item->flags & IS_MODULE) return true;
        }
    }
    return false;
}

Program *check_script(Script *script) {
    Program *program = pl_check(&script->diagnostics, script->files);
    if (script->arena.starved) out_of_memory();
    return script->diagnostics.errors ? NULL : program;
}
