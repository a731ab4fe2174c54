#include "debug/positions.h"

#include <float.h>
#include <math.h>

#include "runtime/members.h"

// A field that is one value, and of a kind from `first` to `last`; or a coordinate of no kind.
static struct Coordinate field_called(const Type *type, const char *name, ploy_kind first, ploy_kind last) {
    const ploy_member *field = pl_member_find(type->def.members, name);
    bool fits =
        field && field->kind >= first && field->kind <= last && field->size == pl_kind_size(field->kind);
    return fits ? (struct Coordinate){field->kind, field->offset} : (struct Coordinate){0};
}

Locator pl_locator(const Debugger *d, const Shard *shard) {
    static const char *const names[] = {"position", "pos", "location"};
    for (size_t i = 0; i < PL_COUNT(names); i++) {
        struct Coordinate vector = field_called(shard->type, names[i], PLOY_KIND_VEC2, PLOY_KIND_VEC3);
        if (vector.kind)
            return (Locator){d,
                             shard,
                             {PLOY_KIND_FLOAT, vector.offset},
                             {PLOY_KIND_FLOAT, vector.offset + (uint32_t)sizeof(float)}};
    }
    return (Locator){d, shard, field_called(shard->type, "x", PLOY_KIND_BYTE, PLOY_KIND_DOUBLE),
                     field_called(shard->type, "y", PLOY_KIND_BYTE, PLOY_KIND_DOUBLE)};
}

static float read_coordinate(struct Coordinate coordinate, const unsigned char *fields) {
    ploy_value v = {0};
    if (coordinate.kind == PLOY_KIND_FLOAT) {
        memcpy(&v.as, fields + coordinate.offset, sizeof(float));
        return v.as.f32;
    }
    memcpy(&v.as, fields + coordinate.offset, pl_kind_size(coordinate.kind));
    switch (coordinate.kind) {
    case PLOY_KIND_BYTE: return v.as.byte;
    case PLOY_KIND_INT8: return v.as.i8;
    case PLOY_KIND_INT16: return v.as.i16;
    case PLOY_KIND_UINT16: return v.as.u16;
    case PLOY_KIND_INT: return (float)v.as.i32;
    case PLOY_KIND_UINT: return (float)v.as.u32;
    case PLOY_KIND_INT64: return (float)v.as.i64;
    case PLOY_KIND_UINT64: return (float)v.as.u64;
    case PLOY_KIND_DOUBLE: return fabs(v.as.f64) <= FLT_MAX ? (float)v.as.f64 : INFINITY;
    default: return 0;
    }
}

bool pl_locate(const Locator *locator, uint32_t row, ploy_vec2 *position) {
    const Shard *shard = locator->shard;
    const Debugger *d = locator->debugger;
    bool is_placed = shard->ids[row].bits && (d->def.locate || locator->x.kind);
    *position = (ploy_vec2){0};
    if (is_placed && d->def.locate) {
        bool was_loading = d->world->loading;
        d->world->loading = true;
        is_placed = d->def.locate(d->def.user, shard->ids[row], position);
        d->world->loading = was_loading;
    } else if (is_placed) {
        const unsigned char *fields = shard->fields + (size_t)row * shard->stride;
        *position = (ploy_vec2){read_coordinate(locator->x, fields), read_coordinate(locator->y, fields)};
    }
    return is_placed && isfinite(position->x) && isfinite(position->y);
}

void pl_write_coordinate(JsonWriter *w, const char *key, float value) {
    if (fabsf(value) < 1e12F)
        pl_json_decimal(w, key, llround((double)value * 100), 2);
    else
        pl_json_real(w, key, value, 9);
}

void pl_write_position(const Debugger *d, JsonWriter *w, const char *key, ploy_agent agent) {
    const Shard *shard = pl_shard_of(d->world, agent);
    Locator locator = shard ? pl_locator(d, shard) : (Locator){0};
    ploy_vec2 position;
    if (!shard || !pl_locate(&locator, pl_row_of(agent), &position)) {
        pl_json_null(w, key);
        return;
    }
    pl_json_array(w, key);
    pl_write_coordinate(w, NULL, position.x);
    pl_write_coordinate(w, NULL, position.y);
    pl_json_end_array(w);
}
