// The report of a load or a reload: changes are counted as they are met, and told at the end.
#ifndef PL_SAVE_REPORT_H
#define PL_SAVE_REPORT_H

#include "base/arena.h"
#include "runtime/world.h"

// Without a hook it counts nothing.
typedef struct Report {
    ploy_report_fn *tell;
    void *user;
    Arena arena;
    PL_ARRAY(ploy_change) changes;
} Report;

static inline Report pl_report_begin(World *world, ploy_report_fn *tell, void *user) {
    return (Report){tell, user, {.allocator = world->def.allocator}};
}

// `member` may be NULL.
void pl_report_add(Report *report, ploy_change_kind kind, const char *name, const char *member,
                   ploy_agent agent, uint32_t count);

// Forgets what was kept, which the next step will count again.
void pl_report_forget_kept(Report *report);

// Tells the host if the work has succeeded, and frees the report.
void pl_report_end(World *world, Report *report, bool has_succeeded);

#endif
