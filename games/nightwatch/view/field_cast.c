// Choosing and ordering the cast. It takes linear time, and a crowd costs no more than the ground it covers.
#include "view/field_cast.h"

#include <SDL.h>
#include <stdlib.h>
#include <string.h>

#define MARGIN 10.0F  // in tiles: how far from the view a fire can light it
#define DOT_ZOOM 6.0F // in points to a tile; below it people are dots

// With more zombies than this, only one is drawn in each cell.
enum { THRONG = 6000, CELLS_PER_TILE = 3, DEPTHS = 2048 };
enum { TORCH_GAP = 1, RIM = TORCH_GAP + 1 }; // in tiles; the marks go on for the second round the region
enum { MARK_WALL = 1, MARK_ZOMBIE = 2 };

static bool make_room(Cast *cast, uint32_t count) {
    if (count <= cast->capacity) return true;
    free(cast->actors);
    free(cast->unsorted);
    cast->actors = calloc(count, sizeof *cast->actors);
    cast->unsorted = calloc(count, sizeof *cast->unsorted);
    cast->capacity = cast->actors && cast->unsorted ? count : 0;
    return cast->capacity;
}

static bool clear_marks(Cast *cast, Region region) {
    cast->corner = (ploy_vec2){floorf(region.left) - RIM, floorf(region.top) - RIM};
    int width = CELLS_PER_TILE * ((int)(region.right - region.left) + 2 * RIM + 2);
    int height = CELLS_PER_TILE * ((int)(region.bottom - region.top) + 2 * RIM + 2);
    if (!raster_resize(&cast->marks, width, height)) return false;
    memset(cast->marks.pixels, 0, (size_t)(cast->marks.pitch * height) * sizeof(Pixel));
    return true;
}

static Pixel *mark_at(const Cast *cast, ploy_vec2 place) {
    ploy_vec2 cell = ploy_vec2_scale(ploy_vec2_sub(place, cast->corner), CELLS_PER_TILE);
    return &cast->marks.pixels[(int)cell.y * cast->marks.pitch + (int)cell.x];
}

static ploy_vec2 tile_middle(ploy_vec2 place) {
    return (ploy_vec2){(float)round_down(place.x) + 0.5F, (float)round_down(place.y) + 0.5F};
}

static int depth_of(const Actor *actor, Region region) {
    float share = (actor->foot.y - region.top) / (region.bottom - region.top);
    return (int)within(share * DEPTHS, 0, DEPTHS - 1);
}

static void sort_by_depth(Cast *cast, Region region) {
    uint32_t starts[DEPTHS + 1] = {0};
    for (uint32_t i = 0; i < cast->count; i++) starts[depth_of(&cast->unsorted[i], region) + 1]++;
    for (int i = 0; i < DEPTHS; i++) starts[i + 1] += starts[i];
    for (uint32_t i = 0; i < cast->count; i++)
        cast->actors[starts[depth_of(&cast->unsorted[i], region)]++] = cast->unsorted[i];
}

static void thin_out_zombies(Cast *cast) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cast->count; i++) {
        Actor actor = cast->unsorted[i];
        if (actor.seen->kind == KIND_ZOMBIE) {
            Pixel *mark = mark_at(cast, actor.foot);
            if (*mark & MARK_ZOMBIE) continue;
            *mark |= MARK_ZOMBIE;
        }
        cast->unsorted[kept++] = actor;
    }
    cast->count = kept;
}

static bool has_wall(const Cast *cast, ploy_vec2 middle, ploy_vec2 offset) {
    return *mark_at(cast, ploy_vec2_add(middle, offset)) & MARK_WALL;
}

// A corner needs no join of its own if there is a way round by either side of it.
static uint8_t joins_at(const Cast *cast, ploy_vec2 middle) {
    static const ploy_vec2 sides[] = WALL_SIDES;
    unsigned walls = 0;
    for (int i = 0; i < 8; i++) walls |= (unsigned)has_wall(cast, middle, sides[i]) << i;
    unsigned straight = walls & 0x55;
    return (uint8_t)(walls & ~(straight << 1 | straight >> 1 | straight << 7));
}

// Each tile has a lot, and a torch goes to the wall with the highest of those near it. That spaces them well
// along a wall of any course.
static bool wins_torch(const Cast *cast, ploy_vec2 middle) {
    int x = round_down(middle.x), y = round_down(middle.y);
    if (cast->is_far) return seed_at(x, y) % (2 * TORCH_GAP + 1) == 0;
    for (int down = -TORCH_GAP; down <= TORCH_GAP; down++) {
        for (int right = -TORCH_GAP; right <= TORCH_GAP; right++) {
            bool is_rival = has_wall(cast, middle, (ploy_vec2){(float)right, (float)down});
            if (is_rival && seed_at(x + right, y + down) > seed_at(x, y)) return false;
        }
    }
    return true;
}

// The end of a wall, as at a gate, has a torch, unless the flame would hide a gap to the north.
static void fit_walls(Cast *cast) {
    for (uint32_t i = 0; i < cast->count; i++) {
        Actor *wall = &cast->actors[i];
        if (wall->seen->kind != KIND_WALL) continue;
        ploy_vec2 middle = tile_middle(above(wall->foot, FOOTING));
        wall->joins = cast->is_far ? 0 : joins_at(cast, middle);
        bool is_end = wall->joins && !(wall->joins & (wall->joins - 1));
        wall->has_torch = is_end ? wall->joins != WALL_SOUTH : wins_torch(cast, middle);
    }
}

void cast_gather(Cast *cast, const Census *census, const Lens *lens) {
    Region region = lens_region(lens, MARGIN);
    cast->count = 0;
    cast->is_far = lens->zoom < DOT_ZOOM * lens->density;
    if (!make_room(cast, census->capacity) || (!cast->is_far && !clear_marks(cast, region))) return;

    uint32_t zombies = 0;
    for (uint32_t i = 0; i < census->count; i++) {
        const Sighting *seen = &census->items[i];
        if (cast->is_far && seen->kind == KIND_ZOMBIE) continue;
        ploy_vec2 place = sighting_place(seen, lens->between);
        if (!region_has(region, place)) continue;
        cast->unsorted[cast->count++] = (Actor){.seen = seen, .foot = above(place, -FOOTING)};
        zombies += seen->kind == KIND_ZOMBIE;
        if (seen->kind == KIND_WALL && !cast->is_far) *mark_at(cast, tile_middle(place)) |= MARK_WALL;
    }
    if (zombies > THRONG) thin_out_zombies(cast);
    sort_by_depth(cast, region);
    fit_walls(cast);
}

void cast_free(Cast *cast) {
    free(cast->actors);
    free(cast->unsorted);
    raster_free(&cast->marks);
}
