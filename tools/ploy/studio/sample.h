// The sample project, whose files are in sample/.
#ifndef PLOY_TOOL_STUDIO_SAMPLE_H
#define PLOY_TOOL_STUDIO_SAMPLE_H

#include "folder.h"

// Writes those of its files that the folder lacks. Gives an error of folder.h.
int write_sample(const Folder *folder);

// Puts it in a new temporary folder, which only the user can enter. False after a message.
bool open_sample(Folder *folder);

// Removes that folder, unless the user has changed anything in it.
void close_sample(const Folder *folder);

#endif
