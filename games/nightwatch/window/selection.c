// Choosing agents, and giving them orders. Any agent can be inspected; those that obey are units as well.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "window/shell.h"

#define PICK_SLACK 9.0F // points
#define MARKER_SECONDS 0.6

enum { MOST_RINGS = 500 }; // More units than this get dots, which are quicker to draw.

// ---- The list of units

static void add_unit(Shell *shell, ploy_agent agent) {
    Selection *selection = &shell->selection;
    if (!game_obeys(shell->night, agent)) return;
    if (selection->count == selection->room) {
        uint32_t room = 2 * selection->room + 64;
        ploy_agent *units = realloc(selection->units, room * sizeof *units);
        if (!units) return;
        selection->units = units;
        selection->room = room;
    }
    selection->units[selection->count++] = agent;
}

static bool remove_unit(Selection *selection, ploy_agent agent) {
    uint32_t before = selection->count;
    selection->count = 0;
    for (uint32_t i = 0; i < before; i++) {
        if (selection->units[i].bits != agent.bits)
            selection->units[selection->count++] = selection->units[i];
    }
    return selection->count < before;
}

static int by_age(const void *one, const void *other) {
    uint64_t a = ploy_agent_number(*(const ploy_agent *)one),
             b = ploy_agent_number(*(const ploy_agent *)other);
    return (a > b) - (a < b);
}

void selection_refresh(Shell *shell, bool has_jumped) {
    Selection *selection = &shell->selection;
    ploy_world *world = shell->night->world;
    uint32_t before = selection->count;
    selection->count = 0;
    for (uint32_t i = 0; i < before; i++) {
        bool is_repeated =
            selection->count && selection->units[selection->count - 1].bits == selection->units[i].bits;
        if (!is_repeated && ploy_alive(world, selection->units[i]))
            selection->units[selection->count++] = selection->units[i];
    }
    // One who has died stays in the inspector, which tells how; unless others are there to take his place.
    if (!ploy_alive(world, selection->subject)) {
        if (selection->count)
            selection->subject = selection->units[0];
        else if (has_jumped)
            selection->subject = PLOY_NONE;
        selection->is_picked = selection->count > 0;
    }
    if (shell->scene && !selection->is_picked && scene_star(shell->night).bits)
        selection->subject = scene_star(shell->night);
    inspector_observe(shell->inspector, shell->night, selection->subject, has_jumped);
}

// ---- Choosing

static void finish_choice(Shell *shell, ploy_agent subject) {
    Selection *selection = &shell->selection;
    if (selection->count) qsort(selection->units, selection->count, sizeof(ploy_agent), by_age);
    selection->subject = subject;
    selection->is_picked = subject.bits != 0;
    selection_refresh(shell, false);
    if (!selection->subject.bits) shell->is_following = false;

    if (selection->count) note_deed(shell, DEED_SELECTED);
    if (ploy_agent_is(shell->night->world, subject, shell->night->types[KIND_ZOMBIE]))
        note_deed(shell, DEED_SPIED);
    char name[64];
    ploy_agent_name(shell->night->world, selection->subject, name, sizeof name);
    journal(shell, "selected %u, inspecting %s", selection->count, name);
}

void select_none(Shell *shell) {
    shell->selection.count = 0;
    finish_choice(shell, PLOY_NONE);
}

void select_agent(Shell *shell, ploy_agent agent, bool adds) {
    if (adds && !agent.bits) return;
    if (!adds) shell->selection.count = 0;
    bool was_in = remove_unit(&shell->selection, agent);
    if (!was_in && agent.bits) add_unit(shell, agent);
    finish_choice(shell, was_in ? PLOY_NONE : agent);
}

typedef struct Catch {
    Shell *shell;
    const ploy_type *type; // or NULL for any
    ploy_agent stranger;   // one who moves but takes no orders
} Catch;

static void catch_agent(void *user, ploy_agent agent) {
    Catch *haul = user;
    Night *night = haul->shell->night;
    if (haul->type && ploy_agent_type(night->world, agent) != haul->type) return;
    add_unit(haul->shell, agent);
    if (ploy_agent_is(night->world, agent, night->types[KIND_ZOMBIE])) haul->stranger = agent;
}

void select_between(Shell *shell, ploy_vec2 corner, ploy_vec2 other, bool adds) {
    Catch haul = {.shell = shell};
    if (!adds) shell->selection.count = 0;
    field_pick_all(shell->field, corner, other, catch_agent, &haul);
    finish_choice(shell, shell->selection.count ? shell->selection.units[0] : haul.stranger);
}

// All of its type that are in sight.
void select_all_like(Shell *shell, ploy_agent agent, bool adds) {
    Catch haul = {.shell = shell, .type = ploy_agent_type(shell->night->world, agent)};
    Box box = shell->camera.box;
    if (!haul.type) return;
    if (!adds) shell->selection.count = 0;
    field_pick_all(shell->field, camera_place(&shell->camera, (Point){box.x, box.y}),
                   camera_place(&shell->camera, (Point){box.x + box.w, box.y + box.h}), catch_agent, &haul);
    finish_choice(shell, agent);
}

void select_army(Shell *shell, int which) {
    (void)which;
    static const Kind soldiers[] = {KIND_FOOTMAN, KIND_ARCHER};
    shell->selection.count = 0;
    for (size_t i = 0; i < SDL_arraysize(soldiers); i++) {
        for (ploy_span span = {0};
             ploy_span_next(shell->night->world, shell->night->types[soldiers[i]], &span);) {
            for (size_t row = 0; row < span.count; row++) {
                if (span.agents[row].bits) add_unit(shell, span.agents[row]);
            }
        }
    }
    finish_choice(shell, shell->selection.count ? shell->selection.units[0] : PLOY_NONE);
}

ploy_agent agent_under(const Shell *shell, Point point) {
    return field_pick(shell->field, camera_place(&shell->camera, point), PICK_SLACK / shell->camera.zoom);
}

// ---- Orders

void order_selection(Shell *shell, ploy_vec2 place, ploy_agent target, bool is_queued) {
    const Selection *selection = &shell->selection;
    if (!selection->count || !match_takes_orders(shell)) return;
    bool is_attack = ploy_agent_is(shell->night->world, target, shell->night->types[KIND_ZOMBIE]);
    uint32_t count = game_order(shell->night, selection->units, selection->count, place, target, is_queued);
    journal(shell, "%s %u to %.1f, %.1f", is_queued ? "queued" : "ordered", count, (double)place.x,
            (double)place.y);
    if (!count) return;
    memmove(&shell->markers[1], &shell->markers[0], (MOST_MARKERS - 1) * sizeof(Marker));
    shell->markers[0] = (Marker){place, is_attack, shell->now + MARKER_SECONDS};
    note_deed(shell, DEED_ORDERED);
    selection_refresh(shell, false);
}

void stop_selection(Shell *shell, int which) {
    (void)which;
    if (!shell->selection.count || !match_takes_orders(shell)) return;
    game_stop(shell->night, shell->selection.units, shell->selection.count);
    journal(shell, "stopped %u", shell->selection.count);
    selection_refresh(shell, false);
}

// ---- Drawing

static void draw_circle_round(Shell *shell, ploy_agent agent, Colour colour) {
    ploy_vec2 place;
    float radius;
    if (!field_find(shell->field, agent, &place, &radius)) return;
    Point centre = camera_point(&shell->camera, place);
    radius = radius * shell->camera.zoom + 3;
    if (!box_has(box_inset(shell->camera.box, -radius), centre)) return;
    if (shell->selection.count > MOST_RINGS) {
        draw_box(shell->canvas, (Box){centre.x - radius / 4, centre.y - radius / 4, radius / 2, radius / 2},
                 INK);
    } else {
        draw_ring(shell->canvas, centre, radius, 1.5F, colour);
    }
}

// Four arrowheads that close in on the place.
static void draw_marker(Shell *shell, const Marker *marker) {
    float left = (float)((marker->until - shell->now) / MARKER_SECONDS), reach = 3 + 16 * left * left;
    Colour colour = faded(marker->is_attack ? INK_BAD : INK_GOOD, 2 * left);
    Point centre = camera_point(&shell->camera, marker->place), out = {0.7071F, 0.7071F};
    for (int i = 0; i < 4; i++, out = (Point){-out.y, out.x}) {
        Point tip = ploy_vec2_add(centre, ploy_vec2_scale(out, reach));
        Point base = ploy_vec2_add(tip, ploy_vec2_scale(out, 9)), side = {-4 * out.y, 4 * out.x};
        draw_triangle(shell->canvas, tip, ploy_vec2_add(base, side), ploy_vec2_sub(base, side), colour);
    }
}

void draw_selection(Shell *shell) {
    const Mouse *mouse = &shell->mouse;
    for (uint32_t i = 0; i < shell->selection.count; i++)
        draw_circle_round(shell, shell->selection.units[i], faded(INK_GOOD, 0.85F));
    if (mouse->is_inside && mouse->drag == DRAG_NONE && shell->ware == NO_WARE &&
        !button_under(shell, mouse->at))
        draw_circle_round(shell, agent_under(shell, mouse->at), faded(INK, 0.55F));
    for (int i = 0; i < MOST_MARKERS && shell->markers[i].until > shell->now; i++)
        draw_marker(shell, &shell->markers[i]);

    if (mouse->drag != DRAG_BOX) return;
    Point from = camera_point(&shell->camera, mouse->from);
    Box box = {fminf(from.x, mouse->at.x), fminf(from.y, mouse->at.y), fabsf(from.x - mouse->at.x),
               fabsf(from.y - mouse->at.y)};
    draw_box(shell->canvas, box, faded(INK_GOOD, 0.1F));
    draw_outline(shell->canvas, box, 1, faded(INK_GOOD, 0.8F));
}
