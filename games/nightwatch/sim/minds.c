#include "sim/minds.h"

#include <string.h>

#include "sim/host.h"
#include "sim/leaves.h"
#include "sim/making.h"

static const char *read_default_mind(void *user, const char *path, ploy_file *file) {
    (void)user;
    for (const ploy_source *mind = default_minds; mind->name; mind++) {
        if (strcmp(mind->name, path) != 0) continue;
        ploy_file_add(file, mind->text, mind->length);
        return NULL;
    }
    return "it is not built in";
}

static bool derives_from(const ploy_type *type, const ploy_type *base) {
    while (type && strcmp(type->name, base->name) != 0) type = type->base;
    return type != NULL;
}

// The minds may be a modder's, so what the game takes for granted about them is checked here.
ploy_status find_kinds(Night *night, ploy_error *error) {
#define KIND_NAME(KIND, name) name,
    static const char *const names[KIND_COUNT] = {NIGHT_KINDS(KIND_NAME)};
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        const ploy_type *base = kind == KIND_BONUS || kind == KIND_ARROW ? &ploy_body_type : &Figure_type;
        const ploy_type *type = ploy_type_find(night->world, names[kind]);
        if (!derives_from(type, base))
            return night_error(error, PLOY_ERROR_FORMAT, "the minds need an agent %s that derives from %s",
                               names[kind], base->name);
        night->types[kind] = type;
    }
    return PLOY_OK;
}

typedef ploy_status Installer(ploy_world *world, const ploy_script_def *def);

static ploy_status install_minds(Night *night, const Minds *minds, Installer *install, ploy_error *error) {
    ploy_source root = {.name = minds->path ? minds->path : NIGHT_MINDS_FILE};
    const ploy_script_def *script =
        PLOY_DEF(ploy_script_def, .sources = &root, .source_count = 1,
                 .read = minds->path ? minds->read : read_default_mind, .read_user = minds->read_user,
                 .diagnose = minds->diagnose, .diagnose_user = minds->diagnose_user, .report = minds->report,
                 .report_user = minds->report_user, .test = minds->test);
    if (install(night->world, script) != PLOY_OK) return night_world_error(night->world, error);
    night->setting.is_modded = minds->path != NULL;
    return find_kinds(night, error);
}

ploy_status load_minds(Night *night, const Minds *minds, ploy_error *error) {
    return install_minds(night, minds, ploy_script_load, error);
}

static ploy_status load_without_setup(ploy_world *world, const ploy_script_def *def) {
    ploy_script_def quiet = *def;
    quiet.skip_setup = true;
    return ploy_script_load(world, &quiet);
}

// Ploy does not know which kinds the game needs, so the minds are first tried in an empty night. Nothing runs
// there, so it can share the grid.
ploy_status night_reload(Night *night, const Minds *minds, ploy_error *error) {
    NightDef def = {.grid = night->grid, .minds = *minds, .allocator = night->allocator};
    Night *trial = night_create_mindless(&def, error);
    ploy_status status = trial ? install_minds(trial, minds, load_without_setup, error) : PLOY_ERROR_MEMORY;
    night_free(trial);
    if (status != PLOY_OK) return status;
    def.minds.diagnose = NULL; // it has heard the warnings
    return install_minds(night, &def.minds, ploy_script_reload, error);
}

bool minds_accept(const Night *night, const Minds *minds, const char *text) {
    Night *trial =
        night_create_mindless(&(NightDef){.grid = night->grid, .allocator = night->allocator}, NULL);
    const ploy_source sources[] = {{.name = minds->path ? minds->path : NIGHT_MINDS_FILE},
                                   {"<trial>", text, 0}};
    const ploy_script_def *script = PLOY_DEF(ploy_script_def, .sources = sources, .source_count = 2,
                                             .read = minds->path ? minds->read : read_default_mind,
                                             .read_user = minds->read_user, .skip_setup = true);
    bool is_accepted = trial && ploy_script_load(trial->world, script) == PLOY_OK;
    night_free(trial);
    return is_accepted;
}
