#include "app/picture.h"

#include <stdio.h>

#include "sim/agents.h"

// A character is twice as high as it is wide, and so is the patch of ground that it stands for.
enum { COLUMNS = 64, ROWS = 24, MARGIN = 4 };

// Where several share a character, the last of these is drawn.
static const struct {
    Kind kind;
    char glyph;
    const char *name;
} figures[] = {
    {KIND_BONUS, '$', "bonus"}, {KIND_HOUSE, '^', "house"},   {KIND_ZOMBIE, 'z', "zombie"},
    {KIND_PEON, 'p', "peon"},   {KIND_ARCHER, 'a', "archer"}, {KIND_FOOTMAN, 'f', "footman"},
    {KIND_WALL, '#', "wall"},   {KIND_HALL, 'H', "hall"},
};
enum { FIGURES = sizeof figures / sizeof figures[0] };

typedef struct Picture {
    ploy_vec2 corner;
    float column_width; // in tiles
    int rows;
    char glyphs[ROWS][COLUMNS];
} Picture;

static void draw_land(Picture *picture, const ploy_grid *grid) {
    for (int row = 0; row < picture->rows; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            ploy_vec2 offset = {(float)column + 0.5f, (float)row * 2 + 1};
            ploy_vec2 place = ploy_vec2_add(picture->corner, ploy_vec2_scale(offset, picture->column_width));
            ploy_tile_kind kind = ploy_grid_kind(grid, ploy_tile_at(place));
            picture->glyphs[row][column] = kind == PLOY_TILE_ROCK ? '%' : kind == PLOY_TILE_WATER ? '~' : '.';
        }
    }
}

static void draw_figures(Picture *picture, ploy_world *world, const ploy_type *type, char glyph) {
    for (ploy_span span = {0}; ploy_span_next(world, type, &span);) {
        for (size_t i = 0; i < span.count; i++) {
            if (!span.agents[i].bits) continue;
            ploy_vec2 offset = ploy_vec2_sub(position_of(world, span.agents[i]), picture->corner);
            float column = offset.x / picture->column_width, row = offset.y / picture->column_width / 2;
            if (column >= 0 && column < COLUMNS && row >= 0 && row < (float)picture->rows)
                picture->glyphs[(int)row][(int)column] = glyph;
        }
    }
}

void print_picture(const Night *night) {
    int rows = (int)night->setting.town_radius + MARGIN, scale = (rows + ROWS - 1) / ROWS;
    Picture picture = {.column_width = (float)scale, .rows = (rows + scale - 1) / scale};
    picture.corner.x = (float)night->setting.halls[0].x - picture.column_width * COLUMNS / 2;
    picture.corner.y = (float)night->setting.halls[0].y - picture.column_width * (float)picture.rows;

    draw_land(&picture, night->grid);
    for (int i = 0; i < FIGURES; i++)
        draw_figures(&picture, night->world, night->types[figures[i].kind], figures[i].glyph);
    for (int row = 0; row < picture.rows; row++) printf("  %.*s\n", COLUMNS, picture.glyphs[row]);
    for (int i = FIGURES - 1; i >= 0; i--)
        printf("%s  %c %s", i == 2 ? "\n" : "", figures[i].glyph, figures[i].name);
    puts("  % rock  ~ water\n");
}
