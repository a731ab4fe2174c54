// The probe's copy of a program's code, which has traps in it.
//
// A trap cannot simply take the place of a statement's first instruction. A repeat comes back to that,
// several statements can share it, and a `break` has none once the jumps are shortened. So the code is laid
// out a second time behind the first, with its jumps as they were written and with room for the traps.
//
// An instruction whose index a frame can keep still runs in its old place, and leads back into the copy. So
// frames, snapshots and saves are the same with the copy as without, and the machine need not know of it.
#include "debug/probe_parts.h"

// The `n` of a TRAP.
typedef enum TrapKind {
    TRAP_NONE,
    TRAP_STOP, // the target b at the stop c; with an a, unless the PASS that follows is about to wait on that
    // These come before the instruction whose old index is c.
    TRAP_EFFECT,
    TRAP_LEAVING,
    TRAP_ASK,
} TrapKind;

// Springing

static Operate *raiser_of(uint32_t op) {
    switch (op) {
    case OP_SEND: return pl_op_send;
    case OP_DESTROY: return pl_op_destroy;
    case OP_ORDER: return pl_op_order;
    case OP_INTERRUPT: return pl_op_interrupt;
    case OP_SPAWN: return pl_op_spawn;
    default: return NULL;
    }
}

static const Instruction *spring_trap(Machine *m, const Instruction *at) {
    Desk *desk = pl_desk(pl_machine_actor(m));
    if (at->n == TRAP_EFFECT) {
        desk->raiser = m->context;
        desk->raising_site = at->c;
        const Instruction *next = raiser_of(at[1].op)(m, at + 1);
        desk->raiser = NULL;
        return next;
    }
    if (at->n == TRAP_LEAVING)
        desk->leaving_sites[pl_machine_actor(m)->row] = at->c;
    else if (at->n == TRAP_ASK)
        pl_chronicle_ask(m->context, at->c);
    else if (!at->a || pl_bits_at(m, at->a) != (uint32_t)pl_machine_world(m)->tick)
        pl_probe_hit(m, at->b, &m->loaded->bytecode.stops.items[at->c]);
    return at + 1;
}

// Laying out

typedef struct Layer {
    const Probe *probe;
    const Bytecode *own;
    Instruction *code; // NULL while the room is measured
    Site *sites;
    uint32_t count;
    uint32_t *copies, *stop_copies; // where in the copy each instruction and each stop is
} Layer;

static bool runs_in_place(const Instruction *at) {
    return pl_rest_at(at) != REST_NONE || at->op == OP_PART || at->op == OP_CHOOSE;
}

static TrapKind trap_before(const Instruction *at, const Site *site) {
    if (raiser_of(at->op)) return TRAP_EFFECT;
    if ((at->op == OP_FAIL || at->op == OP_EXIT) && site->can_wait) return TRAP_LEAVING;
    return at->mark == MARK_VARIABLE && site->syntax->kind == SYNTAX_GOTO ? TRAP_ASK : TRAP_NONE;
}

static void lay(Layer *l, uint32_t site, Instruction instruction) {
    if (l->code) {
        l->code[l->count] = instruction;
        l->sites[l->count] = l->own->sites.items[site];
    }
    l->count++;
}

static uint32_t copy_of_way(const Layer *l, Way way) {
    bool has_stop = way.stop < l->own->stops.count && l->own->stops.items[way.stop].at == way.at;
    return has_stop ? l->stop_copies[way.stop] : l->copies[way.at];
}

// Lays the traps of an instruction's stops, from `stop` on. Returns the stop after those.
static uint32_t lay_stops(Layer *l, uint32_t at, uint32_t stop, Operand brake) {
    for (; stop < l->own->stops.count && l->own->stops.items[stop].at == at; stop++) {
        uint32_t target = pl_probe_target_of(l->probe, l->own->stops.items[stop].syntax);
        if (!brake) l->stop_copies[stop] = l->count;
        if (target < l->probe->target_count)
            lay(l, at, (Instruction){OP_TRAP, MARK_NONE, TRAP_STOP, brake, target, stop});
    }
    return stop;
}

// A handler's code is entered at its first instruction, and with an empty body that is the landing at its
// end.
static bool is_empty_handler(const Bytecode *own, uint32_t at, uint32_t stop) {
    const Syntax *s = own->sites.items[at].syntax;
    if (!s || (s->kind != SYNTAX_ON && s->kind != SYNTAX_DEFER && s->kind != SYNTAX_BORN)) return false;
    return stop < own->stops.count && own->stops.items[stop].at == at &&
           own->stops.items[stop].syntax == s->body;
}

// `stop` is the first that is not before the instruction. Returns the same for the next.
static uint32_t lay_instruction(Layer *l, uint32_t at, uint32_t stop) {
    const Instruction *own = &l->own->code.items[at];
    const Way *way = &l->own->ways[at];
    Instruction copy = *own, in_place = *own;
    uint32_t entry = l->count, next_stop = lay_stops(l, at, stop, 0);
    l->copies[at] = l->count;
    if (pl_opcode_flags(own->op) & GOES_TO) copy.c = in_place.c = copy_of_way(l, *way);

    if (way->twin) {
        in_place.c = copy_of_way(l, l->own->ways[way->twin]);
        copy = (Instruction){OP_JUMP, .c = copy.c};
    } else if (!runs_in_place(own) || (own->op == OP_JUMP && is_empty_handler(l->own, at, stop))) {
        in_place = (Instruction){OP_JUMP, .a = own->a, .b = own->b, .c = entry};
    } else if (own->op != OP_JUMP) {
        copy = (Instruction){OP_JUMP, .c = at};
    }
    // A PASS goes on with the next instruction in place, which may not lead into the copy.
    if (own->op == OP_PASS && runs_in_place(own + 1)) lay_stops(l, at + 1, next_stop, own->a);
    TrapKind trap = trap_before(own, &l->own->sites.items[at]);
    if (trap) lay(l, at, (Instruction){OP_TRAP, MARK_NONE, (uint16_t)trap, .c = at});
    lay(l, at, copy);
    if (l->code) l->code[at] = in_place;
    return next_stop;
}

// The first time finds the places that the second refers to.
static void lay_copy(Layer *l) {
    l->count = l->own->code.count;
    for (uint32_t at = 1, stop = 0; at < l->own->code.count; at++) stop = lay_instruction(l, at, stop);
}

// From the back, so that a jump forwards finds the next one shortened already.
static void shorten_jumps(Instruction *code, uint32_t count) {
    while (count--) {
        Instruction *at = &code[count];
        while ((pl_opcode_flags(at->op) & GOES_TO) && code[at->c].op == OP_JUMP) at->c = code[at->c].c;
    }
}

bool pl_probe_lay_traps(Probe *probe) {
    const ploy_allocator *allocator = &probe->world->host_allocator;
    Loaded *program = probe->world->program;
    if (!program) return true;
    Bytecode *own = &program->bytecode;
    size_t place_count = (size_t)own->code.count + own->stops.count;
    Layer l = {probe, own, .copies = pl_alloc(allocator, place_count, sizeof *l.copies)};
    if (!l.copies) return false;
    l.stop_copies = l.copies + own->code.count;
    lay_copy(&l);
    l.sites = pl_alloc(allocator, l.count, sizeof *l.sites + sizeof *l.code);
    if (l.sites) {
        l.code = (Instruction *)(l.sites + l.count);
        l.code[0] = own->code.items[0];
        memcpy(l.sites, own->sites.items, own->code.count * sizeof *l.sites);
        lay_copy(&l);
        shorten_jumps(l.code, l.count);
        probe->code = (ProbedCode){program, own->code.items, own->sites.items, l.count};
        own->code.items = l.code;
        own->sites.items = l.sites;
        program->trap = spring_trap;
    }
    pl_free(allocator, l.copies, place_count, sizeof *l.copies);
    return l.sites != NULL;
}

void pl_probe_lift_traps(Probe *probe) {
    if (!probe->code.program) return;
    Bytecode *bytecode = &probe->code.program->bytecode;
    pl_free(&probe->world->host_allocator, bytecode->sites.items, probe->code.room,
            sizeof(Site) + sizeof(Instruction));
    bytecode->code.items = probe->code.own_code;
    bytecode->sites.items = probe->code.own_sites;
    probe->code = (ProbedCode){0};
}
