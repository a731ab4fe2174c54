// Which part of the land is shown where.
#ifndef NIGHTWATCH_CAMERA_H
#define NIGHTWATCH_CAMERA_H

#include "view/canvas.h"

typedef struct Camera {
    Box box;          // of the canvas
    ploy_vec2 centre; // the place, in tiles, that is in the middle of that
    float zoom;       // points to a tile
} Camera;

static inline Point camera_point(const Camera *camera, ploy_vec2 place) {
    return (Point){camera->box.x + camera->box.w / 2 + (place.x - camera->centre.x) * camera->zoom,
                   camera->box.y + camera->box.h / 2 + (place.y - camera->centre.y) * camera->zoom};
}

static inline ploy_vec2 camera_place(const Camera *camera, Point point) {
    return (ploy_vec2){camera->centre.x + (point.x - camera->box.x - camera->box.w / 2) / camera->zoom,
                       camera->centre.y + (point.y - camera->box.y - camera->box.h / 2) / camera->zoom};
}

#endif
