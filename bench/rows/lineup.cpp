#include "lineup.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>

#ifdef __GLIBC__
#if __GLIBC_PREREQ(2, 33)
#include <malloc.h>
#define BENCH_HAS_MALLINFO
#endif
#endif

namespace bench {
namespace {

#ifdef BENCH_HAS_MALLINFO
// All that malloc has handed out, with its headers and rounding, from the heap and by mapping.
double heap_in_use() {
    const struct mallinfo2 info = mallinfo2();
    return static_cast<double>(info.uordblks + info.hblkhd);
}

// Merges what has been freed. Otherwise a peer that allocates small objects gets them scattered, and is
// slower than in a process of its own.
void tidy_heap() {
    malloc_trim(0);
}
#else
double heap_in_use() {
    return 0;
}

void tidy_heap() {}
#endif

using Instance = std::unique_ptr<void, void (*)(void *)>;

Instance start(const bench_entry &entry, const Heat &heat) {
    Instance instance(entry.create(heat.size), entry.destroy);
    if (!instance)
        throw std::runtime_error(std::string(entry.name) + " could not set up " + heat.rules.label);
    if (heat.warm_up) {
        if (entry.prepare) entry.prepare(instance.get());
        entry.run(instance.get(), heat.warm_up);
    }
    return instance;
}

Contestant contestant(const bench_entry &entry, Role role, void *self, uint32_t count) {
    Contestant made{entry.name, role, [=] { entry.run(self, count); }, [=] { return entry.checksum(self); }};
    if (entry.prepare)
        made.prepare = [=] {
            tidy_heap();
            entry.prepare(self);
        };
    return made;
}

} // namespace

void Lineup::add_ploy(const bench_entry *variants) {
    int deciding = 0;
    for (const bench_entry *variant = variants; variant->name; variant++) {
        add(*variant, variant->decides ? Role::ploy : Role::shown);
        deciding += variant->decides;
    }
    if (deciding != 1) throw std::runtime_error("exactly one of Ploy's variants must have `decides` set");
}

void Lineup::add(const bench_entry &entry, Role role) {
    entries.emplace_back(entry, role);
}

// A contestant's bytes are what it took to start or what it gives back at the end, whichever is more.
HeatResult Lineup::race(const Heat &heat) const {
    HeatResult result;
    std::vector<Instance> instances;
    std::vector<Contestant> contestants;
    for (const auto &[entry, role] : entries) {
        tidy_heap();
        const double before = heap_in_use();
        Instance instance = start(entry, heat);
        result.heap_bytes.push_back(heap_in_use() - before);
        contestants.push_back(contestant(entry, role, instance.get(), heat.count));
        instances.push_back(std::move(instance));
    }

    result.time = bench::race(heat.rules, contestants);

    for (std::size_t i = 0; i < instances.size(); i++) {
        const double before = heap_in_use();
        instances[i].reset();
        result.heap_bytes[i] = std::max(result.heap_bytes[i], before - heap_in_use());
    }
    tidy_heap();
    return result;
}

std::string counted(uint32_t count, const std::string &things) {
    std::string digits = std::to_string(count);
    for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, ",");
    return digits + " " + things;
}

} // namespace bench
