// Small things: bonuses, tokens, fire and smoke, and the marks of graves.
#include "view/art.h"

// A heap of gold with a gem on it.
void paint_bonus(Painter *painter, Art art) {
    static const ploy_vec2 coins[] = {{-0.15F, -0.08F}, {0.16F, -0.07F}, {0, -0.02F}};
    (void)art;
    painter_outline(painter, 0.6F);
    for (int i = 0; i < 3; i++) {
        paint_oval(painter, coins[i].x, coins[i].y + 0.04F, 0.14F, 0.09F, glowing(0xB06C14));
        paint_oval(painter, coins[i].x, coins[i].y, 0.14F, 0.08F, glowing(0xF0BC38));
    }
    PAINT_POLYGON(painter, glowing(0xE09820), {0, -0.62F}, {0.19F, -0.38F}, {0, -0.08F}, {-0.19F, -0.38F});
    PAINT_POLYGON(painter, glowing(0xFFD450), {0, -0.62F}, {0, -0.08F}, {-0.19F, -0.38F});
    PAINT_POLYGON(painter, glowing(0xFFF4B8), {0, -0.62F}, {0.04F, -0.36F}, {-0.19F, -0.38F});
    paint_oval(painter, 0, -0.25F, 0.8F, 0.8F, halo(0xFFB030, 0.35F));
}

// For its portrait. In flight it is drawn as lines, at any angle.
void paint_arrow(Painter *painter, Art art) {
    (void)art;
    painter_outline(painter, 0.6F);
    paint_line(painter, -0.4F, -0.1F, 0.3F, -0.8F, 0.05F, flat(0xE0BC78));
    PAINT_POLYGON(painter, shaded(0xE0E8F4), {0.45F, -0.95F}, {0.36F, -0.68F}, {0.18F, -0.86F});
    PAINT_POLYGON(painter, flat(0xD8483A), {-0.2F, -0.3F}, {-0.24F, -0.14F}, {-0.38F, 0}, {-0.38F, -0.12F});
    PAINT_POLYGON(painter, flat(0xF4F0E4), {-0.2F, -0.3F}, {-0.36F, -0.26F}, {-0.5F, -0.12F},
                  {-0.38F, -0.12F});
}

// A pawn, for a type that the game does not know. The variant gives its hue.
void paint_token(Painter *painter, Art art) {
    float hue = FULL_TURN * (float)art.variant / 256;
    Pixel colour = pixel_of((Rgb){0.7F + 0.28F * cosf(hue), 0.7F + 0.28F * cosf(hue + FULL_TURN / 3),
                                  0.7F + 0.28F * cosf(hue - FULL_TURN / 3)});
    paint_oval(painter, 0.05F, 0.02F, 0.38F, 0.2F, shadow(0.45F));
    painter_outline(painter, 0.8F);
    paint_oval(painter, 0, -0.05F, 0.27F, 0.14F, shaded(pixel_times(colour, 0.8F)));
    paint_limb(painter, (ploy_vec2){0, -0.18F}, (ploy_vec2){0, -0.5F}, 0.18F, 0.08F, shaded(colour));
    paint_oval(painter, 0, -0.64F, 0.17F, 0.17F, shaded(colour));
}

void paint_flame(Painter *painter, Art art) {
    static const Pixel layers[] = {0xF06018, 0xFFB030, 0xFFF4C0};
    float phase = FULL_TURN * (float)art.frame / FLAME_FRAMES;
    for (int i = 0; i < 3; i++) {
        float size = 1 - 0.27F * (float)i;
        ploy_vec2 tip = {0.07F * size * sinf(phase + (float)i),
                         -size * (0.42F + 0.07F * sinf(2 * phase + 1))};
        paint_limb(painter, (ploy_vec2){0, -0.09F}, tip, 0.135F * size, 0.015F, glowing(layers[i]));
    }
    paint_oval(painter, 0, -0.16F, 0.85F, 0.9F, halo(0xFF8428, 0.42F + 0.04F * sinf(3 * phase)));
}

// Of dust or smoke, about its anchor. It grows with its frame.
void paint_puff(Painter *painter, Art art) {
    float radius = 0.14F + 0.055F * (float)art.frame;
    for (int i = 0; i < 5; i++) {
        float size = radius * (1 - 0.15F * (float)i);
        paint_oval(painter, -0.03F * (float)i * radius, -0.05F * (float)i * radius, size, 0.9F * size,
                   glaze(0xD0C8BC, 0.2F));
    }
}

// A glint about its anchor.
void paint_spark(Painter *painter, Art art) {
    (void)art;
    paint_oval(painter, 0, 0, 0.34F, 0.06F, halo(0xFFF0C0, 1.5F));
    paint_oval(painter, 0, 0, 0.06F, 0.34F, halo(0xFFF0C0, 1.5F));
    paint_oval(painter, 0, 0, 0.16F, 0.16F, halo(0xFFE090, 1));
}

// The earth that a zombie breaks through.
void paint_mound(Painter *painter, Art art) {
    paint_oval(painter, 0.04F, 0.02F, 0.5F, 0.26F, shadow(0.5F));
    for (int i = 0; i < 6; i++) {
        float x = 0.13F * ((float)i - 2.5F), size = 0.08F + 0.04F * draw_of(art.variant, i);
        paint_oval(painter, x, 0.1F - 0.9F * x * x, size, 0.75F * size, shaded(i % 2 ? 0x6A5038 : 0x58422E));
    }
}

// A headstone or a cross, askew.
void paint_grave(Painter *painter, Art art) {
    float lean = 0.14F * spread_of(art.variant, 0);
    paint_oval(painter, 0.15F, 0.05F, 0.45F, 0.2F, shadow(0.4F));
    paint_oval(painter, 0, 0.22F, 0.24F, 0.3F, shaded(0x54402C));
    painter_outline(painter, 0.7F);
    if (art.variant % 2) {
        paint_line(painter, 0, -0.04F, lean, -0.85F, 0.14F, shaded(0xB4B4B0));
        paint_line(painter, 0.7F * lean - 0.22F, -0.6F - lean / 3, 0.7F * lean + 0.22F, -0.6F + lean / 3,
                   0.13F, shaded(0xB4B4B0));
        return;
    }
    paint_oval(painter, lean, -0.48F, 0.24F, 0.22F, flat(0xA4A8AC));
    PAINT_POLYGON(painter, flat(0xA4A8AC), {lean - 0.24F, -0.48F}, {lean + 0.24F, -0.48F}, {0.24F, 0},
                  {-0.24F, 0});
    paint_line(painter, lean - 0.1F, -0.44F, lean + 0.1F, -0.44F, 0.04F, flat(0x50545C));
    paint_line(painter, lean / 2 - 0.12F, -0.28F, lean / 2 + 0.12F, -0.28F, 0.04F, flat(0x50545C));
}

// A skull about its anchor, where a horde will rise.
void paint_omen(Painter *painter, Art art) {
    (void)art;
    paint_oval(painter, 0, 0, 1.2F, 1.2F, halo(0xFF2818, 0.9F));
    painter_outline(painter, 0.9F);
    paint_oval(painter, 0, -0.08F, 0.42F, 0.38F, shaded(0xF0E8D4));
    paint_box(painter, -0.22F, 0.15F, 0.22F, 0.44F, flat(0xDCD4C0));
    for (int side = -1; side <= 1; side += 2) {
        paint_oval(painter, 0.17F * (float)side, 0, 0.125F, 0.135F, flat(0x280C0C));
        paint_oval(painter, 0.17F * (float)side, 0.01F, 0.05F, 0.05F, glowing(0xFF4020));
        paint_line(painter, 0.075F * (float)side, 0.31F, 0.075F * (float)side, 0.43F, 0.035F, flat(0x280C0C));
    }
    PAINT_POLYGON(painter, flat(0x280C0C), {0, 0.1F}, {0.06F, 0.23F}, {-0.06F, 0.23F});
}
