// Classic: the textbook strategy list. A unit has a vector of strategies on the heap, and the virtual update
// of the top one is called every tick.
#pragma once

#include <memory>
#include <vector>

namespace classic {

enum class Step { running, done };

template <class Unit> struct Strategy {
    virtual ~Strategy() = default;
    virtual Step update(Unit &unit) = 0;
};

// The base of a Unit, which adds its fields.
template <class Unit> struct Mind {
    std::vector<std::unique_ptr<Strategy<Unit>>> strategies;

    template <class T, class... Arguments> Step push(Arguments... arguments) {
        strategies.push_back(std::make_unique<T>(arguments...));
        return Step::running;
    }

    // When a strategy ends, the one below pushes the next at once. So no tick is lost, and malloc hands back
    // the block just freed, which keeps a unit's strategies together. Pushing on the next tick scatters them,
    // and is several times slower in a large world.
    void update() {
        while (strategies.back()->update(static_cast<Unit &>(*this)) == Step::done) strategies.pop_back();
    }
};

} // namespace classic
