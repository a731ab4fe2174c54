// For the tests of reloads: editing the scene's script while it runs, as a designer does.
//
//     begin("strategy Main() { loop { print(\"a\"); wait 1 tick } } ...");
//     edit("\"a\"", "\"b\"");
//     expect_changes("");
#ifndef TEST_VM_RELOADING_H
#define TEST_VM_RELOADING_H

#include "scene.h"

// Loads a script, and remembers it as the draft.
void begin(const char *text);

// The draft, and changing it: the one place that has `before` gets `after`.
const char *draft(void);
void rewrite(const char *before, const char *after);

// Reloads `text` as main.ploy, or the sources of `def` if it is NULL, and records the report.
ploy_status try_reload(const char *text, const ploy_script_def *def);
#define TRY_RELOAD(text, ...) try_reload(text, PLOY_DEF(ploy_script_def, __VA_ARGS__))

// Reloads that must succeed. The second rewrites the draft first.
void reload(const char *text);
void edit(const char *before, const char *after);

// The latest report, as lines such as "restarted Patrol 2" or "added Guard.hp 1". The first leaves out what
// was kept. The third has the words for people.
const char *changes(void);
const char *kept(void);
const char *report_text(void);
#define expect_changes(text) assert_string_equal(changes(), text)

// For any other call: these begin a report, and add to it.
void forget_report(void);
void record_change(void *user, const ploy_change *change);

#endif
