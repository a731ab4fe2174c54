// The row `rewind`: taking and restoring a snapshot of the duel, each against a memcpy of as many bytes.
//
// The duel runs on between the blocks. Within one, each side repeats its call, so that the caches are as warm
// for memcpy as for Ploy. Saving and loading are shown too, and have no peer.
#include <cstring>
#include <memory>
#include <stdexcept>

#include <ploy/ploy.h>

#include "minds.hpp"
#include "ploy_side.h"

namespace {

using namespace bench;

constexpr int calls_per_block = 20;
constexpr uint32_t ticks_between_blocks = 8;

class Duel {
public:
    explicit Duel(const Size &size)
        : last_tick(warm_up_ticks + blocks * size.ticks_per_block),
          world(static_cast<ploy_world *>(entry.create(size.agents)), ploy_world_free) {
        if (!world) throw std::runtime_error("the duel could not be made");
        entry.run(world.get(), warm_up_ticks);
        snapshot = ploy_snapshot_create(world.get());
        take();
    }

    void take() {
        check(ploy_snapshot_take(world.get(), snapshot));
    }

    void restore() {
        check(ploy_snapshot_restore(world.get(), snapshot));
    }

    void save() {
        check(ploy_world_save(world.get(), &saved));
    }

    void load() {
        check(ploy_world_load(world.get(), saved.data, saved.size, nullptr));
    }

    std::size_t saved_bytes() const {
        return saved.size;
    }

    void run_on() {
        entry.run(world.get(), ticks_between_blocks);
    }

    std::size_t bytes() const {
        return ploy_snapshot_size(snapshot);
    }

    // Goes back to the snapshot or the save, and from there to the tick for which the duel's checksum is
    // known.
    std::uint64_t finish(void (Duel::*go_back)() = &Duel::restore) {
        run_on();
        (this->*go_back)();
        entry.run(world.get(), last_tick - static_cast<uint32_t>(ploy_now(world.get())));
        return entry.checksum(world.get());
    }

private:
    void check(ploy_status status) const {
        if (status != PLOY_OK) throw std::runtime_error(ploy_last_error(world.get())->message);
    }

    const bench_entry &entry = *bench_ploy_minds(BENCH_DUEL);
    uint32_t last_tick;
    std::unique_ptr<ploy_world, ploy_status (*)(ploy_world *)> world;
    ploy_snapshot *snapshot = nullptr; // the world frees it
    ploy_bytes saved = {};
};

// Called through this, no copy can be optimised away.
void *(*volatile copy_bytes)(void *, const void *, std::size_t) = std::memcpy;

Case race_copy(const Size &size, const std::string &label, void (Duel::*call)()) {
    Duel duel(size);
    std::vector<char> from, to;
    auto call_ploy = [&] {
        for (int i = 0; i < calls_per_block; i++) (duel.*call)();
    };
    auto call_memcpy = [&] {
        for (int i = 0; i < calls_per_block; i++) copy_bytes(to.data(), from.data(), from.size());
    };
    auto fit_buffers = [&] {
        from.assign(duel.bytes(), 1);
        to.assign(duel.bytes(), 0);
    };
    Contestant ploy{"Ploy", Role::ploy, call_ploy, [&] { return duel.finish(); }, [&] { duel.run_on(); }};
    Contestant copy{"memcpy", Role::peer, call_memcpy, [&] { return to == from ? size.checksum : 0; },
                    fit_buffers};
    return race({.label = label + ", " + counted(size.agents, "agents"),
                 .unit = microseconds("call"),
                 .work = calls_per_block,
                 .checksum = size.checksum},
                {ploy, copy});
}

void time_saves(const Size &size, Report &report) {
    Duel duel(size);
    auto finish = [&] { return duel.finish(&Duel::load); };
    report.cases.push_back(race({.label = "a save, " + counted(size.agents, "agents"),
                                 .unit = milliseconds("call"),
                                 .checksum = size.checksum,
                                 .counts = false},
                                {{"save", Role::shown, [&] { duel.save(); }, finish, [&] { duel.run_on(); }},
                                 {"load", Role::shown, [&] { duel.load(); }, finish}}));
    report.notes.push_back(counted(size.agents, "agents") + ": a snapshot has " +
                           counted(static_cast<uint32_t>(duel.bytes()), "bytes") + ", and a save " +
                           counted(static_cast<uint32_t>(duel.saved_bytes()), "bytes"));
}

Report run_rewind(const Options &options) {
    Report report;
    for (const Size &size : duel_sizes) {
        if (options.quick ? size.agents != 1000 : size.agents != 10000 && size.agents != 100000) continue;
        report.cases.push_back(race_copy(size, "take", &Duel::take));
        report.cases.push_back(race_copy(size, "restore", &Duel::restore));
        time_saves(size, report);
    }
    return report;
}

const Registration rewind_row({.name = "rewind",
                               .about = "taking and restoring a snapshot of the duel, against memcpy",
                               .first = 0.4,
                               .goal = 0.7,
                               .run = run_rewind});

} // namespace
