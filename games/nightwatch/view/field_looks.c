#include "view/field_looks.h"

static const struct {
    Subject subject;
    float height, radius;
    Pixel dot;
    float strides, blows; // in a second; a stride is two steps
} looks[KIND_OTHER + 1] = {
    [KIND_ZOMBIE] = {ART_ZOMBIE, 1.05F, 0.5F, 0x9CCC78, 0.95F, 1},
    [KIND_FOOTMAN] = {ART_FOOTMAN, 1.15F, 0.55F, 0x68A8FF, 1.8F, 1.58F},
    [KIND_ARCHER] = {ART_ARCHER, 1.15F, 0.55F, 0xFF6C54, 1.8F, 1},
    [KIND_PEON] = {ART_PEON, 1.1F, 0.55F, 0xFFF0C8, 2, 2},
    [KIND_WALL] = {ART_WALL, 1, 0.6F, 0xD0C0A4, 0, 0},
    [KIND_HOUSE] = {ART_HOUSE, 1.4F, 0.85F, 0x8C4830, 0, 0},
    [KIND_HALL] = {ART_HALL, 3, 1.3F, 0xFFFFFF, 0, 0},
    [KIND_BONUS] = {ART_BONUS, 0.65F, 0.45F, 0xFFC830, 0, 0},
    [KIND_ARROW] = {ART_ARROW, 1, 0.4F, 0xD8D8C8, 0, 0},
    [KIND_OTHER] = {ART_TOKEN, 0.85F, 0.5F, 0xD090F0, 0, 0},
};

Subject subject_of(int kind) {
    return looks[kind].subject;
}

float height_of(int kind) {
    return looks[kind].height;
}

float radius_of(int kind) {
    return looks[kind].radius;
}

Pixel dot_colour_of(int kind) {
    return looks[kind].dot;
}

float seconds_since(uint8_t ticks, const Lens *lens) {
    return ((float)ticks + lens->between) / NIGHT_TICKS_PER_SECOND;
}

// It leaves the bow and strikes at the height of a chest.
float arrow_height(const Sighting *arrow, float between, float further) {
    float flown = arrow->flown - (1 - between) * ploy_vec2_distance(arrow->from, arrow->to) + further;
    float share = within(flown / arrow->range, -0.1F, 1.1F);
    return 0.6F + 0.8F * fminf(arrow->range, 12) * share * (1 - share);
}

// It is turned a little to the eye, so that faces are seen more often than backs.
static uint8_t turn_towards(ploy_vec2 facing) {
    float turns = within(atan2f(facing.y + 0.2F * fabsf(facing.x), facing.x) / FULL_TURN, -1, 1);
    return (uint8_t)((int)(turns * TURNS + TURNS + 0.5F) % TURNS);
}

static int frame_in_cycle(const Lens *lens, uint32_t seed, float rate, int frames) {
    float cycles = lens->seconds * rate + draw_of(seed, 0);
    return (int)((unsigned)round_down(cycles * (float)frames) % (unsigned)frames);
}

static int pose_of(const Sighting *seen, uint32_t seed, const Lens *lens) {
    float strides = looks[seen->kind].strides * (1 + 0.2F * spread_of(seed, 1));
    switch ((Act)seen->act) {
    case ACT_WALKS: return POSE_WALK + frame_in_cycle(lens, seed, strides, WALK_FRAMES);
    case ACT_STRIKES: return POSE_STRIKE + frame_in_cycle(lens, seed, looks[seen->kind].blows, STRIKE_FRAMES);
    case ACT_SHOOTS:
        return POSE_STRIKE +
               (int)within(seconds_since(seen->since_shot, lens) * STRIKE_FRAMES, 0, STRIKE_FRAMES - 1);
    case ACT_LIES_BURIED: return POSE_STRIKE + 2; // with its arms up
    case ACT_STANDS:
    case ACT_TURNS: break;
    }
    // A zombie is never still.
    return seen->kind == KIND_ZOMBIE ? POSE_WALK + frame_in_cycle(lens, seed, strides / 3, WALK_FRAMES)
                                     : POSE_STAND;
}

Art look_of(const Sighting *seen, const Lens *lens) {
    uint32_t seed = sighting_seed(seen);
    Art art = art_of(subject_of(seen->kind), seen->kind == KIND_OTHER ? seen->hue : 0, 0);
    if (seen->kind == KIND_ZOMBIE) art.variant = seed % ZOMBIE_VARIANTS;
    if (seen->kind == KIND_HOUSE) art.variant = seed % HOUSE_VARIANTS;
    if (is_building(seen->kind))
        art.frame = (uint8_t)within((1.1F - sighting_health(seen)) * DAMAGE_STAGES, 0, DAMAGE_STAGES - 1);
    if (is_figure(seen->kind)) {
        art.frame = (uint8_t)pose_of(seen, seed, lens);
        art.turn = turn_towards(seen->facing);
    }
    return art;
}
