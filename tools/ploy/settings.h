// --set NAME=VALUE. Each value becomes a constant of NAME's type in one more source, so it is written,
// checked and computed as in a script. After the load, NAME is tuned to it.
#ifndef PLOY_TOOL_SETTINGS_H
#define PLOY_TOOL_SETTINGS_H

#include <ploy/script.h>

#include "script.h"

// These two are false after a message.
bool add_settings(Script *script, const Words *settings);
bool apply_settings(ploy_world *world, const Words *settings);

// The setting that a diagnostic is about, or NULL.
const char *setting_at(const Words *settings, const ploy_diagnostic *diagnostic);

#endif
