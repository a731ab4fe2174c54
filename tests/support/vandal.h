// Damages a save, or a piece of a recording, in ways that its checksum does not show.
//
// Items are dropped, repeated, changed, and grafted from other places of their kind.
#ifndef TEST_SUPPORT_VANDAL_H
#define TEST_SUPPORT_VANDAL_H

#include "save/document.h"
#include "save/writer.h"

enum { MOST_ITEMS = 1 << 14, MOST_WOUNDS = 4 };

typedef enum Harm { DROP, REPEAT, ALTER, REPLACE, GRAFT, HARMS } Harm;

typedef struct Wound {
    const unsigned char *at; // of the item
    Harm harm;
    Item donor;
} Wound;

typedef struct Vandal {
    const char *magic;
    Document d;
    Writer w;
    struct Place {
        Item item;
        uint32_t within; // the number of the nearest key around it
    } places[MOST_ITEMS];
    uint32_t place_count;
    Wound wounds[MOST_WOUNDS];
    uint64_t stream; // of its random draws
} Vandal;

// Takes up the document that `bytes` begin with. False if that is not well formed, or has no items; it must
// be laid down in either case.
bool vandal_take_up(Vandal *v, ploy_bytes bytes, const char *magic);
void vandal_lay_down(Vandal *v);

// Fills `wounds` with a few random ones.
void vandal_plan_wounds(Vandal *v);

// The document with those wounds, good until the next call. Empty if it could not be written.
ploy_bytes vandal_damage(Vandal *v);

#endif
