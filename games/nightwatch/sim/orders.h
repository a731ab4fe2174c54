// Finding each of several people a spot of his own.
#ifndef NIGHTWATCH_ORDERS_H
#define NIGHTWATCH_ORDERS_H

#include "sim/night.h"

// A spot by `place` that is nobody's post yet; failing that, the place itself.
ploy_vec2 find_free_post(const Night *night, ploy_vec2 place);

#endif
