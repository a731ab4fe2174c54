// A puppet: a figure of limbs and plates in three dimensions, so that one description of it can be painted
// facing any way, in any step of its walk, and falling.
#ifndef NIGHTWATCH_ART_PUPPET_H
#define NIGHTWATCH_ART_PUPPET_H

#include "view/art.h"

// In tiles, from between its feet.
typedef struct Joint {
    float ahead, right, up;
} Joint;

static inline Joint joint_plus(Joint joint, float ahead, float right, float up) {
    return (Joint){joint.ahead + ahead, joint.right + right, joint.up + up};
}

typedef struct PuppetPart {
    ploy_vec2 points[PAINTER_MOST_CORNERS];
    int count; // 2 for a limb
    float radius, end_radius, nearness;
    Paint paint;
} PuppetPart;

enum { PUPPET_MOST_PARTS = 40 };

typedef struct Puppet {
    // Its pose, for the one who describes it.
    float step;   // from -1, the left foot ahead, to 1
    float lift;   // from -1, the left foot raised, to 1
    float strike; // from 0 up to 1 through a blow, or -1
    float fallen; // from 0 to 1
    float sway;   // how far it leans to the right for each tile of height; his to set

    ploy_vec2 facing;
    PuppetPart parts[PUPPET_MOST_PARTS]; // the furthest first
    int count;
} Puppet;

void puppet_begin(Puppet *puppet, Art art);
void puppet_limb(Puppet *puppet, Joint from, Joint to, float radius, float end_radius, Paint paint);
void puppet_ball(Puppet *puppet, Joint centre, float radius, Paint paint);
void puppet_plate(Puppet *puppet, const Joint *corners, int count, Paint paint);
void puppet_paint(const Puppet *puppet, Painter *painter);

#endif
