#include "save/report.h"

#include <stdio.h>

// A file could name any number of things, and each is looked for among the others.
enum { MOST_CHANGES = 4096 };

void pl_report_add(Report *report, ploy_change_kind kind, const char *name, const char *member,
                   ploy_agent agent, uint32_t count) {
    if (!report->tell || !count) return;
    if (!member) member = "";
    for (uint32_t i = report->changes.count; i--;) {
        ploy_change *change = &report->changes.items[i];
        if (change->kind != kind || strcmp(change->member, member) != 0 || strcmp(change->name, name) != 0)
            continue;
        change->count += count;
        return;
    }
    if (report->changes.count == MOST_CHANGES) return;
    Arena *arena = &report->arena;
    ploy_change change = {kind, count, pl_arena_text(arena, name, strlen(name)),
                          pl_arena_text(arena, member, strlen(member)), agent};
    (void)PL_PUSH(arena, report->changes, change);
}

void pl_report_forget_kept(Report *report) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < report->changes.count; i++) {
        if (report->changes.items[i].kind != PLOY_CHANGE_KEPT)
            report->changes.items[count++] = report->changes.items[i];
    }
    report->changes.count = count;
}

// A name from a file could hold anything.
static void add_plain_name(Text *text, const char *name) {
    for (size_t i = 0; name[i] && i < 2 * PLOY_MAX_NAME; i++)
        pl_text_add(text, "%c", (unsigned char)name[i] < ' ' || name[i] == 127 ? '?' : name[i]);
}

static void describe_change(const World *world, const ploy_change *change, Text *text) {
    static const struct {
        const char *what, *unit;
    } words[] = {
        [PLOY_CHANGE_KEPT] = {"kept", "frame"},
        [PLOY_CHANGE_RESTARTED] = {"restarted, since it has changed", "frame"},
        [PLOY_CHANGE_REMOVED] = {"fails, since it is gone or no longer fits", "frame"},
        [PLOY_CHANGE_FIELD_ADDED] = {"new, and has its default", "agent"},
        [PLOY_CHANGE_FIELD_RESET] = {"reset, as far as the old value does not fit", "agent"},
        [PLOY_CHANGE_FIELD_REMOVED] = {"removed, with its value", "agent"},
        [PLOY_CHANGE_RECONNECTED] = {"its handlers are connected anew", "agent"},
        [PLOY_CHANGE_DESTROYED] = {"destroyed, since the type is gone", "agent"},
        [PLOY_CHANGE_DROPPED] = {"dropped, since nothing has that name now, or it no longer fits", NULL},
        [PLOY_CHANGE_NOT_SAVED] = {"not in the save, and left as it was", NULL},
        [PLOY_CHANGE_NOT_CLEANED] = {"those of the save do not fit this build, so no old cleanup has run",
                                     NULL},
    };
    add_plain_name(text, change->name);
    if (*change->member) pl_text_add(text, ".");
    add_plain_name(text, change->member);
    pl_text_add(text, ": %s", words[change->kind].what);
    if (!words[change->kind].unit || !change->agent.bits) return;
    pl_text_add(text, " (%lu %s%s", (unsigned long)change->count, words[change->kind].unit,
                change->count == 1 ? "" : "s");
    if (pl_shard_of(world, change->agent)) {
        pl_text_add(text, change->count == 1 ? ", " : ", such as ");
        pl_agent_print_name(world, text, change->agent);
    }
    pl_text_add(text, ")");
}

void pl_report_end(World *world, Report *report, bool has_succeeded) {
    world->loading = true;
    for (uint32_t i = 0; has_succeeded && i < report->changes.count; i++) {
        char line[1024];
        Text text = pl_text(line, sizeof line);
        ploy_change change = report->changes.items[i];
        describe_change(world, &change, &text);
        change.text = line;
        report->tell(report->user, &change);
    }
    world->loading = false;
    pl_arena_free(&report->arena);
}

void ploy_report_to_file(void *file, const ploy_change *change) {
    if (change && change->kind != PLOY_CHANGE_KEPT) (void)fprintf(file ? file : stderr, "%s\n", change->text);
}
