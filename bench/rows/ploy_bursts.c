#include "ploy_bursts.h"

#include <stdlib.h>

#include "ploy_load.h"

enum { RESERVED_PER_AGENT = 800, RESERVED_BESIDES = 4 << 20 };

static const char script[] = "agent Prize {}\n"
                             "agent Seeker { var x: int }\n"
                             "strategy Seek(prize: Prize) for Seeker {\n"
                             "    loop { self.x += 1 }\n"
                             "}\n"
                             "strategy Mourn() for Seeker { wait 10s }\n"
                             "strategy Live(prize: Prize?) for Seeker {\n"
                             "    with prize { Seek(prize) } else { Mourn() }\n"
                             "}\n";

struct bench_bursts {
    ploy_reserve *reserve;
    ploy_world *world;
    ploy_agent prize;
    uint32_t agents;
};

bench_bursts *bench_bursts_create(uint32_t agents, bool has_reserve) {
    bench_bursts *bursts = calloc(1, sizeof *bursts);
    if (!bursts) return NULL;
    ploy_world_def def = {.size = sizeof def, .log = ploy_log_to_file};
    if (has_reserve) {
        size_t bytes = (size_t)agents * RESERVED_PER_AGENT + RESERVED_BESIDES;
        bursts->reserve = ploy_reserve_create(PLOY_DEF(ploy_reserve_def, .bytes = bytes), NULL);
        def.allocator = (ploy_allocator){ploy_reserve_resize, bursts->reserve};
    }
    ploy_world *world = bursts->world = ploy_world_create(&def, NULL);
    bursts->agents = agents;
    if (world && bench_load(world, &(ploy_source){"bursts.ploy", script}, 1))
        bursts->prize = ploy_spawn(world, ploy_type_find(world, "Prize"), NULL);
    if (bursts->prize.bits) return bursts;
    bench_bursts_free(bursts);
    return NULL;
}

void bench_bursts_free(bench_bursts *bursts) {
    ploy_world_free(bursts->world);
    ploy_reserve_free(bursts->reserve);
    free(bursts);
}

bool bench_burst(bench_bursts *bursts, int burst) {
    ploy_world *world = bursts->world;
    if (burst == BENCH_BIRTHS) {
        const ploy_type *seeker = ploy_type_find(world, "Seeker");
        const ploy_spawn_def *def =
            PLOY_DEF(ploy_spawn_def, .doing = PLOY_SCRIPT(world, "Live", PLOY_AGENT(bursts->prize)));
        for (uint32_t i = 0; i < bursts->agents; i++) ploy_spawn(world, seeker, def);
    } else {
        ploy_destroy(world, bursts->prize);
    }
    ploy_world_tick(world, 1.0 / 60);
    const ploy_strategy *begun = ploy_strategy_find(world, burst == BENCH_BIRTHS ? "Seek" : "Mourn");
    return ploy_started_count(world, begun) == bursts->agents;
}

const char *bench_burst_name(int burst) {
    return burst == BENCH_BIRTHS ? "births at once" : "holders of one death";
}
