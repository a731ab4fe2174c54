// A footman runs to an orc, strikes until it is dead, and walks home.
//
// Attack never asks whether its target still lives: it holds the orc, so the orc's death ends it.
// clang-format off
#include <ploy/ploy.h>
#include <stdio.h>

typedef struct { int x, hp; } Unit;
typedef struct { int amount; } Hurt;
typedef struct { int goal; } MoveTo;
typedef struct { ploy_agent target; } Attack;

static void Unit_on_Hurt(ploy_frame *frame, void *self, const void *hurt) {
    if ((((Unit *)self)->hp -= ((const Hurt *)hurt)->amount) <= 0) ploy_destroy(frame, ploy_me(frame));
}
PLOY_EVENT(Hurt, PLOY_MEMBERS(PLOY_FIELD(Hurt, amount)));
PLOY_TYPE(Unit, PLOY_MEMBERS(PLOY_FIELD(Unit, x), PLOY_FIELD(Unit, hp)), PLOY_HANDLERS(PLOY_ON(Unit, Hurt)));

static ploy_step move_to(ploy_frame *frame, void *state) {
    Unit *me = PLOY_SELF(frame, Unit);
    int goal = ((MoveTo *)state)->goal;
    me->x += (goal > me->x) - (goal < me->x);
    return me->x == goal ? PLOY_SUCCEED : PLOY_CONTINUE;
}
PLOY_STRATEGY(MoveTo, .update = move_to, .for_type = &Unit_type, PLOY_MEMBERS(PLOY_PARAM(MoveTo, goal)));

static ploy_step attack(ploy_frame *frame, void *state) {
    ploy_agent target = ((Attack *)state)->target; // held, so never dangling
    int there = PLOY_READ(frame, target, Unit)->x;
    if (PLOY_SELF(frame, Unit)->x != there) return PLOY_CALL(frame, MoveTo, .goal = there);
    PLOY_SEND(frame, target, Hurt, .amount = 2);
    return PLOY_CONTINUE;
}
PLOY_STRATEGY(Attack, .update = attack, .for_type = &Unit_type,
              PLOY_MEMBERS(PLOY_PARAM_OF(Attack, target, Unit)));

int main(void) {
    ploy_world *world = ploy_world_create(PLOY_DEF(ploy_world_def, .log = ploy_log_to_file), NULL);
    PLOY_REGISTER(world, &Unit_type, &MoveTo_strategy, &Attack_strategy);

    ploy_agent orc = PLOY_SPAWN(world, Unit, .x = 2, .hp = 4), footman = PLOY_SPAWN(world, Unit, .hp = 9);
    PLOY_ORDER(world, footman, PLOY_LIST(PLOY_TRY(PLOY_DO(Attack, orc)), PLOY_DO(MoveTo, .goal = 0)));

    for (int tick = 1; tick <= 6; tick++) {
        ploy_world_tick(world, 1.0 / 60);
        printf("tick %d: at %d, orc %s\n", tick, PLOY_READ(world, footman, Unit)->x,
               ploy_alive(world, orc) ? "alive" : "dead");
    }
    ploy_world_free(world);
}
