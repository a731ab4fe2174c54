// The instructions for lists, for the host's kinds of number, and for division that is not of ints.
#include "lang/operations.h"
#include "vm/machine.h"
#include "vm/values.h"

const Instruction *pl_op_float_divide(Machine *m, const Instruction *at) {
    const Operation *operation = &pl_operations[at->n];
    if (pl_float_at(m, at->c) != 0) {
        operation->apply(pl_at(m, at->a), pl_at(m, at->b), pl_at(m, at->c));
    } else {
        pl_machine_complain(m, at, "division by zero");
        memset(pl_at(m, at->a), 0, pl_type_size((ValueType){.kind = operation->result}));
    }
    return at + 1;
}

const Instruction *pl_op_widen(Machine *m, const Instruction *at) {
    pl_widen(pl_at(m, at->a), pl_at(m, at->b), (Storage)at->n);
    return at + 1;
}

const Instruction *pl_op_narrow(Machine *m, const Instruction *at) {
    pl_narrow(pl_at(m, at->a), pl_at(m, at->b), (Storage)at->n);
    return at + 1;
}

// Lists

static List list_at(const Machine *m, const Instruction *at, Operand operand) {
    return pl_list(pl_at(m, operand), pl_site_of(m, at)->syntax->type);
}

// NULL, having reported it, if the list has no such item.
static unsigned char *item_at(const Machine *m, const Instruction *at, const List *list, Operand index) {
    if (pl_bits_at(m, index) < list->count) return list->items + pl_bits_at(m, index) * list->item_size;
    pl_machine_complain(m, at, "there is no item %d in a list of %u", (int)pl_int_at(m, index),
                        (unsigned)list->count);
    return NULL;
}

// Agents that are gone are all none.
static bool are_equal(Machine *m, uint32_t kind, const unsigned char *a, const unsigned char *b,
                      size_t size) {
    if (kind == VALUE_AGENT) {
        ploy_agent first, second;
        memcpy(&first, a, sizeof first);
        memcpy(&second, b, sizeof second);
        return ploy_same(pl_machine_living(m, first, NULL), pl_machine_living(m, second, NULL));
    }
    if (kind < VALUE_FLOAT || kind > VALUE_VEC3) return memcmp(a, b, size) == 0;
    for (size_t offset = 0; offset < size; offset += sizeof(float)) {
        float first, second;
        memcpy(&first, a + offset, sizeof first);
        memcpy(&second, b + offset, sizeof second);
        if (first != second) return false;
    }
    return true;
}

const Instruction *pl_op_list_count(Machine *m, const Instruction *at) {
    pl_set_bits(m, at->a, pl_list(pl_at(m, at->b), (ValueType){.capacity = at->n}).count);
    return at + 1;
}

const Instruction *pl_op_item_get(Machine *m, const Instruction *at) {
    List list = list_at(m, at, at->b);
    const unsigned char *item = item_at(m, at, &list, at->c);
    if (item)
        memmove(pl_at(m, at->a), item, list.item_size);
    else
        memset(pl_at(m, at->a), 0, list.item_size);
    return at + 1;
}

const Instruction *pl_op_item_set(Machine *m, const Instruction *at) {
    List list = list_at(m, at, at->a);
    unsigned char *item = item_at(m, at, &list, at->b);
    if (item) memmove(item, pl_at(m, at->c), list.item_size);
    return at + 1;
}

const Instruction *pl_op_contains(Machine *m, const Instruction *at) {
    List list = list_at(m, at, at->b);
    bool found = false;
    for (uint32_t i = 0; i < list.count && !found; i++)
        found =
            are_equal(m, list.type.kind, list.items + i * list.item_size, pl_at(m, at->c), list.item_size);
    *pl_at(m, at->a) = found;
    return at + 1;
}

const Instruction *pl_op_list_add(Machine *m, const Instruction *at) {
    List list = list_at(m, at, at->a);
    if (list.count == list.type.capacity) {
        pl_machine_complain(m, at, "the list is full, with %u, so nothing is added", (unsigned)list.count);
        return at + 1;
    }
    memmove(list.items + list.count * list.item_size, pl_at(m, at->b), list.item_size);
    pl_set_bits(m, at->a, list.count + 1);
    return at + 1;
}

static void shorten_list(const Machine *m, const Instruction *at, const List *list, uint32_t count) {
    memset(list->items + count * list->item_size, 0, (list->count - count) * list->item_size);
    pl_set_bits(m, at->a, count);
}

const Instruction *pl_op_list_remove(Machine *m, const Instruction *at) {
    List list = list_at(m, at, at->a);
    unsigned char unwanted[sizeof(ploy_vec3)];
    memcpy(unwanted, pl_at(m, at->b), list.item_size);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        const unsigned char *item = list.items + i * list.item_size;
        if (!are_equal(m, list.type.kind, item, unwanted, list.item_size))
            memmove(list.items + kept++ * list.item_size, item, list.item_size);
    }
    shorten_list(m, at, &list, kept);
    return at + 1;
}

const Instruction *pl_op_list_remove_at(Machine *m, const Instruction *at) {
    List list = list_at(m, at, at->a);
    unsigned char *item = item_at(m, at, &list, at->b);
    if (!item) return at + 1;
    memmove(item, item + list.item_size, (list.count - 1 - pl_bits_at(m, at->b)) * list.item_size);
    shorten_list(m, at, &list, list.count - 1);
    return at + 1;
}
