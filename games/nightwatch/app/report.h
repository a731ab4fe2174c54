// What is said at the end of a night.
#ifndef NIGHTWATCH_REPORT_H
#define NIGHTWATCH_REPORT_H

#include "sim/night.h"

enum { CENSUS_KINDS = 6 };

// How many there are of each kind that the report lists, and how the hall fares.
typedef struct Census {
    uint32_t counts[CENSUS_KINDS];
    double hall_health;
} Census;

typedef struct Report {
    const Night *night;
    const char *map; // any bytes
    uint64_t seed;
    Census at_dusk;
} Report;

// Call this at dusk, and one of the next two at the end.
Report begin_report(const Night *night, const char *map, uint64_t seed);

void print_report(const Report *report);

// One object on one line. False if memory is short.
bool print_json_report(const Report *report);

#endif
