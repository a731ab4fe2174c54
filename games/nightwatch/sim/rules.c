#include "sim/rules.h"

#include <string.h>

#define RULE_VALUE(name, value, least, meaning) .name = (value),
const Rules default_rules = {NIGHT_RULES(RULE_VALUE)};

#define RULE_ROW(name, value, least, meaning) {#name, meaning, least, offsetof(Rules, name)},
const Rule all_rules[] = {NIGHT_RULES(RULE_ROW){0}};

float rule_get(const Rules *rules, const Rule *rule) {
    float value;
    memcpy(&value, (const char *)rules + rule->offset, sizeof value);
    return value;
}

void rule_set(Rules *rules, const Rule *rule, float value) {
    memcpy((char *)rules + rule->offset, &value, sizeof value);
}

bool rule_allows(const Rule *rule, float value) {
    return value >= rule->least && value <= RULE_LIMIT;
}

const Rule *rules_find_fault(const Rules *rules) {
    for (const Rule *rule = all_rules; rule->name; rule++) {
        if (!rule_allows(rule, rule_get(rules, rule))) return rule;
    }
    return NULL;
}
