// What --list prints.
#ifndef NIGHTWATCH_LISTING_H
#define NIGHTWATCH_LISTING_H

#include "sim/night.h"

// All that --set can override in a night that was made with these minds, with the values that it has.
void print_tunables(Night *night, const Minds *minds);

#endif
