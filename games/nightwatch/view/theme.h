// The colours of all that is not the field.
#ifndef NIGHTWATCH_THEME_H
#define NIGHTWATCH_THEME_H

#include "view/canvas.h"

#define INK ((Colour){232, 226, 210, 255})
#define INK_DIM ((Colour){150, 152, 164, 255})
#define INK_GOLD ((Colour){255, 196, 84, 255})
#define INK_GOOD ((Colour){126, 214, 140, 255})
#define INK_BAD ((Colour){255, 112, 96, 255})
#define INK_COOL ((Colour){120, 184, 255, 255})
#define BACKDROP ((Colour){7, 9, 16, 255})
#define PANEL ((Colour){15, 18, 29, 235})
#define PANEL_RAISED ((Colour){32, 38, 57, 255})
#define PANEL_EDGE ((Colour){62, 70, 98, 255})

#endif
