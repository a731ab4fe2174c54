// Classic's side of watch: the condition is polled.
#include "classic.hpp"
#include "entry_of.hpp"
#include "peers.h"

namespace {

using classic::Step;

struct Unit : classic::Mind<Unit> {
    int32_t hp = 0;
    uint32_t falls = 0;
};

using Strategy = classic::Strategy<Unit>;

struct WaitUntilDown final : Strategy {
    Step update(Unit &unit) override {
        return unit.hp <= 0 ? Step::done : Step::running;
    }
};

struct Watch final : Strategy {
    const uint32_t *now;
    explicit Watch(const uint32_t *clock) : now(clock) {}
    Step update(Unit &unit) override {
        unit.falls = bench_fold(unit.falls, *now);
        unit.hp = BENCH_FULL_HP;
        return unit.push<WaitUntilDown>();
    }
};

struct World {
    std::vector<Unit> units;
    uint32_t now = 0, random = 0;

    explicit World(uint32_t size) : units(size) {
        for (uint32_t i = 0; i < size; i++) {
            units[i].hp = bench_first_hp(i);
            units[i].push<Watch>(&now);
            units[i].push<WaitUntilDown>();
        }
    }

    void run(uint32_t ticks) {
        const auto size = static_cast<uint32_t>(units.size());
        while (ticks--) {
            for (uint32_t change = 0; change < size / BENCH_AGENTS_PER_CHANGE; change++)
                units[bench_victim(change, size, &random)].hp--;
            now++;
            for (Unit &unit : units) unit.update();
        }
    }

    uint32_t checksum() const {
        uint32_t sum = 0;
        for (const Unit &unit : units) sum = bench_fold(sum, static_cast<uint32_t>(unit.hp) + 7 * unit.falls);
        return sum;
    }
};

} // namespace

bench_entry bench_classic_watch(void) {
    return bench::entry_of<World>("classic");
}
