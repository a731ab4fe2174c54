// What each kind looks like: its size, its colour from afar, and the sprite for what it is doing.
#ifndef NIGHTWATCH_FIELD_LOOKS_H
#define NIGHTWATCH_FIELD_LOOKS_H

#include "view/field_census.h"
#include "view/field_lens.h"

// These take KIND_OTHER too. Lengths are in tiles.
Subject subject_of(int kind);
float height_of(int kind);
float radius_of(int kind);
Pixel dot_colour_of(int kind);

// A wall's is not yet joined to its neighbours.
Art look_of(const Sighting *seen, const Lens *lens);

// How far above the ground an arrow is, or will be so many tiles further on.
float arrow_height(const Sighting *arrow, float between, float further);

// In seconds, from an age in a sighting.
float seconds_since(uint8_t ticks, const Lens *lens);

#endif
