// The lines on the field, and their key. Each kind has a pattern as well as a colour.
#include <math.h>

#include "view/inspector_parts.h"

typedef struct Stroke {
    const char *meaning;
    Colour colour;
    float width, dash, gap; // in points; without a gap it is solid
    float apart;            // of two lines side by side, or 0 for one
} Stroke;

static const Stroke strokes[THREAD_KINDS] = {
    [THREAD_HOLDS] = {"holds", {255, 196, 84, 235}, 2, 0, 0, 0},
    [THREAD_CLAIMS] = {"claims", {226, 140, 255, 235}, 1.2F, 0, 0, 7},
    [THREAD_SENSES] = {"senses", {120, 214, 255, 220}, 2, 2, 4, 0},
    [THREAD_GOES] = {"goes to", {126, 224, 140, 225}, 1.6F, 8, 5, 0},
    [THREAD_HELD_BY] = {"held by", {255, 112, 96, 225}, 1.2F, 0, 0, 0},
};

static Point along(Point from, Point way, float length) {
    return ploy_vec2_add(from, ploy_vec2_scale(way, length));
}

// Narrows a stretch of a line to where one coordinate is within bounds.
static void narrow(float start, float way, float low, float high, float *from, float *to) {
    if (fabsf(way) < 1e-6F) {
        if (start < low || start > high) *to = -1;
        return;
    }
    float one = (low - start) / way, other = (high - start) / way;
    *from = fmaxf(*from, fminf(one, other));
    *to = fminf(*to, fmaxf(one, other));
}

// Only what lies within `bounds` is drawn, so a far goal costs no more than a near one.
static void draw_stroke(Canvas *canvas, Box bounds, Point start, Point end, const Stroke *stroke,
                        float strength) {
    float from = 0, to = ploy_vec2_distance(start, end);
    if (!(to > 0 && to < 1e6F)) return;
    Point way = ploy_vec2_scale(ploy_vec2_sub(end, start), 1 / to), side = {-way.y, way.x};
    narrow(start.x, way.x, bounds.x, bounds.x + bounds.w, &from, &to);
    narrow(start.y, way.y, bounds.y, bounds.y + bounds.h, &from, &to);
    if (to <= from) return;

    Colour colour = faded(stroke->colour, strength);
    if (stroke->gap > 0) {
        float period = stroke->dash + stroke->gap;
        for (int i = (int)(from / period); (float)i * period < to; i++) {
            float at = (float)i * period;
            draw_line(canvas, along(start, way, at), along(start, way, fminf(at + stroke->dash, to)),
                      stroke->width, colour);
        }
        return;
    }
    for (int i = 0; i < (stroke->apart > 0 ? 2 : 1); i++) {
        Point origin = along(start, side, stroke->apart * ((float)i - 0.5F));
        draw_line(canvas, along(origin, way, from), along(origin, way, to), stroke->width, colour);
    }
}

static void draw_sense(Canvas *canvas, const Camera *camera, Point centre, float radius) {
    const Stroke *stroke = &strokes[THREAD_SENSES];
    if (!(radius < 1e4F)) return;
    int dots = (int)SDL_clamp(2 * PLOY_PI * radius / 7, 12, 720);
    for (int i = 0; i < dots; i++) {
        Point way = ploy_vec2_from_angle(2 * PLOY_PI * (float)i / (float)dots),
              dot = along(centre, way, radius);
        if (box_has(camera->box, dot))
            draw_line(canvas, dot, along(dot, (Point){-way.y, way.x}, stroke->dash), stroke->width,
                      faded(stroke->colour, 0.7F));
    }
}

#define CLEARANCE 4.0F // points

// An end of a line on the canvas, and the room to leave round it.
typedef struct Knot {
    Point at;
    float radius;
} Knot;

static bool find_knot(const Field *field, const Camera *camera, ploy_agent agent, ploy_vec2 place,
                      Knot *knot) {
    float radius = 0;
    if (agent.bits && !field_find(field, agent, &place, &radius)) return false;
    *knot = (Knot){camera_point(camera, place), radius * camera->zoom + CLEARANCE};
    return isfinite(knot->at.x) && isfinite(knot->at.y);
}

// Lines of different kinds often join the same two, so each keeps to a lane of its own.
static void draw_thread(Canvas *canvas, const Camera *camera, const Thread *thread, Knot from, Knot to) {
    static const float lanes[THREAD_KINDS] = {[THREAD_SENSES] = 7, [THREAD_GOES] = -8, [THREAD_HELD_BY] = -5};
    const Stroke *stroke = &strokes[thread->kind];
    float strength = thread->is_covered ? 0.6F : 1;
    bool is_marked = thread->kind == THREAD_GOES
                         ? thread->agent.bits || to.radius <= CLEARANCE
                         : thread->kind == THREAD_HOLDS || thread->kind == THREAD_CLAIMS;
    if (is_marked && box_has(camera->box, to.at))
        draw_ring(canvas, to.at, to.radius + (thread->kind == THREAD_CLAIMS ? 4.0F : 0), 1.5F,
                  faded(stroke->colour, strength));
    if (ploy_vec2_distance(from.at, to.at) <= from.radius + to.radius) return;

    Point way = ploy_vec2_normalize(ploy_vec2_sub(to.at, from.at)), side = {-way.y, way.x};
    float lane = to.radius > CLEARANCE ? lanes[thread->kind] : 0;
    // From the far end, so that dashes stand still as the agent walks up to it.
    draw_stroke(canvas, camera->box, along(along(to.at, way, -to.radius), side, lane),
                along(along(from.at, way, from.radius), side, lane), stroke, strength);
}

// A goal at which someone stands who is held, as a bonus is, makes way for that line.
static Knot widen_goal(const Mind *mind, const Field *field, const Camera *camera, Knot goal) {
    for (uint32_t i = 0; i < mind->thread_count; i++) {
        const Thread *thread = &mind->threads[i];
        Knot held;
        if (thread->kind == THREAD_HOLDS && find_knot(field, camera, thread->agent, thread->place, &held) &&
            ploy_vec2_distance(held.at, goal.at) < held.radius)
            return (Knot){goal.at, held.radius};
    }
    return goal;
}

void inspector_draw_lines(Inspector *inspector, const Field *field, const Camera *camera) {
    const Mind *mind = &inspector->mind;
    Knot self;
    if (!mind->agent.bits || mind->is_gone || !find_knot(field, camera, mind->agent, (ploy_vec2){0}, &self))
        return;
    if (mind->sense > 0) draw_sense(inspector->canvas, camera, self.at, mind->sense * camera->zoom);
    draw_ring(inspector->canvas, self.at, self.radius, 1.5F, faded(INK, 0.9F));
    Knot last_goal = self;
    for (uint32_t i = 0; i < mind->thread_count; i++) {
        const Thread *thread = &mind->threads[i];
        Knot end;
        if (!find_knot(field, camera, thread->agent, thread->place, &end)) continue;
        bool is_goal = thread->kind == THREAD_GOES;
        if (is_goal) end = widen_goal(mind, field, camera, end);
        draw_thread(inspector->canvas, camera, thread, is_goal ? last_goal : self, end);
        if (is_goal) last_goal = end;
    }
}

// The kinds that are on the field now are brighter.
void draw_key(Inspector *inspector, Box box) {
    enum { SAMPLE = 18, BETWEEN = 4 };
    Canvas *canvas = inspector->canvas;
    const Mind *mind = &inspector->mind;
    float spare = box.w;
    for (int kind = 0; kind < THREAD_KINDS; kind++)
        spare -= SAMPLE + BETWEEN + text_width(canvas, FONT_SMALL, strokes[kind].meaning);

    draw_box(canvas, (Box){box.x, box.y, box.w, 1}, faded(PANEL_EDGE, 0.6F));
    Point at = {box.x, box.y + box.h / 2};
    for (int kind = 0; kind < THREAD_KINDS; kind++) {
        Stroke sample = strokes[kind];
        sample.apart /= 2;
        bool is_shown = kind == THREAD_SENSES ? mind->sense > 0 : mind_has_thread(mind, (ThreadKind)kind);
        float strength = is_shown && !mind->is_gone ? 1 : 0.45F;
        draw_stroke(canvas, box, at, (Point){at.x + SAMPLE, at.y}, &sample, strength);
        at.x = draw_text(canvas, FONT_SMALL, (Point){at.x + SAMPLE + BETWEEN, at.y - 7},
                         faded(INK, 0.85F * strength), sample.meaning) +
               spare / (THREAD_KINDS - 1);
    }
}
