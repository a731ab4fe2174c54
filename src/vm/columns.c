#include "vm/columns.h"

static Space space_of(Operand operand) {
    return (Space)(operand % (1 << SPACE_BITS));
}

enum { AT_ONCE = 8 };

// Copies between a column and the `place` of each frame `i`. Several places are worked out before any is
// written to, since some processors let no load pass a store whose address they do not know yet.
#define FOR_EACH_FRAME(c, action, place)                                                                     \
    do {                                                                                                     \
        const size_t count = (c)->frame_count;                                                               \
        size_t first = 0;                                                                                    \
        for (size_t offsets[AT_ONCE]; first + AT_ONCE <= count; first += AT_ONCE) {                          \
            PL_UNROLL for (size_t j = 0, i = first; j < AT_ONCE; j++, i++) offsets[j] = (place);             \
            PL_UNROLL for (size_t j = 0; j < AT_ONCE; j++) action(base + offsets[j], first + j);             \
        }                                                                                                    \
        for (size_t i = first; i < count; i++) action(base + (place), i);                                    \
    } while (0)
#define GET(at, i) memcpy(&words[i], at, WORD)
#define PUT(at, i) memcpy(at, &words[i], WORD)

static void get_fields(const Columns *c, size_t offset, uint32_t *words) {
    const unsigned char *base = c->fields + offset;
    const uint16_t *rows = c->rows;
    const size_t stride = c->field_stride;
    FOR_EACH_FRAME(c, GET, rows[i] * stride)
        ;
}

static void put_fields(const Columns *c, size_t offset, const uint32_t *words) {
    unsigned char *base = c->fields + offset;
    const uint16_t *rows = c->rows;
    const size_t stride = c->field_stride;
    FOR_EACH_FRAME(c, PUT, rows[i] * stride)
        ;
}

static void get_states(const Columns *c, size_t offset, uint32_t *words) {
    const unsigned char *base = c->states + offset;
    const size_t stride = c->state_stride, count = c->frame_count;
    PL_UNROLL for (size_t i = 0; i < count; i++) GET(base + i * stride, i);
}

static void put_states(const Columns *c, size_t offset, const uint32_t *words) {
    unsigned char *base = c->states + offset;
    const size_t stride = c->state_stride, count = c->frame_count;
    PL_UNROLL for (size_t i = 0; i < count; i++) PUT(base + i * stride, i);
}

static void get_variables(const Columns *c, size_t offset, uint32_t *words) {
    for (size_t i = 0; i < c->frame_count; i++) {
        words[i] = 0;
        if (offset + WORD <= c->variables[i].size) GET(c->variables[i].start + offset, i);
    }
}

static void put_variables(const Columns *c, size_t offset, const uint32_t *words) {
    for (size_t i = 0; i < c->frame_count; i++) {
        if (offset + WORD <= c->variables[i].size) PUT(c->variables[i].start + offset, i);
    }
}

// The loops read whole blocks, so the last gets something where it has no frames.
static void pad_column(const Columns *c, uint32_t *words) {
    if (c->frame_count % BLOCK_FRAMES)
        c->loops->fill(words + c->frame_count / BLOCK_FRAMES * BLOCK_FRAMES, 0, 1);
}

void pl_columns_read_states(const Columns *c, size_t offset, uint32_t *words) {
    pad_column(c, words);
    get_states(c, offset, words);
}

uint32_t *pl_column_gather(Columns *c, Operand word) {
    Space space = space_of(word);
    size_t offset = word >> SPACE_BITS;
    if (c->count == MOST_COLUMNS || offset % WORD || space == SPACE_HEARD) return NULL;
    uint32_t *words = c->words[c->count], same = 0;
    c->operands[c->count++] = word;
    if (space == SPACE_DATA || space == SPACE_SCRATCH) {
        if (space == SPACE_DATA) memcpy(&same, c->data + offset, WORD);
        c->loops->fill(words, same, (c->frame_count + BLOCK_FRAMES - 1) / BLOCK_FRAMES);
        return words;
    }
    pad_column(c, words);
    if (space == SPACE_SELF)
        get_fields(c, offset, words);
    else if (!c->variables)
        get_states(c, offset, words);
    else
        get_variables(c, offset, words);
    return words;
}

const unsigned char *pl_columns_home(const Columns *c, Operand operand, size_t frame) {
    size_t offset = operand >> SPACE_BITS;
    switch (space_of(operand)) {
    case SPACE_DATA: return c->data + offset;
    case SPACE_SELF: return c->fields + c->rows[frame] * c->field_stride + offset;
    case SPACE_VARS:
        return (c->variables ? c->variables[frame].start : c->states + frame * c->state_stride) + offset;
    default: return NULL;
    }
}

void pl_columns_scatter(const Columns *c) {
    for (uint32_t left = c->written; left; left &= left - 1) {
        const uint32_t *words = c->words[pl_lowest_bit(left)];
        Operand operand = c->operands[pl_lowest_bit(left)];
        size_t offset = operand >> SPACE_BITS;
        if (space_of(operand) == SPACE_SELF)
            put_fields(c, offset, words);
        else if (space_of(operand) == SPACE_VARS && !c->variables)
            put_states(c, offset, words);
        else if (space_of(operand) == SPACE_VARS)
            put_variables(c, offset, words);
    }
}

void pl_columns_hand_over(const Columns *c, size_t frame, void *scratch) {
    for (uint32_t left = c->written; left; left &= left - 1) {
        Operand operand = c->operands[pl_lowest_bit(left)];
        if (space_of(operand) == SPACE_SCRATCH)
            memcpy((unsigned char *)scratch + (operand >> SPACE_BITS), &c->words[pl_lowest_bit(left)][frame],
                   WORD);
    }
}
