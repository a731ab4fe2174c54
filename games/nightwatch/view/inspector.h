// The window into the minds: one agent's live stack, what it has to do with others, and the overlay's
// colours.
#ifndef NIGHTWATCH_INSPECTOR_H
#define NIGHTWATCH_INSPECTOR_H

#include "view/field.h"

typedef struct Inspector Inspector;

// NULL if memory is short.
Inspector *inspector_create(Canvas *canvas);
void inspector_free(Inspector *inspector);

// Must get all that the night's log gets, even as that is freed. It remembers why strategies ended.
void inspector_hear(Inspector *inspector, const ploy_trace *trace);

// Reads the mind of `agent`, which may be none or gone. Call it after each tick, reload and jump, and when
// the selection changes. It has the world follow whom it needs. Free a night before observing the next.
void inspector_observe(Inspector *inspector, Night *night, ploy_agent agent, bool has_jumped);

enum { INSPECTOR_WIDTH = 340 };

// These draw from what was last observed. The panel takes no more of `box` than it needs, and returns that
// part.
Box inspector_draw(Inspector *inspector, Field *field, Box box);
void inspector_draw_lines(Inspector *inspector, const Field *field, const Camera *camera);
void inspector_scroll(Inspector *inspector, float points);

// The agent whose name is under a point of the panel, or none.
ploy_agent inspector_pick(const Inspector *inspector, Point point);

// For FieldStyle, with the inspector as `user`. A strategy keeps its colour, which the panel uses too.
Colour inspector_colour_of(void *user, const char *strategy);
// The overlay's legend, from the top left of `box`. Returns the part that it takes.
Box inspector_draw_legend(Inspector *inspector, const Field *field, Box box);

// The declarations of a script that `names` has, with spaces between, in colour, and with the lines lit at
// which the observed agent rests. `text` is all of `file`. It scrolls to a line as that lights up. Returns
// the part of `box` that it takes.
Box inspector_draw_script(Inspector *inspector, Box box, const char *file, const char *text,
                          const char *names);
void inspector_scroll_script(Inspector *inspector, float points);

#endif
