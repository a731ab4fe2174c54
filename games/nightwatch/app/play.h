// Playing a stage's night as far as the options say.
#ifndef NIGHTWATCH_PLAY_H
#define NIGHTWATCH_PLAY_H

#include "app/stage.h"

// If it fails, it has said why. A terminal shows the progress.
ploy_status play(Stage *stage, const Options *options);

// Its parts, for a loop of another's: whether there is more to play, and one step of the replay or one tick.
bool play_has_more(const Stage *stage, const Options *options);
ploy_status play_step(Stage *stage, bool has_player, ploy_error *error);

#endif
