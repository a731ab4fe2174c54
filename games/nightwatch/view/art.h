// All that can be painted, and the atlas that keeps what has been.
#ifndef NIGHTWATCH_ART_H
#define NIGHTWATCH_ART_H

#include "view/art_painter.h"

// clang-format off
#define ART_SUBJECTS(X)                                                                                      \
    X(ZOMBIE, zombie) X(FOOTMAN, footman) X(ARCHER, archer) X(PEON, peon)                                    \
    X(WALL, wall)     X(HOUSE, house)     X(HALL, hall)     X(RUBBLE, rubble) X(TORCH, torch)                \
    X(BONUS, bonus)   X(ARROW, arrow)     X(TOKEN, token)   X(FLAME, flame)   X(PUFF, puff)                  \
    X(SPARK, spark)   X(MOUND, mound)     X(GRAVE, grave)   X(OMEN, omen)                                    \
    X(TREE, tree)     X(CRAG, crag)       X(TUFT, tuft)     X(COBBLES, cobbles)
// clang-format on
#define SUBJECT_CONSTANT(SUBJECT, name) ART_##SUBJECT,
typedef enum Subject { ART_SUBJECTS(SUBJECT_CONSTANT) } Subject;

// One sprite. Its anchor is where it stands on the ground.
typedef struct Art {
    uint8_t subject;
    uint8_t variant; // for a wall, the bits of WALL_SIDES at which it is joined
    uint8_t frame;   // a figure's pose, a building's damage, or a moment of a flame
    uint8_t turn;    // a figure's heading, in TURNS
} Art;

static inline Art art_of(Subject subject, uint32_t variant, int frame) {
    return (Art){(uint8_t)subject, (uint8_t)variant, (uint8_t)frame, 0};
}

enum {
    TURNS = 10, // none of which is straight up or down, where arms would hide behind the body
    WALK_FRAMES = 8,
    STRIKE_FRAMES = 6,
    FALL_FRAMES = 4,
    POSE_STAND = 0,
    POSE_WALK,
    POSE_STRIKE = POSE_WALK + WALK_FRAMES,
    POSE_FALL = POSE_STRIKE + STRIKE_FRAMES,

    ZOMBIE_VARIANTS = 4,
    HOUSE_VARIANTS = 4,
    SCENERY_VARIANTS = 16,
    DAMAGE_STAGES = 4,
    FLAME_FRAMES = 8,
};

// From the north, clockwise.
#define WALL_SIDES                                                                                           \
    {                                                                                                        \
        {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {                                        \
            -1, -1                                                                                           \
        }                                                                                                    \
    }

enum { WALL_SOUTH = 1 << 4, WALL_EAST_WEST = 1 << 2 | 1 << 6 };

// How far above their anchors fires burn.
#define TORCH_HEIGHT 1.0F
#define BEACON_HEIGHT 2.95F

#define SUBJECT_PAINTER(SUBJECT, name) void paint_##name(Painter *painter, Art art);
ART_SUBJECTS(SUBJECT_PAINTER)

// A sprite is painted when it is first wanted at a size, so it is sharp at any zoom and is never stretched.
typedef struct Atlas Atlas;

// NULL if memory is short.
Atlas *atlas_create(void);
void atlas_free(Atlas *atlas);

// The scale at which a sprite is really painted: the nearest of eight in each doubling, so that a zoom does
// not have all painted anew for each frame.
float atlas_stock_scale(float scale);

// `scale` is the pixels to a tile. The sprite is good until the next call.
const Sprite *atlas_sprite(Atlas *atlas, Art art, float scale);

#endif
