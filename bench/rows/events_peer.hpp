// The event workloads, for any signal library. `Library` gives the types Sender and Listener. A Listener has
// `sum`, `connect(sender)` and `disconnect()`, and `Library::raise(sender, payload)` raises an event.
#pragma once

#include <vector>

#include "entry_of.hpp"

namespace bench {

template <class Library> struct Audience {
    std::vector<typename Library::Listener> listeners;

    explicit Audience(uint32_t size) : listeners(size) {}

    uint32_t checksum() const {
        uint32_t sum = 0;
        for (const auto &listener : listeners) sum = bench_fold(sum, listener.sum);
        return sum;
    }
};

template <class Library> struct Deliver : Audience<Library> {
    typename Library::Sender sender;

    explicit Deliver(uint32_t size) : Audience<Library>(size) {
        for (auto &listener : this->listeners) listener.connect(sender);
    }

    void run(uint32_t count) {
        for (uint32_t payload = 1; payload <= count; payload++) Library::raise(sender, payload);
    }
};

template <class Library> struct Connect : Audience<Library> {
    typename Library::Sender sender;

    using Audience<Library>::Audience;

    void run(uint32_t count) {
        for (uint32_t round = 1; round <= count; round++) {
            for (auto &listener : this->listeners) listener.connect(sender);
            if (round == count) Library::raise(sender, 1);
            for (auto &listener : this->listeners) listener.disconnect();
        }
        Library::raise(sender, 1000);
    }
};

template <class Library> struct Destroy : Audience<Library> {
    std::vector<typename Library::Sender> senders;

    explicit Destroy(uint32_t size) : Audience<Library>(size * BENCH_LISTENERS_PER_SENDER) {}

    void prepare() {
        senders.resize(this->listeners.size() / BENCH_LISTENERS_PER_SENDER);
        for (std::size_t i = 0; i < this->listeners.size(); i++)
            this->listeners[i].connect(senders[i / BENCH_LISTENERS_PER_SENDER]);
        for (uint32_t i = 0; i < senders.size(); i++) Library::raise(senders[i], i);
    }

    void run(uint32_t) {
        senders.clear();
    }
};

template <class Library> bench_entry events_entry(const char *name, bench_events workload) {
    if (workload == BENCH_CONNECT) return entry_of<Connect<Library>>(name);
    if (workload == BENCH_DESTROY) return entry_of<Destroy<Library>>(name);
    return entry_of<Deliver<Library>>(name);
}

} // namespace bench
