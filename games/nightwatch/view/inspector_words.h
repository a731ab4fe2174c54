// Putting minds into plain words. Whatever does not fit its room is cut off.
#ifndef NIGHTWATCH_INSPECTOR_WORDS_H
#define NIGHTWATCH_INSPECTOR_WORDS_H

#include <SDL.h>

#include "view/inspector_history.h"
#include "view/inspector_mind.h"

void say(Words words, const char *format, ...) SDL_PRINTF_VARARG_FUNC(2);

// Adds to the words, with `between` in front unless there are none yet.
void say_more(Words words, const char *between, const char *format, ...) SDL_PRINTF_VARARG_FUNC(3);

// A text with each fraction rounded to one decimal, but for those in strings.
void say_rounded(Words words, const char *text);

// A frame's arguments, rounded, and if `is_terse` without those that are 0 or false.
void say_arguments(Words words, const char *arguments, bool is_terse);

const char *without_folder(const char *path);

// "Fetch lost Bonus#12, destroyed by Peon#7 in Grab"
void say_ending(Words words, ploy_world *world, const Ending *ending);

// One sentence on what the stack shows, or on the loss that has just changed it.
void say_gist(Words words, ploy_world *world, const Mind *mind, const Ending *endings, uint32_t count);

#endif
