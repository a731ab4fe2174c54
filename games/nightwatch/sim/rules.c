#include "sim/rules.h"

#define RULE_VALUE(name, value, meaning) .name = (value),
const Rules default_rules = {NIGHT_RULES(RULE_VALUE)};

const char *rules_find_fault(const Rules *rules) {
#define RULE_CHECK(name, value, meaning)                                                                     \
    if (!(rules->name > 0 && rules->name <= RULE_LIMIT)) return #name;
    NIGHT_RULES(RULE_CHECK)
    return NULL;
}
