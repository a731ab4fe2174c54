// The folder of the minds: a copy of its last good files, and a watch for changes.
//
// It reads the files again and again, and goes by their bytes. So it does not matter how an editor replaces a
// file, or how coarse the file system's clock is. A night's file hook has no user pointer, so a program has
// one such folder.
#ifndef NIGHTWATCH_FOLDER_H
#define NIGHTWATCH_FOLDER_H

#include "sim/night.h"

// `path` may be NULL, and nothing is watched then. The minds are the built-in ones until a file differs from
// those, unless the folder is a mod's. False if memory is short.
bool folder_open(const char *path, bool is_mod);
void folder_close(void);

// The last good minds, without their hooks; and how often those have changed.
Minds folder_minds(void);
uint32_t folder_edition(void);

// One of their files, by its name in the folder; "" if there is none.
const char *folder_text(const char *name);

// Whether the files have changed, and seem to be written to the end. Ask as often as you like.
bool folder_has_changed(double now);

// Between these two, folder_minds gives the files as they are now. Afterwards it does only if they are good.
void folder_begin_trial(void);
void folder_end_trial(bool are_good);

// A path of a diagnostic, without the folder.
const char *folder_short_name(const char *path);

#endif
