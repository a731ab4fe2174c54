// Playing a stage's night as far as the options say.
#ifndef NIGHTWATCH_PLAY_H
#define NIGHTWATCH_PLAY_H

#include "app/stage.h"

// If it fails, it has said why. A terminal shows the progress.
ploy_status play(Stage *stage, const Options *options);

#endif
