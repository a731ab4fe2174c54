#include "view/art_puppet.h"

#include <SDL.h>

// How much the ground is foreshortened.
#define SLANT 0.6F

void puppet_begin(Puppet *puppet, Art art) {
    bool walks = art.frame >= POSE_WALK && art.frame < POSE_STRIKE;
    bool strikes = art.frame >= POSE_STRIKE && art.frame < POSE_FALL;
    float phase = FULL_TURN * (float)(art.frame - POSE_WALK) / WALK_FRAMES;
    float heading = FULL_TURN * (float)art.turn / TURNS;
    puppet->step = walks ? sinf(phase) : art.frame == POSE_STAND ? 0.15F : -0.6F;
    puppet->lift = walks ? cosf(phase) : 0;
    puppet->strike = strikes ? (float)(art.frame - POSE_STRIKE) / STRIKE_FRAMES : -1;
    puppet->fallen = art.frame >= POSE_FALL ? (float)(art.frame - POSE_FALL + 1) / FALL_FRAMES : 0;
    puppet->sway = 0;
    puppet->facing = (ploy_vec2){cosf(heading), sinf(heading)};
    puppet->count = 0;
}

// It falls on its back, and whatever stuck out ahead flops to the sides.
static ploy_vec2 project(const Puppet *puppet, Joint joint, float *nearness) {
    float fallen = puppet->fallen, tilt = fallen * FULL_TURN / 4;
    float thickness = joint.ahead * (1 - 0.8F * fallen);
    float ahead = thickness * cosf(tilt) - joint.up * sinf(tilt) + 0.45F * fallen;
    float up = thickness * sinf(tilt) + joint.up * cosf(tilt);
    float right = joint.right * (1 + 1.6F * fallen * fabsf(joint.ahead)) + puppet->sway * joint.up;
    float south = ahead * puppet->facing.y + right * puppet->facing.x;
    *nearness += south + SLANT * up;
    return (ploy_vec2){ahead * puppet->facing.x - right * puppet->facing.y, SLANT * south - up};
}

static void add_part(Puppet *puppet, PuppetPart part, const Joint *joints) {
    SDL_assert(puppet->count < PUPPET_MOST_PARTS && part.count <= PAINTER_MOST_CORNERS);
    for (int i = 0; i < part.count; i++) part.points[i] = project(puppet, joints[i], &part.nearness);
    part.nearness /= (float)part.count;
    if (puppet->fallen > 0 && part.paint.medium == MEDIUM_HALO) return;
    if (puppet->fallen > 0 && part.paint.medium == MEDIUM_GLOW) part.paint = flat(0x302820);

    int place = puppet->count++;
    for (; place > 0 && puppet->parts[place - 1].nearness > part.nearness; place--)
        puppet->parts[place] = puppet->parts[place - 1];
    puppet->parts[place] = part;
}

void puppet_limb(Puppet *puppet, Joint from, Joint to, float radius, float end_radius, Paint paint) {
    PuppetPart limb = {.count = 2, .radius = radius, .end_radius = end_radius, .paint = paint};
    add_part(puppet, limb, (const Joint[]){from, to});
}

void puppet_ball(Puppet *puppet, Joint centre, float radius, Paint paint) {
    puppet_limb(puppet, centre, centre, radius, radius, paint);
}

void puppet_plate(Puppet *puppet, const Joint *corners, int count, Paint paint) {
    add_part(puppet, (PuppetPart){.count = count, .paint = paint}, corners);
}

void puppet_paint(const Puppet *puppet, Painter *painter) {
    if (puppet->fallen < 1)
        paint_oval(painter, 0.05F, 0.01F, 0.36F, 0.19F, shadow(0.45F));
    else
        paint_oval(painter, 0, 0.06F, 0.4F, 0.22F, glaze(0x4A1414, 0.6F));
    painter_outline(painter, puppet->fallen < 1 ? 0.8F : 0.35F);
    for (int i = 0; i < puppet->count; i++) {
        const PuppetPart *part = &puppet->parts[i];
        if (part->count == 2)
            paint_limb(painter, part->points[0], part->points[1], part->radius, part->end_radius,
                       part->paint);
        else
            paint_polygon(painter, part->points, part->count, part->paint);
    }
}
