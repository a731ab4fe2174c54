// A small picture of a town, in text.
#ifndef NIGHTWATCH_PICTURE_H
#define NIGHTWATCH_PICTURE_H

#include "sim/night.h"

// Prints the town and what is just outside it, with a key, in less than 80 columns.
void print_picture(const Night *night);

#endif
