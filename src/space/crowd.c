// Making a crowd, adding points to it and listing them.
#include <string.h>

#include "base/error.h"
#include "space/crowd_index.h"

ploy_crowd *ploy_crowd_create(const ploy_crowd_def *def, ploy_error *error) {
    ploy_crowd_def settings;
    if (pl_def_read(&settings, sizeof settings, def, __func__, error) != PLOY_OK) return NULL;
    ploy_crowd *crowd = pl_alloc(&settings.allocator, 1, sizeof *crowd);
    if (!crowd) {
        pl_error(error, PLOY_ERROR_MEMORY, "%s: out of memory", __func__);
        return NULL;
    }
    crowd->allocator = settings.allocator;
    crowd->portable = settings.portable;
    return crowd;
}

void ploy_crowd_free(ploy_crowd *crowd) {
    if (!crowd) return;
    ploy_allocator allocator = crowd->allocator;
    PL_ARRAY_FREE(&allocator, crowd->lattices);
    PL_ARRAY_FREE(&allocator, crowd->words);
    PL_ARRAY_FREE(&allocator, crowd->positions);
    PL_ARRAY_FREE(&allocator, crowd->numbers);
    PL_ARRAY_FREE(&allocator, crowd->keys);
    PL_ARRAY_FREE(&allocator, crowd->added_keys);
    for (uint32_t party = 0; party < PLOY_CROWD_PARTIES; party++)
        PL_ARRAY_FREE(&allocator, crowd->added[party]);
    PL_ARRAY_FREE(&allocator, crowd->cell_of_point);
    PL_ARRAY_FREE(&allocator, crowd->unsorted);
    pl_free(&allocator, crowd, 1, sizeof *crowd);
}

void ploy_crowd_clear(ploy_crowd *crowd) {
    if (!crowd) return;
    crowd->added_keys.count = 0;
    for (uint32_t party = 0; party < PLOY_CROWD_PARTIES; party++) crowd->added[party].count = 0;
}

uint32_t ploy_crowd_count(const ploy_crowd *crowd) {
    return crowd ? crowd->count : 0;
}

PL_INLINE ploy_status make_room_for_keys(ploy_crowd *crowd, uint32_t more, const char *function,
                                         ploy_error *error) {
    if (more > PLOY_CROWD_MAX_POINTS - crowd->added_keys.count)
        return pl_error(error, PLOY_ERROR_LIMIT,
                        "%s: a crowd holds at most %u points; call ploy_crowd_clear before each refill",
                        function, PLOY_CROWD_MAX_POINTS);
    if (!PL_RESERVE(&crowd->allocator, crowd->added_keys, crowd->added_keys.count + more))
        return pl_error(error, PLOY_ERROR_MEMORY, "%s: out of memory", function);
    return PLOY_OK;
}

PL_INLINE ploy_status add_to_party(ploy_crowd *crowd, uint32_t party, ploy_vec2 position, uint32_t number,
                                   const char *function, ploy_error *error) {
    if (PL_UNLIKELY(party >= PLOY_CROWD_PARTIES))
        return pl_error(error, PLOY_ERROR_ARGUMENT, "%s: point %u is of party %u; parties go from 0 to 31",
                        function, (unsigned)number, (unsigned)party);
    if (PL_UNLIKELY(!pl_crowd_is_somewhere(position))) return PLOY_OK;
    if (PL_UNLIKELY(!PL_RESERVE(&crowd->allocator, crowd->added[party], crowd->added[party].count + 1)))
        return pl_error(error, PLOY_ERROR_MEMORY, "%s: out of memory", function);
    // Adding 0 turns -0 into 0, so that equal positions have equal bits.
    crowd->added[party].items[crowd->added[party].count++] =
        (pl_crowd_point){{position.x + 0.0f, position.y + 0.0f}, number};
    return PLOY_OK;
}

ploy_status ploy_crowd_add(ploy_crowd *crowd, ploy_vec2 position, uint32_t party, uint64_t key,
                           ploy_error *error) {
    if (!crowd) return pl_error(error, PLOY_ERROR_ARGUMENT, "%s: `crowd` is NULL", __func__);
    ploy_status status = make_room_for_keys(crowd, 1, __func__, error);
    if (status == PLOY_OK)
        status = add_to_party(crowd, party, position, crowd->added_keys.count, __func__, error);
    if (status == PLOY_OK) crowd->added_keys.items[crowd->added_keys.count++] = key;
    return status;
}

static void take_back_points_from(ploy_crowd *crowd, uint32_t number) {
    for (uint32_t party = 0; party < PLOY_CROWD_PARTIES; party++) {
        uint32_t *count = &crowd->added[party].count;
        while (*count && crowd->added[party].items[*count - 1].number >= number) --*count;
    }
}

ploy_status ploy_crowd_add_many(ploy_crowd *crowd, const ploy_crowd_points *points, ploy_error *error) {
    if (!crowd || !points)
        return pl_error(error, PLOY_ERROR_ARGUMENT, "%s: `%s` is NULL", __func__, crowd ? "points" : "crowd");
    ploy_crowd_points from;
    ploy_status status = pl_def_read(&from, sizeof from, points, __func__, error);
    if (status != PLOY_OK) return status;
    if (from.count && !from.positions)
        return pl_error(error, PLOY_ERROR_ARGUMENT, "%s: `positions` is NULL but `count` is not 0", __func__);
    status = make_room_for_keys(crowd, from.count, __func__, error);
    if (status != PLOY_OK) return status;

    size_t position_stride = from.position_stride ? from.position_stride : sizeof *from.positions;
    size_t key_stride = from.key_stride ? from.key_stride : sizeof *from.keys;
    size_t party_stride = from.party_stride ? from.party_stride : sizeof *from.parties;
    uint32_t first = crowd->added_keys.count;
    for (uint32_t i = 0; i < from.count; i++) {
        // Copied as bytes, since a stride need not keep items aligned.
        ploy_vec2 position;
        memcpy(&position, (const char *)from.positions + i * position_stride, sizeof position);
        uint64_t key = first + i;
        if (from.keys) memcpy(&key, (const char *)from.keys + i * key_stride, sizeof key);
        crowd->added_keys.items[first + i] = key;
        uint32_t party = from.parties ? from.parties[i * party_stride] : from.party;
        status = add_to_party(crowd, party, position, first + i, __func__, error);
        if (PL_UNLIKELY(status != PLOY_OK)) {
            take_back_points_from(crowd, first);
            return status;
        }
    }
    crowd->added_keys.count += from.count;
    return PLOY_OK;
}

ploy_status ploy_crowd_list(const ploy_crowd *crowd, ploy_vec2 *positions, uint64_t *keys, uint8_t *parties,
                            uint32_t capacity, ploy_error *error) {
    if (!crowd) return pl_error(error, PLOY_ERROR_ARGUMENT, "%s: `crowd` is NULL", __func__);
    if (crowd->count && (capacity < crowd->count || !positions || !keys || !parties))
        return pl_error(error, PLOY_ERROR_ARGUMENT, "%s: each of the three arrays needs room for %u points",
                        __func__, (unsigned)crowd->count);
    for (uint32_t i = 0; i < crowd->count; i++) { // A point that is nowhere is in no lattice.
        positions[i] = (ploy_vec2){NAN, NAN};
        keys[i] = 0;
        parties[i] = 0;
    }
    for (uint32_t left = crowd->parties; left; left &= left - 1) {
        uint8_t party = (uint8_t)pl_lowest_bit(left);
        const pl_crowd_lattice *lattice = &crowd->lattices.items[party];
        for (uint32_t i = lattice->begin, end = i + lattice->count; i < end; i++) {
            uint32_t number = crowd->numbers.items[i];
            positions[number] = crowd->positions.items[i];
            keys[number] = crowd->keys.items[i];
            parties[number] = party;
        }
    }
    return PLOY_OK;
}
