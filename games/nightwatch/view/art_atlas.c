// Sprites lie one after another in a block. When that or their table is full, all are forgotten at once.
#include "view/art.h"

#include <stdlib.h>
#include <string.h>

enum { STOCK_SIZES = 8, SLOTS = 8192, MOST_SPRITES = SLOTS / 2, MOST_TEXELS = 6 << 20 };

_Static_assert(MOST_TEXELS >= PAINTER_MOST_SCALE * PAINTER_SHEET * PAINTER_MOST_SCALE * PAINTER_SHEET,
               "any one sprite must fit");

typedef struct Slot {
    Art art;
    float scale;
    Sprite sprite; // without texels if the slot is free
} Slot;

struct Atlas {
    Painter *painter;
    int sprite_count, texel_count;
    Slot slots[SLOTS];
    Texel texels[MOST_TEXELS];
};

Atlas *atlas_create(void) {
    Atlas *atlas = calloc(1, sizeof *atlas);
    if (atlas) atlas->painter = painter_create();
    if (atlas && atlas->painter) return atlas;
    free(atlas);
    return NULL;
}

void atlas_free(Atlas *atlas) {
    if (atlas) painter_free(atlas->painter);
    free(atlas);
}

static uint32_t bits_of(Art art) {
    return (uint32_t)art.subject << 24 | (uint32_t)art.variant << 16 | (uint32_t)art.frame << 8 | art.turn;
}

// The sprite's slot, or the free one where it belongs.
static Slot *slot_for(Atlas *atlas, Art art, float scale) {
    for (uint32_t i = scramble(bits_of(art)) + (uint32_t)(scale * 997);; i++) {
        Slot *slot = &atlas->slots[i % SLOTS];
        if (!slot->sprite.texels || (bits_of(slot->art) == bits_of(art) && slot->scale == scale)) return slot;
    }
}

float atlas_stock_scale(float scale) {
    float unit = 1.0F / STOCK_SIZES;
    for (int i = 0; i < 8 && scale >= 2 * STOCK_SIZES * unit; i++) unit *= 2;
    return unit * (float)round_down(within(scale, 1, PAINTER_MOST_SCALE) / unit + 0.5F);
}

const Sprite *atlas_sprite(Atlas *atlas, Art art, float scale) {
#define SUBJECT_ENTRY(SUBJECT, name) paint_##name,
    static void (*const painters[])(Painter *, Art) = {ART_SUBJECTS(SUBJECT_ENTRY)};
    scale = atlas_stock_scale(scale);
    Slot *slot = slot_for(atlas, art, scale);
    if (slot->sprite.texels) return &slot->sprite;

    painter_begin(atlas->painter, scale);
    painters[art.subject](atlas->painter, art);
    Sprite sprite = painter_measure(atlas->painter);
    int size = sprite.width * sprite.height;
    if (atlas->sprite_count == MOST_SPRITES || size > MOST_TEXELS - atlas->texel_count) {
        memset(atlas->slots, 0, sizeof atlas->slots);
        atlas->sprite_count = atlas->texel_count = 0;
        slot = slot_for(atlas, art, scale);
    }
    Texel *texels = atlas->texels + atlas->texel_count;
    painter_finish(atlas->painter, texels);
    sprite.texels = texels;
    *slot = (Slot){art, scale, sprite};
    atlas->sprite_count++;
    atlas->texel_count += size;
    return &slot->sprite;
}
