#include "storm.h"

#include <inttypes.h>
#include <string.h>

#include "memory.h"

char *storm_in(const ploy_trace *trace) {
    static const struct {
        const char *sign, *cause, *option;
    } storms[] = {
        {"(max_agents)", "there are too many agents", "--max-agents"},
        {"(max_backlog)", "events are raised faster than they are heard", "--max-backlog"},
        {"(max_chain)", "effects set each other off without end", "--max-chain"},
        {"out of memory", "the world has run out of memory", "--max-memory"},
    };
    if (!(PLOY_TRACE_MISTAKES >> trace->kind & 1)) return NULL;
    for (size_t i = 0; i < COUNT_OF(storms); i++) {
        if (strstr(trace->message, storms[i].sign))
            return text_of("stopped in tick %" PRId64 ": %s. If that is meant, raise %s.", trace->tick,
                           storms[i].cause, storms[i].option);
    }
    return NULL;
}
