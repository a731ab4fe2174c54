#include "night_battle.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <stdexcept>
#include <string_view>

namespace bench {
namespace {

constexpr double agents_per_town = 2500;
constexpr double tiles_per_agent = 3; // about as on the default map
constexpr int ticks_until_engaged = 20 * NIGHT_TICKS_PER_SECOND;

// Open land with a boulder of 3 by 3 tiles for every 300, in a square for each town.
ploy_grid *make_land(std::uint32_t agents, std::uint32_t towns, ploy_error *error) {
    auto rows = static_cast<std::uint32_t>(std::sqrt(towns));
    while (towns % rows) rows--;
    auto side = static_cast<std::uint32_t>(std::sqrt(tiles_per_agent * agents / towns));
    std::size_t width = towns / rows * side, height = rows * side;

    std::vector<std::uint8_t> kinds(width * height, PLOY_TILE_OPEN);
    std::mt19937 random(1);
    for (std::size_t boulder = 0; boulder < kinds.size() / 300; boulder++) {
        std::size_t x = random() % (width - 2), y = random() % (height - 2);
        for (std::size_t i = 0; i < 9; i++) kinds[(y + i / 3) * width + x + i % 3] = PLOY_TILE_ROCK;
    }
    ploy_grid_def def = {.size = sizeof def,
                         .width = static_cast<std::int32_t>(width),
                         .height = static_cast<std::int32_t>(height),
                         .kinds = kinds.data()};
    return ploy_grid_create(&def, error);
}

template <class Visit> void for_each_body(ploy_world *world, Visit visit) {
    for (ploy_span span = {}; ploy_span_next(world, &ploy_body_type, &span);) {
        for (std::size_t row = 0; row < span.count; row++) {
            const void *fields = static_cast<const char *>(span.fields) + row * span.stride;
            if (span.agents[row].bits) visit(span.agents[row], *static_cast<const ploy_body *>(fields));
        }
    }
}

ploy_value constant(ploy_world *world, const char *name) {
    ploy_value value;
    if (ploy_constant_get(world, name, &value) != PLOY_OK)
        throw std::runtime_error(ploy_last_error(world)->message);
    return value;
}

bool is_fighting(ploy_world *world, ploy_agent agent) {
    ploy_task_info task;
    if (!ploy_task_count(world, agent) || ploy_task_get(world, agent, 0, &task) != PLOY_OK || !task.leaf)
        return false;
    std::string_view leaf = task.leaf->name;
    return leaf == "Chase" || leaf == "Strike" || leaf == "Pillage" || leaf == "Shoot";
}

} // namespace

Battle::Battle(std::uint32_t agents, std::uint32_t towns, std::uint32_t threads) {
    Rules rules = default_rules;
    rules.rising_time = 0.01f; // no horde lies asleep
    ploy_error error{};
    grid_.reset(make_land(agents, towns, &error));
    NightDef def = {.grid = grid_.get(), .seed = 1, .rules = &rules};
    if (threads > 1) {
        ploy_pool_def pool = {.size = sizeof pool, .threads = threads};
        pool_.reset(ploy_pool_create(&pool, &error));
        if (!pool_) throw std::runtime_error(error.message);
        def.workers = threads;
        def.parallel = ploy_pool_run;
        def.parallel_user = pool_.get();
    }
    if (grid_) night_.reset(night_create(&def, &error));
    // As many zombies as agents: the townsfolk and buildings make up for those who die before the timing.
    if (!night_ || night_populate(night_.get(), agents, towns, &error) != PLOY_OK)
        throw std::runtime_error(error.message);
    for (int i = 0; i < ticks_until_engaged; i++) tick();
}

void Battle::tick() {
    ploy_error error;
    if (night_tick(night_.get(), &error) != PLOY_OK) throw std::runtime_error(error.message);
}

void Battle::play_block() {
    for (int i = 0; i < ticks_per_block; i++) tick();
    living_sum_ += ploy_agent_count(night_->world, nullptr);
    blocks_++;
}

float Battle::sense() const {
    return constant(night_->world, "ZOMBIE_SENSE").as.f32;
}

std::uint32_t Battle::game_party(bool townsfolk) const {
    return static_cast<std::uint32_t>(constant(night_->world, townsfolk ? "TOWN" : "ZOMBIES").as.i32);
}

double Battle::living() const {
    return living_sum_ / blocks_;
}

Fighters Battle::fighters() const {
    std::uint32_t zombies = game_party(false), town = game_party(true);
    std::vector<std::pair<std::uint64_t, ploy_body>> bodies;
    for_each_body(night_->world, [&](ploy_agent agent, const ploy_body &body) {
        if (body.party == zombies || body.party == town) bodies.emplace_back(agent.bits, body);
    });
    std::sort(bodies.begin(), bodies.end(), [](const auto &a, const auto &b) { return a.first < b.first; });
    Fighters fighters;
    for (const auto &[id, body] : bodies) {
        fighters.ids.push_back(id);
        fighters.positions.push_back(body.position);
        fighters.parties.push_back(body.party == town);
    }
    return fighters;
}

std::string Battle::describe() const {
    ploy_world *world = night_->world;
    std::uint32_t living = ploy_agent_count(world, nullptr), fighting = 0;
    for_each_body(world, [&](ploy_agent agent, const ploy_body &) { fighting += is_fighting(world, agent); });
    auto share = [&](std::uint32_t count) {
        return std::to_string(std::lround(100.0 * count / living)) + "%";
    };
    return with_commas(living) + " alive at the end, " + share(ploy_awake_count(world)) + " awake, " +
           share(fighting) + " fighting";
}

std::uint32_t towns_for(std::uint32_t agents) {
    return std::max(1u, static_cast<std::uint32_t>(agents / agents_per_town));
}

std::string with_commas(std::uint32_t number) {
    std::string text = std::to_string(number);
    for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
    return text;
}

} // namespace bench
