// A night of Nightwatch at a given size, played until the hordes are engaged.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "sim/night.h"

namespace bench {

// The zombies and the townsfolk, who look for each other, oldest first. Their parties are 0 and 1.
struct Fighters {
    std::vector<std::uint64_t> ids;
    std::vector<ploy_vec2> positions;
    std::vector<std::uint8_t> parties;
};

class Battle {
public:
    static constexpr int ticks_per_block = 10;

    // About `agents` are alive while it is timed. They have the same room each, whatever their number.
    Battle(std::uint32_t agents, std::uint32_t towns, std::uint32_t threads = 1);

    // The part that is timed: whole ticks, as the game plays them.
    void play_block();
    void tick();

    Fighters fighters() const;
    Night &night() {
        return *night_;
    }

    // How far a zombie senses the living.
    float sense() const;

    // The game's own number for a party of the Fighters.
    std::uint32_t game_party(bool townsfolk) const;

    // The mean number of living agents in the blocks so far.
    double living() const;

    // How many agents are alive, awake and fighting now, in words.
    std::string describe() const;

private:
    std::unique_ptr<ploy_pool, void (*)(ploy_pool *)> pool_{nullptr, ploy_pool_free};
    std::unique_ptr<ploy_grid, void (*)(ploy_grid *)> grid_{nullptr, ploy_grid_free};
    std::unique_ptr<Night, void (*)(Night *)> night_{nullptr, night_free};
    double living_sum_ = 0, blocks_ = 0;
};

// The number of towns with which each is about the size of the game's default one.
std::uint32_t towns_for(std::uint32_t agents);

// 100000 as "100,000".
std::string with_commas(std::uint32_t number);

} // namespace bench
