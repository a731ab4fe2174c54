// The field: the land and all who are on it, as a picture.
//
// It looks at the night once after each tick, and draws from what it saw then and the time before. So drawing
// is smooth at any frame rate, and never touches the simulation.
#ifndef NIGHTWATCH_FIELD_H
#define NIGHTWATCH_FIELD_H

#include "sim/night.h"
#include "view/camera.h"

typedef struct Field Field;

// NULL if memory is short.
Field *field_create(Canvas *canvas);
void field_free(Field *field);

// Looks at the night. After a jump (a new night, a load, a step of rewinding) nothing glides or dies on the
// way. With `notes_doings` it asks what each agent is doing too, for the overlay.
void field_observe(Field *field, const Night *night, bool has_jumped, bool notes_doings);

typedef struct FieldStyle {
    float between; // from 0, the tick before the last, to 1, the last
    // For the overlay: the colour of those whose top strategy has this name, which is "" for none. Or NULL.
    Colour (*colour_of)(void *user, const char *strategy);
    void *user;
} FieldStyle;

void field_draw(Field *field, const Camera *camera, const FieldStyle *style);

// The whole land within `box`, with the outline of what the camera shows; and the place under a point of
// that.
void field_draw_minimap(Field *field, Box box, const Camera *camera);
ploy_vec2 field_minimap_place(const Field *field, Box box, Point point);

// One of a kind by itself, for a button or for showing where something would be built.
void field_draw_portrait(Field *field, Kind kind, Box box, Colour tint);

// Where an agent was last drawn, and its radius, in tiles. False if it is gone. The second may be NULL.
bool field_find(const Field *field, ploy_agent agent, ploy_vec2 *place, float *radius);

// The agent under a place or within `slack` tiles of it, of any type; or none. One that moves comes before a
// building.
ploy_agent field_pick(const Field *field, ploy_vec2 place, float slack);

// Calls `take` for each agent between two corners.
void field_pick_all(const Field *field, ploy_vec2 corner, ploy_vec2 other,
                    void (*take)(void *user, ploy_agent agent), void *user);

// Calls `count` for each top strategy that was noted, with the number of agents that have it.
void field_count_doings(const Field *field, void (*count)(void *user, const char *strategy, uint32_t agents),
                        void *user);

#endif
