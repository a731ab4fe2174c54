// Classic's side of duel, churn and dormant.
#include "classic.hpp"
#include "entry_of.hpp"
#include "peers.h"

namespace {

using classic::Step;

struct Unit : classic::Mind<Unit> {
    uint32_t x = 0, home = 0, dmg = 0, random = 0;

    uint32_t rand() {
        return bench_rand(&random);
    }
};

using Strategy = classic::Strategy<Unit>;

struct Move final : Strategy {
    uint32_t target;
    explicit Move(uint32_t to) : target(to) {}
    Step update(Unit &unit) override {
        unit.x = unit.x < target ? unit.x + 1 : unit.x - 1;
        return unit.x == target ? Step::done : Step::running;
    }
};

struct Hit final : Strategy {
    uint32_t left;
    explicit Hit(uint32_t times) : left(times) {}
    Step update(Unit &unit) override {
        unit.dmg += unit.x;
        return --left ? Step::running : Step::done;
    }
};

struct Wait final : Strategy {
    uint32_t left;
    explicit Wait(uint32_t ticks) : left(ticks) {}
    Step update(Unit &) override {
        return --left ? Step::running : Step::done;
    }
};

struct WaitForEvent final : Strategy {
    const bool *raised;
    explicit WaitForEvent(const bool *flag) : raised(flag) {}
    Step update(Unit &) override {
        return *raised ? Step::done : Step::running;
    }
};

struct Duel final : Strategy {
    enum { starting, at_home, arrived, struck, returned } phase = starting;
    Step update(Unit &unit) override {
        switch (phase) {
        case starting: phase = at_home; return unit.push<Wait>(1 + unit.rand() % 112);
        case at_home: phase = arrived; return unit.push<Move>(unit.home + 10 + unit.rand() % 51);
        case arrived: phase = struck; return unit.push<Hit>(5 + unit.rand() % 16);
        case struck: phase = returned; return unit.push<Move>(unit.home);
        case returned: break;
        }
        phase = at_home;
        return unit.push<Wait>(30U);
    }
};

struct Churn final : Strategy {
    enum { starting, rested, struck } phase = starting;
    Step update(Unit &unit) override {
        switch (phase) {
        case starting: phase = rested; return unit.push<Wait>(1 + unit.rand() % 100);
        case rested: phase = struck; return unit.push<Hit>(1U);
        case struck: break;
        }
        phase = rested;
        return unit.push<Wait>(50 + unit.rand() % 99);
    }
};

template <bench_minds workload> struct World {
    std::vector<Unit> units;
    bool alarm = false;

    explicit World(uint32_t size) : units(size) {
        for (uint32_t i = 0; i < size; i++) {
            Unit &unit = units[i];
            unit.x = unit.home = bench_home(i);
            unit.random = bench_seed(i);
            if (workload == BENCH_CHURN)
                unit.push<Churn>();
            else if (workload == BENCH_DORMANT && i % 100 != 0)
                unit.push<WaitForEvent>(&alarm);
            else
                unit.push<Duel>();
            unit.update(); // which pushes the first leaf
        }
    }

    void run(uint32_t ticks) {
        for (uint32_t tick = 0; tick < ticks; tick++)
            for (Unit &unit : units) unit.update();
    }

    uint32_t checksum() const {
        uint32_t sum = 0;
        for (const Unit &unit : units) sum = bench_fold(sum, unit.x + 7 * unit.dmg);
        return sum;
    }
};

} // namespace

bench_entry bench_classic(bench_minds workload) {
    if (workload == BENCH_CHURN) return bench::entry_of<World<BENCH_CHURN>>("classic");
    if (workload == BENCH_DORMANT) return bench::entry_of<World<BENCH_DORMANT>>("classic");
    return bench::entry_of<World<BENCH_DUEL>>("classic");
}
