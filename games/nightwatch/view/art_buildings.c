// Walls, houses and the hall, at each stage of damage, and what is left of them.
#include "view/art.h"

enum { STONE = 0x9CA09C, MORTAR = 0x34302E, TIMBER = 0x4E3420, PLASTER = 0xDCCCA8, WINDOW = 0xFFC860 };

static void paint_stone(Painter *painter, float x, float y, float size, uint32_t seed) {
    Pixel colour = pixel_times(STONE, 0.65F + 0.3F * draw_of(seed, 0));
    float lean = 0.4F * size * spread_of(seed, 1);
    PAINT_POLYGON(painter, shaded(colour), {x - size, y}, {x - 0.6F * size + lean, y - size},
                  {x + 0.6F * size + lean, y - 0.9F * size}, {x + size, y + 0.1F * size},
                  {x, y + 0.5F * size});
}

// A crack that runs down from a point.
static void paint_crack(Painter *painter, ploy_vec2 from, float length, uint32_t seed) {
    for (int i = 0; i < 4; i++) {
        float aside = (i % 2 ? 0.2F : -0.2F) * length * (0.4F + draw_of(seed, i));
        ploy_vec2 to = {from.x + aside, from.y + length / 4};
        paint_limb(painter, from, to, 0.03F - 0.005F * (float)i, 0.025F - 0.005F * (float)i, flat(0x1A1614));
        from = to;
    }
}

// An upright face of masonry on a line of the ground, which goes from west to east.
static void paint_face(Painter *painter, ploy_vec2 from, ploy_vec2 to, float base, float top, float light) {
    PAINT_POLYGON(painter, flat(pixel_times(STONE, light)), {from.x, from.y - top}, {to.x, to.y - top},
                  {to.x, to.y - base}, {from.x, from.y - base});
    const float course = 0.17F, brick = 0.3F;
    float width = to.x - from.x, slope = (to.y - from.y) / width;
    for (int row = 0; base + course * ((float)row + 0.5F) < top; row++) {
        float low = base + course * (float)row, high = fminf(low + course, top);
        paint_line(painter, from.x, from.y - low, to.x, to.y - low, 0.025F, glaze(MORTAR, 0.55F));
        for (int i = 1; brick * ((float)i - 0.5F * (float)(row % 2)) < width; i++) {
            float along = brick * ((float)i - 0.5F * (float)(row % 2)), y = from.y + slope * along;
            paint_line(painter, from.x + along, y - low, from.x + along, y - high, 0.022F,
                       glaze(MORTAR, 0.45F));
        }
    }
}

// A block on four corners of the ground, which go clockwise.
static void paint_block(Painter *painter, const ploy_vec2 corners[4], float base, float top, float light) {
    ploy_vec2 lid[4];
    for (int i = 0; i < 4; i++) {
        ploy_vec2 from = corners[(i + 1) % 4], to = corners[i];
        lid[i] = (ploy_vec2){to.x, to.y - top};
        if (to.x - from.x > 0.01F)
            paint_face(painter, from, to, base, top, 0.62F + 0.12F * (to.y - from.y) / (to.x - from.x));
    }
    paint_polygon(painter, lid, 4, (Paint){MEDIUM_PAINT, pixel_times(STONE, light), 1, 0.08F});
}

static void paint_pier(Painter *painter, float x, float y, ploy_vec2 half, float base, float top,
                       float light) {
    const ploy_vec2 corners[] = {{x - half.x, y - half.y},
                                 {x + half.x, y - half.y},
                                 {x + half.x, y + half.y},
                                 {x - half.x, y + half.y}};
    paint_block(painter, corners, base, top, light);
}

// The stretch from the pier to the edge of the tile, and a little further so that no seam shows.
static void paint_stretch(Painter *painter, ploy_vec2 side, float height) {
    ploy_vec2 across = ploy_vec2_scale((ploy_vec2){-side.y, side.x}, 0.23F / hypotf(side.x, side.y));
    ploy_vec2 from = ploy_vec2_scale(side, side.x * side.y != 0 ? 0.15F : 0.27F),
              to = ploy_vec2_scale(side, 0.58F);
    const ploy_vec2 corners[] = {ploy_vec2_sub(from, across), ploy_vec2_sub(to, across),
                                 ploy_vec2_add(to, across), ploy_vec2_add(from, across)};
    paint_limb(painter, (ploy_vec2){0.12F, 0.12F}, (ploy_vec2){to.x + 0.12F, to.y + 0.12F}, 0.36F, 0.36F,
               shadow(0.35F));
    paint_block(painter, corners, 0, height, 0.84F);
    ploy_vec2 joint = {0.5F * side.x, 0.5F * side.y - height};
    paint_limb(painter, ploy_vec2_sub(joint, across), ploy_vec2_add(joint, across), 0.016F, 0.016F,
               glaze(MORTAR, 0.5F));
}

// The turret in the middle of a tile. It loses a merlon with each stage of damage.
static void paint_turret(Painter *painter, float height, int damage) {
    static const int lasts_until[] = {3, 1, 2, 0};
    paint_pier(painter, 0, 0, (ploy_vec2){0.33F, 0.3F}, 0, height, 0.74F);
    for (int i = 0; i < 4; i++) {
        if (damage > lasts_until[i]) continue;
        paint_pier(painter, i % 2 ? 0.215F : -0.215F, i / 2 ? 0.21F : -0.21F, (ploy_vec2){0.115F, 0.09F},
                   height, height + 0.13F, 1.16F);
    }
}

void paint_wall(Painter *painter, Art art) {
    static const ploy_vec2 sides[] = WALL_SIDES;
    static const int furthest_first[] = {7, 1, 0, 6, 2, 5, 3, 4};
    float damage = art.frame, height = 0.6F - 0.03F * damage * damage;
    uint32_t seed = scramble(art.variant + 1U);
    paint_box(painter, -0.3F, -0.3F, 0.58F, 0.52F, shadow(0.35F));
    for (int i = 0; i < 8; i++) {
        int side = furthest_first[i];
        if (side == 5) paint_turret(painter, height, art.frame);
        if (art.variant >> side & 1) paint_stretch(painter, sides[side], 0.46F - 0.02F * damage * damage);
    }
    for (int i = 0; i < art.frame; i++) {
        float x = 0.16F * (float)((i + 1) % 3 - 1);
        paint_crack(painter, (ploy_vec2){x + 0.06F, -height - 0.26F + 0.12F * (float)i},
                    0.55F + 0.1F * damage, seed + (uint32_t)i);
    }
    if (art.frame >= 2)
        PAINT_POLYGON(painter, flat(0x3C3834), {0.06F, 0.12F - height}, {0.32F, -0.05F - height},
                      {0.32F, 0.5F - height}, {0.14F, 0.4F - height});
    for (int i = 0; i < art.frame * art.frame; i++)
        paint_stone(painter, 0.5F * spread_of(seed, i), 0.36F + 0.16F * draw_of(seed, i + 9), 0.09F,
                    seed + (uint32_t)i);
}

void paint_torch(Painter *painter, Art art) {
    (void)art;
    painter_outline(painter, 0.4F);
    paint_limb(painter, (ploy_vec2){0, -0.62F}, (ploy_vec2){0, -TORCH_HEIGHT}, 0.04F, 0.05F, shaded(TIMBER));
    PAINT_POLYGON(painter, shaded(0x38302C), {-0.13F, -TORCH_HEIGHT}, {0.13F, -TORCH_HEIGHT},
                  {0.06F, 0.14F - TORCH_HEIGHT}, {-0.06F, 0.14F - TORCH_HEIGHT});
}

static void paint_window(Painter *painter, float x, float y, float half_width, float half_height) {
    paint_box(painter, x - half_width - 0.035F, y - half_height - 0.035F, x + half_width + 0.035F,
              y + half_height + 0.035F, flat(TIMBER));
    paint_box(painter, x - half_width, y - half_height, x + half_width, y + half_height, glowing(WINDOW));
    paint_line(painter, x, y - half_height, x, y + half_height, 0.025F, flat(TIMBER));
    paint_oval(painter, x, y, 3.5F * half_height, 3.5F * half_height, halo(0xFF9030, 0.35F));
}

static void paint_door(Painter *painter, float x, float y, float radius, float height, Paint paint) {
    paint_oval(painter, x, y - height + radius, radius, radius, paint);
    paint_box(painter, x - radius, y - height + radius, x + radius, y, paint);
}

// A slope of roof, in courses from the eave up to the ridge. Each goes from one end to the other.
static void paint_roof(Painter *painter, const ploy_vec2 eave[2], const ploy_vec2 ridge[2], Pixel colour) {
    enum { COURSES = 5, SHINGLES = 6 };
    PAINT_POLYGON(painter, ((Paint){MEDIUM_PAINT, colour, 1, 0.16F}), eave[0], eave[1], ridge[1], ridge[0]);
    for (int row = 0; row < COURSES; row++) {
        ploy_vec2 ends[2][2];
        for (int i = 0; i < 4; i++) {
            int above = i / 2, end = i % 2;
            float share = (float)(row + above) / COURSES;
            ends[above][end] =
                (ploy_vec2){mix(eave[end].x, ridge[end].x, share), mix(eave[end].y, ridge[end].y, share)};
        }
        paint_limb(painter, ends[0][0], ends[0][1], 0.016F, 0.016F, glaze(0x180C08, 0.4F));
        for (int i = 0; i < SHINGLES; i++) {
            float share = ((float)i + (row % 2 ? 0.25F : 0.75F)) / SHINGLES;
            paint_line(painter, mix(ends[0][0].x, ends[0][1].x, share),
                       mix(ends[0][0].y, ends[0][1].y, share), mix(ends[1][0].x, ends[1][1].x, share),
                       mix(ends[1][0].y, ends[1][1].y, share), 0.02F, glaze(0x180C08, 0.22F));
        }
    }
    paint_limb(painter, ridge[0], ridge[1], 0.035F, 0.035F, flat(pixel_times(colour, 1.25F)));
}

// Holes with rafters in them, round a point of a roof.
static void paint_holes(Painter *painter, Art art, ploy_vec2 centre, float spread) {
    for (int i = 0; i < art.frame; i++) {
        float x = centre.x + spread * (float)((i + 2) % 3 - 1),
              y = centre.y + 0.1F * spread_of(art.variant, i);
        float size = 0.09F + 0.035F * (float)art.frame;
        PAINT_POLYGON(painter, flat(0x1A120E), {x - size, y - 0.3F * size}, {x - 0.2F * size, y - size},
                      {x + size, y - 0.5F * size}, {x + 0.7F * size, y + size},
                      {x - 0.6F * size, y + 0.7F * size});
        paint_line(painter, x - 0.1F * size, y - size, x + 0.1F * size, y + 0.8F * size, 0.035F,
                   flat(0x7A5430));
        paint_crack(painter, (ploy_vec2){x, -0.2F}, 0.45F, (uint32_t)i);
    }
}

// Odd ones have their gable to the street.
void paint_house(Painter *painter, Art art) {
    static const Pixel roofs[HOUSE_VARIANTS] = {0xB4523A, 0xC09848, 0x5E7088, 0x9C4636};
    const float half = 0.56F, front = 0.3F, eaves = -0.32F;
    Pixel roof = roofs[art.variant];
    PAINT_POLYGON(painter, shadow(0.42F), {-0.62F, -0.5F}, {0.85F, -0.5F}, {1.05F, 0.52F}, {-0.55F, 0.52F});
    painter_outline(painter, 0.6F);
    paint_box(painter, -half, eaves - 0.1F, half, front, flat(PLASTER));
    paint_box(painter, -half, front - 0.1F, half, front, flat(pixel_times(STONE, 0.65F)));
    paint_line(painter, 0.03F - half, eaves, 0.03F - half, front - 0.03F, 0.07F, flat(TIMBER));
    paint_line(painter, half - 0.03F, eaves, half - 0.03F, front - 0.03F, 0.07F, flat(TIMBER));
    float door = art.variant < 2 ? -0.24F : 0.24F;
    paint_door(painter, door, front, 0.13F, 0.44F, flat(0x68401F));
    if (art.variant % 2) {
        PAINT_POLYGON(painter, flat(PLASTER), {-half, eaves}, {0, -0.85F}, {half, eaves});
        paint_line(painter, -half, eaves + 0.04F, half, eaves + 0.04F, 0.06F, flat(TIMBER));
        paint_window(painter, 0, -0.48F, 0.06F, 0.06F);
        const ploy_vec2 ridge[] = {{0, -0.8F}, {0, -1.42F}};
        paint_roof(painter, (const ploy_vec2[]){{0.72F, -0.2F}, {0.72F, -0.82F}}, ridge,
                   pixel_times(roof, 0.74F));
        paint_roof(painter, (const ploy_vec2[]){{-0.72F, -0.2F}, {-0.72F, -0.82F}}, ridge, roof);
        paint_line(painter, -0.7F, -0.2F, 0, -0.78F, 0.06F, flat(TIMBER));
        paint_line(painter, 0.7F, -0.2F, 0, -0.78F, 0.06F, flat(TIMBER));
    } else {
        paint_box(painter, -half, eaves, half, eaves + 0.13F, glaze(0, 0.35F));
        paint_roof(painter, (const ploy_vec2[]){{-0.72F, eaves}, {0.72F, eaves}},
                   (const ploy_vec2[]){{-0.52F, -1.14F}, {0.52F, -1.14F}}, roof);
    }
    paint_pier(painter, 0.33F, -0.05F, (ploy_vec2){0.09F, 0.06F}, 0.92F, 1.25F, 0.3F);
    paint_window(painter, -0.85F * door, 0, 0.12F, 0.1F);
    paint_holes(painter, art, (ploy_vec2){0, art.variant % 2 ? -0.9F : -0.7F}, 0.33F);
}

static void paint_banner(Painter *painter, float x, float y) {
    PAINT_POLYGON(painter, shaded(0x3464D0), {x - 0.11F, y}, {x + 0.11F, y}, {x + 0.11F, y + 0.42F},
                  {x, y + 0.54F}, {x - 0.11F, y + 0.42F});
    paint_oval(painter, x, y + 0.22F, 0.055F, 0.07F, flat(0xF4CC58));
}

// A stone house under blue slate, with a tower on which a beacon burns.
void paint_hall(Painter *painter, Art art) {
    const float front = 0.36F, eaves = -0.5F;
    PAINT_POLYGON(painter, shadow(0.45F), {-1.1F, -0.8F}, {1.45F, -0.8F}, {1.75F, 0.7F}, {-1, 0.7F});
    painter_outline(painter, 0.6F);
    paint_face(painter, (ploy_vec2){-1, front}, (ploy_vec2){1, front}, 0, front - eaves, 0.85F);
    paint_box(painter, -1, eaves, 1, eaves + 0.14F, glaze(0, 0.35F));
    paint_roof(painter, (const ploy_vec2[]){{-1.16F, eaves}, {1.16F, eaves}},
               (const ploy_vec2[]){{-0.9F, -1.5F}, {0.9F, -1.5F}}, 0x4868B0);
    paint_holes(painter, art, (ploy_vec2){0, -0.95F}, 0.7F);

    const float foot = front + 0.1F, top = foot + BEACON_HEIGHT - 0.62F;
    paint_face(painter, (ploy_vec2){-0.42F, foot}, (ploy_vec2){0.42F, foot}, 0, top - 0.3F, 1);
    paint_box(painter, 0.26F, foot - top + 0.3F, 0.42F, foot, glaze(0, 0.2F));
    paint_pier(painter, 0, foot - 0.3F, (ploy_vec2){0.52F, 0.3F}, top - 0.3F, top, 0.7F);
    for (int i = 0; i < 6; i++) {
        float x = 0.41F * (float)(i % 3 - 1), y = foot - (i < 3 ? 0.54F : 0.06F);
        if (i == 3)
            paint_limb(painter, (ploy_vec2){0, 0.3F - BEACON_HEIGHT}, (ploy_vec2){0, 0.1F - BEACON_HEIGHT},
                       0.1F, 0.19F, shaded(0x38302C));
        paint_pier(painter, x, y, (ploy_vec2){0.11F, 0.06F}, top, top + 0.14F, 1.15F);
    }
    paint_door(painter, 0, foot, 0.27F, 0.78F, flat(0x4A4440));
    paint_door(painter, 0, foot, 0.2F, 0.7F, glowing(0xFFB040));
    paint_box(painter, -0.2F, foot - 0.5F, -0.02F, foot, flat(0x68401F));
    paint_banner(painter, 0, -1.02F);
    paint_window(painter, 0, -1.42F, 0.08F, 0.15F);
    paint_window(painter, -0.71F, -0.06F, 0.11F, 0.16F);
    paint_window(painter, 0.71F, -0.06F, 0.11F, 0.16F);
    for (int i = 0; i < art.frame; i++)
        paint_crack(painter, (ploy_vec2){i % 2 ? 0.28F : -0.24F, -1.9F + 0.5F * (float)i}, 0.7F, (uint32_t)i);
}

// Frame 1 has burnt beams too.
void paint_rubble(Painter *painter, Art art) {
    uint32_t seed = scramble(art.variant + 7U);
    paint_oval(painter, 0, -0.1F, 0.72F, 0.52F, shadow(0.35F));
    painter_outline(painter, 0.4F);
    for (int i = 0; i < 12; i++) {
        float y = -0.42F + 0.06F * (float)i, x = 0.5F * spread_of(seed, i);
        paint_stone(painter, x, y, 0.07F + 0.08F * draw_of(seed, i + 20), seed + (uint32_t)i);
        if (art.frame && i % 3 == 1)
            paint_line(painter, x, y, -0.6F * x, y + 0.3F * spread_of(seed, i + 40), 0.09F, shaded(TIMBER));
    }
}
