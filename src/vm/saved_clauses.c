// A script's `on` clauses in a save.
#include "base/hash.h"
#include "vm/resting.h"
#include "vm/saving.h"

// Goes through the clauses that an agent connects at birth, its own type's first. Zeroed but for the type, it
// is before the first.
typedef struct BirthClauses {
    const Type *type;
    uint32_t next;
} BirthClauses;

static const BirthClause *next_birth_clause(BirthClauses *clauses) {
    for (; clauses->type && clauses->type->symbol; *clauses = (BirthClauses){clauses->type->base}) {
        const Mind *mind = clauses->type->symbol->mind;
        if (clauses->next < mind->clauses.count) return &mind->clauses.items[clauses->next++];
    }
    return NULL;
}

uint64_t pl_script_clauses_shape(const Type *type) {
    uint64_t shape = 0;
    BirthClauses clauses = {type};
    for (const BirthClause *clause; (clause = next_birth_clause(&clauses)) != NULL;) {
        shape = pl_hash(pl_hash(shape, clauses.type->entry.name_hash), pl_hash_text(clause->syntax->name));
        shape = pl_hash(shape, clause->syntax->target != NULL);
    }
    return shape;
}

uint32_t pl_script_clause_number(const Actor *actor, const Link *link) {
    if (link->frame) return actor->world->program->bytecode.scopes.items[link->key].ordinal;
    BirthClauses clauses = {actor->shard->type};
    uint32_t number = 0;
    for (const BirthClause *clause;
         (clause = next_birth_clause(&clauses)) != NULL && clause->scope != link->key;)
        number++;
    return number;
}

// The index of its scope, or 0.
static uint32_t scope_of_clause(const Actor *actor, Ref ref, uint32_t number) {
    if (!ref) {
        BirthClauses clauses = {actor->shard->type};
        const BirthClause *clause = next_birth_clause(&clauses);
        for (; clause && number; number--) clause = next_birth_clause(&clauses);
        return clause ? clause->scope : 0;
    }
    if (!pl_frame_strategy(actor, pl_frame(actor, ref))->routine) return 0;
    Resting resting = pl_resting_place(actor, pl_frame(actor, ref));
    const Scope *scopes = resting.bytecode->scopes.items;
    for (uint32_t index = resting.bytecode->sites.items[resting.pc].scope; scopes[index].kind != SCOPE_FRAME;
         index = scopes[index].parent) {
        if (scopes[index].kind == SCOPE_HANDLER && scopes[index].ordinal == number) return index;
    }
    return 0;
}

// Leaving a scope ends one link, so a second would outlive it.
static bool is_connected_already(const Actor *actor, const Link *clause) {
    for (LinkId id = clause->frame ? pl_frame(actor, clause->frame)->links : 0; id;) {
        const Link *link = pl_link_in(actor->shard, id);
        if (link->kind == LINK_CLAUSE && link->key == clause->key) return true;
        id = link->next_in_frame;
    }
    return false;
}

bool pl_script_find_clause(const Actor *actor, uint32_t number, Link *link) {
    link->key = scope_of_clause(actor, link->frame, number);
    const Scope *scope = &actor->world->program->bytecode.scopes.items[link->key];
    link->index = (uint16_t)scope->ordinal;
    return link->key && ((const Event *)scope->symbol->bound)->entry.id == link->event &&
           !is_connected_already(actor, link);
}
