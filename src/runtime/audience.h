// An event's audience: all who hear it from anyone, in the order in which `emit` reaches them (E2).
//
// Most events are only ever sent, and need none. So only the listeners are counted until the event is first
// emitted, and from then on the list is kept: newcomers join at the end, leavers stay as stale members, and
// both are tidied before a delivery. It can always be made again from the agents, so it is not world state.
#ifndef PL_RUNTIME_AUDIENCE_H
#define PL_RUNTIME_AUDIENCE_H

#include "runtime/links.h"

// A member's key is its agent's id. Its value is the index of a handler of the agent's type, or else a link
// below some bits of that link's serial, which tell whether it is still the same one.
static inline bool pl_member_is_link(Keyed member) {
    return member.value >= FIRST_CONNECTION;
}

static inline uint64_t pl_member_value(LinkId id, const Link *link) {
    return (link->serial << 1 | 1) << 32 | id;
}

// The link of such a member, or NULL if it has ended.
static inline Link *pl_member_link(const World *world, Keyed member) {
    Link *link = pl_link(world, (LinkId)member.value);
    bool is_same = (link->flags & LINK_ATTACHED) && pl_link_listens(link) &&
                   pl_member_value((LinkId)member.value, link) == member.value;
    return is_same ? link : NULL;
}

void pl_audience_add_link(World *world, LinkId id);

// For the handlers of an agent's type.
void pl_audience_add_agent(const Actor *actor);
void pl_audience_remove_agent(const Actor *actor);

bool pl_audience_tidy(World *world, Event *event);

// Makes the list complete and sorted. False if memory is short.
static inline bool pl_audience_prepare(World *world, Event *event) {
    const Audience *audience = &event->audience;
    bool is_ready = audience->kept && audience->sorted_count == audience->members.count &&
                    audience->members.count / 2 <= audience->listening;
    return is_ready || pl_audience_tidy(world, event);
}

#endif
