// Where fields, payloads and parameters lie. Each is laid out as C would its struct.
#include "lang/generator.h"

static uint32_t aligned_to(uint32_t offset, uint32_t alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

// Puts the members after `start` bytes, and sets the size.
static void lay_out_members(Diagnostics *diagnostics, Symbol *owner, Space space, uint32_t start,
                            uint32_t most, const char *what) {
    uint32_t end = start, alignment = start && start % 8 == 0 ? 8 : 1;
    for (Symbol *member = owner->members; member; member = member->next) {
        uint32_t wanted = pl_type_alignment(member->type);
        if (wanted > alignment) alignment = wanted;
        member->slot = (Slot){.offset = aligned_to(end, wanted), .space = (uint8_t)space};
        end = member->slot.offset + pl_type_size(member->type);
        if (end <= most) continue;
        pl_report_name(diagnostics, PROBLEM_TOO_MUCH_STATE, member->syntax,
                       "with `%s`, the %s of `%s` take %u bytes, and the limit is %u", member->name, what,
                       owner->name, (unsigned)end, (unsigned)most);
        return;
    }
    owner->size = aligned_to(end, alignment);
}

static void lay_out_agent(Diagnostics *diagnostics, Symbol *agent) {
    lay_out_members(diagnostics, agent, SPACE_SELF, agent->base->size, MOST_FIELD_BYTES, "fields");
    agent->member_count = agent->base->member_count;
    for (Symbol *field = agent->members; field; field = field->next) {
        field->slot.mark = pl_mark_of_field(agent->member_count);
        agent->member_count += field->type.capacity ? 2 : 1;
    }
}

static void lay_out_callable(Diagnostics *diagnostics, Symbol *callable) {
    if (callable->kind == SYMBOL_STRATEGY) {
        lay_out_members(diagnostics, callable, SPACE_VARS, 0, MOST_PARAMETER_BYTES, "parameters");
        return;
    }
    uint32_t start = RESULT_OFFSET + aligned_to(pl_type_size(callable->type), 8);
    lay_out_members(diagnostics, callable, SPACE_SCRATCH, start, MOST_SCRATCH_BYTES, "parameters");
}

void pl_lay_out(Diagnostics *diagnostics, const Program *program) {
    for (uint32_t i = 0; i < program->agents.count; i++) {
        Symbol *agent = program->agents.items[i];
        if (agent->base && !agent->bound) lay_out_agent(diagnostics, agent);
    }
    for (uint32_t i = 0; i < program->declarations.count; i++) {
        Symbol *event = program->declarations.items[i];
        if ((event->kind == SYMBOL_EVENT || event->kind == SYMBOL_COMMAND) && !event->bound)
            lay_out_members(diagnostics, event, SPACE_HEARD, 0, MOST_PAYLOAD_BYTES, "parameters");
    }
    // An override has the same parameters as its original, and so the same layout.
    for (uint32_t i = 0; i < program->callables.count; i++) {
        Symbol *callable = program->callables.items[i];
        if (!callable->bound || callable->replacement) lay_out_callable(diagnostics, callable);
    }
}
