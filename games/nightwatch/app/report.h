// What is said at the end of a night.
#ifndef NIGHTWATCH_REPORT_H
#define NIGHTWATCH_REPORT_H

#include "sim/night.h"

void print_report(const Night *night);

// One object on one line. False if memory is short.
bool print_json_report(const Night *night);

#endif
