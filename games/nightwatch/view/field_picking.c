// Finding agents where they were drawn.
#include "view/field_looks.h"
#include "view/field_parts.h"

// An arrow is drawn high above the place that it has in the night.
static ploy_vec2 drawn_place(const Field *field, const Sighting *seen) {
    ploy_vec2 place = sighting_place(seen, field->between);
    return seen->kind == KIND_ARROW ? above(place, arrow_height(seen, field->between, 0) - FOOTING) : place;
}

bool field_find(const Field *field, ploy_agent agent, ploy_vec2 *place, float *radius) {
    const Sighting *seen = census_find(field->census, agent);
    if (!seen) return false;
    if (place) *place = drawn_place(field, seen);
    if (radius) *radius = radius_of(seen->kind);
    return true;
}

// From the upright line through its picture.
static float distance_from(const Field *field, const Sighting *seen, ploy_vec2 place) {
    ploy_vec2 offset = ploy_vec2_sub(place, drawn_place(field, seen));
    float tall = seen->kind == KIND_ARROW
                     ? 0
                     : fmaxf(height_of(seen->kind) - FOOTING - 0.7F * radius_of(seen->kind), 0);
    offset.y -= within(offset.y, -tall, 0);
    return sqrtf(ploy_vec2_dot(offset, offset));
}

ploy_agent field_pick(const Field *field, ploy_vec2 place, float slack) {
    struct {
        ploy_agent agent;
        float distance;
    } best[2] = {{.distance = INFINITY}, {.distance = INFINITY}}; // of those that move, and of buildings
    for (uint32_t i = 0; i < field->census->count; i++) {
        const Sighting *seen = &field->census->items[i];
        float distance = distance_from(field, seen, place);
        int rank = is_building(seen->kind);
        if (distance <= 0.85F * radius_of(seen->kind) + slack && distance < best[rank].distance) {
            best[rank].agent = seen->agent;
            best[rank].distance = distance;
        }
    }
    return best[0].agent.bits ? best[0].agent : best[1].agent;
}

void field_pick_all(const Field *field, ploy_vec2 corner, ploy_vec2 other,
                    void (*take)(void *user, ploy_agent agent), void *user) {
    Region region = {fminf(corner.x, other.x), fminf(corner.y, other.y), fmaxf(corner.x, other.x),
                     fmaxf(corner.y, other.y)};
    for (uint32_t i = 0; i < field->census->count; i++) {
        const Sighting *seen = &field->census->items[i];
        if (region_has(region, drawn_place(field, seen))) take(user, seen->agent);
    }
}
