// The game in a window. This is all that the rest of the program sees of it.
#ifndef NIGHTWATCH_WINDOW_H
#define NIGHTWATCH_WINDOW_H

#include "app/options.h"

// Why there is to be no window: none could be seen here, or the options are those of a batch run. Or NULL.
const char *window_lack(const Options *options);

// These return the exit status. If they fail, they have said why.

// Lets the player play until he quits.
int window_play(const Options *options);

// Plays --ticks, writes the picture that the window would show then. It needs no display.
int window_screenshot(const Options *options);

#endif
