// Makes a bench_entry of a class with a constructor from the size, `run`, `checksum` and perhaps `prepare`.
#pragma once

#include "workloads.h"

namespace bench {

template <class T> bench_entry entry_of(const char *name) {
    bench_entry entry{};
    entry.name = name;
    entry.create = [](uint32_t size) -> void * { return new T(size); };
    entry.run = [](void *self, uint32_t count) { static_cast<T *>(self)->run(count); };
    entry.checksum = [](void *self) { return static_cast<T *>(self)->checksum(); };
    entry.destroy = [](void *self) { delete static_cast<T *>(self); };
    if constexpr (requires(T self) { self.prepare(); })
        entry.prepare = [](void *self) { static_cast<T *>(self)->prepare(); };
    return entry;
}

} // namespace bench
